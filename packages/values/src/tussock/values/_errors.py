"""The errors that backends raise."""

from tussock.data import TussockError


class BackendUnavailableError(TussockError):
    """A platform, renderer or speaker cannot run on this machine."""


class BackendLostError(TussockError):
    """A window, terminal or graphics device went away while it was in use."""
