"""Text that a package declares and translates for the games that use it."""

from __future__ import annotations

from os import PathLike
from pathlib import Path

from ._lazy import LazyText, declare
from ._store import LibraryId


class Library:
    """A package's own catalogs, for declaring messages that come with their translations.

    Nothing is read until it is needed. A game's own translation of a message wins over the
    library's. With neither, the message is shown as it is written, and `on_missing` does not apply.
    """

    __slots__ = ("folder", "source")

    def __init__(self, folder: str | PathLike[str], *, source: str = "en") -> None:
        self.folder = Path(folder)
        """The folder that holds the library's `LOCALE/LC_MESSAGES` folders."""
        self.source = source
        """The locale that the library's messages are written in."""

    def pgettext(self, context: str, message: str, /) -> LazyText:
        """Declares a message of the library. Its context keeps it apart from a game's."""
        return declare(context, message, None, None, self._id())

    def npgettext(
        self, context: str, singular: str, plural: str, n: float | None = None, /
    ) -> LazyText:
        """Declares a plural of the library, whose count is given here or by `.format(n=...)`."""
        return declare(context, singular, plural, n, self._id())

    def _id(self) -> LibraryId:
        return str(self.folder), self.source

    def __repr__(self) -> str:
        return f"<Library {self.folder}>"
