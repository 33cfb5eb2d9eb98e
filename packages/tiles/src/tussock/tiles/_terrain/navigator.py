"""Navigator: a mover that finds its own way."""

from __future__ import annotations

from collections.abc import Iterable
from math import hypot, inf
from typing import Self, Unpack

from tussock.scenegraph import Collider, MoverOptions, PathFollow, Polyline
from tussock.values import Rect, Signal, Transform, Vec2

from .tile_world import TileWorld


class Navigator(PathFollow):
    """A component that walks its node through the nearest TileWorld, by routes that it fits.

    It finds a new route when a changed cell blocks its way or something else moves its node. If
    there is none it waits, and goes on when one opens. With no collider it is a point.
    """

    def __init__(self, speed: float = 60.0, **mover: Unpack[MoverOptions]) -> None:
        super().__init__(None, speed, **mover)
        self.stranded: Signal[()] = Signal()
        """Emits once when it starts to wait because no route is left."""
        self._has_collider = mover.get("collider") is not None
        self._goal: Vec2 | None = None
        self._tiles: TileWorld | None = None
        self._tiles_revision = 0
        self._max_step = 0.0
        self._last_position: tuple[float, float] | None = None

    @property
    def goal(self) -> Vec2 | None:
        """The point last given to `go_to`, or None once it has arrived or stopped."""
        return self._goal

    def go_to(self, x: float, y: float) -> bool:
        """Sets off for the cell that holds a world point. Returns False, unchanged, with no route.

        It ends with its collider's centre on the cell's, or as near as that fits.
        """
        self._tiles = tiles = self.node.system(TileWorld)
        box = self._box()
        points = tiles.route(box.center, (x, y), box.size)
        if points is None:
            return False
        to_parent, position = self.node.parent_to_world.inverse(), self.node.position
        shift = position - to_parent.apply(*points[0])
        super().follow([position, *(to_parent.apply(*point) + shift for point in points[1:])])
        self._goal, self._last_position, self._tiles_revision = Vec2(x, y), position, tiles.revision
        self._max_step = tiles._max_step(box.size) * _min_scale(to_parent)
        return True

    def follow(self, path: Polyline | Iterable[tuple[float, float]]) -> Self:
        """Follows a path as it is given, and forgets the goal."""
        self._goal = None
        return super().follow(path)

    def stop(self) -> None:
        """Stops the node where it is, and forgets the goal."""
        self._goal = None
        super().stop()

    def on_attach(self) -> None:
        # It goes on from where it is now, rather than from the start of its old route.
        if self._goal is not None:
            super().stop()
            self._last_position = None
        super().on_attach()

    def on_detach(self) -> None:
        self._tiles = None
        super().on_detach()

    def on_update(self, dt: float) -> None:
        node, tiles = self.node_ref(), self._tiles
        if self._goal is not None:
            is_in_place = tiles is not None and (node.x, node.y) == self._last_position
            if not (tiles and is_in_place and tiles.revision == self._tiles_revision):
                self._check_route(self._goal, is_in_place)
        path = self.path
        while self._max_step < self.speed * dt < inf and self._takes_small_steps():
            part = self._max_step / self.speed
            PathFollow.on_update(self, part)
            dt -= part
            if self.blockers or self.path is not path or not self.following:
                break
        else:
            PathFollow.on_update(self, dt)
        if self._goal is not None and self.path is path:
            self._last_position = node.x, node.y

    def _takes_small_steps(self) -> bool:
        return self._goal is not None and self.following and "tiles" in self.blocked_by

    def _check_route(self, goal: Vec2, is_in_place: bool) -> None:
        if is_in_place and (tiles := self._tiles):
            self._tiles_revision = tiles.revision
            if self.following and self._route_is_clear(tiles):
                return
        was_under_way = self.following or self._last_position is None
        if not self.go_to(*goal):
            super().stop()
            self._tiles_revision = self.node.system(TileWorld).revision
            if was_under_way:
                self.stranded.emit()

    def _route_is_clear(self, tiles: TileWorld) -> bool:
        path, box, to_world = self.path, self._box(), self.node.parent_to_world
        assert path is not None
        shift = box.center - to_world.apply(*self.node.position)
        ahead = [
            to_world.apply(*point) + shift
            for point, distance in zip(path.points, path.distances, strict=True)
            if distance > self.distance
        ]
        return tiles._is_walkable([box.center, *ahead], box.size)

    def _box(self) -> Rect:
        """Returns its collider's bounds in world coordinates, or a point if it has none."""
        if self._has_collider or any(
            isinstance(each, Collider) and each.sensor is not True for each in self.node.components
        ):
            return self.collider.bounds
        return Rect(*self.node.world_position, 0.0, 0.0)


def _min_scale(transform: Transform) -> float:
    """Returns a lower bound on the factor by which a transform scales any length."""
    _, _, ux, uy, vx, vy = transform
    if ux * vx + uy * vy == 0:
        return min(hypot(ux, uy), hypot(vx, vy))
    return abs(transform.determinant) / hypot(ux, uy, vx, vy)
