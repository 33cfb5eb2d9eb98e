"""Fits colours to what a terminal has, keeping text legible.

A colour becomes a code: 0xRRGGBB in true colour, else a number in the terminal's palette. With no
colour, the foreground's code is an attribute and the background's says whether to reverse.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Rgb: TypeAlias = NDArray[Any]
Codes: TypeAlias = NDArray[Any]

DEFAULT = -1
"""The code of the terminal's own colour."""

_TRUE_COLOR = 1 << 24
_LUMA = (0.299, 0.587, 0.114)
_CUBE = (0, 95, 135, 175, 215, 255)
_BOLD, _FAINT, _REVERSE = 1, 2, 7
# Text that is closer than this to its background, in every channel, is meant to be invisible.
MIN_VISIBLE_DIFFERENCE = 12
# The difference in brightness, of 255, that text keeps if it had twice as much.
LEGIBLE_CONTRAST = 40


def fit_colors(fg: Rgb, bg: Rgb, colors: int) -> tuple[Codes, Codes, NDArray[np.bool_]]:
    """Returns the codes of each cell's two colours, and whether its glyph is visible."""
    fg, bg = fg.astype(np.int32), bg.astype(np.int32)
    if colors >= _TRUE_COLOR:
        fore, back = _packed(fg), _packed(bg)
        return fore, back, fore != back
    if colors < 8:
        seen, contrast = _compare(fg, bg)
        return _attributes(fg, contrast), _reversals(bg), seen
    # A screen has few distinct pairs of colours, so each is fitted once.
    keys = _packed(fg).astype(np.int64) << 24 | _packed(bg)
    pairs = np.sort(keys, axis=None)
    pairs = pairs[np.diff(pairs, prepend=-1) != 0]
    which, channels = pairs.searchsorted(keys), pairs[:, None] >> np.arange(40, -1, -8) & 255
    fore, back, seen = _fit_to_palette(channels[:, :3], channels[:, 3:], colors)
    return fore[which], back[which], seen[which]


def _compare(fg: Rgb, bg: Rgb) -> tuple[NDArray[np.bool_], NDArray[Any]]:
    """Returns whether each glyph is visible, and its contrast in brightness."""
    return np.abs(fg - bg).max(axis=-1) >= MIN_VISIBLE_DIFFERENCE, np.abs(_luma(fg - bg))


def _fit_to_palette(fg: Rgb, bg: Rgb, colors: int) -> tuple[Codes, Codes, NDArray[np.bool_]]:
    seen, contrast = _compare(fg, bg)
    fore, fore_luma = _nearest(fg, colors)
    back, back_luma = _nearest(bg, colors)
    needed = np.clip(contrast / 2, 1, LEGIBLE_CONTRAST)
    away = np.where(back_luma < 128, 255, 0)[..., None]
    for share in (0.2, 0.4, 0.7, 1):
        lost = seen & (np.abs(fore_luma - back_luma) < needed)
        if not lost.any():
            break
        pushed = fg[lost] + (away[lost] - fg[lost]) * share
        fore[lost], fore_luma[lost] = _nearest(pushed.astype(np.int32), colors)
    return fore, back, seen


def select_colors(codes: tuple[int, int], before: tuple[int, int], colors: int) -> str:
    """Returns the escape sequence that changes from one foreground and background to another."""
    fore, back = codes
    if colors < 8:
        return "\x1b[0" + "".join(f";{code}" for code in codes if code != DEFAULT) + "m"
    if back == before[1]:
        return f"\x1b[{_select(fore, 30, colors)}m"
    if fore == before[0]:
        return f"\x1b[{_select(back, 40, colors)}m"
    return f"\x1b[{_select(fore, 30, colors)};{_select(back, 40, colors)}m"


def _select(code: int, base: int, colors: int) -> str:
    if code == DEFAULT:
        return str(base + 9)
    if colors >= _TRUE_COLOR:
        return f"{base + 8};2;{code >> 16};{code >> 8 & 255};{code & 255}"
    if colors >= 256:
        return f"{base + 8};5;{code}"
    return str(base + code if code < 8 else base + 52 + code)


def _packed(rgb: Rgb) -> Codes:
    return np.asarray(rgb[..., 0] << 16 | rgb[..., 1] << 8 | rgb[..., 2])


def _luma(rgb: Rgb) -> NDArray[Any]:
    return np.asarray(rgb @ np.array(_LUMA))


def _nearest(rgb: Rgb, colors: int) -> tuple[Codes, NDArray[Any]]:
    """Returns the nearest palette codes, and how bright they usually look."""
    return _of_256(rgb) if colors >= 256 else _of_16(rgb, bright=colors >= 16)


def _of_256(rgb: Rgb) -> tuple[Codes, NDArray[Any]]:
    """Matches only the colour cube and the greys, since people change the first sixteen."""
    levels = np.array(_CUBE)
    steps = np.searchsorted((levels[1:] + levels[:-1]) / 2, rgb)
    cube = levels[steps]
    shade = np.clip((rgb.sum(axis=-1) // 3 - 3) // 10, 0, 23)
    grey = 8 + shade * 10
    greyer = ((rgb - grey[..., None]) ** 2).sum(axis=-1) < ((rgb - cube) ** 2).sum(axis=-1)
    codes = np.where(greyer, 232 + shade, 16 + steps @ np.array((36, 6, 1)))
    return codes, np.where(greyer, grey, _luma(cube))


def _of_16(rgb: Rgb, *, bright: bool) -> tuple[Codes, NDArray[Any]]:
    """Matches the basic colours by hue. By distance, nearly every muted colour would be grey."""
    high, low = rgb.max(axis=-1), rgb.min(axis=-1)
    on = (rgb - low[..., None]) * 5 > (high - low)[..., None] * 2
    light = (high >= 200) & bright
    hue = on @ np.array((1, 2, 4)) + 8 * light
    hue_luma = _luma(np.where(light[..., None], 85 + 170 * on, 190 * on))
    greys, lumas = np.array(((0, 8, 7, 15), (0, 110, 200, 255)) if bright else ((0, 7), (0, 200)))
    step = np.searchsorted((lumas[1:] + lumas[:-1]) / 2, _luma(rgb))
    plain = (high < 80) | ((high - low) * 4 < high)
    return np.where(plain, greys[step], hue), np.where(plain, lumas[step], hue_luma)


def _attributes(fg: Rgb, contrast: NDArray[Any]) -> Codes:
    """Returns attributes in place of colours: bold for vivid text, and faint for dim text."""
    vivid = fg.max(axis=-1) - fg.min(axis=-1) > 80
    return np.select([contrast < 100, vivid], [_FAINT, _BOLD], DEFAULT)


def _reversals(bg: Rgb) -> Codes:
    """Returns reverse video for a background far from the usual one, such as a selection's."""
    usual = np.median(bg.reshape(-1, 3), axis=0)
    return np.where(np.abs(bg - usual).max(axis=-1) > 60, _REVERSE, DEFAULT)
