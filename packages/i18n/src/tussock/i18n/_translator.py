"""The translator: one language's messages and formats, with a cache of its results."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Protocol

from tussock.values import AnyText, Direction, Signal

from ._chain import Chain, MissingPolicy
from ._formats import Parts, Values, freeze, joined
from ._locales import locale_name, normalize_locale
from ._placeholders import COUNT, parse_spec, placeholders_or_none
from ._store import LibraryId
from ._table import MessageId

if TYPE_CHECKING:
    from ._catalogs import Catalogs

# Many screens' worth. A full cache is emptied: unlike an LRU order, that adds no cost to a hit.
MAX_CACHED_TEXTS = 4096
MAX_SIBLINGS = 32


class _HasLocale(Protocol):
    @property
    def locale(self) -> str | None: ...


class Translator:
    """Translates messages into one locale, and formats numbers, dates and lists for it.

    `Catalogs.translator` makes one. Setting `locale` switches it for everything that holds it.
    """

    def __init__(
        self,
        catalogs: Catalogs,
        locale: str | None = None,
        *,
        on_missing: MissingPolicy = "fallback",
    ) -> None:
        self.changed: Signal[str] = Signal()
        """Emitted with the new locale, after a switch."""
        self._catalogs = catalogs
        self._texts: dict[Hashable, str] = {}
        self._parts: dict[Hashable, Parts] = {}
        self._logged: set[object] = set()
        self._siblings: dict[str, Translator] = {}
        locale = normalize_locale(catalogs.source if locale is None else locale)
        self._switch(locale, _checked(on_missing))
        catalogs._translators.add(self)

    @property
    def catalogs(self) -> Catalogs:
        """The catalogs that it translates from."""
        return self._catalogs

    @property
    def locale(self) -> str:
        """The current locale, as a BCP 47 tag. Set it, in any spelling, to switch language.

        A broken catalog is logged and passed over. If `on_missing` is "raise", it raises
        CatalogError instead, and nothing changes.
        """
        return self._locale

    @locale.setter
    def locale(self, name: str) -> None:
        if (locale := normalize_locale(name)) != self._locale:
            self._switch(locale, self._on_missing)
            self.changed.emit(locale)

    def next_locale(self) -> str:
        """Returns the locale after `catalog_locale` in `catalogs.locales`, wrapping around."""
        locales = self.catalogs.locales
        return locales[(locales.index(self.catalog_locale) + 1) % len(locales)]

    @property
    def catalog_locale(self) -> str:
        """The one of `catalogs.locales` that is in use: `de` when the locale is `de-AT`."""
        return self._chain.locales[0]

    @property
    def direction(self) -> Direction:
        """The direction that its text runs in: "ltr" or "rtl"."""
        return self._chain.direction

    @property
    def name(self) -> str:
        """The locale's name in its own language, such as `Deutsch`."""
        return locale_name(self._locale)

    @property
    def on_missing(self) -> MissingPolicy:
        """The policy for a missing or wrong translation, and for a broken catalog."""
        return self._on_missing

    @on_missing.setter
    def on_missing(self, policy: MissingPolicy) -> None:
        self._switch(self._locale, _checked(policy))
        for sibling in self._siblings.values():
            sibling.on_missing = policy

    def for_locale(self, locale: str) -> Translator:
        """Returns a translator for another locale, with the same catalogs and policy.

        It stays in that locale when this one switches.
        """
        sibling = self._siblings.get(locale := normalize_locale(locale))
        if sibling is None or sibling.locale != locale:
            sibling = Translator(self._catalogs, locale, on_missing=self._on_missing)
            if len(self._siblings) >= MAX_SIBLINGS:
                del self._siblings[next(reversed(self._siblings))]
            self._siblings[locale] = sibling
        return sibling

    def for_player(self, player: _HasLocale) -> Translator:
        """Returns the translator for a player's own locale, or this one if they have none."""
        return self if player.locale is None else self.for_locale(player.locale)

    def gettext(self, message: str, /, **values: object) -> str:
        """Returns a message's translation, with `values` in its placeholders.

        With no values, braces are left as they are, just as the standard library leaves them.
        """
        key = None, message, None
        return (not values and self._texts.get(key)) or self._translate_now(key, values)

    def pgettext(self, context: str, message: str, /, **values: object) -> str:
        """Returns the translation of a message that has a context, as `gettext` does."""
        return self._translate_now((context, message, None), values)

    def ngettext(self, singular: str, plural: str, n: float, /, **values: object) -> str:
        """Returns the translation's plural form for the count `n`, which also fills `{n}`."""
        return self._translate_now((None, singular, plural), {**values, COUNT: n})

    def npgettext(
        self, context: str, singular: str, plural: str, n: float, /, **values: object
    ) -> str:
        """Returns the translation of a plural that has a context, as `ngettext` does."""
        return self._translate_now((context, singular, plural), {**values, COUNT: n})

    def translate(self, text: AnyText) -> str:
        """Returns lazy text in the current locale. A `str` is returned as it is."""
        return text if isinstance(text, str) else text.in_language(self)

    def format_value(self, value: object, spec: str = "") -> str:
        """Returns a number, date or list as a placeholder with the format `spec` would show it."""
        return self._chain.own_formats.write(freeze(value), parse_spec(spec), self)

    def __repr__(self) -> str:
        return f"<Translator {self._locale}>"

    def _switch(self, locale: str, policy: MissingPolicy) -> None:
        self._chain = Chain(self._catalogs._store, locale, policy, self._logged)
        self._locale, self._on_missing = locale, policy
        self._clear_cache()

    def _translate_now(self, message: MessageId, values: dict[str, object]) -> str:
        key: Hashable = message
        if values:
            values = {name: freeze(value) for name, value in values.items()}
            key = ("eager", message, *values.items())
        if (text := self._texts.get(key)) is not None:
            return text
        (_, singular, plural), fill = message, bool(values)
        if plural is not None and len(values) == 1:
            fill = any(COUNT in (placeholders_or_none(each) or ()) for each in (singular, plural))
        return self._look_up(key, message, values, fill, None)

    def _translate_lazy(
        self, key: Hashable, message: MessageId, values: Values, library: LibraryId | None
    ) -> str:
        _, singular, plural = message
        has_values = len(values) > (plural is not None)
        fill = has_values or None not in map(placeholders_or_none, (singular, plural or ""))
        return self._look_up(key, message, values, fill, library)

    def _look_up(
        self,
        key: Hashable,
        message: MessageId,
        values: Values,
        fill: bool,
        library: LibraryId | None,
    ) -> str:
        parts = self._chain.look_up(message, values, fill, library, self) if message[1] else ()
        if len(self._texts) >= MAX_CACHED_TEXTS:
            self._clear_cache()
        self._parts[key] = parts
        text = self._texts[key] = joined(parts)
        return text

    def _clear_cache(self) -> None:
        self._texts.clear()
        self._parts.clear()


def _checked(policy: MissingPolicy) -> MissingPolicy:
    if not (policy in ("fallback", "raise") or callable(policy)):
        raise ValueError(f'on_missing is "fallback", "raise" or a function, not {policy!r}.')
    return policy
