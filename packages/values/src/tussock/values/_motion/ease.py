"""Eases: how a tween speeds up and slows down."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import lru_cache

from tussock.data import UnknownNameError
from tussock.data.backend import whole_to_int

from .curves import HALVES, IN, Curve, Number

ONE = 65536
"""The value of full progress in whole-number arithmetic."""


def nearest(x: Fraction) -> int:
    """Rounds to the nearest whole number. Halves go up, toward +infinity."""
    return math.floor(x + Fraction(1, 2))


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

    def __call__(self, progress: float) -> float:
        if not 0 < progress < 1:
            return float(progress >= 1)
        base, change = _parts(self, float(progress))
        return float(base + change)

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

    def whole(self, progress: int) -> int:
        """Returns the ease's value on a scale of 0 to 65536, the same on every machine."""
        count = self.count or 1
        return nearest(Fraction(min(max(progress, 0), ONE) * count // ONE * ONE, count))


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
    base, change = _parts(ease, Fraction(progress, ONE))
    # An ease-out is rounded before it is turned over, so that it mirrors its ease-in exactly.
    turned = base > 0 and (base == 1 or 2 * progress < ONE)
    return int(base * ONE) + (-nearest(-change * ONE) if turned else nearest(change * ONE))


def _parts(ease: Ease, x: Number) -> tuple[Number, Number]:
    """Returns a level and what an ease-in curve adds to it, for x strictly between 0 and 1."""
    mode, _, family = ease.value.rpartition("_")
    half = Fraction(1, 2)
    match mode:
        case "":
            return 0, x if ease is Ease.LINEAR else x * x * (3 - 2 * x)
        case "in":
            return 0, IN[family](x)
        case "out":
            return 1, -IN[family](1 - x)
        case "in_out" if x < half:
            return 0, HALVES[family](2 * x) / 2
        case "in_out":
            return 1, -_pinned(HALVES[family], 2 - 2 * x) / 2
        case _ if x < half:
            return half, -IN[family](1 - 2 * x) / 2
    return half, _pinned(IN[family], 2 * x - 1) / 2


def _pinned(curve: Curve, x: Number) -> Number:
    """Evaluates a curve with exact ends. Expo and elastic only come near 0 at their start."""
    return curve(x) if 0 < x < 1 else x
