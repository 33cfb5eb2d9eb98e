"""Blends fragments (colours bound for scattered pixels) as if one at a time, in order.

It rests on NumPy's rule that, when an index is assigned to more than once, the last value stays.
"""

from collections.abc import Iterator

import numpy as np

from tussock.draw import Blend

from ._arrays import Array, firsts, ranges
from ._pixels import OPAQUE, added, blended, multiplied, narrow, over, wide

_SAFE_SUM = 256
"""This many channels can be added to one more before 16 bits overflow."""


class Surface:
    """A target's pixels, and the scratch space that finds fragments bound for the same one."""

    def __init__(self, pixels: Array) -> None:
        self.pixels = pixels
        self._flat = pixels.reshape(-1)
        self._claims: Array = np.empty(pixels.size, np.int32)

    def blend_apart(self, places: Array, colors: Array, blend: int) -> None:
        """For fragments of which no two have the same place."""
        self._flat[places] = blended(self._flat.take(places), colors, blend)

    def blend(self, places: Array, colors: Array, blend: int) -> None:
        """For fragments that share a blend. ALPHA serves for ADD mixed in with it."""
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
            self.blend_apart(places[layer], colors[layer], blend)

    def blend_mixed(self, places: Array, colors: Array, multiply: Array) -> None:
        """For fragments of which only those marked are to MULTIPLY."""
        for layer in self._layers(places):
            own, source = places[layer], colors[layer]
            under = self._flat.take(own)
            both = multiplied(under, source), over(under, source)
            self._flat[own] = np.where(multiply[layer], *both)

    def _cover(self, places: Array, colors: Array, opaque: Array) -> Array:
        """Draws the opaque fragments. Returns which of the others are not hidden by them."""
        covered = places.take(opaque)
        self._flat[covered] = colors.take(opaque)
        self._claims[places] = -1
        self._claims[covered] = opaque.astype(np.int32)
        return self._claims.take(places) < np.arange(len(places), dtype=np.int32)

    def _last(self, places: Array) -> tuple[Array, Array]:
        """For each fragment: the index of the last one in its place, and whether that is itself."""
        numbers = np.arange(len(places), dtype=np.int32)
        self._claims[places] = numbers
        last = self._claims.take(places)
        return last, last == numbers

    def _add(self, places: Array, colors: Array) -> None:
        """Sums commute, so each place's last fragment can carry the light of all the others."""
        last, on_top = self._last(places)
        buried = np.flatnonzero(~on_top)
        if len(buried):
            carriers = last.take(buried).astype(np.intp)
            channels = wide(colors)
            if len(buried) <= _SAFE_SUM or np.bincount(carriers).max() <= _SAFE_SUM:
                together = channels.view(np.uint64)
                np.add.at(together, carriers, together.take(buried))
            else:
                channels = channels.astype(np.uint32)
                for pair in channels.view(np.uint64).reshape(-1, 2).T:
                    np.add.at(pair, carriers, pair[buried])
            colors = narrow(channels.clip(0, 255, out=channels))
        self._flat[places] = added(self._flat.take(places), colors)

    def _layers(self, places: Array) -> Iterator[Array | slice]:
        """Sets of fragments, bottom first, in each of which no two share a place."""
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
    """The first fragment in each place, then the second in each, and so on."""
    keys = np.sort(places.astype(np.int64) << 32 | fragments)
    piles = np.diff(firsts(keys >> 32), append=len(keys))
    depth = ranges(np.zeros(len(piles), np.intp), piles)
    # NumPy sorts small integers by radix, in linear time.
    order = depth.astype(np.min_scalar_type(piles.max())).argsort(kind="stable")
    return np.split(keys.take(order) & 0xFFFFFFFF, np.bincount(depth).cumsum()[:-1])
