"""Draws a frame's consoles, and the rectangles among them, into one grid of opaque cells."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tussock.draw import Blend, Cells, Draw, Frame, QuadKind, Quads
from tussock.values import Color, Rect, Transform

from ._glyphs import SPACE, blank_halves, printable


class Picture(NamedTuple):
    """Printable code points and RGB, indexed [y, x]."""

    glyphs: NDArray[np.uint32]
    fg: NDArray[Any]
    bg: NDArray[Any]
    to_pixels: Transform
    """Takes a column and row to the frame's pixels."""
    clusters: dict[tuple[int, int], str]
    """By (y, x), a cell's glyph with its combining marks, unless the glyph has been blanked."""


def flatten(frame: Frame) -> Picture | None:
    """Returns the smallest grid that holds every console on screen, in the largest one's cells."""
    screen = frame.passes[-1]
    consoles = [
        (draw, draw.batch)
        for draw in screen.draws
        if isinstance(draw.batch, Cells) and not _area(draw, draw.batch).is_empty
    ]
    if not consoles:
        return None
    largest, cells = max(consoles, key=lambda each: each[1].tiles.size)
    (rows, columns), area = cells.tiles.shape, _area(largest, cells)
    to_pixels = Transform(area.x, area.y, area.width / columns, 0, 0, area.height / rows)
    places = [_place(*each, to_pixels.inverse())[1] for each in consoles]
    if not (places := [place for place in places if not place.is_empty]):
        return None
    left, top = min(place.x for place in places), min(place.y for place in places)
    right, bottom = max(place.right for place in places), max(place.bottom for place in places)
    to_pixels @= Transform(left, top)

    shape = int(bottom - top), int(right - left)
    bg = np.full((*shape, 3), (screen.clear or Color.BLACK)[:3], np.float32)
    picture = Picture(np.full(shape, SPACE, np.uint32), bg.copy(), bg, to_pixels, {})
    for draw in screen.draws:
        if isinstance(draw.batch, Cells):
            _draw_console(picture, draw, draw.batch)
        elif isinstance(draw.batch, Quads):
            _draw_rectangles(picture, draw, draw.batch)
    blank_halves(picture.glyphs)
    fg, bg = (np.rint(each).clip(0, 255) for each in (picture.fg, picture.bg))
    return picture._replace(fg=fg, bg=bg)


def _area(draw: Draw, cells: Cells) -> Rect:
    (rows, columns), (across, down) = cells.tiles.shape, cells.cell
    return draw.transform.bounds(Rect(0, 0, columns * across, rows * down))


def _place(draw: Draw, cells: Cells, to_cells: Transform) -> tuple[Rect, Rect]:
    """Returns a console's rectangle in whole cells, and the part inside its clip."""
    area, clip = to_cells.bounds(_area(draw, cells)), to_cells.bounds(Rect(*draw.clip))
    x, y, left, top, right, bottom = (
        math.floor(edge + 0.501)
        for edge in (area.x, area.y, clip.x, clip.y, clip.right, clip.bottom)
    )
    whole = Rect(x, y, cells.tiles.shape[1], cells.tiles.shape[0])
    return whole, whole.intersection(Rect(left, top, right - left, bottom - top))


def _slices(x: float, y: float, width: float, height: float) -> tuple[slice, slice]:
    return slice(int(y), int(y + height)), slice(int(x), int(x + width))


def _draw_console(picture: Picture, draw: Draw, cells: Cells) -> None:
    whole, shown = _place(draw, cells, picture.to_pixels.inverse())
    if cells.console is None or shown.is_empty or _area(draw, cells).is_empty:
        return
    source = _slices(shown.x - whole.x, shown.y - whole.y, shown.width, shown.height)
    glyphs, fg, bg = (each[_slices(*shown)] for each in (picture.glyphs, picture.fg, picture.bg))
    tint = np.array(draw.tint, np.float32) / 255
    new = printable(cells.console.glyphs)[source]
    ink, paper = cells.fg[source] * tint, cells.bg[source] * tint
    fg[:], bg[:] = _blended(fg, paper, draw.blend), _blended(bg, paper, draw.blend)
    # A cell holds one glyph, so the stronger wins.
    glyphs[paper[..., 3] >= 255] = SPACE
    wins = (new != SPACE) & ((ink[..., 3] >= 128) | (glyphs == SPACE))
    np.copyto(glyphs, new, where=wins)
    if picture.clusters or cells.console.clusters:
        for y, x in (np.argwhere(wins) + np.array([shown.y, shown.x], int)).tolist():
            picture.clusters.pop((y, x), None)
            if text := cells.console.clusters.get((y - int(whole.y), x - int(whole.x))):
                picture.clusters[y, x] = text
    np.copyto(fg, _blended(bg, ink, draw.blend), where=wins[..., None])


def _draw_rectangles(picture: Picture, draw: Draw, batch: Quads) -> None:
    """Colours the cells that each rectangle mostly covers, so a thin line hides no text."""
    quads = batch.array[draw.start : draw.stop]
    quads = quads[
        (quads["kind"] == QuadKind.SOLID) & (quads["u"].imag == 0) & (quads["v"].real == 0)
    ]
    to_cells = picture.to_pixels.inverse()
    rows, columns = picture.glyphs.shape
    clip = to_cells.bounds(Rect(*draw.clip)).intersection(Rect(0, 0, columns, rows))
    place = to_cells @ draw.transform
    if place.uy or place.vx:
        return
    colors = quads["color"] * (np.array(draw.tint, np.float32) / 255)
    fields = (quads[name].tolist() for name in ("origin", "u", "v", "blend"))
    for color, origin, u, v, blend in zip(colors, *fields, strict=True):
        area = place.bounds(Rect(origin.real, origin.imag, u.real, v.imag))
        if not math.isfinite(sum(area)) or (area := area.intersection(clip)).is_empty:
            continue
        left, top = math.ceil(area.x - 0.25), math.ceil(area.y - 0.25)
        right, bottom = math.floor(area.right + 0.25), math.floor(area.bottom + 0.25)
        for plane in (picture.fg, picture.bg):
            under = plane[top:bottom, left:right]
            under[:] = _blended(under, color, Blend(blend or draw.blend))


def _blended(under: NDArray[Any], rgba: NDArray[Any], blend: Blend) -> Any:
    color, alpha = rgba[..., :3], rgba[..., 3:] / 255
    if blend is Blend.ADD:
        return np.minimum(under + color * alpha, 255)
    if blend is Blend.MULTIPLY:
        color = under * color / 255
    return under + (color - under) * alpha
