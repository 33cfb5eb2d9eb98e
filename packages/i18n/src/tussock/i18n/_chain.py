"""Looks a message up in one locale's catalogs, falling back from each to the next."""

from __future__ import annotations

import logging
from collections.abc import Callable
from decimal import Decimal
from typing import Any, Literal, TypeAlias

from tussock.values import Language

from ._errors import MissingMessageError, PlaceholderError
from ._formats import Formats, Parts, Values, joined
from ._locales import PSEUDO, locale_direction, same_language
from ._placeholders import (
    COUNT,
    may_be_key,
    no_value,
    placeholder_problem,
    placeholders,
    placeholders_or_none,
)
from ._pseudo import pseudo_translate
from ._store import CatalogStore, LibraryId
from ._table import MessageId, Table
from ._tags import lost_tags, tag_problem

MissingPolicy: TypeAlias = Literal["fallback", "raise"] | Callable[[str, str], str | None]
"""What a translator does about a missing translation: show the source's text, raise, or call.

A function is given the locale and the untranslated text, and returns text to show or None.
"""

_log = logging.getLogger("tussock.i18n")


class Chain:
    """The catalogs that one locale reads, in order. A translator makes a new one at each switch.

    A broken catalog raises CatalogError if the policy is to raise. Otherwise it is left out, so
    that the next language takes its place. `logged` holds the wrong translations already reported.
    """

    def __init__(
        self, store: CatalogStore, locale: str, policy: MissingPolicy, logged: set[object]
    ) -> None:
        self._store, self._locale, self._policy, self._logged = store, locale, policy, logged
        self.locales = store.chain(locale)
        self.own_formats = Formats(store.source if locale == PSEUDO else locale)
        self._tables = store.tables(self.locales, strict=policy == "raise")
        self._reads_source = store.source in store.readable(locale)
        self._other_formats: dict[str, Formats] = {}
        self._library_tables: dict[LibraryId, list[Table]] = {}
        # The text of a broken Arabic catalog is English, and so must not run from the right.
        shown = self._tables[0].locale if self._tables else store.source
        is_broken = self.locales[0] in store.paths and shown != self.locales[0]
        self.direction = locale_direction(shown if is_broken else self.own_formats.locale)

    def look_up(
        self,
        message: MessageId,
        values: Values,
        fill: bool,
        library: LibraryId | None,
        language: Language,
    ) -> Parts:
        """Returns a message's best translation, with its placeholders filled if `fill` is set.

        `language` translates the values that are themselves lazy text.
        """
        context, singular, plural = message
        count = None if plural is None else _count(singular, values)
        source = plural if plural is not None and abs(count or 0) != 1 else singular
        if fill and (lacking := placeholders(source) - values.keys()):
            raise no_value(source, min(lacking))
        source_locale = (self._store.of_library(library) if library else self._store).source
        for table in self._tables_with(library) if library else self._tables:
            if translation := table.translations.get((context, singular)):
                formats = self._formats(table.locale)
                whole = None if count is None else formats.whole_count(count)
                if not (form := table.form(translation, whole)):
                    continue
                try:
                    fills = _should_fill(message, form, translation.plural, values, fill)
                    parts = self._fill(form, formats, values, fills, language)
                except PlaceholderError as error:
                    # If the game's own text fails too, the translation is not at fault.
                    self._fill(source, formats, values, fill, language)
                    self._report_wrong(table, translation.line, message, error)
                    continue
                if "<" in singular and (problem := tag_problem(singular, form, plural)):
                    self._log_once(table, translation.line, message, problem)
                    # A lost colour does little harm, but a lost picture or prompt was a word.
                    if any(tag.endswith("/>") for tag in lost_tags(singular, form, plural)):
                        formats = self._formats(source_locale)
                        return self._fill(source, formats, values, fill, language)
                if table.locale != source_locale:
                    return parts
                break
        else:
            parts = self._fill(source, self._formats(source_locale), values, fill, language)
        return parts if self._reads_source or library else self._missing(message, parts)

    def _formats(self, locale: str) -> Formats:
        """A sentence from another language takes its lists and numbers from that language."""
        if locale not in self._other_formats:
            is_own = same_language(locale, self.own_formats.locale)
            self._other_formats[locale] = self.own_formats if is_own else Formats(locale)
        return self._other_formats[locale]

    def _tables_with(self, library: LibraryId) -> list[Table]:
        """For each language in turn, the game's tables and then the library's, to its source."""
        if library not in self._library_tables:
            theirs, tables = self._store.of_library(library), list[Table]()
            for wanted in (self.own_formats.locale, *self.locales):
                readable = theirs.readable(wanted)
                tables += [each for each in self._tables if same_language(each.locale, wanted)]
                tables += theirs.tables(readable, strict=self._policy == "raise")
                if theirs.source in readable:
                    break
            self._library_tables[library] = list(dict.fromkeys(tables))
        return self._library_tables[library]

    def _fill(
        self, text: str, formats: Formats, values: Values, fill: bool, language: Language
    ) -> Parts:
        if self._locale == PSEUDO:
            text = pseudo_translate(text)
        return formats.filled(text, values, language) if fill else ((text, True),)

    def _report_wrong(
        self, table: Table, line: int | None, message: MessageId, error: Exception
    ) -> None:
        if self._policy == "raise":
            raise PlaceholderError(_report(table, line, message, error)) from None
        self._log_once(table, line, message, error)

    def _log_once(self, table: Table, line: int | None, message: MessageId, error: object) -> None:
        if (table.locale, message) not in self._logged:
            self._logged.add((table.locale, message))
            _log.warning("%s", _report(table, line, message, error))

    def _missing(self, message: MessageId, parts: Parts) -> Parts:
        policy = self._policy
        if policy == "raise":
            context, singular, _ = message
            within = "" if context is None else f" in the context {context!r}"
            paths = ", ".join(str(table.path) for table in self._tables) or "none"
            raise MissingMessageError(
                f"{singular!r}{within} has no translation for {self._locale}, or only a fuzzy one. "
                f'Catalogs tried: {paths}. Translate it, or set on_missing="fallback".'
            )
        instead = policy(self._locale, joined(parts)) if callable(policy) else None
        return parts if instead is None else ((instead, False),)


def _report(table: Table, line: int | None, message: MessageId, error: object) -> str:
    place = f"{table.path}, line {line}" if line else table.path
    return f"{place}: The translation of {message[1]!r} is wrong. {error}"


def _should_fill(
    message: MessageId, form: str, plural: str | None, values: Values, fill: bool
) -> bool:
    """Whether a translation's placeholders are to be filled. Raises PlaceholderError if wrong."""
    _, singular, own_plural = message
    has_braces = not {"{", "}"}.isdisjoint(singular + (own_plural or ""))
    names = placeholders_or_none(form) or frozenset()
    if not (fill or has_braces) and may_be_key(singular) and names - values.keys():
        return False  # As in `gettext("hit_message").format(who=name)`, the caller fills them.
    if problem := placeholder_problem(singular, form, plural, filled=values):
        raise PlaceholderError(problem)
    # Where the game wrote no braces, the translation's are placeholders or just braces.
    return fill if has_braces else bool(names)


def _count(singular: str, values: Values) -> Any:
    count = values.get(COUNT)
    if not isinstance(count, int | float | Decimal):
        raise PlaceholderError(
            f"{singular!r} is a plural, and needs a number as {COUNT}, not {count!r}. "
            f"Give it with .format({COUNT}=...)."
        )
    return count
