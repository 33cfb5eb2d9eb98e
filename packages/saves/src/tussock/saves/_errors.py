"""The errors of save files."""

from __future__ import annotations

from tussock.data import FileError


class SaveError(FileError):
    """An error for a save that cannot be read or written now. No stored data has been lost."""


class SaveDamagedError(SaveError):
    """An error for a save that is damaged, and has no good copy to fall back on."""


class SaveTooNewError(SaveError):
    """An error for a save from a newer version of the game. It is neither read nor replaced."""
