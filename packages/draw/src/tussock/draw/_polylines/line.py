"""A polyline as the canvas records it."""

from collections.abc import Iterable, Sequence
from struct import Struct, error
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tussock.values import Color, UnknownNameError

Points: TypeAlias = Iterable[tuple[float, float]] | NDArray[Any]
Thickness: TypeAlias = float | Sequence[float] | NDArray[Any]
Join: TypeAlias = Literal["round", "miter", "bevel"]
Cap: TypeAlias = Literal["round", "butt", "square"]

ROUND, MITER, SQUARE = 0, 1, 2
_JOINS = {"round": ROUND, "miter": MITER, "bevel": 2}
_CAPS = {"round": ROUND, "butt": 1, "square": SQUARE}
_POINT = Struct("2d")
_pack_style = Struct("7d").pack


class Polyline(NamedTuple):
    """One line. Its numbers are packed doubles, which join quickly into a frame's arrays."""

    points: bytes
    thicknesses: bytes
    """One for each point, or none."""
    style: bytes
    """Its count of points, whether it has `thicknesses`, and if not its first and last thickness,
    and then its join, its cap and whether it is closed."""
    stops: tuple[tuple[float, Color], ...]
    """The stops of its gradient, if it has one."""


def pack_polyline(
    points: Points,
    thickness: Thickness,
    join: Join,
    cap: Cap,
    closed: bool,
    stops: tuple[tuple[float, Color], ...],
) -> Polyline | None:
    """Checks and copies a call's arguments. Returns None for a line of under two points."""
    if join not in _JOINS:
        raise UnknownNameError("join", join, _JOINS)
    if cap not in _CAPS:
        raise UnknownNameError("cap", cap, _CAPS)
    packed = _pack_points(points)
    if (count := len(packed) // _POINT.size) < 2:
        return None
    each, first, last = b"", 0.0, 0.0
    if not isinstance(thickness, Iterable):
        first = last = thickness + 0.0
    elif len(thickness) == 2:
        first, last = thickness
    elif (values := np.asarray(thickness, float)).shape == (count,):
        each = values.tobytes()
    else:
        raise ValueError(
            f"A thickness is a number, a (first, last) pair, or one number for each of the {count} "
            f"points, not {len(values)} values."
        )
    if closed:
        packed, each, count = packed + packed[: _POINT.size], each + each[:8], count + 1
    style = _pack_style(count, bool(each), first, last, _JOINS[join], _CAPS[cap], closed)
    return Polyline(packed, each, style, stops)


def _pack_points(points: Points) -> bytes:
    if isinstance(points, np.ndarray):
        if points.size and points.shape[1:] != (2,):
            raise ValueError(f"An array of points has the shape (n, 2), not {points.shape}.")
        return points.astype(float, copy=False).tobytes()
    pack = _POINT.pack
    try:
        return b"".join([pack(x, y) for x, y in points])
    except error:
        raise TypeError("A polyline's points must be pairs of numbers.") from None
