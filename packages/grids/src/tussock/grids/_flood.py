"""Distances from some cells to all others: Dijkstra's search, a whole wavefront at a time."""

from heapq import heapify, heappop, heappush

import numpy as np
from numpy.typing import NDArray

from ._moves import LENGTHS, STEPS, move_table

# A NumPy pass costs what about a dozen cells do in Python, so corridors are walked in Python.
MIN_ARRAY_FRONT, MAX_HEAP_FRONT = 8, 24


def flood(
    moves: NDArray[np.uint8],
    costs: NDArray[np.float64] | None,
    goals: NDArray[np.intp],
    limit: float,
) -> NDArray[np.float64]:
    """Returns the cost from each cell of a bordered grid to the nearest goal, up to `limit`."""
    wave = _Wavefront(moves, costs, limit)
    wave.distances[goals] = 0
    front = goals
    while len(front):
        front = wave.walk(front) if len(front) < MIN_ARRAY_FRONT else wave.spread(front)
    wave.distances[wave.distances > limit] = np.inf
    return wave.distances.reshape(moves.shape)


class _Wavefront:
    """A search's state. Its front is the cells that improved since they were last expanded."""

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
        """Expands the whole front at once with NumPy, and returns the new one."""
        distances = self.distances
        travelled, waiting = distances.take(front), front[:0]
        if self._costs is not None:
            near = travelled <= travelled.min() + self._band
            front, waiting, travelled = front[near], front[~near], travelled[near]
        candidates = self._lengths.take(self._moves.take(front), axis=0)
        if self._costs is not None:
            candidates *= self._costs.take(front)[:, None]
        candidates += travelled[:, None]
        cells = front[:, None] + self._steps
        better = (candidates < distances.take(cells)).ravel().nonzero()[0]
        cells = cells.take(better)
        np.minimum.at(distances, cells, candidates.take(better))

        if len(waiting):
            cells = np.concatenate((cells, waiting))
        places = np.arange(len(cells), dtype=np.int32)
        self._places[cells] = places
        once: NDArray[np.intp] = cells[self._places.take(cells) == places]
        return once

    def walk(self, front: NDArray[np.intp]) -> NDArray[np.intp]:
        """Expands one cell at a time from a heap, until the front is wide or empty."""
        queue = list(zip(self.distances[front].tolist(), front.tolist(), strict=True))
        heapify(queue)
        distances, moves, table = self.distances.data, self._moves.data, self._table
        costs = None if self._costs is None else self._costs.data
        while 0 < len(queue) < MAX_HEAP_FRONT:
            travelled, here = heappop(queue)
            if travelled > distances[here]:
                continue
            cost = 1.0 if costs is None else costs[here]
            for step, length in table[moves[here]]:
                candidate = travelled + length * cost
                if candidate < distances[here + step]:
                    distances[here + step] = candidate
                    heappush(queue, (candidate, here + step))
        return np.array(
            [here for travelled, here in queue if travelled == distances[here]], np.intp
        )
