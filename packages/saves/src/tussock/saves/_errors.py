"""What can go wrong with stored data."""

from __future__ import annotations

from tussock.data import FileError


class SaveError(FileError):
    """A save cannot be read or written now. Nothing that was stored has been lost."""


class SaveDamagedError(SaveError):
    """The save is damaged, and there is no good copy to fall back to."""


class SaveTooNewError(SaveError):
    """A newer version of the game wrote the save. It is neither read nor overwritten."""
