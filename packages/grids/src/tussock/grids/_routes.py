"""Shortest routes between two cells."""

from collections.abc import Iterable
from itertools import pairwise, repeat

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._a_star import CostSearch
from ._jump_points import JumpSearch
from ._moves import checked_costs, with_border
from ._regions import Regions
from ._solid_grid import Cell, SolidGrid, as_cell


class RouteSearch:
    """Finds shortest routes through a grid, and follows its changes. Keep one, and reuse it.

    A step costs 1, or the root of 2 on a diagonal, times the cost of the cell that it enters. A
    diagonal step needs both cells beside it open, and no route leaves the grid. The same question
    always gets the same route.
    """

    def __init__(
        self, grid: SolidGrid, *, costs: ArrayLike | None = None, diagonals: bool = True
    ) -> None:
        self._grid, self._diagonals = grid, diagonals
        self._revision = grid.revision
        self._walls = with_border(grid.array)
        self._regions = Regions(self._walls)
        self._search: JumpSearch | CostSearch | None = None
        self.costs = costs

    @property
    def grid(self) -> SolidGrid:
        """The grid that it searches."""
        return self._grid

    @property
    def costs(self) -> NDArray[np.float64] | None:
        """A read-only copy of the cells' costs, indexed [y, x], or None. Assign to change them."""
        return self._costs

    @costs.setter
    def costs(self, costs: ArrayLike | None) -> None:
        self._costs = None if costs is None else checked_costs(costs, self._grid)
        self._search = None

    def reachable(self, start: Cell, goal: Cell) -> bool:
        """Returns whether there is a route between two cells, without searching for it."""
        (x, y), (goal_x, goal_y) = as_cell(start), as_cell(goal)
        if not (self._grid.contains(x, y) and self._grid.contains(goal_x, goal_y)):
            return False
        self._apply_changes()
        row = self._grid.width + 2
        return self._regions.joined((y + 1) * row + x + 1, (goal_y + 1) * row + goal_x + 1)

    def find(self, start: Cell, goal: Cell) -> list[Cell] | None:
        """Returns every cell of a shortest route, both ends included, or None if there is none.

        There is none from or to a cell that is solid or outside the grid.
        """
        (x, y), (goal_x, goal_y) = as_cell(start), as_cell(goal)
        if not self.reachable(start, goal):
            return None
        corners = self._searcher().find((x + 1, y + 1), (goal_x + 1, goal_y + 1))
        if corners is None:
            return None
        corners = [(x - 1, y - 1) for x, y in corners]
        return corners if self._costs is not None else _fill_in(corners, self._diagonals)

    def _searcher(self) -> JumpSearch | CostSearch:
        if self._search is None:
            if self._costs is None:
                self._search = JumpSearch(self._walls, self._diagonals)
            else:
                self._search = CostSearch(self._walls, self._diagonals, self._costs)
            self._search.patch((1, 1, self._grid.width + 1, self._grid.height + 1))
        return self._search

    def _apply_changes(self) -> None:
        grid = self._grid
        if self._revision == grid.revision:
            return
        for left, top, right, bottom in grid._changes_since(self._revision):
            cells = grid.array[top:bottom, left:right]
            self._walls[top + 1 : bottom + 1, left + 1 : right + 1] = cells
            self._regions.patch((left + 1, top + 1, right + 1, bottom + 1))
            if self._search is not None:
                right, bottom = min(right + 1, grid.width), min(bottom + 1, grid.height)
                self._search.patch((max(left, 1), max(top, 1), right + 1, bottom + 1))
        self._revision = grid.revision


def _fill_in(corners: list[Cell], diagonals: bool) -> list[Cell]:
    cells = corners[:1]
    for (x, y), (to_x, to_y) in pairwise(corners):
        across, down = 1 if to_x > x else -1, 1 if to_y > y else -1
        xs, ys = range(x + across, to_x + across, across), range(y + down, to_y + down, down)
        rest: Iterable[Cell]
        if not diagonals:
            cells += zip(repeat(x), ys)
            rest = zip(xs, repeat(to_y))
        else:
            cells += zip(xs, ys, strict=False)
            wide = len(xs) > len(ys)
            rest = zip(xs[len(ys) :], repeat(to_y)) if wide else zip(repeat(to_x), ys[len(xs) :])
        cells += rest
    return cells
