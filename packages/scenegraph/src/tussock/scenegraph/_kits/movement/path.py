"""Polyline, and PathFollow, the mover that goes along one."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Generator, Iterable
from itertools import accumulate, pairwise
from typing import Any, Self, Unpack

from tussock.values import Signal, Vec2

from ..._gizmos import Gizmos
from ..._scripts.awaitables import until
from .mover import Mover, MoverOptions
from .stops import Stops

# Sixty steps of 1/60 add up to a hair under 1, and must still reach the end.
_ROUNDING = 1e-9


class Polyline:
    """A path of two or more points joined by straight lines."""

    def __init__(self, points: Iterable[tuple[float, float]]) -> None:
        self.points = tuple(Vec2(*point) for point in points)
        """The points, in order."""
        self.distances = (0.0, *accumulate(a.distance_to(b) for a, b in pairwise(self.points)))
        """The distance along the line to each point."""
        if len(self.points) < 2 or not math.isfinite(self.length):
            raise ValueError(f"A path needs two or more finite points, not {self.points}.")

    @property
    def length(self) -> float:
        """The length of the whole line."""
        return self.distances[-1]

    def point_at(self, distance: float) -> Vec2:
        """Returns the point that is this far along, stopping at the ends."""
        distances, points = self.distances, self.points
        if not distance < distances[-1]:
            return points[-1]
        distance = distance if distance > 0.0 else 0.0
        at = bisect_right(distances, distance)
        start = distances[at - 1]
        return points[at - 1].lerp(points[at], (distance - start) / (distances[at] - start))

    def distance_to(self, x: float, y: float) -> float:
        """Returns the distance from a point to the nearest part of the line."""
        least = math.inf
        for a, b in pairwise(self.points):
            side = b - a
            along = side.dot((x - a.x, y - a.y)) / side.dot(side) if side.dot(side) else 0.0
            least = min(least, a.lerp(b, min(max(along, 0), 1)).distance_to((x, y)))
        return least


class PathFollow(Mover):
    """A mover that goes along a path in its parent's coordinates, from the first point.

    When blocked, it waits where it is and does not slide. With `loop` it goes on from the last
    point to the first, and never finishes: between two points, that is to and fro. On entering a
    tree again it starts over, unless it was stopped or had finished a path given to `follow`.
    """

    def __init__(
        self,
        path: Polyline | Iterable[tuple[float, float]] | None = None,
        speed: float = 60.0,
        *,
        loop: bool = False,
        **mover: Unpack[MoverOptions],
    ) -> None:
        super().__init__(**mover)
        self.speed = speed
        """The speed, in the parent's units a second."""
        self.finished: Signal[()] = Signal()
        """Emits once, on reaching the end."""
        self._loop = loop
        self._path: Polyline | None = None
        self._distance = 0.0
        self._following = self._placed = False
        if path is not None:
            self.follow(path)
        self._restarts = path is not None

    @property
    def path(self) -> Polyline | None:
        """The path last followed, with its first point repeated at the end if it loops."""
        return self._path

    @property
    def distance(self) -> float:
        """The distance that it has come along the path."""
        return self._distance

    @property
    def following(self) -> bool:
        """Whether it is under way."""
        return self._following

    @property
    def heading(self) -> Vec2:
        """The direction of the path where it is, with a length of 1. Zero at rest."""
        return Vec2(self._heading_x, self._heading_y).normalized()

    def follow(self, path: Polyline | Iterable[tuple[float, float]]) -> Self:
        """Puts the node on a path's first point and sets off. It returns itself, to be awaited."""
        line = path if isinstance(path, Polyline) else Polyline(path)
        if self._loop and line.points[0] != line.points[-1]:
            line = Polyline((*line.points, line.points[0]))
        self._path, self._distance, self._following, self._placed = line, 0.0, True, False
        self._restarts = False
        if self.has_node:
            self._place()
            self.stay_awake()
        self.join_script()
        return self

    def __await__(self) -> Generator[Any, Any, bool]:
        """In a script, waits until it is at rest, and gives whether it reached its path's end."""
        self.join_script()
        yield from until(lambda: not self._following or self.signals_muted).__await__()
        return self._path is not None and self._distance >= self._path.length

    def on_skip(self, dt: float) -> bool:
        if not (self._following and self.has_node):
            return False
        before = self._distance
        self.on_update(dt)
        return not self._loop and (self._distance != before or not self._following)

    def stop(self) -> None:
        """Stops where it is, without emitting `finished`."""
        self._following = self._restarts = False
        self._heading_x = self._heading_y = 0.0

    def on_attach(self) -> None:
        if self._following or self._restarts:
            self._distance, self._following, self._placed = 0.0, True, False
        super().on_attach()
        if self._following:
            self._place()

    def on_update(self, dt: float) -> None:
        stops: Stops = {}
        path = self._path
        if path is None or not self._following:
            self._report(stops)
            return
        if not self._placed:
            self._place()
        self.awake_timer.requested = True
        self._advance(path, self.speed * dt, stops)
        arrived = not self._loop and self._distance >= path.distances[-1]
        if arrived:
            restarts = self._restarts
            self.stop()
            self._restarts = restarts
        if stops or self._stops:
            self._report(stops)
        if arrived:
            self.finished.emit()

    def on_debug_draw(self, gizmos: Gizmos) -> None:
        """Draws the path on the `routes` channel, with a cross on each corner."""
        if gizmos.on("routes") and self._following and self._path:
            with gizmos.in_parent():
                for start, end in pairwise(self._path.points):
                    gizmos.line("routes", "path", *start, *end)
                    gizmos.cross("routes", "path", *end)

    def _attempt(self) -> tuple[float, float]:
        return self.heading * self.speed

    def _advance(self, path: Polyline, left: float, stops: Stops) -> None:
        """Moves one segment at a time, so that no corner is cut."""
        node, length = self.node_ref(), path.distances[-1]
        if self._loop and left > length > 0:
            left = length + left % length
        while left > 0 and self._distance < length:
            corner = path.distances[bisect_right(path.distances, self._distance)]
            goal = corner if self._distance + left + _ROUNDING >= corner else self._distance + left
            x, y = path.point_at(goal)
            dx, dy = x - node.x, y - node.y
            if dx or dy:
                self._heading_x, self._heading_y = dx, dy
            self._slide(dx, dy, stops)
            if stops:
                # A line that only grazes a corner is clear by one order of the axes.
                other_way: Stops = {}
                self._slide(dx, dy, other_way, (1, 0))
                if other_way:
                    return
                stops.clear()
            self._shift(dx, dy)
            node.x, node.y = x, y
            left = left - (corner - self._distance) if goal == corner else 0.0
            self._distance = 0.0 if self._loop and goal >= length else goal

    def _place(self) -> None:
        self._placed = True
        if self._path and self.node.position.distance_to(self._path.points[0]) > _ROUNDING:
            self.node.teleport(*self._path.points[0])
