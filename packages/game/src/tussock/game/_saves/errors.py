"""What can go wrong with stored data."""

from __future__ import annotations

from tussock.values import FileError, TussockError


class DataError(TussockError, ValueError):
    """A value that does not fit its type, or that would not read back the same."""

    def __init__(self, problem: str, fix: str = "", keys: tuple[str | int, ...] = ()) -> None:
        super().__init__(problem, fix)
        self.problem, self.fix = problem, fix
        self.keys = keys
        """The fields, keys and indexes that lead to the value."""

    @property
    def place(self) -> str:
        """`keys` as text, such as `bag[2].name`. It is empty for the whole value."""
        steps = (f".{k}" if str(k).isidentifier() else f"[{k!r}]" for k in self.keys)
        return "".join(steps).removeprefix(".")

    def __str__(self) -> str:
        return f"{self.place + ': ' if self.keys else ''}{self.problem} {self.fix}".rstrip()


class SaveError(FileError):
    """A save cannot be read or written now. Nothing that was stored has been lost."""


class SaveDamagedError(SaveError):
    """The save is damaged, and there is no good copy to fall back to."""


class SaveTooNewError(SaveError):
    """A newer version of the game wrote the save. It is neither read nor overwritten."""
