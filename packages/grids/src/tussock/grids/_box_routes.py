"""Straightened routes that a box of any size fits along.

Points are a box's centre, in the grid's own units, measured from the corner of cell (0, 0).
"""

from collections.abc import Callable, Iterator
from itertools import product
from math import ceil, copysign, dist, floor

import numpy as np

from ._clearance import Clearance
from ._solid_grid import Cell, Patch, SolidGrid
from ._sweep import TOLERANCE, Box, TileSweep

Point = tuple[float, float]

MAX_CACHED_SIZES = 16
# Well inside what the sweep forgives, so that it never stops a box that was told it fits.
EPSILON = TOLERANCE / 4


class BoxRouter:
    """Finds routes for boxes over the cells that are in `area`, and neither solid nor one-way."""

    def __init__(
        self,
        solid: SolidGrid,
        one_way: SolidGrid | None,
        cell_width: float,
        cell_height: float,
        area: Box,
    ) -> None:
        self.area = area
        self.can_slide: Callable[[Box, float, float], bool] | None = None
        """Says whether a box can move along one axis, where the ground does not fill its cells."""
        self._cell = cell_width, cell_height
        self._sweep = TileSweep(solid, cell_width, cell_height, one_way=one_way)
        self._seen = {grid: grid.revision for grid in (solid, one_way) if grid is not None}
        self._ground = SolidGrid(solid.width, solid.height)
        self._clearances: dict[Cell, Clearance] = {}
        self._refresh((0, 0, solid.width, solid.height))

    def route(self, start: Point, goal: Cell, size: Point) -> list[Point] | None:
        """Returns the waypoints from `start` to the cell `goal` for a box of this size, or None."""
        self._apply_changes()
        ground, (width, height) = self._ground, self._cell
        columns = max(ceil((size[0] - EPSILON) / width), 1)
        rows = max(ceil((size[1] - EPSILON) / height), 1)
        if columns > ground.width or rows > ground.height:
            return None
        clearance = self._clearance(columns, rows)

        def center(block: Cell) -> Point:
            return (block[0] + columns / 2) * width, (block[1] + rows / 2) * height

        target = (goal[0] + 0.5) * width, (goal[1] + 0.5) * height
        covering = product(
            range(goal[0], goal[0] - columns, -1), range(goal[1], goal[1] - rows, -1)
        )
        ends = [block for block in covering if clearance.is_open(*block)]
        ends.sort(key=lambda block: dist(center(block), target))
        for first, way_in in self._entrances(clearance, start, size):
            for last in ends:
                if cells := clearance.routes.find(first, last):
                    end = self._nearest_fit(center(last), target, size, (columns, rows))
                    points = [*way_in, *map(center, cells), end]
                    turns = [len(way_in) + index for index in _turns(cells)]
                    return self._straighten(points, [*turns, len(points) - 1], size)
        return None

    def is_clear(self, start: Point, end: Point, size: Point) -> bool:
        """Returns whether a box stays on open cells along a line, even `max_step` ahead in x."""
        self._apply_changes()
        (x, y), (to_x, to_y), (width, height) = start, end, self._cell
        ground = self._ground
        half_x, half_y = max(size[0] / 2 - EPSILON, EPSILON), max(size[1] / 2 - EPSILON, EPSILON)
        lead = copysign(max_step(width, size[0]), to_x - x)
        if to_y < y:
            x, y, to_x, to_y = to_x, to_y, x, y
        least, most = min(x, to_x), max(x, to_x)
        top, bottom = floor((y - half_y) / height), ceil((to_y + half_y) / height)
        if top < 0 or bottom > ground.height:
            return False
        if least < half_x or most + half_x > ground.width * width:
            return False

        find, row_length = ground._cells.find, ground.width
        slope = (to_x - x) / (to_y - y) if to_y - y > EPSILON else None
        left, right = least, most
        for row in range(top, bottom):
            if slope is not None:
                a = x + (row * height - half_y - y) * slope
                b = x + ((row + 1) * height + half_y - y) * slope
                left = max(min(a, b, a + lead, b + lead), least)
                right = min(max(a, b, a + lead, b + lead), most)
            first, stop = floor((left - half_x) / width), ceil((right + half_x) / width)
            if find(1, row * row_length + first, row * row_length + stop) >= 0:
                return False
        return True

    def _entrances(
        self, clearance: Clearance, start: Point, size: Point
    ) -> Iterator[tuple[Cell, list[Point]]]:
        """Yields the blocks that the box can get to from `start`, with the points on the way."""
        (x, y), (width, height), columns, rows = (
            start,
            self._cell,
            clearance.columns,
            clearance.rows,
        )
        column, row = floor(x / width - columns / 2 + 0.5), floor(y / height - rows / 2 + 0.5)
        if clearance.is_open(column, row) and self.is_clear(start, start, size):
            yield (column, row), [start]
            return

        # It is in a wall or off the grid, and gets out one axis at a time, as the sweep allows.
        column = min(max(column, 0), clearance.grid.width - 1)
        row = min(max(row, 0), clearance.grid.height - 1)
        around = product(
            range(column - columns, column + columns + 1), range(row - rows, row + rows + 1)
        )
        exits = {
            (a, b): ((a + columns / 2) * width, (b + rows / 2) * height)
            for a, b in around
            if clearance.is_open(a, b)
        }
        tried: list[Cell] = []
        for block, end in sorted(exits.items(), key=lambda each: dist(each[1], start)):
            if any(clearance.routes.reachable(block, other) for other in tried):
                continue
            for corner in ((end[0], y), (x, end[1])):
                if self._slides(start, corner, size) and self._slides(corner, end, size):
                    tried.append(block)
                    yield block, [start, corner]
                    break

    def _slides(self, start: Point, end: Point, size: Point) -> bool:
        box = start[0] - size[0] / 2, start[1] - size[1] / 2, *size
        return (self.can_slide or self._can_slide)(box, end[0] - start[0], end[1] - start[1])

    def _can_slide(self, box: Box, dx: float, dy: float) -> bool:
        return self._sweep.sweep_x(box, dx) == dx and self._sweep.sweep_y(box, dy) == dy

    def _nearest_fit(self, center: Point, target: Point, size: Point, block: Cell) -> Point:
        """Returns the target if the box can go on to it, or else the nearest point in its block."""
        if self.is_clear(center, target, size):
            return target
        slack_x = max(block[0] * self._cell[0] - size[0], 0)
        slack_y = max(block[1] * self._cell[1] - size[1], 0)
        left, top = center[0] - slack_x / 2, center[1] - slack_y / 2
        return min(max(target[0], left), left + slack_x), min(max(target[1], top), top + slack_y)

    def _straighten(self, points: list[Point], turns: list[int], size: Point) -> list[Point]:
        """Drops each waypoint that the box can skip by going in a straight line."""
        kept, here, ahead, last = points[:1], 0, 0, len(points) - 1
        if self.is_clear(points[0], points[last], size):
            return [points[0], points[last]]
        while here < last:
            start, here = points[here], here + 1
            while ahead < len(turns) and (
                turns[ahead] <= here or self.is_clear(start, points[turns[ahead]], size)
            ):
                here, ahead = max(here, turns[ahead]), ahead + 1
            blocked_at = turns[ahead] if ahead < len(turns) else last
            while blocked_at - here > 1:
                middle = (here + blocked_at) // 2
                clear = self.is_clear(start, points[middle], size)
                here, blocked_at = (middle, blocked_at) if clear else (here, middle)
            if points[here] != kept[-1] or (here == last and len(kept) == 1):
                kept.append(points[here])
        return kept

    def _clearance(self, columns: int, rows: int) -> Clearance:
        kept = self._clearances
        clearance = kept.pop((columns, rows), None) or Clearance(self._ground, columns, rows)
        kept[columns, rows] = clearance
        if len(kept) > MAX_CACHED_SIZES:
            del kept[next(iter(kept))]
        clearance.apply_changes()
        return clearance

    def _apply_changes(self) -> None:
        for grid, revision in self._seen.items():
            if revision != grid.revision:
                for patch in grid._changes_since(revision):
                    self._refresh(patch)
                self._seen[grid] = grid.revision

    def _refresh(self, patch: Patch) -> None:
        (left, top, right, bottom), (width, height) = patch, self._cell
        x, y, area_width, area_height = self.area
        xs, ys = np.arange(left, right) * width, np.arange(top, bottom)[:, None] * height
        barred = (xs < x - EPSILON) | (xs + width > x + area_width + EPSILON)
        barred = barred | (ys < y - EPSILON) | (ys + height > y + area_height + EPSILON)
        for grid in self._seen:
            barred |= grid.array[top:bottom, left:right]
        self._ground.write(left, top, barred)


def max_step(cell_width: float, box_width: float) -> float:
    """Returns the longest step that is sure to clear a route's corners.

    A mover takes each step x first, and so strays from a slanting line by up to its length.
    """
    return max(cell_width, box_width) / 4


def _turns(cells: list[Cell]) -> list[int]:
    """Where a route changes direction, and its end. Never its start, which may lie behind."""
    turns = [
        index
        for index, (a, b, c) in enumerate(zip(cells, cells[1:], cells[2:], strict=False), 1)
        if a[0] + c[0] != 2 * b[0] or a[1] + c[1] != 2 * b[1]
    ]
    return [*turns, len(cells) - 1] if len(cells) > 1 else []
