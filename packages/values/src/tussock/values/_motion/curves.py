"""Penner's ease-in curves, written once for floats and for exact fractions."""

import math
from bisect import bisect_right
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeAlias

Number: TypeAlias = Any
"""A float, or a Fraction, whose results owe nothing to the machine's maths library."""

_UNIT = 1 << 60
_TAU = 7244019458077122842
_LN_2 = 799144290325165979
"""These two are in units of 2**-60."""


def _sine(turns: Number) -> Number:
    if isinstance(turns, float):
        return math.sin(turns * math.tau)
    angle = int(_TAU * (turns % 1))
    total, term, n = 0, angle, 1
    while term:
        total += term if n % 4 == 1 else -term
        term = term * angle * angle // (_UNIT * _UNIT * (n + 1) * (n + 2))
        n += 2
    return Fraction(total, _UNIT)


def _power_of_two(power: Number) -> Number:
    if isinstance(power, float):
        return 2.0**power
    rest = int(_LN_2 * (power % 1))
    total, term, n = 0, _UNIT, 0
    while term:
        total, n = total + term, n + 1
        term = term * rest // (_UNIT * n)
    return Fraction(total, _UNIT) * Fraction(2) ** math.floor(power)


def _root(x: Number) -> Number:
    if isinstance(x, float):
        return math.sqrt(x)
    return Fraction(math.isqrt(int(x * _UNIT * _UNIT)), _UNIT)


Curve: TypeAlias = Callable[[Number], Number]

_BOUNCES, _BOUNCE_ENDS = ((0, 64), (6, 16), (9, 4), (Fraction(21, 2), 1)), (4, 8, 10)
"""Each one's peak and its height in 64ths, and where each ends. Times are in elevenths."""


def ease_in(family: str, number: Callable[[Any], Number], halved: bool) -> Curve:
    """Returns a family's curve for floats or for Fractions, whichever `number` makes.

    `halved` is for each half of an in-out curve, where two families have constants of their own.
    """
    one = number(1)
    match family:
        case "sine":
            return lambda x: one - _sine((one - x) / 4)
        case "expo":
            return lambda x: _power_of_two(10 * x - 10)
        case "circ":
            return lambda x: one - _root(one - x * x)
        case "back":
            overshoot = Fraction(170158, 100000) * (Fraction(1525, 1000) if halved else 1)
            cubic, square = number(overshoot + 1), number(overshoot)
            return lambda x: cubic * (x * x * x) - square * (x * x)
        case "elastic":
            period, quarter = number(Fraction(45 if halved else 30, 100)), one / 4
            return lambda x: _power_of_two(10 * x - 10) * _sine((x - one) / period + quarter)
        case "bounce":
            arcs = [(number(peak), number(height) / 64) for peak, height in _BOUNCES]
            return lambda x: _bounce(arcs, (one - x) * 11)
        case "quad":
            return lambda x: x * x
        case "cubic":
            return lambda x: x * x * x
        case "quart":
            return lambda x: (x * x) * (x * x)
    return lambda x: (x * x) * (x * x) * x


def _bounce(arcs: list[tuple[Number, Number]], at: Number) -> Number:
    """Four parabolas, each a quarter as high as the one before."""
    peak, height = arcs[bisect_right(_BOUNCE_ENDS, at)]
    return height - (at - peak) * (at - peak) / 16
