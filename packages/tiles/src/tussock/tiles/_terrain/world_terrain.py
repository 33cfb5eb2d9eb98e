"""WorldTerrain: the ground of all of a world's rooms, as one terrain."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate
from math import inf
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

from tussock.grids import Cell, SolidGrid, TileSweep
from tussock.scenegraph import Convex, Gizmos
from tussock.values import Rect, TussockError, Vec2

from .._rooms.store import RoomStore, Slot
from .joined_ground import MAX_CELLS, JoinedGround
from .placing import IDENTITY, Point, local_edges
from .rays import TileHit
from .shaped_ground import ShapedGround
from .tile_world import TileWorld

MAX_SEARCHED_SIDE = 4096.0
"""A larger area is taken to have shapes, as looking would build every room in it."""
MAX_DETOUR_ROOMS = 24
"""How many more rooms a route may use, when those between its ends have no way through."""


class WorldTerrain(TileWorld):
    """Passes each question to the rooms that it concerns, and builds any whose ground is missing.

    It is a TileWorld so that code written for one map finds it, but it has no grid of its own.
    """

    def __init__(self, store: RoomStore) -> None:
        super().__init__(SolidGrid(1, 1), 1, 1, area=store.world.bounds)
        self._store, self._joined, self._detours = store, JoinedGround(), JoinedGround()
        self._last: Slot | None = None
        """A loaded room that no other overlaps."""

    @property
    def grids(self) -> list[TileWorld]:
        """The terrains of the rooms that are in the game, for what draws from their cells."""
        slots = self._store.slots.values()
        return [each.ground for each in slots if each.ground and each.node and each.node.parent]

    @property
    def revision(self) -> int:
        return self._store.revision

    def _no_grid(self, *_: int) -> NoReturn:
        raise TussockError(
            "A world has a grid for each room, and none of its own. "
            "Use the terrain of a room's map, as in world.load(room).terrain."
        )

    solid = squares = one_way = cell_width = cell_height = routes = property(_no_grid)

    def cell_at(self, x: float, y: float) -> Cell:
        self._no_grid()

    def cell_center(self, x: int, y: int) -> Vec2:
        self._no_grid()

    def cell_bounds(self, x: int, y: int) -> Rect:
        self._no_grid()

    def solid_at(self, x: float, y: float) -> bool:
        grounds = self._grounds(x, y, x, y)
        return any(each.bounds.contains(x, y) and each.solid_at(x, y) for each in grounds)

    def raycast(self, start: Point, end: Point) -> TileHit | None:
        if not (length := (Vec2(*end) - Vec2(*start)).length) < inf:
            raise ValueError(f"A ray cannot go from {start} to {end}.")
        (x, y), (to_x, to_y) = self.node.to_local(*start), self.node.to_local(*end)
        dx, dy = to_x - x, to_y - y
        rooms = self._store.world.rooms_in((min(x, to_x), min(y, to_y), abs(dx), abs(dy)))
        entered = [(_entry(room.bounds, x, y, dx, dy), room) for room in rooms]
        nearest = None
        for part, room in sorted(entered, key=lambda pair: pair[0]):
            if part > 1 or (nearest and part * length > nearest.distance):
                break
            hit = self._store.ground(room, self._placement()).raycast(start, end)
            if hit and (nearest is None or hit.distance < nearest.distance):
                nearest = hit
        return nearest

    def route(self, start: Point, goal: Point, size: Point = (0.0, 0.0)) -> list[Vec2] | None:
        ground = self._ground_around([start, goal], size)
        if ground is None:
            return None
        if (points := ground.route(start, goal, size)) or self.solid_at(*goal):
            return points
        wider = self._detour_ground(start, goal)
        return wider.route(start, goal, size) if wider else None

    def pieces_in(self, left: float, top: float, right: float, bottom: float) -> list[Convex]:
        grounds = self._grounds(left, top, right, bottom)
        return [piece for each in grounds for piece in each.pieces_in(left, top, right, bottom)]

    def shapes_in(self, left: float, top: float, right: float, bottom: float) -> list[Convex]:
        grounds = self._grounds(left, top, right, bottom)
        return [piece for each in grounds for piece in each.shapes_in(left, top, right, bottom)]

    def ladders_in(
        self, left: float, top: float, right: float, bottom: float
    ) -> list[tuple[float, float, float, float]]:
        grounds = self._grounds(left, top, right, bottom)
        return [edges for each in grounds for edges in each.ladders_in(left, top, right, bottom)]

    @property
    def has_shapes(self) -> bool:
        return True  # To know better, it would have to build every room.

    def has_shapes_in(self, left: float, top: float, right: float, bottom: float) -> bool:
        if max(right - left, bottom - top) > MAX_SEARCHED_SIDE:
            return True
        grounds = self._grounds(left, top, right, bottom)
        return any(each.has_shapes_in(left, top, right, bottom) for each in grounds)

    def ground_in(
        self, left: float, top: float, right: float, bottom: float
    ) -> TileSweep | ShapedGround | TileWorld | None:
        grounds = self._grounds(left, top, right, bottom)
        if len(grounds) == 1:
            return grounds[0].ground_in(left, top, right, bottom)
        return self if grounds else None

    def are_open(self, areas: NDArray[np.float64]) -> NDArray[np.bool_] | None:
        """Answers for the areas that are inside one loaded room. The rest count as not open."""
        is_open = np.zeros(areas.shape[1], np.bool_)
        left, top, right, bottom = areas
        for slot in self._store.slots.values():
            if slot.ground and slot.is_alone and slot.node and slot.node.parent:
                x, y, width, height = slot.ground.bounds
                inside = (left > x) & (top > y) & (right < x + width) & (bottom < y + height)
                if inside.any():
                    if (found := slot.ground.are_open(areas[:, inside])) is None:
                        return None
                    is_open[inside] = found
        return is_open

    def sweep_x(self, box: Rect, dx: float) -> float:
        x, y, width, height = box
        for each in self._grounds(x + min(dx, 0), y, x + width + max(dx, 0), y + height):
            dx = each.sweep_x(box, dx)
        return dx

    def sweep_y(self, box: Rect, dy: float, one_way: bool = True) -> float:
        x, y, width, height = box
        for each in self._grounds(x, y + min(dy, 0), x + width, y + height + max(dy, 0)):
            dy = each.sweep_y(box, dy, one_way)
        return dy

    def on_debug_draw(self, gizmos: Gizmos) -> None:
        """Draws nothing, as each room outlines its own ground."""

    def _is_walkable(self, points: Iterable[Point], size: Point) -> bool:
        ground = self._ground_around(points := list(points), size)
        return ground is not None and ground._is_walkable(points, size)

    def _max_step(self, size: Point) -> float:
        built = (each.ground for each in self._store.slots.values())
        return min((ground._max_step(size) for ground in built if ground), default=inf)

    def _ground_around(self, points: list[Point], size: Point) -> TileWorld | None:
        """Returns one grid over the rooms in the rectangle around boxes at these points."""
        (xs, ys), (across, down) = zip(*points, strict=True), Vec2(*size) / 2
        grounds = self._grounds(min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down)
        return self._joined.of(grounds) if grounds else None

    def _detour_ground(self, start: Point, goal: Point) -> TileWorld | None:
        """Returns one grid over the rooms between two points and the nearest that join them."""
        world, placement = self._store.world, self._placement()
        (x, y), (to_x, to_y) = self.node.to_local(*start), self.node.to_local(*goal)
        if not world.rooms_in((to_x, to_y, 0, 0)):
            return None
        rooms = world.rooms_in((min(x, to_x), min(y, to_y), abs(to_x - x), abs(to_y - y)))
        between = len(rooms)
        for room in rooms:  # It grows, so this is a breadth-first search.
            near = [each for each in world.rooms_in(room.bounds) if each not in rooms]
            rooms += near[: between + MAX_DETOUR_ROOMS - len(rooms)]
        # Large rooms give up the furthest, so that the joined grid stays within its limit.
        cell = self._store.ground(rooms[0], placement)._first_cell
        areas = accumulate((room.bounds for room in rooms), Rect.union)
        count = sum(a.width * a.height <= MAX_CELLS * cell.width * cell.height for a in areas)
        if count <= between:
            return None
        return self._detours.of([self._store.ground(room, placement) for room in rooms[:count]])

    def _grounds(self, left: float, top: float, right: float, bottom: float) -> list[TileWorld]:
        store, last, placement = self._store, self._last, self._placement()
        if placement != IDENTITY:
            left, top, right, bottom = local_edges((left, top, right, bottom), placement)
        # Most questions are about the room that the one before was about.
        if last and last.ground:
            x, y, width, height = last.room.bounds
            if x < left and y < top and right < x + width and bottom < y + height:
                return [last.ground]
        rooms = store.world.rooms_in((left, top, right - left, bottom - top))
        grounds = [store.ground(room, placement) for room in rooms]
        if (
            rooms
            and (slot := store.slots[rooms[0].name]).is_alone
            and slot.node
            and slot.node.parent
        ):
            self._last = slot
        return grounds


def _entry(box: Rect, x: float, y: float, dx: float, dy: float) -> float:
    """Returns the part of a ray's length at which it reaches a box, or infinity."""
    first, last = 0.0, inf
    for start, step, low, high in ((x, dx, box.x, box.right), (y, dy, box.y, box.bottom)):
        if step:
            near, far = sorted(((low - start) / step, (high - start) / step))
            first, last = max(first, near), min(last, far)
    return first if first <= last + 1e-9 else inf
