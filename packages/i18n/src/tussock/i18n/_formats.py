"""Writes a placeholder's value as a locale does."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Callable, Iterator, MappingView, Set
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cached_property
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, NamedTuple

from tussock.values import Translatable

from ._errors import PlaceholderError
from ._locales import cldr_locale, locale_direction
from ._placeholders import Spec

if TYPE_CHECKING:
    from babel import Locale

_DATE_STYLES = ("short", "medium", "long", "full")
_FIRST_STRONG_ISOLATE, _POP_ISOLATE = "\u2068", "\u2069"


def freeze(value: object) -> object:
    """An immutable copy. Two copies that are equal are written alike, so they can key a cache."""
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


def _set_order(value: object) -> tuple[object, str]:
    return (value, "") if isinstance(value, int | float) else (math.inf, repr(value))


class _Symbols(NamedTuple):
    group: str
    decimal: str
    in_threes: bool


class Formats:
    """One locale's way with numbers, dates and lists. Digits are always 0 to 9."""

    def __init__(self, locale: str) -> None:
        self.locale = locale
        self._rtl = locale_direction(locale) == "rtl"

    def isolated(self, text: str) -> str:
        """Keeps a value from reordering the sentence around it, where it could."""
        if self._rtl or (not text.isascii() and any(map(_is_right_to_left, text))):
            return f"{_FIRST_STRONG_ISOLATE}{text}{_POP_ISOLATE}"
        return text

    def write(
        self, value: object, spec: Spec | None, translate: Callable[[Translatable], str]
    ) -> str:
        """`value` is a frozen one."""
        if isinstance(value, Translatable):
            value = translate(value)
        if isinstance(value, int | float | Decimal):
            return self._number(value) if spec is None else self._styled_number(value, spec)
        if spec is None and isinstance(value, str):
            return value
        style = spec.style if spec else ""
        if isinstance(value, str) and not style:
            text = value
        elif isinstance(value, tuple) and style in ("", "or"):
            from babel.lists import format_list

            items = [self.isolated(self.write(item, None, translate)) for item in value]
            text = format_list(items, "or" if style else "standard", self._babel)
        elif isinstance(value, date | time | timedelta) and style in ("", *_DATE_STYLES):
            text = self._moment(value, style)
        else:
            raise _unfit(value, spec)
        if spec is None or style:
            return text
        if spec.sign or spec.zero or spec.group or spec.kind not in ("", "s"):
            raise _unfit(value, spec)
        return _padded(text[: int(spec.precision)] if spec.precision else text, spec, "<")

    def whole_count(self, count: float | Decimal) -> int:
        """A whole number that takes the same plural form: gettext's rules know no others."""
        if math.isfinite(count) and count == int(count):
            return abs(int(count))
        rule = self._babel.plural_form
        category = rule(count) if math.isfinite(count) else "other"
        # Where fractions have a form to themselves, as in Russian, it is nearest to that of 2.
        return next((n for n in range(1, 200) if rule(n) == category), 2)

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
        group, _, in_threes = self._symbols
        # The same as Babel's answer, in a twentieth of the time: counters change every frame.
        if type(value) is int and value >= 0 and in_threes:
            return f"{value:,}".replace(",", group)
        if not math.isfinite(value):
            return str(float(value))
        if not -(10**24) < value < 10**24:  # Babel rounds within the 28 digits of a Decimal.
            return f"{int(value):,}".replace(",", group)
        from babel.numbers import format_decimal

        return format_decimal(value if round(value, 3) else 0, locale=self._babel)

    def _styled_number(self, value: float | Decimal, spec: Spec) -> str:
        if spec.style not in ("", "compact") or spec.kind == "s":
            raise _unfit(value, spec)
        if not math.isfinite(value):
            return _padded(self._number(value), spec, ">")
        if spec.style:
            from babel.numbers import format_compact_decimal

            return format_compact_decimal(value or 0, locale=self._babel, fraction_digits=1)
        if not (spec.sign or spec.zero or spec.precision or spec.kind):
            return _padded(self._number(value), spec, ">")
        exact = Decimal(value) * 100 if spec.kind == "%" else Decimal(value)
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

    def _moment(self, value: date | time | timedelta, style: Any) -> str:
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


def _padded(text: str, spec: Spec, align: str) -> str:
    return format(text, f"{spec.fill or ' '}{spec.align or align}{spec.width}")


def _unfit(value: object, spec: Spec | None) -> PlaceholderError:
    return PlaceholderError(f"The format {spec and spec.text!r} does not suit {value!r}.")


def _is_right_to_left(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL", "AN", "RLE", "RLO")
