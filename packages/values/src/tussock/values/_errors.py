"""The errors that backends raise."""

from tussock.data import TussockError


class BackendUnavailableError(TussockError):
    """An error for a platform, renderer or speaker that cannot run on this machine."""


class BackendLostError(TussockError):
    """An error for a window, terminal or graphics device that went away while in use."""
