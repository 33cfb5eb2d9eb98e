"""What can be wrong with a catalog or a message."""

from pathlib import Path

from tussock.values import FileError, TussockError


class CatalogError(FileError):
    """A catalog cannot be read. `line` is None for a fault that has none, as in a `.mo` file."""


class MissingMessageError(TussockError, LookupError):
    """No catalog of the language translates a message, and the policy is to raise."""


class PlaceholderError(TussockError, ValueError):
    """A placeholder is malformed, has no value, or differs between a message and a translation."""


class LocaleError(TussockError, ValueError):
    """A name that is not a locale's."""


def place(path: Path, line: int | None) -> str:
    return f"{path}, line {line}" if line else str(path)
