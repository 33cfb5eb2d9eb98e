"""Dither: the rule that leaves a pass's pixels black or white."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tussock.values import Color, Palette


def luma(rgba: NDArray[np.uint8]) -> NDArray[Any]:
    """Returns `Color.luma` of each colour along the last axis."""
    red, green, blue = (rgba[..., channel].astype(np.uint16) for channel in range(3))
    return np.asarray((77 * red + 150 * green + 29 * blue + 128) >> 8)


@dataclass(frozen=True)
class Dither:
    """An ordered dither, which makes each pixel black or white by its colour and position.

    Nothing else counts, so nothing flickers as things move.

    Pixel (x, y) is white if bit `y % 8 * 8 + x % 8` is set in its colour's tile. That is the one in
    `patterns` if the colour is there, and else the one in `shades` for its luma.
    """

    patterns: tuple[tuple[int, int], ...] = ()
    """Each colour as `0xBBGGRR`, in rising order, with its tile."""
    black: int = 0
    """A luma of this or less is all black."""
    white: int = 255
    """A luma of this or more is all white."""

    @staticmethod
    def of(palette: Palette) -> Dither:
        """Makes a palette's dither. Black, white and colours near them stay solid."""
        tiles = {
            int.from_bytes(palette[name][:3], "little"): pattern.bits
            for name, pattern in palette.patterns.items()
            if palette[name][:3] not in (Color.BLACK[:3], Color.WHITE[:3])
        }
        # A few stray dots look like dirt, so the palette's own darkest and lightest have none.
        dark, light = sorted((palette["background"].luma, palette["text"].luma))
        return Dither(tuple(sorted(tiles.items())), min(dark + 16, 64), max(light - 16, 192))

    @cached_property
    def shades(self) -> NDArray[np.uint64]:
        """The 256 tiles of Bayer's ordered dither."""
        order = np.zeros((1, 1))
        for _ in range(3):
            order = np.block([[4 * order, 4 * order + 2], [4 * order + 3, 4 * order + 1]])
        levels = (np.arange(256) - self.black) * 64 / (self.white - self.black)
        lit = levels[:, None] > order.ravel() + 0.5
        return np.packbits(lit, axis=1, bitorder="little").view("<u8")[:, 0]

    def tiles(self, rgba: NDArray[np.uint8]) -> NDArray[np.uint64]:
        """Returns the tile of each colour in a contiguous array. Alpha is ignored."""
        tiles = self.shades.take(luma(rgba))
        if self.patterns:
            colors, bits = np.array(self.patterns, np.uint64).T
            pixels = rgba.view("<u4")[..., 0] & 0xFFFFFF
            colors = colors.astype(np.uint32)
            found = np.searchsorted(colors[:-1], pixels)
            tiles = np.where(colors.take(found) == pixels, bits.take(found), tiles)
        return tiles

    def apply(self, rgba: NDArray[np.uint8]) -> NDArray[np.bool_]:
        """Returns a mask of the pixels of a picture that become white."""
        tiles = self.tiles(rgba)
        y, x = np.ogrid[: rgba.shape[0], : rgba.shape[1]]
        lit: NDArray[np.bool_] = (tiles >> (y % 8 * 8 + x % 8).astype(np.uint64) & 1).astype(bool)
        return lit
