"""Penner's ease-in curves, written once for floats and for exact fractions."""

import math
from collections.abc import Callable
from fractions import Fraction
from types import MappingProxyType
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


def _back(x: Number, overshoot: Fraction = Fraction(170158, 100000)) -> Number:
    return (overshoot + 1) * x**3 - overshoot * x**2


def _elastic(x: Number, period: Fraction = Fraction(3, 10)) -> Number:
    return _power_of_two(10 * x - 10) * _sine((x - 1) / period + Fraction(1, 4))


_BOUNCES = ((4, 0, 64), (8, 6, 16), (10, 9, 4), (math.inf, Fraction(21, 2), 1))
"""Where each ends and peaks, in elevenths of the time, and its height in 64ths."""


def _bounce(x: Number) -> Number:
    """Four parabolas, each a quarter as high as the one before."""
    at = (1 - x) * 11
    middle, height = next((middle, height) for end, middle, height in _BOUNCES if at < end)
    away = at - middle
    return Fraction(height, 64) - away * away / 16


Curve: TypeAlias = Callable[[Number], Number]

IN: MappingProxyType[str, Curve] = MappingProxyType(
    {
        "sine": lambda x: 1 - _sine((1 - x) / 4),
        "quad": lambda x: x**2,
        "cubic": lambda x: x**3,
        "quart": lambda x: x**4,
        "quint": lambda x: x**5,
        "expo": lambda x: _power_of_two(10 * x - 10),
        "circ": lambda x: 1 - _root(1 - x * x),
        "back": _back,
        "elastic": _elastic,
        "bounce": _bounce,
    }
)

HALVES: MappingProxyType[str, Curve] = MappingProxyType(
    {
        **IN,
        "back": lambda x: _back(x, Fraction(170158 * 1525, 100000 * 1000)),
        "elastic": lambda x: _elastic(x, Fraction(45, 100)),
    }
)
"""For each half of an in-out curve, where two families have constants of their own."""
