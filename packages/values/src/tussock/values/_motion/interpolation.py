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

_BUILT_IN = int, float
_WHOLE = int, Integral


def is_number(value: Any) -> bool:
    """Whether a value is a finite number of any real type, but not a bool."""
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


def check_ends(start: Any, end: Any) -> tuple[Any, Any]:
    """Returns a tween's two ends, with a tuple made a Color beside one. Raises ValueError."""
    start, end = check_end(start), check_end(end)
    try:
        if isinstance(start, Color) or isinstance(end, Color):
            return Color.of(start), Color.of(end)
        if isinstance(start, tuple) != isinstance(end, tuple):
            raise TypeError("Only one is a tuple.")
        pairs = zip(start, end, strict=True) if isinstance(start, tuple) else [(start, end)]
        for a, b in pairs:
            if not (isinstance(a, int | float) and isinstance(b, int | float)):
                interpolate(a, b, Ease.LINEAR, 1, 2)
    except (TypeError, ValueError) as error:
        raise ValueError(f"A tween cannot go from {start!r} to {end!r}.") from error
    return start, end


def interpolate(start: Any, end: Any, ease: Ease | Steps, time: float, duration: float) -> Any:
    """Returns the value at `time` of one play."""
    if type(start) is float and type(end) is float:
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
    if type(start) not in _BUILT_IN or type(end) not in _BUILT_IN:
        if isinstance(start, Decimal) or isinstance(end, Decimal):
            amount = Decimal(repr(amount))
        elif isinstance(start, Fraction) or isinstance(end, Fraction):
            amount = Fraction(amount).limit_denominator(MAX_DENOMINATOR)
        elif hasattr(start, "dtype") or hasattr(end, "dtype"):
            start = start * 1.0  # NumPy's unsigned numbers would wrap around.
    return start + (end - start) * amount
