"""Eases: how a tween speeds up and slows down."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from typing import Any

from tussock.data import UnknownNameError
from tussock.data.backend import whole_to_int

from .curves import Curve, Number, ease_in

ONE = 65536
"""The value of full progress in whole-number arithmetic."""


def nearest(x: Fraction) -> int:
    """Rounds to the nearest whole number. Halves go up, toward +infinity."""
    return math.floor(x + Fraction(1, 2))


def _make_curve(name: str, number: Callable[[Any], Number]) -> Curve:
    """Returns an ease's function of floats or of Fractions, for x strictly between 0 and 1."""
    mode, _, family = name.rpartition("_")
    if not mode:
        return (lambda x: x) if name == "linear" else (lambda x: x * x * (3 - 2 * x))
    curve, one, half = ease_in(family, number, mode == "in_out"), number(1), number(1) / 2

    def pinned(x: Number) -> Number:
        """Has exact ends. Expo and elastic only come near 0 at their start."""
        return curve(x) if 0 < x < 1 else x

    match mode:
        case "in":
            return curve
        case "out":
            return lambda x: one - curve(one - x)
        case "in_out":
            return lambda x: curve(2 * x) / 2 if x < half else one - pinned(2 - 2 * x) / 2
    return lambda x: half - curve(1 - 2 * x) / 2 if x < half else half + pinned(2 * x - 1) / 2


class Ease(Enum):
    """One of Penner's easing curves. `Ease.OUT_BACK(0.5)` gives its value at half time.

    Progress is clamped, and the ends are exact.
    """

    LINEAR = "linear"
    SMOOTH = "smooth"
    IN_SINE = "in_sine"
    OUT_SINE = "out_sine"
    IN_OUT_SINE = "in_out_sine"
    OUT_IN_SINE = "out_in_sine"
    IN_QUAD = "in_quad"
    OUT_QUAD = "out_quad"
    IN_OUT_QUAD = "in_out_quad"
    OUT_IN_QUAD = "out_in_quad"
    IN_CUBIC = "in_cubic"
    OUT_CUBIC = "out_cubic"
    IN_OUT_CUBIC = "in_out_cubic"
    OUT_IN_CUBIC = "out_in_cubic"
    IN_QUART = "in_quart"
    OUT_QUART = "out_quart"
    IN_OUT_QUART = "in_out_quart"
    OUT_IN_QUART = "out_in_quart"
    IN_QUINT = "in_quint"
    OUT_QUINT = "out_quint"
    IN_OUT_QUINT = "in_out_quint"
    OUT_IN_QUINT = "out_in_quint"
    IN_EXPO = "in_expo"
    OUT_EXPO = "out_expo"
    IN_OUT_EXPO = "in_out_expo"
    OUT_IN_EXPO = "out_in_expo"
    IN_CIRC = "in_circ"
    OUT_CIRC = "out_circ"
    IN_OUT_CIRC = "in_out_circ"
    OUT_IN_CIRC = "out_in_circ"
    IN_BACK = "in_back"
    OUT_BACK = "out_back"
    IN_OUT_BACK = "in_out_back"
    OUT_IN_BACK = "out_in_back"
    IN_ELASTIC = "in_elastic"
    OUT_ELASTIC = "out_elastic"
    IN_OUT_ELASTIC = "in_out_elastic"
    OUT_IN_ELASTIC = "out_in_elastic"
    IN_BOUNCE = "in_bounce"
    OUT_BOUNCE = "out_bounce"
    IN_OUT_BOUNCE = "in_out_bounce"
    OUT_IN_BOUNCE = "out_in_bounce"

    __hash__ = object.__hash__  # Enum's own is written in Python, and slows the caches.

    def __init__(self, name: str) -> None:
        self._curve: Callable[[float], float] = _make_curve(name, float)

    def __call__(self, progress: float) -> float:
        return self._curve(float(progress)) if 0 < progress < 1 else float(progress >= 1)

    def whole(self, progress: int) -> int:
        """Returns the curve's value on a scale of 0 to 65536, the same on every machine."""
        return _whole(self, progress) if 0 < progress < ONE else ONE * (progress >= ONE)


@dataclass(frozen=True, slots=True)
class Steps:
    """An ease that jumps at the end of each of `count` equal steps. 0 acts as 1."""

    count: int
    """The number of steps."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "count", whole_to_int(self.count))
        if not isinstance(self.count, int) or self.count < 0:
            raise ValueError(f"Steps takes a whole number of steps, not {self.count!r}.")

    @property
    def value(self) -> str:
        """The ease's name in a file, such as `steps(4)`."""
        return f"steps({self.count})"

    def __call__(self, progress: float) -> float:
        count = self.count or 1
        return math.floor(min(max(progress, 0), 1) * count) / count

    _curve = __call__

    def whole(self, progress: int) -> int:
        """Returns the ease's value on a scale of 0 to 65536, the same on every machine."""
        count = self.count or 1
        return (min(max(progress, 0), ONE) * count // ONE * 2 * ONE + count) // (2 * count)


def array_curve(ease: Ease | Steps) -> Curve | None:
    """Returns an ease's curve if it is plain arithmetic, which gives an array what it gives floats.

    The curve is for progress strictly between 0 and 1.
    """
    mode, _, family = ease.value.rpartition("_")
    is_plain = family in ("linear", "smooth", "quad", "cubic", "quart", "quint", "back")
    return ease._curve if is_plain and mode in ("", "in", "out") else None


def parse_ease(name: str) -> Ease | Steps:
    """Returns the ease of a name such as `out_back`, `OutBack`, `easeOutBack` or `steps(4)`."""
    plain = re.sub(r"[\s_-]", "", name).lower().removeprefix("ease")
    if steps := re.fullmatch(r"steps\((\d{1,9})(?:\.0*)?\)", plain):
        return Steps(int(steps[1]))
    for ease in Ease:
        if ease.value.replace("_", "") == plain:
            return ease
    raise UnknownNameError("ease", name, [each.value for each in Ease])


@lru_cache(maxsize=4096)
def _whole(ease: Ease, progress: int) -> int:
    value = _make_curve(ease.value, Fraction)(Fraction(progress, ONE)) * ONE
    # An ease-out is rounded before it is turned over, so that it mirrors its ease-in exactly.
    mode = ease.value.rpartition("_")[0]
    turned = mode in ("out", "out_in" if 2 * progress < ONE else "in_out")
    return -nearest(-value) if turned else nearest(value)
