"""Blends fragments (colours for scattered pixels) as if one at a time, in order.

It relies on NumPy's rule that, when an index is assigned to more than once, the last value stays.
"""

from collections.abc import Iterator

import numpy as np

from tussock.draw import Blend

from ._arrays import Array, ranges, run_starts
from ._pixels import OPAQUE, added, blended, multiplied, narrow, over, wide

MAX_SUMMANDS = 256
"""This many channels can be added to one more before 16 bits overflow."""


class Surface:
    """A target's pixels, and the scratch space that finds fragments on the same pixel."""

    def __init__(self, pixels: Array) -> None:
        self.pixels = pixels
        self._flat = pixels.reshape(-1)
        self._last_fragment: Array = np.empty(pixels.size, np.int32)

    def blend_disjoint(self, places: Array, colors: Array, blend: int) -> None:
        """Blends fragments that are all on different pixels."""
        self._flat[places] = blended(self._flat.take(places), colors, blend)

    def blend(self, places: Array, colors: Array, blend: int) -> None:
        """Blends fragments in one mode. With ALPHA, some of them may be additive."""
        wanted = colors != 0
        if blend == Blend.ALPHA:
            opaque = colors >= OPAQUE
            count = np.count_nonzero(opaque)
            if count == len(colors):
                self._flat[places] = colors
                return
            if count * 4 >= len(colors):
                wanted &= self._cover(places, colors, np.flatnonzero(opaque))
        shown = np.flatnonzero(wanted)
        if len(shown) < len(colors):
            places, colors = places.take(shown), colors.take(shown)
        if not len(places):
            return
        if blend == Blend.ADD:
            self._add(places, colors)
            return
        for layer in self._layers(places):
            self.blend_disjoint(places[layer], colors[layer], blend)

    def blend_mixed(self, places: Array, colors: Array, multiply: Array) -> None:
        """Blends fragments with MULTIPLY where `multiply` is true, and otherwise with ALPHA."""
        for layer in self._layers(places):
            own, source = places[layer], colors[layer]
            under = self._flat.take(own)
            both = multiplied(under, source), over(under, source)
            self._flat[own] = np.where(multiply[layer], *both)

    def _cover(self, places: Array, colors: Array, opaque: Array) -> Array:
        """Draws the opaque fragments. Returns which of the others are not hidden by them."""
        covered = places.take(opaque)
        self._flat[covered] = colors.take(opaque)
        self._last_fragment[places] = -1
        self._last_fragment[covered] = opaque.astype(np.int32)
        return self._last_fragment.take(places) < np.arange(len(places), dtype=np.int32)

    def _last(self, places: Array) -> tuple[Array, Array]:
        """Returns, for each fragment, the last one on its pixel and whether that is itself."""
        numbers = np.arange(len(places), dtype=np.int32)
        self._last_fragment[places] = numbers
        last = self._last_fragment.take(places)
        return last, last == numbers

    def _add(self, places: Array, colors: Array) -> None:
        """Adds fragments. Order does not matter, so each pixel's are summed into its last."""
        last, on_top = self._last(places)
        buried = np.flatnonzero(~on_top)
        if len(buried):
            carriers = last.take(buried).astype(np.intp)
            channels = wide(colors)
            if len(buried) <= MAX_SUMMANDS or np.bincount(carriers).max() <= MAX_SUMMANDS:
                together = channels.view(np.uint64)
                np.add.at(together, carriers, together.take(buried))
            else:
                channels = channels.astype(np.uint32)
                for pair in channels.view(np.uint64).reshape(-1, 2).T:
                    np.add.at(pair, carriers, pair[buried])
            colors = narrow(channels.clip(0, 255, out=channels))
        self._flat[places] = added(self._flat.take(places), colors)

    def _layers(self, places: Array) -> Iterator[Array | slice]:
        """Yields sets of fragments, bottom first, in each of which no two share a pixel."""
        _, on_top = self._last(places)
        if on_top.all():
            yield slice(None)
            return
        # Peeling off the top is much cheaper than sorting, for as long as it removes enough.
        peeled = []
        rest = np.arange(len(places))
        while len(rest) and (top := np.flatnonzero(on_top)).size * 8 >= len(rest):
            peeled.append(rest.take(top))
            rest = rest.take(np.flatnonzero(~on_top))
            _, on_top = self._last(places.take(rest))
        if len(rest):
            yield from _by_depth(places.take(rest), rest)
        yield from reversed(peeled)


def _by_depth(places: Array, fragments: Array) -> list[Array]:
    """Returns the first fragment on each pixel, then the second in each, and so on."""
    keys = np.sort(places.astype(np.int64) << 32 | fragments)
    piles = np.diff(run_starts(keys >> 32), append=len(keys))
    depth = ranges(np.zeros(len(piles), np.intp), piles)
    # NumPy sorts small integers by radix, in linear time.
    order = depth.astype(np.min_scalar_type(piles.max())).argsort(kind="stable")
    return np.split(keys.take(order) & 0xFFFFFFFF, np.bincount(depth).cumsum()[:-1])
