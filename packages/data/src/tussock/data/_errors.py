"""Errors that say where a fault is and how to fix it."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

KeyPath: TypeAlias = tuple[str | int, ...]

MAX_LISTED = 24
MAX_NAME_LENGTH = 100


class TussockError(Exception):
    """The base of every error about a game's files, names or surroundings."""


class FileError(TussockError):
    """An error in a file, with its `path`, the `problem`, and the `fix` if one is known.

    `line` counts from 1, or is None. `place` is a key such as `window.width`, or is empty.
    """

    def __init__(
        self, path: Path, problem: str, fix: str = "", *, line: int | None = None, place: str = ""
    ) -> None:
        # `args` stays as the subclass was called, which is what copying an exception needs.
        self.path, self.line, self.place = path, line, place
        self.problem, self.fix = problem, fix

    def __str__(self) -> str:
        where = f"{self.path}, line {self.line}" if self.line else str(self.path)
        return self._message(where)

    def _message(self, where: str) -> str:
        return ": ".join(filter(None, (where, self.place, f"{self.problem} {self.fix}".rstrip())))

    @staticmethod
    def explain(fault: object) -> tuple[str, str]:
        """Splits the message of any error into the problem and the fix, which may be empty."""
        text, fix = str(fault), getattr(fault, "fix", "")
        return (text.removesuffix(fix).rstrip(), fix) if text.endswith(fix) else (text, "")


class DataError(TussockError, ValueError):
    """An error for a value that does not fit its type, or would not read back the same."""

    def __init__(self, problem: str, fix: str = "", keys: KeyPath = ()) -> None:
        super().__init__(problem, fix)
        self.problem, self.fix = problem, fix
        self.keys = keys
        """The fields, keys and indexes that lead to the value."""

    @property
    def place(self) -> str:
        """The keys as text, such as `bag[2].name`. It is empty for the whole value."""
        return format_keys(self.keys)

    def __str__(self) -> str:
        return f"{self.place + ': ' if self.keys else ''}{self.problem} {self.fix}".rstrip()


class NotATableError(DataError):
    """A value is there in place of a table. A TOML file adds its own advice to this error."""


class UnknownNameError(TussockError, LookupError):
    """An error for a name that is not among the known ones. Its message offers the nearest."""

    def __init__(self, kind: str, name: object, known: Iterable[str]) -> None:
        super().__init__(kind, name, tuple(known))

    def __str__(self) -> str:
        return f"Unknown {self.args[0]} {self.args[1]!r:.{MAX_NAME_LENGTH}}. {self.fix}"

    @property
    def fix(self) -> str:
        """The advice at the end of the message: the nearest name, and the known ones."""
        _, name, known = self.args
        nearest = nearest_name(str(name)[:MAX_NAME_LENGTH], known)
        guess = f"Did you mean {nearest!r}? " if nearest else ""
        listed = ", ".join(known[:MAX_LISTED]) or "none"
        more = f" and {len(known) - MAX_LISTED} more" if len(known) > MAX_LISTED else ""
        return f"{guess}Known: {listed}{more}."


def nearest_name(name: str, known: Iterable[str], *, likeness: float = 0.6) -> str | None:
    """Returns the known name that is most like `name`, or None if none is alike enough.

    `likeness` runs from 0 to 1, where 1 is the same name in any letter case.
    """
    from difflib import get_close_matches  # Only a program that has an error pays for the import.

    spellings = {candidate.casefold(): candidate for candidate in known}
    matches = get_close_matches(name.casefold(), spellings, n=1, cutoff=likeness)
    return spellings[matches[0]] if matches else None


def format_keys(keys: KeyPath) -> str:
    steps = (f".{key}" if str(key).isidentifier() else f"[{key!r}]" for key in keys)
    return "".join(steps).removeprefix(".")
