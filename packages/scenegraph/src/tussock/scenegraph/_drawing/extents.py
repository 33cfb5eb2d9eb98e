"""The upright bounds of many transformed boxes, by which they are culled."""

from collections.abc import Iterable

import numpy as np

from tussock.draw import Shader

from .rows import Column

EVERYWHERE = (-np.inf,), (-np.inf,), (np.inf,), (np.inf,)
"""The extents of what may draw anywhere."""


def turn_boxes(transforms: Column, corner: Column, size: Column) -> tuple[Column, Column, Column]:
    """Returns the corners and the two sides of boxes, as transforms turn and scale them."""
    u, v = transforms[1], transforms[2]
    return u * corner.real + v * corner.imag, u * size.real, v * size.imag


def extents(origin: Column, u: Column, v: Column) -> Column:
    """Returns the left, top, right and bottom of parallelograms, with shape (4, count)."""
    with np.errstate(all="ignore"):
        centre = origin + (u + v) / 2
        dx, dy = (abs(u.real) + abs(v.real)) / 2, (abs(u.imag) + abs(v.imag)) / 2
        return np.array([centre.real - dx, centre.imag - dy, centre.real + dx, centre.imag + dy])


def max_margin(shaders: Iterable[Shader | None]) -> float:
    return max([each.margin for each in shaders if each], default=0.0)


def with_margin(extents: Column, margin: float) -> Column:
    """Returns extents that hold a shader's margin too, even if a texel is as large as they are."""
    if not margin > 0:
        return extents
    with np.errstate(all="ignore"):
        growth = (extents[2:] - extents[:2]) * margin
        return np.concatenate([extents[:2] - growth, extents[2:] + growth])


def reaches(extents: Column, area: tuple[float, float, float, float]) -> Column:
    """Returns whether each of these extents overlaps a rectangle."""
    (left, top, right, bottom), (x, y, width, height) = extents, area
    inside: Column = (right > x) & (left < x + width) & (bottom > y) & (top < y + height)
    return inside
