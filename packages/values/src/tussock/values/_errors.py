"""The errors that backends raise, and the advice for a package that is missing."""

from tussock.data import TussockError


class BackendUnavailableError(TussockError):
    """An error for a platform, renderer or speaker that cannot run on this machine."""


class BackendLostError(TussockError):
    """An error for a window, terminal or graphics device that went away while in use."""


def install_advice(package: str) -> str:
    """Returns how to install a folder of packages/. Its bare name could be a stranger's on PyPI."""
    return f'In your clone of Tussock, run: pip install "./packages[{package}]"'
