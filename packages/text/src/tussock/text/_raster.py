"""Rasterises one glyph."""

import math
from typing import NamedTuple

import numpy as np
import uharfbuzz as hb
from numpy.typing import NDArray

from ._face import EM, Face

PHASES = 4
"""A glyph is rasterised at this many offsets within a pixel, so that spacing looks even."""


class Bitmap(NamedTuple):
    """A glyph's alpha, indexed [y, x], and the offset of its top-left from its origin."""

    left: int
    top: int
    coverage: NDArray[np.uint8]


def is_crisp(face: Face, em: float) -> bool:
    """Whether each of a pixel font's pixels is a whole number of the screen's."""
    return bool(face.grid) and em % face.grid == 0


def rasterise(
    face: Face, number: int, em: float, phase: int, outline: float, hollow: bool
) -> Bitmap | None:
    """Draws a glyph at `em` pixels, grown by `outline` pixels all round. None if it has no ink.

    A `hollow` one leaves out what the glyph itself covers, so that fading text does not darken.
    """
    crisp = is_crisp(face, em)
    zoom = int(em // face.grid) if crisp else 1
    unit = em / zoom / EM
    raster = hb.RasterDraw()
    across, up = phase / PHASES, 0.0
    if crisp and face.pixel_grid and (extents := face.font.get_glyph_extents(number)):
        across, up = face.pixel_grid.shift(extents.x_bearing * unit)
    raster.transform = (unit, 0, 0, unit, across, up)
    raster.draw_glyph(face.font, number)
    image = raster.render()
    if image is None or not (image.extents.width and image.extents.height):
        return None
    left, bottom, width, height, stride = image.extents
    # HarfBuzz's rows run upward.
    ink = np.frombuffer(image.buffer, np.uint8).reshape(height, stride)[::-1, :width]
    if crisp:
        ink = ((ink > 127) * np.uint8(255)).repeat(zoom, 0).repeat(zoom, 1)
        outline = math.ceil(outline - 0.25)
    elif em < 2 * face.grid:
        # Strokes of about a pixel that straddle two would otherwise be a faint grey.
        ink = (255 * (ink / 255) ** 0.7 + 0.5).astype(np.uint8)
    # A clear border gives turned and scaled glyphs a soft edge.
    border = math.ceil(outline) + 1
    coverage = np.zeros((ink.shape[0] + 2 * border, ink.shape[1] + 2 * border), np.uint8)
    coverage[border:-border, border:-border] = ink
    if outline:
        coverage = _dilated(coverage, outline, square=crisp) * ((coverage < 255) | (not hollow))
    return Bitmap(left * zoom - border, -(bottom + height) * zoom - border, coverage)


def _dilated(ink: NDArray[np.uint8], radius: float, *, square: bool) -> NDArray[np.uint8]:
    """Dilates coverage by a soft disc or a hard square. Its border must exceed `radius`."""
    reach = math.ceil(radius)
    # widened[n] is the ink swept n pixels to each side.
    widened = [ink.astype(np.float32)]
    for _ in range(reach + 1):
        wider = widened[-1].copy()
        np.maximum(wider[:, 1:], widened[-1][:, :-1], out=wider[:, 1:])
        np.maximum(wider[:, :-1], widened[-1][:, 1:], out=wider[:, :-1])
        widened.append(wider)
    result = np.zeros_like(widened[0])
    for down in range(reach + 1):
        weights = [
            1 if square else min(radius + 1 - math.hypot(across, down), 1)
            for across in range(reach + 1)
        ]
        row = widened[0] * 0
        for across in range(max(weights.count(1) - 1, 0), reach + 1):
            if weights[across] > 0:
                np.maximum(row, widened[across] * weights[across], out=row)
        np.maximum(result, np.roll(row, down, 0), out=result)
        np.maximum(result, np.roll(row, -down, 0), out=result)
    return (result + 0.5).astype(np.uint8)
