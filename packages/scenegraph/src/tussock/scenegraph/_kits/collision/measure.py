"""A collider's measure: its shape at one world scale, which it keeps until either changes."""

import math
from functools import lru_cache
from struct import Struct
from typing import TypeAlias

from tussock.values import Transform
from tussock.values.backend import cos_sin, new_tuple

from ..._tree.node import Node2D
from ..._tree.queries import UPRIGHT, parent_axes
from .convex import Convex
from .shapes import Shape

Measure: TypeAlias = tuple[float, ...]
"""The x and y scale that it is for, the offset at that scale, and the Shape about that offset."""

MEASURE_FIELDS = 9
UNMEASURED: Measure = (math.nan,) * MEASURE_FIELDS
"""A measure that is for no scale, as NaN equals nothing."""

_LAYOUT = Struct(f"{MEASURE_FIELDS}d")


def measure_of(shape: Shape, offset: tuple[float, float], across: float, down: float) -> Measure:
    """Returns the measure of a shape and an offset that are in a node's own units."""
    left, top, right, bottom, radius = shape
    placed = across, down, offset[0] * across, offset[1] * down
    if across != 1.0 or down != 1.0:
        if radius:
            across = down = max(abs(across), abs(down))
        left, right = sorted((left * across, right * across))
        top, bottom = sorted((top * down, bottom * down))
        radius *= across
    return *placed, left, top, right, bottom, radius


def placed(
    pieces: list[Convex], offset: tuple[float, float], axes: tuple[float, ...]
) -> list[Convex]:
    """Returns pieces that are in a node's own units offset, and then scaled and turned."""
    (x, y), (ux, uy, vx, vy) = offset, axes
    place = new_tuple(Transform, (ux * x + vx * y, uy * x + vy * y, ux, uy, vx, vy))
    return [each.transformed(place) for each in pieces]


def measure_pieces(pieces: list[Convex], across: float, down: float, is_simple: bool) -> Measure:
    """Returns the measure of pieces that are already scaled, turned and offset."""
    left, top, right, bottom = pieces[0].edges
    for each in pieces[1:]:
        a, b, c, d = each.edges
        left, top, right, bottom = min(left, a), min(top, b), max(right, c), max(bottom, d)
    return across, down, 0.0, 0.0, left, top, right, bottom, pieces[0].radius if is_simple else 0.0


def axes_of(node: Node2D) -> tuple[float, ...]:
    """Returns the `ux`, `uy`, `vx` and `vy` of a node's `world_transform`."""
    if parent_axes(node) is not UPRIGHT:
        return node.world_transform[2:]
    (cos, sin), (across, down) = cos_sin(node.angle), node.scale
    return cos * across, sin * across, -sin * down, cos * down


@lru_cache(maxsize=256)
def shared(measure: Measure) -> tuple[Measure, bytes]:
    """Returns one copy of a measure for all the colliders that have it, and its bytes."""
    packed = _LAYOUT.pack(*measure)
    # Read back as floats, or a NumPy float32 would round every collider that shares it.
    return _LAYOUT.unpack(packed), packed
