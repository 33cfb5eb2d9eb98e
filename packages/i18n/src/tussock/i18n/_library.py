"""Library: text that comes with translations of its own."""

from __future__ import annotations

from os import PathLike
from pathlib import Path

from ._lazy import LazyText, _declare


class Library:
    """The catalogs of a package that games use, in `folder`. Nothing is read until it is needed.

    A game's own translation of a message wins over the library's. With neither, the message is
    shown as it is written, in the language `source`, and does not count as missing.
    """

    __slots__ = ("folder", "source")

    def __init__(self, folder: str | PathLike[str], *, source: str = "en") -> None:
        self.folder, self.source = Path(folder), source

    def pgettext(self, context: str, message: str, /) -> LazyText:
        """A library's message always has a context, which keeps it apart from a game's."""
        return _declare(context, message, None, None, self)

    def npgettext(
        self, context: str, singular: str, plural: str, n: float | None = None, /
    ) -> LazyText:
        return _declare(context, singular, plural, n, self)

    def __repr__(self) -> str:
        return f"<Library {self.folder}>"
