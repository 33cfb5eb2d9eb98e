"""Aseprite's blend modes, with its own rounding, so that every pixel matches its export.

Colours have straight alpha. Arrays here are int32 from 0 to 255, with a row for each channel.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Channels: TypeAlias = NDArray[Any]


def multiply(a: Any, b: Any) -> Any:
    """Returns a * b / 255, rounded."""
    product = a * b + 128
    return ((product >> 8) + product) >> 8


def _divide(under: Channels, over: Channels) -> Channels:
    quotient = np.minimum((under * 255 + over // 2) // np.maximum(over, 1), 255)
    return np.where(under == 0, 0, quotient)


def _screen(under: Channels, over: Channels) -> Any:
    return under + over - multiply(under, over)


def _hard_light(under: Channels, over: Channels) -> Any:
    return np.where(over < 128, multiply(under, 2 * over), _screen(under, 2 * over - 255))


def _soft_light(under: Channels, over: Channels) -> Any:
    base, light = under / 255, over / 255
    lifted = np.where(base <= 0.25, ((16 * base - 12) * base + 4) * base, np.sqrt(base))
    darker, lighter = base - (1 - 2 * light) * base * (1 - base), (2 * light - 1) * (lifted - base)
    return (np.where(light <= 0.5, darker, base + lighter) * 255 + 0.5).astype(np.int32)


def _luma(color: Channels) -> Any:
    return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2]


def _with_luma(color: Channels, of: Channels) -> Any:
    """Gives a colour from 0 to 1 the luma of another, and returns it from 0 to 255."""
    color = color + (_luma(of / 255) - _luma(color))
    luma, low, high = _luma(color), color.min(0), color.max(0)
    with np.errstate(all="ignore"):
        color = np.where(low < 0, luma + (color - luma) * luma / (luma - low), color)
        color = np.where(high > 1, luma + (color - luma) * (1 - luma) / (high - luma), color)
    return (255 * np.nan_to_num(color)).astype(np.int32).clip(0, 255)


def _with_saturation(color: Channels, of: Channels) -> Channels:
    """Gives a colour the saturation of another, and returns it from 0 to 1."""
    color, of = color / 255, of / 255
    span = np.ptp(color, axis=0)
    scaled: Channels = (color - color.min(0)) * np.ptp(of, axis=0) / np.where(span > 0, span, 1)
    return scaled


def _with_saturation_1_2(color: Channels, of: Channels) -> Channels:
    """Is `_with_saturation` as Aseprite 1.2 has it, whose fault shows in its pictures.

    Where two channels are equal, it may take one channel for both the middle and the lowest or
    highest, and leave the other as it was.
    """
    red, green, blue = color
    low = np.where(red < np.minimum(green, blue), 0, np.where(green < blue, 1, 2))
    high = np.where(red > np.maximum(green, blue), 0, np.where(green > blue, 1, 2))
    middle = np.where(
        red > green,
        np.where(green > blue, 1, np.where(red > blue, 2, 0)),
        np.where(green > blue, np.where(blue > red, 2, 0), 1),
    )
    result, each = color / 255, np.arange(len(red))
    saturation = of.max(0) / 255 - of.min(0) / 255
    least, span = result[low, each], result[high, each] - result[low, each]
    scaled = (result[middle, each] - least) * saturation / np.where(span > 0, span, 1)
    result[middle, each] = scaled
    result[high, each] = np.where(span > 0, saturation, 0)
    result[low, each] = 0
    return result


MODES: dict[str, Callable[[Channels, Channels], Channels]] = {
    "normal": lambda under, over: over,
    "multiply": multiply,
    "screen": _screen,
    "overlay": lambda under, over: _hard_light(over, under),
    "darken": np.minimum,
    "lighten": np.maximum,
    "color_dodge": lambda under, over: _divide(under, 255 - over),
    "color_burn": lambda under, over: 255 - _divide(255 - under, over),
    "hard_light": _hard_light,
    "soft_light": _soft_light,
    "difference": lambda under, over: abs(under - over),
    "exclusion": lambda under, over: under + over - 2 * multiply(under, over),
    "hue": lambda under, over: _with_luma(_with_saturation(over, under), under),
    "saturation": lambda under, over: _with_luma(_with_saturation(under, over), under),
    "color": lambda under, over: _with_luma(over / 255, under),
    "luminosity": lambda under, over: _with_luma(under / 255, over),
    "addition": lambda under, over: np.minimum(under + over, 255),
    "subtract": lambda under, over: np.maximum(under - over, 0),
    "divide": _divide,
}
"""In the order of their numbers in a file."""
IN_GRAYSCALE = {12: 0, 13: 0, 14: 0, 15: 0, 16: 11}
"""Aseprite draws a greyscale sprite's colour modes as Normal, and its Addition as Exclusion."""
IN_OLD_FILES = {12: 19, 13: 20}
"""The numbers of Aseprite 1.2's Hue and Saturation."""
_FUNCTIONS: tuple[Callable[[Channels, Channels], Channels], ...] = (
    *MODES.values(),
    lambda under, over: _with_luma(_with_saturation_1_2(over, under), under),
    lambda under, over: _with_luma(_with_saturation_1_2(under, over), under),
)


def blend(under: NDArray[np.uint32], over: NDArray[np.uint32], mode: int, opacity: int) -> None:
    """Draws `over` on `under`. Each element is an RGBA pixel, with alpha in its highest byte."""
    is_bare = under < 1 << 24
    # Most pixels of most art replace what is under them or leave it, and need no arithmetic.
    if opacity == 255:
        is_copied = is_bare & (over != 0) if mode else (is_bare & (over != 0)) | (over >= 255 << 24)
        np.copyto(under, over, where=is_copied)
        is_mixed = (over >= 1 << 24) & ~is_copied
    else:
        is_mixed = (over >= 1 << 24) | (is_bare & (over != 0))
    if is_mixed.any():
        mixed = _mix(_channels(under[is_mixed]), _channels(over[is_mixed]), mode, opacity)
        under[is_mixed] = mixed[0] | mixed[1] << 8 | mixed[2] << 16 | mixed[3] << 24


def _channels(pixels: NDArray[np.uint32]) -> Channels:
    return pixels.view(np.uint8).reshape(-1, 4).T.astype(np.int32, order="C")


def _mix(under: Channels, over: Channels, mode: int, opacity: int) -> Channels:
    base, cover, alpha = under[:3], under[3], multiply(over[3], opacity)
    total = alpha + cover - multiply(cover, alpha)

    def laid_over(color: Channels) -> Any:
        # Every value is exact in a float32, and the conversion rounds towards zero, as C does.
        change = ((color - base) * alpha).astype(np.float32) / np.maximum(total, 1, dtype="f4")
        return base + change.astype(np.int32)

    color = laid_over(over[:3])
    if mode:
        # The mode counts for less where the pixel under it is less opaque.
        blended = laid_over(_FUNCTIONS[mode](base, over[:3]))
        color += multiply(blended - color, cover)
        color += multiply(blended - color, multiply(cover, alpha))
    return np.vstack([np.where(cover == 0, over[:3], color), total]).astype(np.uint32)
