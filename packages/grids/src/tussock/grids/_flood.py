"""Distances from some cells to all others: Dijkstra's search, a whole wavefront at a time."""

from heapq import heapify, heappop, heappush

import numpy as np
from numpy.typing import NDArray

from ._moves import LENGTHS, STEPS, move_table

# A NumPy pass costs what about a dozen cells do in Python, so corridors are walked in Python.
_NARROW, _WIDE = 8, 24


def flood(
    moves: NDArray[np.uint8],
    costs: NDArray[np.float64] | None,
    goals: NDArray[np.intp],
    limit: float,
) -> NDArray[np.float64]:
    """What it costs to reach the nearest goal from each cell of a walled grid, up to `limit`."""
    wave = _Wave(moves, costs, limit)
    wave.distances[goals] = 0
    front = goals
    while len(front):
        front = wave.walk(front) if len(front) < _NARROW else wave.spread(front)
    wave.distances[wave.distances > limit] = np.inf
    return wave.distances.reshape(moves.shape)


class _Wave:
    """The front is the cells whose distance fell since their neighbours last heard of it."""

    def __init__(
        self, moves: NDArray[np.uint8], costs: NDArray[np.float64] | None, limit: float
    ) -> None:
        row = moves.shape[1]
        # Starting just past the limit means that nothing further is ever an improvement.
        self.distances = np.full(moves.size, np.nextafter(limit, np.inf))
        self._moves = moves.reshape(-1)
        self._costs = None if costs is None else costs.reshape(-1)
        self._table = move_table(row)
        self._steps = np.array([dy * row + dx for dx, dy in STEPS], np.intp)
        legal = np.arange(256)[:, None] >> np.arange(8) & 1
        self._lengths = np.where(legal, LENGTHS, np.inf)
        self._places = np.empty(moves.size, np.int32)
        # Cells much further off than the nearest wait, or a cheap road would overtake them again
        # and again. Any band gives the same distances.
        usual = 1.0 if self._costs is None else np.median(self._costs[:: moves.size // 999 + 1])
        self._band = 4 * float(usual)

    def spread(self, front: NDArray[np.intp]) -> NDArray[np.intp]:
        distances = self.distances
        gone, waiting = distances.take(front), front[:0]
        if self._costs is not None:
            near = gone <= gone.min() + self._band
            front, waiting, gone = front[near], front[~near], gone[near]
        offers = self._lengths.take(self._moves.take(front), axis=0)
        if self._costs is not None:
            offers *= self._costs.take(front)[:, None]
        offers += gone[:, None]
        cells = front[:, None] + self._steps
        better = (offers < distances.take(cells)).ravel().nonzero()[0]
        cells = cells.take(better)
        np.minimum.at(distances, cells, offers.take(better))

        if len(waiting):
            cells = np.concatenate((cells, waiting))
        places = np.arange(len(cells), dtype=np.int32)
        self._places[cells] = places
        once: NDArray[np.intp] = cells[self._places.take(cells) == places]
        return once

    def walk(self, front: NDArray[np.intp]) -> NDArray[np.intp]:
        """Goes on until the front is wide, or gone."""
        queue = list(zip(self.distances[front].tolist(), front.tolist(), strict=True))
        heapify(queue)
        distances, moves, table = self.distances.data, self._moves.data, self._table
        costs = None if self._costs is None else self._costs.data
        while 0 < len(queue) < _WIDE:
            gone, here = heappop(queue)
            if gone > distances[here]:
                continue
            cost = 1.0 if costs is None else costs[here]
            for step, length in table[moves[here]]:
                offer = gone + length * cost
                if offer < distances[here + step]:
                    distances[here + step] = offer
                    heappush(queue, (offer, here + step))
        return np.array([here for gone, here in queue if gone == distances[here]], np.intp)
