"""Navigator: a mover that finds its own way."""

from __future__ import annotations

from collections.abc import Iterable
from math import hypot, inf
from typing import Unpack

from tussock.scenegraph import Collider, MoverOptions, PathFollow, PlayerLayer, Polyline, WorldView
from tussock.values import Rect, Signal, Transform, Vec2

from .tile_world import TileWorld


class Navigator(PathFollow):
    """Walks its node through the nearest TileWorld, by routes that its collider fits along.

    It finds a new route when a changed cell blocks its way or something else moves its node.
    If there is none it waits, and goes on when one opens. With no collider it is a point.
    """

    def __init__(self, speed: float = 60.0, **mover: Unpack[MoverOptions]) -> None:
        super().__init__(None, speed, **mover)
        self.stranded: Signal[()] = Signal()
        """Emits once when it starts to wait because no route is left."""
        self._shaped = mover.get("collider") is not None
        self._goal: Vec2 | None = None
        self._tiles: TileWorld | None = None
        self._tiles_revision = 0
        self._stride = 0.0
        self._left_at: Vec2 | None = None

    @property
    def goal(self) -> Vec2 | None:
        """The point last given to `go_to`, until it arrives or stops."""
        return self._goal

    def go_to(self, x: float, y: float) -> bool:
        """Sets off for the cell that holds a world point. With no route, False: nothing changes.

        It ends with its collider's centre on the cell's, or as near as that fits.
        """
        self._tiles = tiles = self.node.system(TileWorld)
        box = self._box()
        points = tiles.route(box.center, (x, y), box.size)
        if points is None:
            return False
        to_parent, position = self._to_world().inverse(), self.node.position
        shift = position - to_parent.apply(*points[0])
        super().follow([position, *(to_parent.apply(*point) + shift for point in points[1:])])
        self._goal, self._left_at, self._tiles_revision = Vec2(x, y), position, tiles.revision
        self._stride = tiles._stride(box.size) * _least_stretch(to_parent)
        return True

    def follow(self, path: Polyline | Iterable[tuple[float, float]]) -> None:
        """Follows a path as it is given, and forgets the goal."""
        self._goal = None
        super().follow(path)

    def stop(self) -> None:
        """Stays where it is, and forgets the goal."""
        self._goal = None
        super().stop()

    def on_attach(self) -> None:
        # It goes on from where it is now, rather than from the start of its old route.
        if self._goal is not None:
            super().stop()
            self._left_at = None
        super().on_attach()

    def on_detach(self) -> None:
        self._tiles = None
        super().on_detach()

    def on_update(self, dt: float) -> None:
        if self._goal is not None:
            self._check_route(self._goal)
        path = self.path
        careful = self._goal is not None and self.following and "tiles" in self.blocked_by
        while careful and self._stride < self.speed * dt < inf:
            part = self._stride / self.speed
            super().on_update(part)
            dt -= part
            if self.blockers or self.path is not path or not self.following:
                break
        else:
            super().on_update(dt)
        if self.path is path and self._goal is not None:
            self._left_at = self.node.position

    def _check_route(self, goal: Vec2) -> None:
        tiles = self._tiles
        if tiles is not None and self.node.position == self._left_at:
            if tiles.revision == self._tiles_revision:
                return
            self._tiles_revision = tiles.revision
            if self.following and self._way_is_clear(tiles):
                return
        was_under_way = self.following or self._left_at is None
        if not self.go_to(*goal):
            super().stop()
            self._tiles_revision = self.node.system(TileWorld).revision
            if was_under_way:
                self.stranded.emit()

    def _way_is_clear(self, tiles: TileWorld) -> bool:
        path, box, to_world = self.path, self._box(), self._to_world()
        assert path is not None
        shift = box.center - to_world.apply(*self.node.position)
        ahead = [
            to_world.apply(*point) + shift
            for point, distance in zip(path.points, path.distances, strict=True)
            if distance > self.distance
        ]
        return tiles._is_walkable([box.center, *ahead], box.size)

    def _box(self) -> Rect:
        """In world coordinates."""
        if self._shaped or any(isinstance(each, Collider) for each in self.node.components):
            return self.collider.bounds
        return Rect(*self.node.world_position, 0.0, 0.0)

    def _to_world(self) -> Transform:
        """From the coordinates of its node's parent, which are those of its path."""
        parent = self.node.parent
        if parent is None or isinstance(parent, (WorldView, PlayerLayer)):
            return Transform()
        return parent.world_transform


def _least_stretch(transform: Transform) -> float:
    """No length is scaled by less than this."""
    _, _, ux, uy, vx, vy = transform
    if ux * vx + uy * vy == 0:
        return min(hypot(ux, uy), hypot(vx, vy))
    return abs(transform.determinant) / hypot(ux, uy, vx, vy)
