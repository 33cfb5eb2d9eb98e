"""DistanceMap: one search that leads any number of agents to the nearest goal."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._flood import Flood
from ._moves import LENGTHS, STEPS, checked_costs, legal_moves, with_border
from ._solid_grid import Cell, SolidGrid, as_cell

Goals = Cell | Iterable[Cell] | NDArray[np.integer]


class _Distances(NamedTuple):
    """The results for the part of the grid within the limit, bordered from the cell (left, top)."""

    revision: int
    left: int
    top: int
    distances: NDArray[np.float64]
    moves: NDArray[np.uint8]
    costs: NDArray[np.float64] | None


class DistanceMap:
    """The cost of walking from each cell of a grid to the nearest goal, by RouteSearch's rules.

    It is worked out when it is read, and again after its goals or its grid change. Cells further
    than `limit` count as out of reach, and take no time. Solid goals and those outside the grid are
    out of reach too.
    """

    def __init__(
        self,
        grid: SolidGrid,
        goals: Goals,
        *,
        costs: ArrayLike | None = None,
        diagonals: bool = True,
        limit: float = inf,
    ) -> None:
        if not limit >= 0:
            raise ValueError(f"A limit is a distance of 0 or more, not {limit}.")
        self._grid, self._diagonals, self._limit = grid, diagonals, float(limit)
        self._costs = None if costs is None else checked_costs(costs, grid)
        cheapest = 1.0 if self._costs is None else float(self._costs.min(initial=1))
        self._reach = int(min(limit / cheapest, max(grid.width, grid.height))) + 1
        self._field: _Distances | None = None
        self._whole: NDArray[np.float64] | None = None
        self._goals: tuple[Cell, ...] = ()
        self.goals = goals

    @property
    def goals(self) -> tuple[Cell, ...]:
        """The goal cells. Assign one or many; assigning the same ones again costs no search."""
        return self._goals

    @goals.setter
    def goals(self, goals: Goals) -> None:
        cells = np.array(goals if isinstance(goals, np.ndarray) else list(goals))
        pairs = _as_pairs(cells[None] if cells.shape == (2,) else cells)
        wanted = tuple((x, y) for x, y in pairs.tolist())
        if wanted != self._goals:
            self._goals, self._field = wanted, None

    @property
    def distances(self) -> NDArray[np.float64]:
        """A read-only snapshot of all distances, indexed [y, x], with inf where out of reach."""
        field = self._current()
        if self._whole is None:
            inner = field.distances[1:-1, 1:-1]
            self._whole = np.full((self._grid.height, self._grid.width), inf)
            self._whole[field.top + 1 :, field.left + 1 :][: len(inner), : inner.shape[1]] = inner
            self._whole.flags.writeable = False
        return self._whole

    def distance(self, x: int, y: int) -> float:
        """Returns the cost from a cell to the nearest goal, or inf if none is in reach."""
        field, (x, y) = self._current(), as_cell((x, y))
        x, y = x - field.left, y - field.top
        height, width = field.distances.shape
        return field.distances.item(y, x) if 0 <= x < width and 0 <= y < height else inf

    def next_step(self, x: int, y: int) -> Cell | None:
        """Returns the next cell of a shortest route, or None on a goal or with none in reach."""
        if not 0 < self.distance(x, y) < inf:
            return None
        (_, left, top, distances, moves, costs), (x, y) = self._current(), as_cell((x, y))
        legal, least, choice = moves.item(y - top, x - left), inf, None
        for bit, (dx, dy) in enumerate(STEPS):
            if legal >> bit & 1:
                there = y + dy - top, x + dx - left
                cost = LENGTHS[bit] * (1.0 if costs is None else costs.item(there))
                if (total := distances.item(there) + cost) < least:
                    least, choice = total, (x + dx, y + dy)
        return choice

    def next_steps(self, cells: ArrayLike) -> NDArray[np.intp]:
        """Returns the next cell for each (x, y) row of an array. One with no step stays put."""
        _, left, top, distances, moves, costs = self._current()
        agents = _as_pairs(np.asarray(cells))
        height, width = distances.shape
        here = (agents[:, 1] - top).clip(0, height - 1) * width
        here += (agents[:, 0] - left).clip(0, width - 1)
        travelled = distances.take(here)
        moving = ((travelled > 0) & (travelled < inf)).nonzero()[0]
        here, steps = here[moving, None], np.array(STEPS)
        there = here + steps @ (1, width)
        totals = distances.take(there) + np.multiply(
            LENGTHS, 1.0 if costs is None else costs.take(there)
        )
        totals[np.unpackbits(moves.take(here), axis=1, bitorder="little") == 0] = inf
        agents[moving] += steps[totals.argmin(axis=1)]
        return agents

    def _current(self) -> _Distances:
        if self._field is None or self._field.revision != self._grid.revision:
            self._field, self._whole = self._search(), None
        return self._field

    def _search(self) -> _Distances:
        grid = self._grid
        goals = [cell for cell in self._goals if grid.contains(*cell) and not grid.is_solid(*cell)]
        xs, ys = np.array(goals, np.intp).reshape(-1, 2).T
        left = top = right = bottom = 0
        if goals:
            left, top = max(int(xs.min()) - self._reach, 0), max(int(ys.min()) - self._reach, 0)
            right, bottom = int(xs.max()) + self._reach + 1, int(ys.max()) + self._reach + 1
        walls = with_border(grid.array[top:bottom, left:right])
        moves = np.zeros(walls.shape, np.uint8)
        moves[1:-1, 1:-1] = legal_moves(walls, self._diagonals)
        costs = None
        if self._costs is not None:
            costs = np.ones(walls.shape)
            costs[1:-1, 1:-1] = self._costs[top:bottom, left:right]
        sources = (ys - top + 1) * walls.shape[1] + xs - left + 1
        distances = Flood(moves, costs).distances(sources, limit=self._limit).reshape(walls.shape)
        distances[distances > self._limit] = inf
        return _Distances(grid.revision, left - 1, top - 1, distances, moves, costs)


def _as_pairs(cells: NDArray[np.generic]) -> NDArray[np.intp]:
    """Returns a checked copy, as rows of (x, y)."""
    if not cells.size:
        return np.empty((0, 2), np.intp)
    if cells.ndim != 2 or cells.shape[1] != 2 or cells.dtype.kind not in "iu":
        raise TypeError(
            f"Cells are rows of two whole numbers, (x, y), not {cells.dtype} with shape "
            f"{cells.shape}. TileWorld.cell_at gives a point's cell."
        )
    return cells.astype(np.intp)
