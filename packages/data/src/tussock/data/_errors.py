"""The errors that every layer shares."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

MAX_LISTED = 24


class TussockError(Exception):
    """A fault in a game's input or surroundings, whose message says what to do about it."""


class FileError(TussockError):
    """A fault in a file, as data: its `path`, the `problem`, and the `fix` if one is known.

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
        return self._told_at(where)

    def _told_at(self, where: str) -> str:
        return ": ".join(filter(None, (where, self.place, f"{self.problem} {self.fix}".rstrip())))

    @staticmethod
    def explain(fault: object) -> tuple[str, str]:
        """The problem and the fix to give for an error that a file's content has caused."""
        text, fix = str(fault), getattr(fault, "fix", "")
        return (text.removesuffix(fix).rstrip(), fix) if text.endswith(fix) else (text, "")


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


class UnknownNameError(TussockError, LookupError):
    """A name that is not among the known ones. The message offers the nearest."""

    def __init__(self, kind: str, name: object, known: Iterable[str]) -> None:
        super().__init__(kind, name, tuple(known))

    def __str__(self) -> str:
        return f"Unknown {self.args[0]} {self.args[1]!r}. {self.fix}"

    @property
    def fix(self) -> str:
        _, name, known = self.args
        nearest = nearest_name(str(name), known)
        guess = f"Did you mean {nearest!r}? " if nearest else ""
        listed = ", ".join(known[:MAX_LISTED]) or "none"
        more = f" and {len(known) - MAX_LISTED} more" if len(known) > MAX_LISTED else ""
        return f"{guess}Known: {listed}{more}."


def nearest_name(name: str, known: Iterable[str], *, likeness: float = 0.6) -> str | None:
    """The known name that `name` is most likely a slip for, if any is this alike, from 0 to 1."""
    spellings = {candidate.casefold(): candidate for candidate in known}
    matches = get_close_matches(name.casefold(), spellings, n=1, cutoff=likeness)
    return spellings[matches[0]] if matches else None
