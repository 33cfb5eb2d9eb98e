"""A*: optimal routes where cells have costs of their own.

A* is quick while its estimate is close. Where it is not, A* visits most of the map one cell at a
time, so the search floods the map from the goal instead, with NumPy. It then runs A* again on only
the cells of the cheapest routes, which picks the route that A* alone would have.
"""

from heapq import heappop, heappush
from math import inf

import numpy as np
from numpy.typing import NDArray

from ._flood import Flood
from ._moves import DIAGONAL, legal_moves, move_table
from ._solid_grid import Cell, Patch

# A* judges its progress after this many cells, and again each time that the number doubles.
FIRST_REVIEW = 48
# A flood's time, in cells of A*: to start, and for each step, cell flooded and cell of the grid.
FLOOD_START, FLOOD_PER_STEP, FLOOD_PER_CELL, FLOOD_PER_GRID_CELL = 200, 12, 1 / 25, 1 / 2000
# Two sums of one route's costs differ by far less than this share, in whatever order they are made.
MAX_ROUNDING = 1e-9


class CostSearch:
    """Searches a bordered grid, which is shared and not copied. Cells count the ring of walls."""

    def __init__(
        self, walls: NDArray[np.bool_], diagonals: bool, costs: NDArray[np.float64]
    ) -> None:
        self._walls, self._diagonals = walls, diagonals
        self._moves = np.zeros(walls.shape, np.uint8)
        self._table = move_table(walls.shape[1])
        self._costs = np.pad(costs, 1).reshape(-1)
        self._cheapest = float(costs.min())
        self._flood = Flood(self._moves, self._costs)

    def patch(self, patch: Patch) -> None:
        """Recomputes the moves in a block, which holds the changed cells and their neighbours."""
        left, top, right, bottom = patch
        around = self._walls[top - 1 : bottom + 1, left - 1 : right + 1]
        self._moves[top:bottom, left:right] = legal_moves(around, self._diagonals)

    def find(self, start: Cell, goal: Cell) -> list[Cell] | None:
        """Returns every cell of a cheapest route."""
        row = self._walls.shape[1]
        first, last = start[1] * row + start[0], goal[1] * row + goal[0]
        return self._search(first, last) or self._search(
            first, last, self._flood.distances(np.array([last]), until=first)
        )

    def _search(
        self, first: int, last: int, flooded: NDArray[np.float64] | None = None
    ) -> list[Cell] | None:
        """Runs A*. Without each cell's cost to the goal, it gives up if a flood looks quicker."""
        row, table = self._walls.shape[1], self._table
        goal_y, goal_x = divmod(last, row)
        moves, costs = self._moves.reshape(-1).data, self._costs.data
        straight = self._cheapest
        diagonal_extra = straight * (DIAGONAL - 1 if self._diagonals else 1)
        remaining = None if flooded is None else flooded.data
        ceiling = inf if remaining is None else remaining[first] * (1 + MAX_ROUNDING)
        best, came_from = {first: 0.0}, {first: 0}
        best_cost = best.get
        queue = [(0.0, 0.0, first)]
        visited, review, least_estimate = 0, FIRST_REVIEW, inf
        while queue:
            _, negated_cost, here = heappop(queue)
            if here == last:
                cells = []
                while here:
                    cells.append((here % row, here // row))
                    here = came_from[here]
                return cells[::-1]
            travelled = best[here]
            if travelled < -negated_cost:
                continue
            visited += 1
            if visited == review and remaining is None:
                # In corridors the queue stays short, and a flood would go no faster.
                is_wide, way_left = len(queue) ** 2 > 2 * visited, least_estimate / straight
                if is_wide and self._flood_is_quicker(first, last, visited, way_left):
                    return None
                review *= 2
            # Rounding must not make a cell that is done look worth taking up again.
            best[here] = -inf
            for step, length in table[moves[here]]:
                there = here + step
                cost = travelled + length * costs[there]
                if remaining is not None and cost + remaining[there] > ceiling:
                    continue
                if cost < best_cost(there, inf):
                    best[there], came_from[there] = cost, here
                    dx, dy = abs(there % row - goal_x), abs(there // row - goal_y)
                    estimate = (
                        straight * dx + diagonal_extra * dy
                        if dx > dy
                        else straight * dy + diagonal_extra * dx
                    )
                    if estimate < least_estimate:
                        least_estimate = estimate
                    heappush(queue, (cost + estimate, -cost, there))
        return None

    def _flood_is_quicker(self, first: int, last: int, visited: int, way_left: float) -> bool:
        """Guesses from how near A* has come. The cells that it visits go with the way squared."""
        row, size = self._walls.shape[1], self._walls.size
        fewer, steps = sorted((abs(first % row - last % row), abs(first // row - last // row)))
        way = steps + fewer * (DIAGONAL - 1 if self._diagonals else 1)
        flood = FLOOD_START + FLOOD_PER_STEP * steps + FLOOD_PER_GRID_CELL * size
        flood += FLOOD_PER_CELL * min(3 * steps**2, size)
        return bool(visited * (way / max(way - way_left, 1)) ** 2 > flood)
