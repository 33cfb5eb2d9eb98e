"""The values that a tween can go between, and the arithmetic for each kind."""

import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Integral, Real
from typing import Any, TypeAlias

from .._color import Color
from .ease import ONE, Ease, Steps

MAX_DENOMINATOR = 10**9
"""Of the progress between two Fractions, so that a third of the way is exactly a third."""

BUILT_IN = int, float
_WHOLE = int, Integral

AnyEase: TypeAlias = Ease | Steps
Interpolation: TypeAlias = Callable[[Any, Any, AnyEase, float, float], Any]
"""Takes a start, an end, an ease, the time into one play and its duration, and gives the value."""


def is_number(value: Any) -> bool:
    """Whether a value is a finite number of any real type, but not a bool."""
    if type(value) is float:
        return math.isfinite(value)
    if isinstance(value, int | Fraction):
        return not isinstance(value, bool)
    return isinstance(value, float | Real | Decimal) and math.isfinite(value)


def plain_number(number: Any) -> Any:
    """Returns a number as a type that mixes with floats and Fractions, as a Decimal does not."""
    if isinstance(number, int | float | Fraction):
        return number
    return int(number) if isinstance(number, Integral) else float(number)


def check_end(value: Any) -> Any:
    """Returns a value that may be a tween's end. Raises ValueError for any other."""
    if isinstance(value, tuple):
        fits = all(map(is_number, value))
    elif isinstance(value, float | Real | Decimal):
        fits = is_number(value)
    else:
        fits = hasattr(value, "__sub__")
    if not fits:
        raise ValueError(
            "A tween's end is a number, a tuple of numbers, a Color or a value with +, - and *, "
            f"not {value!r:.60}."
        )
    return value


def as_colors(start: Any, end: Any) -> tuple[Color, Color]:
    """Returns two ends as Colors, when one is a Color and the other may be a plain tuple."""
    try:
        return Color.of(start), Color.of(end)
    except TypeError as error:
        raise _mismatch(start, end) from error


def check_ends(start: Any, end: Any) -> None:
    """Raises ValueError unless a tween can go from one value to the other."""
    if isinstance(start, tuple) and isinstance(end, tuple) and len(start) == len(end):
        for first, last in zip(check_end(start), check_end(end), strict=True):
            if type(first) not in BUILT_IN or type(last) not in BUILT_IN:
                check_ends(first, last)
    elif type(start) in BUILT_IN and type(end) in BUILT_IN and is_number(start) and is_number(end):
        return
    elif isinstance(check_end(start), tuple) | isinstance(check_end(end), tuple):
        raise _mismatch(start, end)
    else:
        try:
            interpolation_for(start, end)(start, end, Ease.LINEAR, 1, 2)
        except (TypeError, ValueError) as error:
            raise _mismatch(start, end) from error


def _mismatch(start: object, end: object) -> ValueError:
    return ValueError(f"A tween cannot go from {start!r} to {end!r}.")


def interpolation_for(start: Any, end: Any) -> Interpolation:
    """Returns the function that gives the values between two ends of these kinds."""
    if type(start) is float and type(end) in BUILT_IN:
        return _floats
    if isinstance(start, Color):
        return _colors
    if isinstance(start, tuple):
        if all(type(part) is not float and isinstance(part, _WHOLE) for part in (*start, *end)):
            return _whole_tuples
        return _float_tuples if {*map(type, (*start, *end))} <= {int, float} else _other_tuples
    return _whole_numbers if isinstance(start, _WHOLE) and isinstance(end, _WHOLE) else _others


def _floats(start: float, end: float, ease: AnyEase, time: float, duration: float) -> float:
    part = time / duration
    return start + (end - start) * (ease._curve(part) if 0.0 < part < 1.0 else ease(part))


def _others(start: Any, end: Any, ease: AnyEase, time: float, duration: float) -> Any:
    amount: Any = ease(time / duration)
    if isinstance(start, Decimal) or isinstance(end, Decimal):
        amount = Decimal(repr(amount))
    elif isinstance(start, Fraction) or isinstance(end, Fraction):
        amount = Fraction(amount).limit_denominator(MAX_DENOMINATOR)
    elif hasattr(start, "dtype") or hasattr(end, "dtype"):
        start = start * 1.0  # NumPy's unsigned numbers would wrap around.
    return start + (end - start) * amount


def _whole_numbers(start: Any, end: Any, ease: AnyEase, time: Any, duration: Any) -> Any:
    (a, b), (c, d) = time.as_integer_ratio(), duration.as_integer_ratio()
    start = int(start)  # NumPy's would wrap around.
    return start + ((int(end) - start) * ease.whole(a * d * ONE // (b * c)) + ONE // 2) // ONE


@lru_cache(maxsize=1024)
def _colors(start: Color, end: Color, ease: AnyEase, time: float, duration: float) -> Color:
    """Is cached because a game plays the same few flashes and fades, on the same tick times."""
    eased = _whole_numbers(0, ONE, ease, time, duration)
    parts = [a + ((b - a) * eased + ONE // 2) // ONE for a, b in zip(start, end, strict=True)]
    return Color(*(parts if 0 <= eased <= ONE else [min(max(each, 0), 255) for each in parts]))


def _float_tuples(start: Any, end: Any, ease: AnyEase, time: float, duration: float) -> Any:
    amount = _floats(0.0, 1.0, ease, time, duration)
    return _like(start, end, [a + (b - a) * amount for a, b in zip(start, end, strict=True)])


def _whole_tuples(start: Any, end: Any, *when: Any) -> Any:
    return _like(
        start, end, [_whole_numbers(*ends, *when) for ends in zip(start, end, strict=True)]
    )


def _other_tuples(start: Any, end: Any, *when: Any) -> Any:
    return _like(start, end, [_others(*ends, *when) for ends in zip(start, end, strict=True)])


def _like(start: Any, end: Any, parts: list[Any]) -> Any:
    """Makes a tuple of the start's class, or of the end's if the start is a plain one."""
    kind = type(end) if type(start) is tuple else type(start)
    return tuple(parts) if kind is tuple else kind(*parts)
