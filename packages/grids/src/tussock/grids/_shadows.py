"""The geometry of sight: rings of cells around an eye, and the rays that their shadows part.

The ring at depth d is the 8d cells that are d steps from the eye. A cell's place counts clockwise
from the ring's top left corner, which is both 0 and 8d. A direction is a place over a depth, so it
runs from 0 to 8. Each is one division of whole numbers, and so equal directions are equal floats.
"""

from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

_Numbers = TypeVar("_Numbers", float, NDArray[np.float64])

Beams = NDArray[np.float64]
"""The directions that are still lit, in order: where a beam starts, where it ends, and so on."""


def shadow(place: _Numbers, depth: _Numbers) -> tuple[_Numbers, _Numbers]:
    """Returns the two directions between which a cell lies, and casts a shadow if it is solid."""
    return (place - 0.5) / depth, (place + 0.5) / depth


class Band(NamedTuple):
    """The cells that some beams cross in a range of rings, nearest first."""

    places: NDArray[np.int32]
    depths: NDArray[np.int32]
    dx: NDArray[np.int32]
    dy: NDArray[np.int32]


def band_in(beams: Beams, near: int, far: int) -> Band:
    """Returns the cells that the beams cross, from depth `near` to `far` inclusive."""
    rings = np.arange(near, far + 1, dtype=np.int32)
    ends = (rings[:, None] * beams + 0.5).astype(np.int32).reshape(-1, 2)
    counts = ends[:, 1] - ends[:, 0] + 1
    depths = rings.repeat(counts.reshape(len(rings), -1).sum(axis=1))
    places = (ends[:, 1] + 1 - counts.cumsum(dtype=np.int32)).repeat(counts)
    places += np.arange(len(depths), dtype=np.int32)
    twice, least = 2 * depths, -depths
    dx = np.maximum(np.minimum(twice - abs(places - 3 * depths), depths), least)
    dy = np.maximum(np.minimum(twice - abs(places - 5 * depths), depths), least)
    return Band(places, depths, dx, dy)


class Rays:
    """All directions, cut into rays so thin that a wall of a band covers each wholly or not at all.

    Ray n lies between `edges[n - 1]` and `edges[n]`. `walls` lists the cells that may be solid.
    """

    def __init__(self, beams: Beams, band: Band, walls: NDArray[np.intp]) -> None:
        count = len(band.places)
        sides = shadow(band.places[walls].astype(np.float64), band.depths[walls].astype(np.float64))
        self.edges = np.unique(np.concatenate((beams, *sides)))
        # The narrowest type that holds the cells' numbers is the quickest to compare.
        self._cells = np.arange(count, dtype=np.int16 if count < 2**15 else np.int32)
        in_beam = np.append(beams.searchsorted(self.edges) % 2 == 1, False)
        self._unstopped = np.where(in_beam, count, -1).astype(self._cells.dtype)

        # A centre on an edge has a ray on each side, and its rank among the edges is whole.
        # `interp` starts each search from the last, so it is quicker here than `searchsorted`.
        ranks = np.arange(1.0, len(in_beam))
        ranks = np.interp(band.places / band.depths, self.edges, ranks, 0.5, len(in_beam) - 0.5)
        self._after = ranks.astype(np.intp)
        self._before = self._after - (ranks == self._after)

        # Any range of rays is two overlapping blocks whose length is a power of two.
        first, stop = (self.edges.searchsorted(side) + 1 for side in sides)
        levels = np.frexp(stop - first)[1] - 1
        self._levels = int(levels.max(initial=0)) + 1
        self._blocks = np.empty((2, count), np.intp)
        self._blocks[:, walls] = levels * len(in_beam) + np.array((first, stop - (1 << levels)))

    def cast(self, walls: NDArray[np.intp]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Returns which cells of the band are seen if these are solid, and which rays go on."""
        count = len(self._cells)
        # Row k has the nearest wall that covers the whole block of 2**k rays from each ray.
        nearest = np.full((self._levels, len(self._unstopped)), count, self._cells.dtype)
        nearest[0] = self._unstopped
        numbers = walls.astype(self._cells.dtype)
        for blocks in self._blocks:
            np.minimum.at(nearest.reshape(-1), blocks.take(walls), numbers)
        stops = nearest[-1]
        for level in range(self._levels - 2, -1, -1):
            halves = nearest[level]
            later = halves[1 << level :]
            np.minimum(later, stops[: len(later)], out=later)
            stops = np.minimum(halves, stops, out=halves)

        # The last item takes the marks of the rays that are dark (-1) or that nothing stopped.
        hit = np.zeros(count + 1, np.bool_)
        hit[stops.astype(np.intp)] = True
        reached = np.maximum(stops.take(self._before), stops.take(self._after)) >= self._cells
        return reached | hit[:-1], stops == count

    def beams(self, lit: NDArray[np.bool_]) -> Beams:
        """Returns these rays joined into beams."""
        joined: Beams = self.edges[lit[:-1] != lit[1:]]
        return joined


@cache
def first_band(far: int) -> tuple[Rays, NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """Returns the rays of all cells out to depth `far`, which suit any eye and any walls.

    The furthest ring encloses a square. The other items are each cell's index in that square and,
    in the square's shape, each cell's number in the band and its squared distance.
    """
    all_round, side = np.array([0.0, 8.0]), 2 * far + 1
    band = band_in(all_round, 1, far)
    cells = np.arange(len(band.places))
    indices = (band.dy.astype(np.intp) + far) * side + band.dx + far
    numbers = np.zeros((side, side), np.intp)
    numbers.put(indices, cells)
    squares = np.arange(-far, far + 1) ** 2
    return Rays(all_round, band, cells), indices, numbers, squares[:, None] + squares
