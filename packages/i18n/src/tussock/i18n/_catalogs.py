"""A game's translations, and the choice of a language for a player."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from types import MappingProxyType
from typing import Self
from weakref import WeakSet

from ._chain import MissingPolicy
from ._locales import locale_or_none, normalize_locale
from ._store import CatalogStore, find_catalogs
from ._translator import Translator


class Catalogs:
    """A game's translations: a `.po` or `.mo` file for each locale, read when first needed.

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
        others = {name: _names(each) for name, each in (fallbacks or {}).items()}
        self._store = CatalogStore(paths or {}, source, others)
        self._translators: WeakSet[Translator] = WeakSet()
        self.revision = 0
        """The number of times that `reload` has read a catalog, for caches of translated text."""

    @classmethod
    def load(
        cls,
        folder: str | PathLike[str],
        *,
        domain: str = "messages",
        source: str = "en",
        fallbacks: Mapping[str, Iterable[str]] | None = None,
    ) -> Self:
        """Finds each `LOCALE/LC_MESSAGES/messages.po`, or else `.mo`, in a folder.

        A folder that does not exist has no catalogs.
        """
        return cls(find_catalogs(Path(folder), domain), source=source, fallbacks=fallbacks)

    @property
    def source(self) -> str:
        """The locale that the game's messages are written in."""
        return self._store.source

    @property
    def locales(self) -> tuple[str, ...]:
        """The locales for a language menu to offer: the source, then each catalog's."""
        return self._store.locales

    @property
    def paths(self) -> Mapping[str, Path]:
        """The path of each catalog's file, by locale."""
        return MappingProxyType(self._store.paths)

    def choose(self, preferred: Iterable[str]) -> str:
        """Returns the first of a player's locales that the game supports, or else the source.

        It is not shortened: `de-CH` reads the catalog of `de`, and writes numbers the Swiss way.
        """
        wanted = filter(None, map(locale_or_none, _names(preferred)))
        return next(filter(self._store.readable, wanted), self.source)

    def chain(self, locale: str) -> tuple[str, ...]:
        """Returns those of `locales` that a message is looked for in, ending with the source."""
        return self._store.chain(normalize_locale(locale))

    def translator(
        self, locale: str | None = None, *, on_missing: MissingPolicy = "fallback"
    ) -> Translator:
        """Returns a new translator for a locale, by default the source."""
        return Translator(self, locale, on_missing=on_missing)

    def reload(self, locale: str) -> None:
        """Reads a locale's catalog again, and updates every translator.

        If the file is broken, this raises CatalogError and nothing changes.
        """
        self._store.read(normalize_locale(locale))
        self.revision += 1
        for translator in self._translators:
            translator._switch(translator.locale, translator.on_missing)

    def __repr__(self) -> str:
        return f"<Catalogs {', '.join(self.locales)}>"


def _names(names: Iterable[str]) -> Iterable[str]:
    return (names,) if isinstance(names, str) else names
