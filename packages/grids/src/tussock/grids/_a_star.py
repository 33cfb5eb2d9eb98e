"""A*: optimal routes where cells have costs of their own."""

from heapq import heappop, heappush
from math import inf

import numpy as np
from numpy.typing import NDArray

from ._moves import DIAGONAL, legal_moves, move_table
from ._solid_grid import Cell, Patch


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

    def patch(self, patch: Patch) -> None:
        """Recomputes the moves in a block, which holds the changed cells and their neighbours."""
        left, top, right, bottom = patch
        around = self._walls[top - 1 : bottom + 1, left - 1 : right + 1]
        self._moves[top:bottom, left:right] = legal_moves(around, self._diagonals)

    def find(self, start: Cell, goal: Cell) -> list[Cell] | None:
        row, table, (goal_x, goal_y) = self._walls.shape[1], self._table, goal
        moves, costs = self._moves.reshape(-1).data, self._costs.data
        straight = self._cheapest
        diagonal_extra = straight * (DIAGONAL - 1 if self._diagonals else 1)
        first, last = start[1] * row + start[0], goal_y * row + goal_x
        best, came_from = {first: 0.0}, {first: 0}
        best_cost = best.get
        queue = [(0.0, 0.0, first)]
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
            # Rounding must not make a cell that is done look worth taking up again.
            best[here] = -inf
            for step, length in table[moves[here]]:
                there = here + step
                cost = travelled + length * costs[there]
                if cost < best_cost(there, inf):
                    best[there], came_from[there] = cost, here
                    dx, dy = abs(there % row - goal_x), abs(there // row - goal_y)
                    estimate = (
                        straight * dx + diagonal_extra * dy
                        if dx > dy
                        else straight * dy + diagonal_extra * dx
                    )
                    heappush(queue, (cost + estimate, -cost, there))
        return None
