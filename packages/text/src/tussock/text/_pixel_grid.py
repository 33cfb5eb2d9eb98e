"""Recognises a pixel font by its outlines, and finds the grid that they were drawn on."""

from typing import NamedTuple

import numpy as np
import uharfbuzz as hb
from numpy.typing import NDArray

_SAMPLES = "AGSags24&ЖЯあ字한"
"""Letters that are round in any other font."""
_GRIDS = range(4, 65)
_TOLERANCE = 2
"""How many of the font's own units a corner may be off, as converters round them carelessly."""
_OVERLAP = 1 / 4
"""In pixels, for a font that fits no grid exactly because its dots are drawn a little large."""
_MIN_ROWS = 20
"""With corners at fewer heights than this, a blocky font could come that near a grid by chance."""


class PixelGrid(NamedTuple):
    """A font's pixels to the em, and how far its grid lies from a glyph's origin, in pixels."""

    size: int
    x: float
    y: float

    def shift(self, left: float) -> tuple[float, float]:
        """Returns the move that puts a glyph on whole pixels, given its left edge in pixels."""
        return round(left - self.x) - left, -self.y


def find_grid(font: hb.Font, stated: int = 0) -> PixelGrid | None:
    """Returns the coarsest grid that some letters' corners lie on, or the `stated` one if they do.

    The grid need not pass through the origin, and each letter may be moved along its line.
    """
    em = font.scale[0]
    tolerance = _TOLERANCE * em / font.face.upem
    letters = []
    for number in filter(None, map(font.get_nominal_glyph, map(ord, _SAMPLES))):
        font.draw_glyph_with_pen(number, pen := _StepPen(tolerance))
        if pen.smooth:
            return None
        if pen.points:
            letters.append(np.array(pen.points))
    if not letters:
        return None
    lines = [np.concatenate([each[:, 1] for each in letters]), *(each[:, 0] for each in letters)]
    near = []
    for size in (stated,) if stated else _GRIDS:
        rows, *columns = (each * size / em for each in lines)
        spread = max(map(_spread, (rows, *columns)))
        grid = PixelGrid(size, _offset(columns[0]), _offset(rows))
        if spread <= min(tolerance * size / em, 1 / 16):
            return grid
        if spread <= _OVERLAP:
            near.append((spread, grid))
    return min(near)[1] if near and (stated or len(set(lines[0])) >= _MIN_ROWS) else None


def _offset(places: NDArray[np.float64]) -> float:
    """Returns the mean distance of the places from whole numbers, from -0.5 to 0.5."""
    return float(np.angle(np.exp(2j * np.pi * places).sum()) / (2 * np.pi))


def _spread(places: NDArray[np.float64]) -> float:
    """How far the furthest place is from the grid that fits them best."""
    moved = places - _offset(places)
    return float(abs(moved - np.rint(moved)).max())


class _StepPen:
    """Collects an outline's corners, and notes any curve or slant. The names are fontTools'."""

    def __init__(self, tolerance: float) -> None:
        self.points: list[tuple[float, float]] = []
        self.smooth = False
        self._tolerance = tolerance

    def moveTo(self, point: tuple[float, float]) -> None:  # noqa: N802
        self.points.append(point)

    def lineTo(self, point: tuple[float, float]) -> None:  # noqa: N802
        self.curveTo(point)

    def curveTo(self, *points: tuple[float, float]) -> None:  # noqa: N802
        """A curve that is level or upright is an edge like any other."""
        self.smooth |= bool(np.ptp([self.points[-1], *points], axis=0).min() > self._tolerance)
        self.points.append(points[-1])

    qCurveTo = curveTo  # noqa: N815

    def closePath(self) -> None:  # noqa: N802
        pass
