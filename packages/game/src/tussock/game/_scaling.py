"""How a game's own size is fitted into its window."""

import math
from typing import Literal, NamedTuple, TypeAlias, get_args

from tussock.draw import Band
from tussock.values import Rect, Transform, UnknownNameError

MAX_WINDOW_SIZE = 16384

ScaleMode: TypeAlias = Literal["letterbox", "integer", "stretch", "disabled"]
"""How a game's screen is fitted into a window of another size: see `fit_screen`."""

PixelArt: TypeAlias = bool | Literal["all"]
"""What is drawn at the game's true resolution: nothing, the world, or the UI too."""


def pixelated_band(mode: PixelArt) -> Band | None:
    """Returns the last band that a `pixel_art` option pixelates, if any."""
    if isinstance(mode, bool):
        return Band.WORLD if mode else None
    if mode != "all":
        raise ValueError(f'pixel_art is True, False or "all", not {mode!r}.')
    return Band.OVERLAY


class ScreenFit(NamedTuple):
    """The size that the game draws at, and where that lands in the window's pixels."""

    width: int
    height: int
    transform: Transform
    area: Rect


def fit_screen(
    mode: ScaleMode, size: tuple[int, int], window: tuple[int, int], content_scale: float = 1.0
) -> ScreenFit:
    """Returns how a game that was made for `size` fits into a window of `window` pixels.

    `letterbox` keeps the shape and adds bars. `integer` does so in whole multiples, and crops
    rather than shrinks. `stretch` fills the window. `disabled` makes the game the window's size.
    """
    if mode not in get_args(ScaleMode):
        raise UnknownNameError("scale mode", mode, get_args(ScaleMode))
    if min(*size, *window) <= 0:
        raise ValueError(f"Sizes must be positive, and {size} in {window} are not.")
    (width, height), (across, down) = size, window
    whole = Rect(0, 0, across, down)
    if mode == "disabled":
        # Rounded up, so that the last pixel of an odd window is inside the game too.
        width, height = (math.ceil(side / content_scale - 1e-6) for side in window)
        return ScreenFit(width, height, Transform.of(scale=(content_scale, content_scale)), whole)
    if mode == "stretch":
        return ScreenFit(width, height, Transform.of(scale=(across / width, down / height)), whole)
    scale = min(across / width, down / height)
    if mode == "integer":
        scale = max(math.floor(scale), 1)
    x = math.floor((across - width * scale) / 2 + 1e-6)
    y = math.floor((down - height * scale) / 2 + 1e-6)
    area = Rect(x, y, math.ceil(width * scale - 0.500001), math.ceil(height * scale - 0.500001))
    return ScreenFit(width, height, Transform.of(x, y, scale=(scale, scale)), area)
