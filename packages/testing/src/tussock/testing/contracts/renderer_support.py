"""Helpers for the renderer contract's tests. A picture is an array indexed [y, x, channel]."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tussock.draw import Canvas, Renderer
from tussock.values import Color

Picture: TypeAlias = NDArray[Any]

LEVELS = 2
"""How far a blended, filtered or antialiased channel may be from its ideal value."""
MARGIN = 1.5
"""The basic tier does not check pixels this close to a slanting or curved edge."""
SHARE = 0.002
"""The share of pixels that may be further off where quads are turned or piled up."""

BLACK, WHITE, RED, LIME, BLUE = Color.BLACK, Color.WHITE, Color.RED, Color.LIME, Color.BLUE


def shot(renderer: Renderer, canvas: Canvas, clear: Color = BLACK) -> Picture:
    """Renders a canvas, and returns its pixels."""
    renderer.render(canvas.finish(clear))
    return renderer.read_pixels()


def blank(canvas: Canvas, color: Color = BLACK) -> Picture:
    """Returns a picture of the canvas's size in one colour."""
    return np.full((canvas.height, canvas.width, 4), color, np.float64)


def grey(coverage: Picture) -> Picture:
    """Returns a white-on-black picture of a mask, or of a coverage from 0 to 1."""
    picture = np.full((*coverage.shape, 4), 255.0)
    picture[..., :3] *= coverage[..., None]
    return picture


def centres(canvas: Canvas) -> tuple[Picture, Picture]:
    """Returns the x and y of every pixel's centre."""
    y, x = np.indices((canvas.height, canvas.width)) + 0.5
    return x, y


def noise(width: int, height: int, seed: int = 0, *, opaque: bool = True) -> Picture:
    """Returns a repeatable picture of random colours."""
    pixels = np.random.default_rng(seed).integers(0, 256, (height, width, 4), np.uint8)
    if opaque:
        pixels[..., 3] = 255
    return pixels


def expect(actual: Picture, expected: ArrayLike, levels: float = 0, share: float = 0) -> None:
    """Fails if more than `share` of the pixels have a channel more than `levels` off."""
    ideal = np.rint(np.asarray(expected, np.float64))
    if ideal.ndim == 1:
        ideal = np.broadcast_to(ideal, actual.shape)
    assert actual.size, "The picture is empty."
    assert actual.shape == ideal.shape, f"The picture's shape is {actual.shape}, not {ideal.shape}."
    error = abs(actual - ideal).max(axis=-1)
    wrong = int((~(error <= levels)).sum())
    worst = np.unravel_index(error.argmax(), error.shape)
    assert wrong <= share * error.size, (
        f"{wrong} of {error.size} pixels are more than {levels} levels off. The worst, at "
        f"[y, x] = {[int(i) for i in worst]}, is {actual[worst].tolist()}, "
        f"not {ideal[worst].astype(int).tolist()}."
    )
