"""Translator: one language's messages and formats."""

from __future__ import annotations

import logging
from collections.abc import Callable, Hashable
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias

from tussock.values import AnyText, Direction, Signal

from ._chain import Chain
from ._errors import MissingMessageError, PlaceholderError, place
from ._formats import Formats, Parts, Values, freeze
from ._locales import PSEUDO, locale_name, normalize_locale
from ._placeholders import (
    COUNT,
    may_be_key,
    no_value,
    parse_spec,
    placeholder_problem,
    placeholders,
)
from ._pseudo import pseudo_translate
from ._table import MessageId, Table

if TYPE_CHECKING:
    from ._catalogs import Catalogs
    from ._library import Library

MissingPolicy: TypeAlias = Literal["fallback", "raise"] | Callable[[str, str], str | None]
"""A function is given the locale and the untranslated text, and returns text to show or None."""

# Many screens' worth. A full cache is emptied, which costs a hit nothing, unlike keeping order.
_MOST_CACHED = 4096
_MOST_SIBLINGS = 32

_log = logging.getLogger("tussock.i18n")


class _HasLocale(Protocol):
    @property
    def locale(self) -> str | None: ...


class Translator:
    """Made by `Catalogs.translator`. Setting `locale` switches it, for all who hold it."""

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
        self._said: dict[Hashable, str] = {}
        self._parts: dict[Hashable, Parts] = {}
        self._logged: set[Hashable] = set()
        self._siblings: dict[str, Translator] = {}
        self._read(
            normalize_locale(catalogs.source if locale is None else locale), _valid(on_missing)
        )
        catalogs._translators.add(self)

    @property
    def catalogs(self) -> Catalogs:
        return self._catalogs

    @property
    def locale(self) -> str:
        """A BCP 47 tag. Set any spelling of one.

        A broken catalog is logged and passed over. If `on_missing` is "raise", it raises
        CatalogError instead, and nothing changes.
        """
        return self._locale

    @locale.setter
    def locale(self, name: str) -> None:
        if (locale := normalize_locale(name)) != self._locale:
            self._read(locale, self._on_missing)
            self.changed.emit(locale)

    def _read(self, locale: str, policy: MissingPolicy) -> None:
        self._chain = Chain(self._catalogs, locale, strict=policy == "raise")
        self._locale, self._on_missing = locale, policy
        self._forget()

    def next_locale(self) -> str:
        """The one of `catalogs.locales` after `catalog_locale`, for a key that cycles them."""
        locales = self.catalogs.locales
        return locales[(locales.index(self.catalog_locale) + 1) % len(locales)]

    @property
    def catalog_locale(self) -> str:
        """The one of `catalogs.locales` that is in use: `de` when the locale is `de-AT`."""
        return self._chain.locales[0]

    @property
    def direction(self) -> Direction:
        return self._chain.direction

    @property
    def name(self) -> str:
        """What the locale's speakers call it."""
        return locale_name(self._locale)

    @property
    def on_missing(self) -> MissingPolicy:
        """What to do when a message has no translation or a wrong one, or a catalog is broken."""
        return self._on_missing

    @on_missing.setter
    def on_missing(self, policy: MissingPolicy) -> None:
        self._read(self._locale, _valid(policy))
        for sibling in self._siblings.values():
            sibling.on_missing = policy

    def for_locale(self, locale: str) -> Translator:
        """One with the same catalogs and policy, that stays in `locale` when this one switches."""
        sibling = self._siblings.get(locale := normalize_locale(locale))
        if sibling is None or sibling.locale != locale:
            sibling = Translator(self._catalogs, locale, on_missing=self._on_missing)
            if len(self._siblings) >= _MOST_SIBLINGS:
                del self._siblings[next(reversed(self._siblings))]
            self._siblings[locale] = sibling
        return sibling

    def for_player(self, player: _HasLocale) -> Translator:
        """The one for the language that a player has now: this one, unless they have their own."""
        return self if player.locale is None else self.for_locale(player.locale)

    def gettext(self, message: str, /, **values: object) -> str:
        """With no values, braces are left as they are, just as the standard library leaves them."""
        return self._get((None, message, None), values)

    def pgettext(self, context: str, message: str, /, **values: object) -> str:
        return self._get((context, message, None), values)

    def ngettext(self, singular: str, plural: str, n: float, /, **values: object) -> str:
        """The count chooses the form, and is the value of `{n}`."""
        return self._get((None, singular, plural), {**values, COUNT: n})

    def npgettext(
        self, context: str, singular: str, plural: str, n: float, /, **values: object
    ) -> str:
        return self._get((context, singular, plural), {**values, COUNT: n})

    def translate(self, text: AnyText) -> str:
        """What lazy text says now. A `str` is returned as it is."""
        return text if isinstance(text, str) else text.in_language(self)

    def format_value(self, value: object, spec: str = "") -> str:
        """A number, date or list as a placeholder with this format would show it."""
        return self._chain.own_formats.write(freeze(value), parse_spec(spec), self)

    def __repr__(self) -> str:
        return f"<Translator {self._locale}>"

    def _get(self, message: MessageId, values: dict[str, object]) -> str:
        _, singular, plural = message
        values = {name: freeze(value) for name, value in values.items()}
        key = ("eager", message, *values.items())
        if (said := self._said.get(key)) is not None:
            return said
        fill = bool(values)
        if plural is not None and len(values) == 1:
            fill = any(COUNT in (_names(text) or ()) for text in (singular, plural))
        return self._say(key, message, values, fill)

    def _say_lazy(
        self, key: Hashable, message: MessageId, values: Values, library: Library | None
    ) -> str:
        _, singular, plural = message
        has_values = len(values) > (plural is not None)
        fill = has_values or None not in (_names(singular), _names(plural or ""))
        return self._say(key, message, values, fill, library)

    def _say(
        self,
        key: Hashable,
        message: MessageId,
        values: Values,
        fill: bool,
        library: Library | None = None,
    ) -> str:
        parts = self._look_up(message, values, fill, library) if message[1] else ()
        if len(self._said) >= _MOST_CACHED:
            self._forget()
        self._parts[key] = parts
        said = self._said[key] = _joined(parts)
        return said

    def _forget(self) -> None:
        self._said.clear()
        self._parts.clear()

    def _look_up(
        self, message: MessageId, values: Values, fill: bool, library: Library | None
    ) -> Parts:
        context, singular, plural = message
        count = None if plural is None else _count(singular, values)
        source = plural if plural is not None and abs(count or 0) != 1 else singular
        if fill and (lacking := placeholders(source) - values.keys()):
            raise no_value(source, min(lacking))
        source_locale = (self._catalogs._of_library(library) if library else self._catalogs).source
        chain = self._chain
        for table in chain.tables_with(library) if library else chain.tables:
            if translation := table.translations.get((context, singular)):
                formats = chain.formats(table.locale)
                whole = None if count is None else formats.whole_count(count)
                if not (form := table.form(translation, whole)):
                    continue
                try:
                    fills = _fills(message, form, translation.plural, values, fill)
                    parts = self._fill(form, formats, values, fills)
                except PlaceholderError as error:
                    # If the game's own text fails too, the translator is not the one to blame.
                    self._fill(source, formats, values, fill)
                    self._refuse(table, translation.line, message, error)
                    continue
                if table.locale != source_locale:
                    return parts
                break
        else:
            parts = self._fill(source, chain.formats(source_locale), values, fill)
        return parts if chain.reads_source or library else self._missing(message, parts)

    def _fill(self, text: str, formats: Formats, values: Values, fill: bool) -> Parts:
        if self._locale == PSEUDO:
            text = pseudo_translate(text)
        return formats.filled(text, values, self) if fill else ((text, True),)

    def _refuse(self, table: Table, line: int | None, message: MessageId, why: Exception) -> None:
        report = f"{place(table.path, line)}: The translation of {message[1]!r} is wrong. {why}"
        if self._on_missing == "raise":
            raise PlaceholderError(report) from None
        if (table.locale, message) not in self._logged:
            self._logged.add((table.locale, message))
            _log.warning("%s", report)

    def _missing(self, message: MessageId, parts: Parts) -> Parts:
        policy = self._on_missing
        if policy == "raise":
            context, singular, _ = message
            within = "" if context is None else f" in the context {context!r}"
            paths = ", ".join(str(table.path) for table in self._chain.tables) or "none"
            raise MissingMessageError(
                f"{singular!r}{within} has no translation for {self._locale}, or only a fuzzy one. "
                f'Catalogs tried: {paths}. Translate it, or set on_missing="fallback".'
            )
        instead = policy(self._locale, _joined(parts)) if callable(policy) else None
        return parts if instead is None else ((instead, False),)


def _valid(policy: MissingPolicy) -> MissingPolicy:
    if not (policy in ("fallback", "raise") or callable(policy)):
        raise ValueError(f'on_missing is "fallback", "raise" or a function, not {policy!r}.')
    return policy


def _fills(message: MessageId, form: str, plural: str | None, values: Values, fill: bool) -> bool:
    """Whether a translation's placeholders are to be filled. Raises PlaceholderError if wrong."""
    _, singular, own_plural = message
    has_braces = not {"{", "}"}.isdisjoint(singular + (own_plural or ""))
    names = _names(form) or frozenset()
    if not (fill or has_braces) and may_be_key(singular) and names - values.keys():
        return False  # As in `gettext("hit_message").format(who=name)`, the caller fills them.
    if problem := placeholder_problem(singular, form, plural, filled=values):
        raise PlaceholderError(problem)
    # Where the game wrote no braces, the translation's are placeholders or just braces.
    return fill if has_braces else bool(names)


def _names(text: str) -> frozenset[str] | None:
    """None for text whose braces are not placeholders."""
    try:
        return placeholders(text)
    except PlaceholderError:
        return None


def _count(singular: str, values: Values) -> Any:
    count = values.get(COUNT)
    if not isinstance(count, int | float | Decimal):
        raise PlaceholderError(
            f"{singular!r} is a plural, and needs a number as {COUNT}, not {count!r}. "
            f"Give it with .format({COUNT}=...)."
        )
    return count


def _joined(parts: Parts) -> str:
    return "".join([text for text, _ in parts])
