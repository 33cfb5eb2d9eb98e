"""PixelGrid, a low-resolution picture that is placed to the nearest pixel of its target."""

from __future__ import annotations

import math
from typing import NamedTuple, Self

from tussock.values import Rect, Transform

from .._clips import pixels_in
from .._quads import Clip
from .._texture import MAX_TEXTURE_SIZE

_NEAR = 1 / 256
"""The part of a pixel that covers the error of 32-bit floats."""
_ROUNDING = 0.53
"""A little over a half, so that a position midway between pixels always goes the same way."""


class PixelGrid(NamedTuple):
    """A grid of large pixels, and where it is shown.

    At a scale that is not whole, it is shown at a whole one on a second, `smooth` grid, which is
    then filtered onto the target. So its pixels are all of one size.
    """

    width: int
    height: int
    shown: Transform
    """From its pixels to those of the target, or of the smooth grid."""
    shown_clip: Clip
    """The clip there."""
    smooth: bool
    placed: Transform
    """From its pixels to the target's."""
    exact: Transform
    """The same, before it was rounded to whole pixels."""
    target_clip: Clip
    top_band: float
    """The last band that is drawn on it."""
    origin: tuple[int, int] = (0, 0)
    """The corner, in its own pixels, that was rounded to place it."""

    @property
    def clip(self) -> GridClip:
        return GridClip((0, 0, self.width, self.height), self)

    def is_aligned_with(self, x: float, y: float) -> bool:
        """Returns whether a grid with its origin at this point would be placed as this one is."""
        if math.dist((x, y), self.origin) < _NEAR:
            return True
        return all(abs((each + 0.5) % 1 - 0.5) < 1e-9 for each in (x, y, *self.shown))


class GridClip(tuple[int, int, int, int]):
    """A clip in a grid's pixels. A draw that has one is on that grid until its frame ends."""

    grid: PixelGrid

    def __new__(cls, clip: Clip, grid: PixelGrid) -> Self:
        made = super().__new__(cls, clip)
        made.grid = grid
        return made

    def __eq__(self, other: object) -> bool:
        return type(other) is GridClip and tuple.__eq__(self, other) and self.grid == other.grid

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return tuple.__hash__(self)

    @property
    def on_target(self) -> Clip:
        """The same clip in the target's pixels."""
        grid = self.grid
        if self[2:] == (grid.width, grid.height):
            return grid.target_clip
        return pixels_in(grid.placed.bounds(Rect(*self)), grid.target_clip)


def target_clip(clip: Clip) -> Clip:
    """Returns any clip in the target's pixels."""
    return clip.on_target if type(clip) is GridClip else clip


def clip_like(model: Clip, clip: Clip) -> Clip:
    """Returns a clip that is on the same grid as `model`, if that is on one."""
    return GridClip(clip, model.grid) if type(model) is GridClip else clip


def grid_for(units: Transform, clip: Clip, top_band: float) -> PixelGrid | None:
    """Returns the grid that fills a clip, and whose lines lie on the whole numbers of `units`.

    It is None if the target's own pixels are larger than those would be.
    """
    if not (math.isfinite(sum(units)) and units.determinant and clip[2] and clip[3]):
        return None
    scales = [round(math.hypot(*row), 9) for row in (units[2::2], units[3::2])]
    area = units.inverse().bounds(Rect(*clip))
    if min(scales) < 1 or not max(area.size) < MAX_TEXTURE_SIZE - 3:
        return None
    shown_clip, to_target = clip, Transform()
    across, down = (scale / round(scale) for scale in scales)
    size = math.ceil(clip[2] / across - 1e-6), math.ceil(clip[3] / down - 1e-6)
    if (across, down) != (1, 1) and max(size) <= MAX_TEXTURE_SIZE:
        to_target = Transform(clip[0], clip[1], across, 0, 0, down)
        shown_clip = PixelGrid(*size, to_target, clip, True, to_target, to_target, clip, 0).clip
    x, y, *axes = to_target.inverse() @ units
    if not (axes[1] or axes[2]):
        axes = [round(each, 6) for each in axes]
    origin = 1 - math.floor(area.x), 1 - math.floor(area.y)
    corner = Transform(-origin[0], -origin[1])
    shown = Transform(math.floor(x + _ROUNDING), math.floor(y + _ROUNDING), *axes) @ corner
    width, height = (math.ceil(side - 1e-6) + 3 for side in area.size)
    placed, exact = to_target @ shown, units @ corner
    return PixelGrid(width, height, shown, shown_clip, False, placed, exact, clip, top_band, origin)
