"""The catalog files of a game or a library: where they are, and those that have been read."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from ._errors import CatalogError, LocaleError
from ._locales import PSEUDO, normalize_locale, related_locales
from ._table import Table

LibraryId: TypeAlias = tuple[str, str]
"""A library's folder of catalogs, and its source language. A plain tuple is quick to hash."""

_log = logging.getLogger("tussock.i18n")


def find_catalogs(folder: Path, domain: str = "messages") -> dict[str, Path]:
    """Returns each `LOCALE/LC_MESSAGES/DOMAIN.po`, or else `.mo`, by its locale's folder name."""
    if folder.is_file():
        raise CatalogError(folder, "This is a file. Give the folder that holds LOCALE/LC_MESSAGES.")
    paths = {}
    for home in sorted(folder.glob("*/LC_MESSAGES")):
        files = (home / f"{domain}{suffix}" for suffix in (".po", ".mo"))
        if path := next(filter(Path.is_file, files), None):
            try:
                normalize_locale(home.parent.name)
            except LocaleError as error:
                _log.warning("%s is left out: %s", path, error)
            else:
                paths[home.parent.name] = path
    return paths


class CatalogStore:
    """A catalog's path for each locale, and a cache of their tables. Its locales are normalized."""

    def __init__(
        self,
        paths: Mapping[str, str | PathLike[str]],
        source: str,
        fallbacks: Mapping[str, Iterable[str]],
    ) -> None:
        self.source = normalize_locale(source)
        self.paths: dict[str, Path] = {}
        for name, file in paths.items():
            locale, path = normalize_locale(name), Path(file).absolute()
            if locale in self.paths:
                problem = f"{self.paths[locale]} is for {locale} too. Keep one of the two."
                raise CatalogError(path, problem)
            self.paths[locale] = path
        if PSEUDO in (self.source, *self.paths):
            raise LocaleError(f"The {PSEUDO} locale is made from the source. It has no catalog.")
        self.locales = (self.source, *sorted(self.paths.keys() - {self.source}))
        self._fallbacks = {
            normalize_locale(name): tuple(map(normalize_locale, others))
            for name, others in fallbacks.items()
        }
        self._tables: dict[str, Table] = {}
        self._libraries: dict[LibraryId, CatalogStore] = {}
        self._warnings: set[str] = set()

    def readable(self, locale: str) -> list[str]:
        """Returns those of `locales` that a reader of `locale` understands, best first."""
        if locale in (self.source, PSEUDO):
            return [self.source]
        chain = related_locales(locale, self.locales)
        for related in related_locales(locale, self._fallbacks):
            for other in self._fallbacks[related]:
                chain += related_locales(other, self.locales)
        # The source has every message, so nothing after it is ever reached.
        return chain[: chain.index(self.source) + 1] if self.source in chain else chain

    def chain(self, locale: str) -> tuple[str, ...]:
        """Returns the locales that a message is looked for in. The source is always the last."""
        return tuple(dict.fromkeys((*self.readable(locale), self.source)))

    def tables(self, locales: Iterable[str], *, strict: bool) -> list[Table]:
        """Returns the tables of those locales that have a catalog, reading each on first use.

        A broken catalog raises CatalogError if `strict`. Otherwise it is logged once and left out.
        """
        tables = []
        for locale in filter(self.paths.__contains__, locales):
            try:
                tables.append(self._tables.get(locale) or self.read(locale))
            except CatalogError as error:
                if strict:
                    raise
                if (report := str(error)) not in self._warnings:
                    self._warnings.add(report)
                    _log.warning("%s Its text is shown in the next language.", report)
        return tables

    def read(self, locale: str) -> Table:
        """Reads a catalog from its file into the cache. Raises CatalogError."""
        table = self._tables[locale] = Table(self.paths[locale], locale)
        return table

    def of_library(self, library: LibraryId) -> CatalogStore:
        """Returns the store of a library's own catalogs."""
        if library not in self._libraries:
            folder, source = library
            self._libraries[library] = CatalogStore(find_catalogs(Path(folder)), source, {})
        return self._libraries[library]
