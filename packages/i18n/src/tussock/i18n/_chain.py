"""Chain: the catalogs that one locale reads, in order."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ._errors import CatalogError
from ._formats import Formats
from ._locales import PSEUDO, locale_direction, same_language
from ._table import Table

if TYPE_CHECKING:
    from ._catalogs import Catalogs
    from ._library import Library


class Chain:
    """A locale's catalogs as they are now, and how each of their languages writes values.

    A catalog that cannot be read raises CatalogError if `strict`. Otherwise it is logged and left
    out, so that the next language takes its place.
    """

    def __init__(self, catalogs: Catalogs, locale: str, *, strict: bool) -> None:
        self._catalogs, self._strict = catalogs, strict
        self.locales = catalogs.chain(locale)
        self.tables = self._read(catalogs, self.locales)
        self.own_formats = Formats(catalogs.source if locale == PSEUDO else locale)
        self.reads_source = catalogs.source in catalogs._readable(locale)
        self._formats: dict[str, Formats] = {}
        self._library_tables: dict[Library, list[Table]] = {}
        # The text of a broken Arabic catalog is English, and so must not run from the right.
        shown = self.tables[0].locale if self.tables else catalogs.source
        is_broken = self.locales[0] in catalogs.paths and shown != self.locales[0]
        self.direction = locale_direction(shown if is_broken else self.own_formats.locale)

    def formats(self, locale: str) -> Formats:
        """A sentence from another language takes its lists and numbers from that language."""
        if locale not in self._formats:
            own = self.own_formats
            self._formats[locale] = own if same_language(locale, own.locale) else Formats(locale)
        return self._formats[locale]

    def tables_with(self, library: Library) -> list[Table]:
        """Language by language, the game's catalogs and then the library's, down to its source."""
        if library not in self._library_tables:
            theirs, tables = self._catalogs._of_library(library), list[Table]()
            for wanted in (self.own_formats.locale, *self.locales):
                readable = theirs._readable(wanted)
                tables += [each for each in self.tables if same_language(each.locale, wanted)]
                tables += self._read(theirs, readable)
                if theirs.source in readable:
                    break
            self._library_tables[library] = list(dict.fromkeys(tables))
        return self._library_tables[library]

    def _read(self, catalogs: Catalogs, locales: Iterable[str]) -> list[Table]:
        tables = []
        for locale in filter(catalogs.paths.__contains__, locales):
            try:
                tables.append(catalogs._table(locale))
            except CatalogError as error:
                if self._strict:
                    raise
                catalogs._warn_once(error)
        return tables
