"""Rounded boxes and arrows in whole pixels, with no smoothing."""

from functools import lru_cache
from math import floor

import numpy as np
from numpy.typing import NDArray

from tussock.draw import Canvas, Image, NineSlice
from tussock.values import Color, Vec2

MAX_RADIUS = 256


@lru_cache(maxsize=64)
def pixel_box(radius: int, outline: int) -> NineSlice:
    """Returns a white box with stepped corners, which is hollow if it has an `outline`."""
    radius, outline = min(radius, MAX_RADIUS), min(outline, MAX_RADIUS)
    corner = max(radius, outline)
    inside = _filled(corner, radius)
    if outline:
        inside &= ~np.pad(_filled(corner - outline, max(radius - outline, 0)), outline)
    pixels = np.full((*inside.shape, 4), 255, np.uint8)
    pixels[..., 3] *= inside
    return NineSlice(Image.from_array(pixels), corner, stretch=True)


def draw_pixel_arrow(canvas: Canvas, middle: Vec2, direction: Vec2, color: Color) -> None:
    """Draws a triangle, 7 pixels by 4, that points along an axis."""
    for step in range(4):
        width, height = (1, 7 - 2 * step) if direction.x else (7 - 2 * step, 1)
        x, y = middle + direction * (step - 1.5)
        left, top = floor(x - width / 2 + 0.5), floor(y - height / 2 + 0.5)
        canvas.rect(left, top, width, height, color=color)


def _filled(corner: int, radius: int) -> NDArray[np.bool_]:
    """Returns a square of four corners around one pixel, each rounded to `radius`."""
    beyond = (abs(np.arange(-corner, corner + 1)) - (corner - radius) - 0.5).clip(0)
    return np.asarray(np.hypot(beyond, beyond[:, None]) <= max(radius - 0.3, 0))
