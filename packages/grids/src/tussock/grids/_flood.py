"""Distances from some cells to all others: Dijkstra's search, a whole wavefront at a time."""

from heapq import heapify, heappop, heappush
from math import inf, nextafter

import numpy as np
from numpy.typing import NDArray

from ._moves import LENGTHS, STEPS, move_table

# A NumPy pass costs what about a dozen cells do in Python, so corridors are walked in Python.
MIN_ARRAY_FRONT, MAX_HEAP_FRONT = 8, 24


class Flood:
    """Searches a bordered grid, whose moves and costs are shared and not copied.

    A search's front is the cells that improved since they were last expanded.
    """

    def __init__(self, moves: NDArray[np.uint8], costs: NDArray[np.float64] | None) -> None:
        row = moves.shape[1]
        self._moves = moves.reshape(-1)
        self._costs = None if costs is None else costs.reshape(-1)
        self._table = move_table(row)
        # A pass's arrays have a row for each step, since NumPy is quickest along long rows.
        self._steps = np.array([[dy * row + dx] for dx, dy in STEPS], np.intp)
        legal = np.arange(256) >> np.arange(8)[:, None] & 1
        self._lengths = np.where(legal, np.array(LENGTHS)[:, None], inf)
        # Cells much further off than the nearest wait, or a cheap road would overtake them again
        # and again. Any band gives the same distances.
        sample = [1.0] if self._costs is None else np.sort(self._costs[:: moves.size // 999 + 1])
        self._band = 3 * float(sample[len(sample) // 2])

    def distances(
        self, goals: NDArray[np.intp], *, limit: float = inf, until: int = 0
    ) -> NDArray[np.float64]:
        """Returns the cost from each cell to the nearest goal, or more where that is past `limit`.

        It stops when the cell `until` has its cost, and then further cells may have too much.
        The default is a corner of the border, which is never reached.
        """
        # Starting just past the limit means that nothing further is ever an improvement.
        distances = np.full(len(self._moves), nextafter(limit, inf))
        distances[goals] = 0
        front, scratch = goals, np.empty(len(distances), np.int32)
        while len(front):
            if len(front) < MIN_ARRAY_FRONT:
                front = self._walk(distances, front, until)
            else:
                front = self._spread(distances, front, until, scratch)
        return distances

    def _spread(
        self,
        distances: NDArray[np.float64],
        front: NDArray[np.intp],
        until: int,
        scratch: NDArray[np.int32],
    ) -> NDArray[np.intp]:
        """Expands the whole front at once with NumPy, and returns the new one."""
        travelled, waiting = distances[front], None
        least = travelled[travelled.argmin()]
        if least > distances[until]:
            return front[:0]
        if self._costs is not None:
            near = travelled <= least + self._band
            front, waiting, travelled = front[near], front[~near], travelled[near]
        candidates = self._lengths.take(self._moves[front], axis=1)
        if self._costs is not None:
            candidates *= self._costs[front]
        candidates += travelled
        cells, candidates = (front + self._steps).ravel(), candidates.ravel()
        better = (candidates < distances[cells]).nonzero()[0]
        cells = cells[better]
        np.minimum.at(distances, cells, candidates[better])

        if waiting is not None:
            cells = np.concatenate((cells, waiting))
        places = np.arange(len(cells), dtype=np.int32)
        scratch[cells] = places
        once: NDArray[np.intp] = cells.compress(scratch[cells] == places)
        return once

    def _walk(
        self, found: NDArray[np.float64], front: NDArray[np.intp], until: int
    ) -> NDArray[np.intp]:
        """Expands one cell at a time from a heap, until the front is wide or empty."""
        queue = list(zip(found[front].tolist(), front.tolist(), strict=True))
        heapify(queue)
        distances, moves, table = found.data, self._moves.data, self._table
        costs = None if self._costs is None else self._costs.data
        while 0 < len(queue) < MAX_HEAP_FRONT:
            travelled, here = heappop(queue)
            if here == until:
                return front[:0]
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
