"""Turns a BMFont page into straight RGBA, by what the file says its channels hold."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

GLYPH, OUTLINE, BOTH, ZERO, ONE = range(5)
_PACKED_INDEX = {4: 0, 2: 1, 1: 2, 8: 3}
"""The index in RGBA for each `chnl` of a packed font."""

_Pixels = NDArray[np.uint8]


class Channels(NamedTuple):
    """What red, green, blue and alpha hold, and whether glyphs are outlined or packed."""

    holds: tuple[int, ...]
    outlined: bool
    packed: bool

    def packed_in(self, chnl: int) -> int | None:
        """Returns the one channel that a glyph is packed in, or None if it uses them all."""
        return _PACKED_INDEX.get(chnl) if self.packed else None

    def unpacked(self, values: _Pixels) -> _Pixels:
        """Returns the RGBA of what is stored in one channel."""
        if self.outlined and self.holds[3] == BOTH:
            return _decoded(values)
        return _rgba(255, values)

    def page(self, pixels: _Pixels) -> _Pixels:
        """Returns the RGBA of a page. Many exporters misstate the channels, so pixels count too."""
        red, green, blue, alpha = planes = pixels.transpose(2, 0, 1)
        is_grey, is_flat = (red == green).all() and (red == blue).all(), alpha.min() == alpha.max()
        stated = dict(zip(self.holds, planes, strict=True))
        if is_flat and is_grey and (not alpha.any() or red.min() < 255):
            # An 8-bit page, or white on black.
            return _decoded(red) if self.outlined and BOTH in stated else _rgba(255, red)
        if self.outlined and BOTH in stated:
            return _decoded(stated[BOTH])
        if self.outlined and self.holds[3] != OUTLINE and {GLYPH, OUTLINE} <= stated.keys():
            return _rgba(stated[GLYPH], stated[OUTLINE])
        if is_flat and self.holds[3] in (ZERO, ONE) and GLYPH in stated and len(stated) > 2:
            return _rgba(255, stated[GLYPH])
        # By default BMFont puts the coverage in every channel, which would darken the edges.
        return _rgba(255, alpha) if is_grey and (red == alpha).all() else pixels


def _decoded(values: _Pixels) -> _Pixels:
    """The lower half of the range is a black outline's coverage, and the upper half the glyph's."""
    doubled = values.astype(np.int16) * 2
    return _rgba((doubled - 255).clip(0).astype(np.uint8), doubled.clip(0, 255).astype(np.uint8))


def _rgba(grey: _Pixels | int, alpha: _Pixels) -> _Pixels:
    pixels = np.empty((*alpha.shape, 4), np.uint8)
    pixels[..., :3], pixels[..., 3] = np.asarray(grey)[..., None], alpha
    return pixels
