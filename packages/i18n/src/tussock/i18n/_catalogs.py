"""Catalogs: a game's translations, and which of them a player can read."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Self
from weakref import WeakSet

from ._errors import CatalogError, LocaleError
from ._locales import PSEUDO, normalize_locale, related_locales
from ._table import Table
from ._translator import MissingPolicy, Translator

if TYPE_CHECKING:
    from ._library import Library

_log = logging.getLogger("tussock.i18n")


class Catalogs:
    """A `.po` or `.mo` file for each locale, read when a translator first needs it.

    `source` is the language that the game's messages are written in. `fallbacks` names other
    languages to try before that one, as in `{"ca": ["es"]}`.
    """

    def __init__(
        self,
        paths: Mapping[str, str | PathLike[str]] | None = None,
        *,
        source: str = "en",
        fallbacks: Mapping[str, Iterable[str]] | None = None,
    ) -> None:
        self._source = normalize_locale(source)
        self._paths: dict[str, Path] = {}
        for name, file in (paths or {}).items():
            locale, path = normalize_locale(name), Path(file).absolute()
            if locale in self._paths:
                problem = f"{self._paths[locale]} is for {locale} too. Keep one of the two."
                raise CatalogError(path, problem)
            self._paths[locale] = path
        if PSEUDO in (self._source, *self._paths):
            raise LocaleError(f"The {PSEUDO} locale is made from the source. It has no catalog.")
        self._fallbacks = {
            normalize_locale(name): tuple(map(normalize_locale, _names(others)))
            for name, others in (fallbacks or {}).items()
        }
        self._tables: dict[str, Table] = {}
        self._warned: set[str] = set()
        self._libraries: dict[Library, Catalogs] = {}
        self._translators: WeakSet[Translator] = WeakSet()
        self.revision = 0
        """Goes up with each `reload`."""

    @classmethod
    def load(
        cls,
        folder: str | PathLike[str],
        *,
        domain: str = "messages",
        source: str = "en",
        fallbacks: Mapping[str, Iterable[str]] | None = None,
    ) -> Self:
        """Finds each `LOCALE/LC_MESSAGES/messages.po`, or else `.mo`. No folder is no catalogs."""
        if Path(folder).is_file():
            problem = "This is a file. Give the folder that holds LOCALE/LC_MESSAGES."
            raise CatalogError(Path(folder), problem)
        paths = {}
        for home in sorted(Path(folder).glob("*/LC_MESSAGES")):
            files = (home / f"{domain}{suffix}" for suffix in (".po", ".mo"))
            if path := next(filter(Path.is_file, files), None):
                try:
                    normalize_locale(home.parent.name)
                except LocaleError as error:
                    _log.warning("%s is left out: %s", path, error)
                else:
                    paths[home.parent.name] = path
        return cls(paths, source=source, fallbacks=fallbacks)

    @property
    def source(self) -> str:
        return self._source

    @property
    def locales(self) -> tuple[str, ...]:
        """What a language menu offers: the source, then each catalog's locale."""
        return (self._source, *sorted(self._paths.keys() - {self._source}))

    @property
    def paths(self) -> Mapping[str, Path]:
        """Each catalog's file, by locale."""
        return MappingProxyType(self._paths)

    def choose(self, preferred: Iterable[str]) -> str:
        """The first of a player's locales that the game speaks, or else the source.

        It is not shortened: `de-CH` reads the catalog of `de`, and writes numbers the Swiss way.
        """
        for name in _names(preferred):
            with suppress(LocaleError):
                if self._readable(locale := normalize_locale(name)):
                    return locale
        return self._source

    def chain(self, locale: str) -> tuple[str, ...]:
        """Those of `locales` that a message is looked for in, in order. The source is last."""
        return tuple(dict.fromkeys((*self._readable(normalize_locale(locale)), self._source)))

    def translator(
        self, locale: str | None = None, *, on_missing: MissingPolicy = "fallback"
    ) -> Translator:
        """A new translator, by default for the source."""
        return Translator(self, locale, on_missing=on_missing)

    def reload(self, locale: str) -> None:
        """Reads a catalog again, for every translator. If it is broken, nothing changes."""
        locale = normalize_locale(locale)
        self._tables[locale] = Table(self._paths[locale], locale)
        self.revision += 1
        for translator in self._translators:
            translator._read(translator.locale, translator.on_missing)

    def __repr__(self) -> str:
        return f"<Catalogs {', '.join(self.locales)}>"

    def _readable(self, locale: str) -> list[str]:
        """The chain, but with the source only if the player reads it."""
        if locale in (self._source, PSEUDO):
            return [self._source]
        chain = related_locales(locale, self.locales)
        for kin in related_locales(locale, self._fallbacks):
            for other in self._fallbacks[kin]:
                chain += related_locales(other, self.locales)
        # The source has every message, so nothing after it is ever reached.
        return chain[: chain.index(self._source) + 1] if self._source in chain else chain

    def _of_library(self, library: Library) -> Catalogs:
        if library not in self._libraries:
            self._libraries[library] = Catalogs.load(library.folder, source=library.source)
        return self._libraries[library]

    def _table(self, locale: str) -> Table:
        if locale not in self._tables:
            self._tables[locale] = Table(self._paths[locale], locale)
        return self._tables[locale]

    def _warn_once(self, error: CatalogError) -> None:
        if (report := str(error)) not in self._warned:
            self._warned.add(report)
            _log.warning("%s Its text is shown in the next language.", report)


def _names(names: Iterable[str]) -> Iterable[str]:
    return (names,) if isinstance(names, str) else names
