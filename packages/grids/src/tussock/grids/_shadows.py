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

    places: NDArray[np.float64]
    depths: NDArray[np.float64]
    dx: NDArray[np.intp]
    dy: NDArray[np.intp]
    squared_distances: NDArray[np.intp]


def band_in(beams: Beams, near: int, far: int) -> Band:
    """Returns the cells that the beams cross, from depth `near` to `far` inclusive."""
    rings = np.arange(near, far + 1)
    ends = (rings[:, None] * beams + 0.5).astype(np.intp).reshape(-1, 2)
    counts = ends[:, 1] - ends[:, 0] + 1
    depths = rings.repeat(len(beams) // 2).repeat(counts)
    places = (ends[:, 1] + 1 - counts.cumsum()).repeat(counts) + np.arange(len(depths))
    dx = np.maximum(np.minimum(2 * depths - abs(places - 3 * depths), depths), -depths)
    dy = np.maximum(np.minimum(2 * depths - abs(places - 5 * depths), depths), -depths)
    return Band(places.astype(np.float64), depths.astype(np.float64), dx, dy, dx * dx + dy * dy)


class Rays:
    """All directions, cut into rays so thin that a wall of a band covers each wholly or not at all.

    Ray n lies between `edges[n - 1]` and `edges[n]`. `walls` lists the cells that may be solid.
    """

    def __init__(self, beams: Beams, band: Band, walls: NDArray[np.intp]) -> None:
        sides = shadow(band.places[walls], band.depths[walls])
        self.edges = np.unique(np.concatenate((beams, *sides)))
        in_beam = np.append(beams.searchsorted(self.edges) % 2 == 1, False)
        self._unstopped = np.where(in_beam, len(band.places), -1).astype(np.int32)

        centres = band.places / band.depths
        self._before = self.edges.searchsorted(centres)
        self._after = self._before + (self.edges.take(self._before, mode="clip") == centres)
        self._cells = np.arange(len(centres), dtype=np.int32)

        # Any range of rays is two overlapping blocks whose length is a power of two.
        first, stop = (self.edges.searchsorted(side) + 1 for side in sides)
        levels = np.frexp(stop - first)[1] - 1
        self._levels = int(levels.max(initial=0)) + 1
        self._blocks = np.empty((2, len(centres)), np.intp)
        self._blocks[:, walls] = levels * len(in_beam) + np.array((first, stop - (1 << levels)))

    def cast(self, walls: NDArray[np.intp]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Returns which cells of the band are seen if these are solid, and which rays go on."""
        count = len(self._cells)
        # Row k has the nearest wall that covers the whole block of 2**k rays from each ray.
        nearest = np.full((self._levels, len(self._unstopped)), count, np.int32)
        nearest[0] = self._unstopped
        numbers = walls.astype(np.int32)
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
def first_band(far: int) -> tuple[Band, Rays, NDArray[np.intp]]:
    """Returns all cells out to depth `far` and their rays, which suit any eye and any walls.

    The third item is each cell's index in the square that the furthest ring encloses.
    """
    all_round = np.array([0.0, 8.0])
    band = band_in(all_round, 1, far)
    indices = (band.dy + far) * (2 * far + 1) + band.dx + far
    return band, Rays(all_round, band, np.arange(len(band.places))), indices
