"""Rasterises one glyph."""

import math

import numpy as np
from numpy.typing import NDArray

from ._face import Face, Ink

PHASES = 4
"""A glyph is rasterised at this many offsets within a pixel, so that spacing looks even."""


def is_crisp(face: Face, em: float) -> bool:
    """Whether each of a pixel font's pixels is a whole number of the screen's."""
    return bool(face.grid) and em % face.grid == 0


def rasterise(
    face: Face, number: int, em: float, phase: int, outline: float, hollow: bool
) -> Ink | None:
    """Draws a glyph at `em` pixels, grown by `outline` pixels all round. None if it has no ink.

    A `hollow` one leaves out what the glyph itself covers, so that fading text does not darken.
    With no outline, it leaves out the glyph's own colours, as a shadow must.
    """
    if (ink := face.ink(number, em, phase / PHASES)) is None:
        return None
    if crisp := is_crisp(face, em):
        outline = math.ceil(outline - 0.25)
    # A clear border gives turned and scaled glyphs a soft edge.
    border, (height, width) = math.ceil(outline) + 1, ink.coverage.shape
    coverage, colors = np.zeros((height + 2 * border, width + 2 * border), np.uint8), None
    coverage[border:-border, border:-border] = ink.coverage
    if outline:
        coverage = _dilated(coverage, outline, square=crisp) * ((coverage < 255) | (not hollow))
    elif ink.colors is not None and not hollow:
        colors = np.full((*coverage.shape, 3), 255, np.uint8)
        colors[border:-border, border:-border] = ink.colors
    return Ink(ink.left - border, ink.top - border, coverage, colors)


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
