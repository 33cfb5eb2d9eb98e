"""Formats placeholders' values for a locale."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, MappingView, Sequence, Set
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cached_property
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from tussock.values import Language, Translatable

from ._errors import PlaceholderError
from ._isolates import END_ISOLATE, ISOLATE, balanced, in_longer_number, is_right_to_left
from ._locales import cldr_locale, locale_direction
from ._placeholders import Spec, no_value, parse_template

if TYPE_CHECKING:
    from babel import Locale

Values: TypeAlias = Mapping[str, object]
Parts: TypeAlias = tuple[tuple[str, bool], ...]
"""Pieces of text, each with whether it is wording and not a value, as in `Translatable.parts`."""

_DATE_STYLES = ("short", "medium", "long", "full")
# Babel rounds within the 28 digits of a Decimal, and raises beyond them.
MAX_DIGITS = 24


def freeze(value: object) -> object:
    """Returns an immutable copy of a value. Equal copies are written alike, so can key a cache."""
    match value:
        case bool():
            return str(value)
        case Translatable() | Decimal():
            return value
        case Integral():
            return int(value)
        case Real():
            return float(value)
        case datetime() | time():
            # One instant in two zones is equal, and reads differently.
            return value.replace(tzinfo=None)
        case date() | timedelta():
            return value
        case list() | tuple() | range() | Iterator() | MappingView():
            return tuple(map(freeze, value))  # type: ignore[arg-type]
        case Set():
            return tuple(sorted(map(freeze, value), key=_set_order))
    return str(value)


def _is_plain_list(spec: Spec | None) -> bool:
    return spec is None or spec.style == "or"


def _set_order(value: object) -> tuple[object, str]:
    return (value, "") if isinstance(value, int | float) else (math.inf, repr(value))


class _Symbols(NamedTuple):
    group: str
    decimal: str
    in_threes: bool


class Formats:
    """Formats numbers, dates and lists for one locale. Digits are always 0 to 9."""

    def __init__(self, locale: str) -> None:
        self.locale = locale
        self._rtl = locale_direction(locale) == "rtl"

    def filled(self, text: str, values: Values, language: Language) -> Parts:
        """Returns the text with values from `freeze` in its placeholders."""
        parts: list[tuple[str, bool]] = []
        pieces, texts = parse_template(text).pieces, []
        for piece in pieces:
            if isinstance(piece, str):
                texts.append(piece)
            elif piece.name in values:
                texts.append(self.write(values[piece.name], piece.spec, language))
            else:
                raise no_value(text, piece.name)
        for at, (piece, written) in enumerate(zip(pieces, texts, strict=True)):
            if isinstance(piece, str):
                parts.append((piece, True))
                continue
            value = values[piece.name]
            isolate = self._needs_isolating(written) and not in_longer_number(texts, at)
            if type(value) is not int and isinstance(value, Translatable) and piece.spec is None:
                inner = value.parts(language)
            elif isinstance(value, tuple) and "<" in written and _is_plain_list(piece.spec):
                inner = self._list_parts(value, piece.spec, language)
            else:
                inner = [(balanced(written) if isolate else written, False)]
            parts += [(ISOLATE, False), *inner, (END_ISOLATE, False)] if isolate else inner
        return tuple(parts)

    def write(self, value: object, spec: Spec | None, language: Language) -> str:
        """Returns the text of one value from `freeze`."""
        if type(value) is int and spec is None:
            return self._number(value)
        if isinstance(value, Translatable):
            value = value.in_language(language)
        if isinstance(value, int | float | Decimal):
            return self._number(value) if spec is None else self._styled_number(value, spec)
        if spec is None and isinstance(value, str):
            return value
        style = spec.style if spec else ""
        if isinstance(value, str) and not style:
            text = value
        elif isinstance(value, tuple) and style in ("", "or"):
            from babel.lists import format_list

            items = [self.write(item, None, language) for item in value]
            items = [
                f"{ISOLATE}{balanced(i)}{END_ISOLATE}" if self._needs_isolating(i) else i
                for i in items
            ]
            text = format_list(items, "or" if style else "standard", self._babel)
        elif isinstance(value, date | time | timedelta) and style in ("", *_DATE_STYLES):
            text = self._date_or_time(value, style)
        else:
            raise _wrong_format(value, spec)
        if spec is None or style:
            return text
        if spec.sign or spec.zero or spec.group or spec.kind not in ("", "s"):
            raise _wrong_format(value, spec)
        return _padded(text[: int(spec.precision)] if spec.precision else text, spec, "<")

    def _list_parts(
        self, values: tuple[object, ...], spec: Spec | None, language: Language
    ) -> list[tuple[str, bool]]:
        """Returns a list in pieces, so that the messages in it keep their tags."""
        from babel.lists import format_list

        marks = [f"\0{number}\0" for number in range(len(values))]
        parts = []
        for at, piece in enumerate(
            format_list(marks, "or" if spec else "standard", self._babel).split("\0")
        ):
            if at % 2 == 0:
                parts.append((piece, False))
                continue
            text = self.write(item := values[int(piece)], None, language)
            isolate = self._needs_isolating(text)
            inner: Sequence[tuple[str, bool]] = [(balanced(text) if isolate else text, False)]
            if isinstance(item, Translatable):
                inner = item.parts(language)
            parts += [(ISOLATE, False), *inner, (END_ISOLATE, False)] if isolate else inner
        return parts

    def whole_count(self, count: float | Decimal) -> int:
        """Returns a whole number with the same plural form, as gettext's rules take no others."""
        finite = isinstance(count, int) or math.isfinite(count)
        if finite and count == int(count):
            return abs(int(count))
        rule = self._babel.plural_form
        category = rule(count) if finite else "other"
        # Where fractions have a form to themselves, as in Russian, it is nearest to that of 2.
        return next((n for n in range(1, 200) if rule(n) == category), 2)

    def _needs_isolating(self, text: str) -> bool:
        """Whether a value could reorder the sentence around it."""
        return self._rtl or (not text.isascii() and any(map(is_right_to_left, text)))

    @cached_property
    def _babel(self) -> Locale:
        from babel import Locale

        return cldr_locale(self.locale) or Locale("en")

    @cached_property
    def _symbols(self) -> _Symbols:
        if self.locale == "en":  # A game with no catalogs shows its score without Babel.
            return _Symbols(",", ".", True)
        from babel.numbers import get_decimal_symbol, get_group_symbol

        locale = self._babel
        in_threes = locale.decimal_formats[None].grouping == (3, 3)
        return _Symbols(get_group_symbol(locale), get_decimal_symbol(locale), in_threes)

    def _number(self, value: float | Decimal) -> str:
        group, decimal, in_threes = self._symbols
        if type(value) is int and in_threes:
            return f"{value:,}".replace(",", group)
        exact = Decimal(str(value))
        if not exact.is_finite():
            return "nan" if exact.is_nan() else str(float(exact))
        # Babel is slow for a counter, and loses the Swiss apostrophes from a million upward.
        if in_threes or exact.adjusted() >= MAX_DIGITS:
            text = f"{exact:z,.3f}".rstrip("0").rstrip(".")
            return text.translate({ord(","): group, ord("."): decimal})
        from babel.numbers import format_decimal

        return format_decimal(exact if round(exact, 3) else 0, locale=self._babel)

    def _styled_number(self, value: float | Decimal, spec: Spec) -> str:
        if spec.style not in ("", "compact") or spec.kind == "s":
            raise _wrong_format(value, spec)
        exact = Decimal(str(value))
        if not exact.is_finite() or (spec.style and exact.adjusted() >= MAX_DIGITS):
            return _padded(self._number(value), spec, ">")
        if spec.style:
            from babel.numbers import format_compact_decimal

            return format_compact_decimal(exact or 0, locale=self._babel, fraction_digits=1)
        if not (spec.sign or spec.zero or spec.precision or spec.kind):
            return _padded(self._number(value), spec, ">")
        if spec.kind == "%":
            exact *= 100
        places = spec.precision or (6 if spec.kind == "f" else 0)
        if not (spec.kind or spec.precision):
            places = len(f"{exact:.3f}".rstrip("0").partition(".")[2])
        zeros = f"0{spec.width}" if spec.zero else ""
        text = format(exact, f"{spec.sign}z{zeros}{spec.group}.{places}f")
        group, decimal, _ = self._symbols
        text = text.translate({ord(","): group, ord("."): decimal})
        if spec.kind == "%":
            pattern = self._babel.percent_formats[None]
            text = f"{pattern.prefix[0]}{text}{pattern.suffix[0]}"
        return _padded(text, spec, ">")

    def _date_or_time(self, value: date | time | timedelta, style: Any) -> str:
        from babel import dates

        locale = self._babel
        if isinstance(value, timedelta):
            short = style == "short"
            return dates.format_timedelta(value, format="short" if short else "long", locale=locale)
        if isinstance(value, time | datetime):
            # The longer forms of a time name a zone, and a frozen value has none.
            clock = dates.format_time(
                value, "medium" if style in _DATE_STYLES[1:] else "short", locale=locale
            )
            if isinstance(value, time):
                return clock
            day = dates.format_date(value, style or "medium", locale)
            pattern = str(dates.get_datetime_format(style or "medium", locale))
            return pattern.replace("'", "").format(clock, day)
        return dates.format_date(value, style or "medium", locale)


def joined(parts: Parts) -> str:
    """Returns the text that the parts make up."""
    return "".join([text for text, _ in parts])


def _padded(text: str, spec: Spec, align: str) -> str:
    return format(text, f"{spec.fill or ' '}{spec.align or align}{spec.width}")


def _wrong_format(value: object, spec: Spec | None) -> PlaceholderError:
    return PlaceholderError(f"The format {spec and spec.text!r} does not suit {value!r}.")
