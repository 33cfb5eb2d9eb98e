"""The checks of an emitter's settings. Each takes a value from code or a file, and returns it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from numbers import Real
from os import PathLike
from typing import Any, Literal, TypeAlias

import numpy as np

from tussock.data import from_data
from tussock.draw import Blend, Image, SpriteSheet
from tussock.values import Color, Tween

Check: TypeAlias = Callable[[Any], Any]

MAX_NUMBER = 1e9
"""The largest size of any setting, which keeps the arithmetic within single precision."""


def _expected(what: str, value: object) -> ValueError:
    return ValueError(f"Expected {what}, not {value!r:.60}.")


def _is_list(value: object) -> bool:
    return isinstance(value, (tuple, list)) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _is_number(value: object) -> bool:
    return type(value) in (int, float) or (isinstance(value, Real) and not isinstance(value, bool))


def number(low: float = -MAX_NUMBER, high: float = MAX_NUMBER) -> Check:
    def check(value: Any) -> float:
        if _is_number(value) and low <= value <= high:
            return float(value)
        raise _expected(f"a number from {low:,.10g} to {high:,.10g}", value)

    return check


_any_number = number()


def whole(high: int) -> Check:
    def check(value: Any) -> int:
        if _is_number(value) and 0 <= value <= high and value == math.floor(value):
            return int(value)
        raise _expected(f"a whole number from 0 to {high:,}", value)

    return check


def span(low: float = -MAX_NUMBER) -> Check:
    """Returns the check of a number, or of a pair to choose between."""
    each = number(low)

    def check(value: Any) -> Any:
        if not _is_list(value):
            return each(value)
        if len(value) != 2:
            raise _expected("a number, or a pair of the lowest and the highest", value)
        return each(value[0]), each(value[1])

    return check


def optional(check: Check) -> Check:
    return lambda value: None if value is None else check(value)


def kind(cls: Any) -> Check:
    return lambda value: from_data(value, cls)


def point(value: Any) -> tuple[float, float]:
    if not (_is_list(value) and len(value) == 2):
        raise _expected("a pair of numbers, for x and y", value)
    return _any_number(value[0]), _any_number(value[1])


def points(value: Any) -> tuple[tuple[float, float], ...]:
    if not (_is_list(value) and len(value) > 1 and all(map(_is_list, value))):
        raise _expected("a list of two or more points", value)
    return tuple(map(point, value))


def color(value: Any) -> Color:
    try:
        return Color.parse(value) if isinstance(value, str) else Color.of(value)
    except TypeError:
        raise _expected('a colour such as "#7ad07a"', value) from None


def _is_one_color(value: Any) -> bool:
    return not (_is_list(value) and len(value)) or _is_number(value[0])


def colors(value: Any) -> Color | tuple[Color, ...]:
    return color(value) if _is_one_color(value) else tuple(map(color, value))


def curve(each: Check) -> Check:
    """Returns the check of a curve, which gives a Tween or its (time, value) stops."""

    def check(value: Any) -> Any:
        if isinstance(value, Mapping) and not all(map(_is_number, value)):
            value = Tween.from_data({"duration": 1, **value})
        if isinstance(value, Tween):
            return replace(value, start=each(value.start), end=each(value.end))
        if isinstance(value, Mapping):
            value = list(value.items())
        if not (_is_list(value) and len(value)) or isinstance(value, Color):
            raise _expected("a list of values, a list of [time, value] pairs or a tween", value)
        if not all(_is_list(stop) and len(stop) == 2 for stop in value):
            value = [(at / max(len(value) - 1, 1), stop) for at, stop in enumerate(value)]
        times = [number(0, 1)(time) for time, _ in value]
        if times != sorted(times):
            raise _expected("times in rising order", times)
        return tuple(zip(times, [each(stop) for _, stop in value], strict=True))

    return optional(check)


def images(value: Any) -> Any:
    listed = tuple(value) if _is_list(value) else (value,)
    if not (listed and all(isinstance(each, Image | str | PathLike) for each in listed)):
        raise _expected("an image or its path, or a list of them", value)
    return listed if _is_list(value) else value


def sheet(value: Any) -> Any:
    if not isinstance(value, SpriteSheet | str | PathLike):
        raise _expected("a sprite sheet or its path", value)
    return value


def blend(value: Any) -> Blend:
    if isinstance(value, Blend):
        return value
    name = value.lower() if isinstance(value, str) else value
    return Blend[from_data(name, Literal["alpha", "add", "multiply"]).upper()]
