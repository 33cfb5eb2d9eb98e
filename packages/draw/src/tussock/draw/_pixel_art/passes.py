"""Turns the draws that are on pixel grids into passes that any renderer can run."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

import numpy as np

from tussock.values import Color, Rect, Transform

from .._console.cells import Cells
from .._frame import Draw, Pass
from .._quads import QUAD, Blend, Clip, Particles, QuadKind, Quads
from .._texture import MAX_TEXTURE_SIZE, Texture
from .grid import GridClip, PixelGrid, clip_like

MAX_MEASURED_QUADS = 16
"""A run of up to this many quads gets only the part of its grid that they cover."""
_SIZE_STEP = 32
"""Textures come in multiples of this, so that a camera that zooms seldom needs a new one."""
_IN_PLACE = Transform()


@dataclass
class _Page:
    """Pictures that are stacked in one texture, so that one pass draws them all."""

    width: int = 0
    height: int = 0
    draws: list[Draw] = field(default_factory=list)
    showing: list[tuple[int, Draw]] = field(default_factory=list)
    """The draws that show the pictures, each with its index. They lack the texture so far."""


class GridTargets:
    """The textures that one frame's grids are drawn in.

    It reuses those in `textures`, the last frame's, and leaves this frame's there.
    """

    def __init__(self, textures: list[Texture]) -> None:
        self._spare, self._used = textures.copy(), textures
        textures.clear()

    def passes_of(self, passes: Iterable[Pass]) -> tuple[Pass, ...]:
        """Returns passes that draw the same as a frame's, and have no draw on a grid."""
        found: list[Pass] = []
        for each in passes:
            draws = self._lower(list(each.draws), False, found)
            found.append(each._replace(draws=tuple(self._lower(draws, True, found))))
        return tuple(found)

    def _lower(self, draws: list[Draw], smooth: bool, passes: list[Pass]) -> list[Draw]:
        """Moves each run of draws on one kind of grid into a pass, and shows it in their place."""
        kept: list[Draw] = []
        pages: list[_Page] = []
        for grid, group in groupby(draws, _grid_of):
            if grid is None or grid.smooth != smooth:
                kept += group
            elif grid.shown[2:] == (1, 0, 0, 1):
                x, y = int(grid.shown.x), int(grid.shown.y)
                kept += _moved(group, x, y, grid.shown_clip)
            else:
                _add_run(list(group), grid, pages, kept)
        for page in pages:
            texture = self._take(page.width, page.height)
            passes.append(Pass(texture, Color.TRANSPARENT, tuple(page.draws)))
            for at, draw in page.showing:
                assert isinstance(draw.batch, Quads)
                kept[at] = draw._replace(batch=Quads(draw.batch.array, (texture,)))
        return kept

    def _take(self, width: int, height: int) -> Texture:
        width, height = (-(-side // _SIZE_STEP) * _SIZE_STEP for side in (width, height))
        for texture in self._spare:
            if width <= texture.width <= 2 * width and height <= texture.height <= 2 * height:
                self._spare.remove(texture)
                break
        else:
            texture = Texture(width, height, None)
        self._used.append(texture)
        return texture


def _grid_of(draw: Draw) -> PixelGrid | None:
    return draw.clip.grid if type(draw.clip) is GridClip else None


def _add_run(run: list[Draw], grid: PixelGrid, pages: list[_Page], kept: list[Draw]) -> None:
    """Adds a run's pictures to the pages, and the draws that show them to `kept`.

    A picture with transparent parts cannot darken what is under it. So what multiplies is drawn
    over white too, and that picture is multiplied onto the target first.
    """
    left, top, width, height = _covered(run, grid)
    if width <= 0 or height <= 0:
        return
    darkening = [each for each in map(_multiplying, run) if each]
    for draws, blend in ((darkening, Blend.MULTIPLY), (run, Blend.ALPHA)):
        if not draws:
            continue
        if not pages or pages[-1].height + height > MAX_TEXTURE_SIZE:
            pages.append(_Page())
        page = pages[-1]
        area = 0, page.height, width, height
        page.width, page.height = max(page.width, width), page.height + height
        if blend is Blend.MULTIPLY:
            page.draws.append(Draw(_quad(area, area, QuadKind.SOLID), 0, 1, _IN_PLACE, area))
        page.draws += _moved(draws, -left, area[1] - top, area)
        kind = QuadKind.LINEAR if grid.smooth else QuadKind.NEAREST
        quad = _quad((left, top, width, height), area, kind)
        kept.append(Draw(quad, 0, 1, grid.shown, grid.shown_clip, Color.WHITE, blend))
        page.showing.append((len(kept) - 1, kept[-1]))


def _quad(place: Clip, source: Clip, kind: QuadKind) -> Quads:
    x, y, width, height = place
    quad = complex(x, y), width, height * 1j, source, Color.WHITE, 0, kind, 0
    return Quads(np.array([quad], QUAD))


def _moved(draws: Iterable[Draw], x: int, y: int, within: Clip) -> Iterator[Draw]:
    """Yields draws that are moved by whole pixels, and clipped."""
    shift, area = Transform(x, y), Rect(*within)
    for draw in draws:
        left, top, width, height = map(int, Rect(*draw.clip).moved(x, y).intersection(area))
        if width > 0 and height > 0:
            clip = clip_like(within, (left, top, width, height))
            moved = draw._replace(transform=shift @ draw.transform, clip=clip)
            if shader := draw.shader:
                moved = moved.shaded(shader.moved(shift))
            yield moved


def _multiplying(draw: Draw) -> Draw | None:
    """Returns a draw of only those instances that multiply, if there are any."""
    batch = draw.batch
    if isinstance(batch, Cells):
        return draw if draw.blend == Blend.MULTIPLY else None
    quads = batch.array[draw.start : draw.stop] if isinstance(batch, Quads) else batch.shapes.array
    blends = quads["blend"]
    by_default = draw.blend == Blend.MULTIPLY
    wanted = blends != Blend.ADD.value if by_default else blends == Blend.MULTIPLY.value
    if not (count := int(np.count_nonzero(wanted))):
        return None
    if count == len(quads):
        return draw
    if isinstance(batch, Particles):
        quads = quads.copy()
        quads["color"][~wanted] = 0
        return draw._replace(batch=replace(batch, shapes=Quads(quads, batch.textures)))
    return draw._replace(batch=Quads(quads[wanted], batch.textures), start=0, stop=count)


def _covered(run: list[Draw], grid: PixelGrid) -> Clip:
    """Returns a part of the grid that holds all that a run draws."""
    whole = 0, 0, grid.width, grid.height
    if sum(draw.stop - draw.start for draw in run) > MAX_MEASURED_QUADS:
        return whole
    corners = []
    for draw in run:
        if not isinstance(draw.batch, Quads) or draw.shader:
            return whole
        for origin, u, v, *_ in draw.batch.array[draw.start : draw.stop].tolist():
            points = origin, origin + u, origin + v, origin + u + v
            corners += [draw.transform.apply(at.real, at.imag) for at in points]
    xs, ys = [at.x for at in corners], [at.y for at in corners]
    if not corners or not math.isfinite(sum(xs) + sum(ys)):
        return whole
    # One more pixel holds a soft edge.
    left, top = max(math.floor(min(xs)) - 1, 0), max(math.floor(min(ys)) - 1, 0)
    right, bottom = math.ceil(max(xs)) + 1, math.ceil(max(ys)) + 1
    return left, top, min(right, grid.width) - left, min(bottom, grid.height) - top
