"""Jump point search: optimal routes where every cell costs the same.

Of the many routes of one length it follows only those that go diagonally first and straight after.
Such a route turns only just past a wall's corner, at a jump point, and only jump points go in the
queue. With four directions, going up or down takes the place of the diagonal.
"""

from heapq import heappop, heappush
from math import inf

import numpy as np
from numpy.typing import NDArray

from ._moves import DIAGONAL, STEPS
from ._solid_grid import Cell, Patch

# Headings are places in STEPS. The start has none.
_EAST, _WEST, _START = 0, 2, 4
MAX_CACHED_JUMPS = 50_000

_Jump = tuple[int, float, int, int, int]
"""A jump point's index, the distance to it, the heading on arrival, and its x and y."""


class _Lane:
    """The cells that end a run in one heading: walls and jump points.

    They are laid out so that the heading is forward, which makes a whole run one `find`.
    """

    def __init__(self, heading: int, walls: NDArray[np.bool_]) -> None:
        height, width = walls.shape
        self.heading = heading
        self.dx, self.dy = STEPS[heading]
        self.step = self.dy * width + self.dx
        stops = bytearray(b"\1") * walls.size
        self.find = stops.find
        flat = np.frombuffer(stops, np.bool_)[:: self.dx + self.dy]
        self._stops = flat.reshape(height, width) if self.dx else flat.reshape(width, height).T
        self.per_y, self.per_x = self._stops.strides
        self.origin = 0 if self.step > 0 else walls.size - 1

    def patch(self, walls: NDArray[np.bool_], patch: Patch) -> None:
        left, top, right, bottom = patch

        def at(dx: int, dy: int) -> NDArray[np.bool_]:
            return walls[top + dy : bottom + dy, left + dx : right + dx]

        dx, dy = self.dx, self.dy
        opens_left = at(dy - dx, dx - dy) > at(dy, dx)
        opens_right = at(-dy - dx, -dx - dy) > at(-dy, -dx)
        self._stops[top:bottom, left:right] = at(0, 0) | opens_left | opens_right


class JumpSearch:
    """Searches a bordered grid, which is shared and not copied. Cells count the ring of walls."""

    def __init__(self, walls: NDArray[np.bool_], diagonals: bool) -> None:
        self._array = walls
        self._walls = walls.reshape(-1).view(np.uint8).data
        self._row = walls.shape[1]
        self._diagonals = diagonals
        self._lanes = [_Lane(heading, walls) for heading in range(4)]
        # Where a jump point leads does not depend on the goal, so searches share the answer.
        self._jumps: dict[int, list[_Jump]] = {}

    def patch(self, patch: Patch) -> None:
        """Recomputes a block, which holds the changed cells and their neighbours."""
        for lane in self._lanes:
            lane.patch(self._array, patch)
        self._jumps.clear()

    def find(self, start: Cell, goal: Cell) -> list[Cell] | None:
        """Returns jump points from start to goal, each a diagonal and a straight run apart."""
        if len(self._jumps) > MAX_CACHED_JUMPS:
            self._jumps.clear()
        row, known, (goal_x, goal_y) = self._row, self._jumps, goal
        diagonal_extra = DIAGONAL - 1 if self._diagonals else 1.0
        first = start[1] * row + start[0]
        best, came_from = {first: 0.0}, {first: 0}
        best_cost = best.get
        queue = [(0.0, 0.0, first, _START)]
        west, east, north, south = self._open_around(goal)
        while queue:
            _, negated_cost, here, heading = heappop(queue)
            travelled = best[here]
            if travelled < -negated_cost:
                continue

            # No route is shorter than this one's estimate, so a direct way on is the answer.
            y, x = divmod(here, row)
            dx, dy = goal_x - x, goal_y - y
            diagonal_steps = min(abs(dx), abs(dy)) if self._diagonals else 0
            turn_x = x + diagonal_steps if dx > 0 else x - diagonal_steps
            turn_y = (
                (y + diagonal_steps if dy > 0 else y - diagonal_steps)
                if self._diagonals
                else goal_y
            )
            if (
                west <= turn_x <= east
                and north <= turn_y <= south
                and self._diagonal_is_open(here, turn_x - x, turn_y - y)
            ):
                corners = [goal]
                while here:
                    corners.append((here % row, here // row))
                    here = came_from[here]
                return corners[::-1]

            jumps = known.get(here * 5 + heading)
            if jumps is None:
                jumps = known[here * 5 + heading] = self._jumps_from(x, y, heading)
            for there, length, arrival, x, y in jumps:
                length += travelled
                if length < best_cost(there, inf):
                    best[there], came_from[there] = length, here
                    dx = x - goal_x if x > goal_x else goal_x - x
                    dy = y - goal_y if y > goal_y else goal_y - y
                    estimate = dx + diagonal_extra * dy if dx > dy else dy + diagonal_extra * dx
                    heappush(queue, (length + estimate, -length, there, arrival))
        return None

    def _open_around(self, cell: Cell) -> tuple[int, int, int, int]:
        """The last open x to the west and the east of a cell, and y to the north and south."""
        x, y = cell
        across, down = self._array[y].tobytes(), self._array[:, x].tobytes()
        west, east = across.rfind(1, 0, x) + 1, across.find(1, x) - 1
        return west, east, down.rfind(1, 0, y) + 1, down.find(1, y) - 1

    def _diagonal_is_open(self, here: int, dx: int, dy: int) -> bool:
        walls = self._walls
        down = self._row if dy > 0 else -self._row
        across = (dx > 0) - (dx < 0)
        for _ in range(abs(dy)):
            if walls[here + across] or walls[here + down] or walls[here + across + down]:
                return False
            here += across + down
        return True

    def _jumps_from(self, x: int, y: int, heading: int) -> list[_Jump]:
        lanes, walls, here = self._lanes, self._walls, y * self._row + x
        if heading == _START:
            runs = lanes if self._diagonals else [lanes[_EAST], lanes[_WEST]]
            turns = [(run, lanes[run.heading - 1]) for run in runs]
        else:
            ahead = lanes[heading]
            runs, turns = [ahead], []
            for side in (lanes[heading - 1], lanes[heading - 3]):
                if walls[here + side.step - ahead.step] and not walls[here + side.step]:
                    turns.append((ahead, side))
                    if self._diagonals:
                        runs.append(side)

        jumps: list[_Jump] = []
        for lane in runs:
            at = lane.origin + x * lane.per_x + y * lane.per_y
            run = lane.find(1, at + 1) - at
            if not walls[there := here + run * lane.step]:
                jumps.append((there, run, lane.heading, x + run * lane.dx, y + run * lane.dy))
        for ahead, side in turns:
            if self._diagonals:
                self._scan_diagonal(
                    jumps, x, y, ahead.dx + side.dx, ahead.dy + side.dy, ahead, side
                )
            else:
                self._scan_diagonal(jumps, x, y, 0, side.dy, lanes[_EAST], lanes[_WEST])
        return jumps

    def _scan_diagonal(
        self, jumps: list[_Jump], x: int, y: int, dx: int, dy: int, a: _Lane, b: _Lane
    ) -> None:
        """Goes along a diagonal, and from each cell on the way scans both lanes for jump points."""
        walls, row = self._walls, self._row
        here, down, each = y * row + x, dy * row, DIAGONAL if dx else 1.0
        find_a, step_a, shift_a = a.find, a.step, dx * a.per_x + dy * a.per_y
        find_b, step_b, shift_b = b.find, b.step, dx * b.per_x + dy * b.per_y
        at_a, at_b = a.origin + x * a.per_x + y * a.per_y, b.origin + x * b.per_x + y * b.per_y
        step, travelled = down + dx, 0.0
        while not (walls[here + step] or walls[here + dx] or walls[here + down]):
            here += step
            travelled += each
            at_a += shift_a
            run = find_a(1, at_a + 1) - at_a
            if not walls[there := here + run * step_a]:
                jumps.append((there, travelled + run, a.heading, there % row, there // row))
            at_b += shift_b
            run = find_b(1, at_b + 1) - at_b
            if not walls[there := here + run * step_b]:
                jumps.append((there, travelled + run, b.heading, there % row, there // row))
