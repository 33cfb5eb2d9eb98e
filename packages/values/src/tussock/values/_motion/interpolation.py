"""The values that a tween can go between, and the arithmetic for each kind."""

import math
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

from .._color import Color
from .ease import ONE, Ease, Steps, nearest

MAX_DENOMINATOR = 10**9
"""Of the progress between two Fractions, so that a third of the way is exactly a third."""

BUILT_IN = int, float
_WHOLE = int, Integral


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
            interpolate(start, end, Ease.LINEAR, 1, 2)
        except (TypeError, ValueError) as error:
            raise _mismatch(start, end) from error


def _mismatch(start: object, end: object) -> ValueError:
    return ValueError(f"A tween cannot go from {start!r} to {end!r}.")


def interpolate(start: Any, end: Any, ease: Ease | Steps, time: float, duration: float) -> Any:
    """Returns the value at `time` of one play."""
    if type(start) is float and type(end) in BUILT_IN:
        return start + (end - start) * ease(time / duration)
    if isinstance(start, tuple):
        whole = all(type(part) is not float and isinstance(part, _WHOLE) for part in (*start, *end))
        convert = interpolate if whole else _interpolate_smoothly
        parts = [convert(a, b, ease, time, duration) for a, b in zip(start, end, strict=True)]
        if isinstance(start, Color):
            return Color(*(min(max(part, 0), 255) for part in parts))
        kind: Any = type(end) if type(start) is tuple else type(start)
        return tuple(parts) if kind is tuple else kind(*parts)
    if isinstance(start, _WHOLE) and isinstance(end, _WHOLE):
        start, end = int(start), int(end)  # NumPy's would wrap around.
        eased = ease.whole(Fraction(time) * ONE // Fraction(duration))
        return start + nearest(Fraction((end - start) * eased, ONE))
    return _interpolate_smoothly(start, end, ease, time, duration)


def _interpolate_smoothly(
    start: Any, end: Any, ease: Ease | Steps, time: float, duration: float
) -> Any:
    amount: Any = ease(time / duration)
    if type(start) not in BUILT_IN or type(end) not in BUILT_IN:
        if isinstance(start, Decimal) or isinstance(end, Decimal):
            amount = Decimal(repr(amount))
        elif isinstance(start, Fraction) or isinstance(end, Fraction):
            amount = Fraction(amount).limit_denominator(MAX_DENOMINATOR)
        elif hasattr(start, "dtype") or hasattr(end, "dtype"):
            start = start * 1.0  # NumPy's unsigned numbers would wrap around.
    return start + (end - start) * amount
