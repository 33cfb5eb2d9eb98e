"""The polygon, segment and capsule colliders, which turn with their node."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache

from tussock.values import Vec2

from ..._tree.node import Node2D
from .collider import Collider, shape_property
from .colliders import BoxCollider
from .convex import Convex

_split = lru_cache(maxsize=64)(Convex.split)
"""Splits once for the many colliders that have one outline."""


class PolygonCollider(Collider):
    """A polygon collider. Its points are in the node's own units, and it may be concave."""

    _is_box_or_circle = False

    def __init__(
        self,
        points: Iterable[tuple[float, float]],
        *,
        offset: tuple[float, float] = (0.0, 0.0),
        layer: str = "default",
        one_way: bool = False,
        sensor: bool = False,
        turns: bool = True,
    ) -> None:
        super().__init__(layer, offset, one_way, sensor, turns)
        self.points = points

    @property
    def points(self) -> tuple[Vec2, ...]:
        """The corners, in either direction."""
        return self._points

    @points.setter
    def points(self, points: Iterable[tuple[float, float]]) -> None:
        corners = tuple(Vec2(x, y) for x, y in points)
        if not (pieces := _split(corners)):
            raise ValueError(
                f"A polygon needs three or more points around some area, not {list(corners)}. "
                "For a line, use a SegmentCollider."
            )
        self._points, self._split = corners, pieces
        self._reshape()

    def _outline(self, node: Node2D) -> list[Convex]:
        return self._split


class SegmentCollider(Collider):
    """A straight line from `start` to `end`, which a `radius` thickens and rounds."""

    _is_box_or_circle = False

    start: Vec2 = shape_property("_start")
    """One end, in the node's own units."""
    end: Vec2 = shape_property("_end")
    """The other end."""
    radius: float = shape_property("_radius")
    """How far it reaches on every side of the line."""

    def __init__(
        self,
        start: tuple[float, float],
        end: tuple[float, float],
        radius: float = 0.0,
        *,
        offset: tuple[float, float] = (0.0, 0.0),
        layer: str = "default",
        one_way: bool = False,
        sensor: bool = False,
        turns: bool = True,
    ) -> None:
        super().__init__(layer, offset, one_way, sensor, turns)
        if not (0 < math.dist(start, end) < math.inf and 0 <= radius < math.inf):
            raise ValueError(
                "A segment needs two different, finite ends and a radius of 0 or more, "
                f"not {start}, {end} and {radius}."
            )
        self._start, self._end, self._radius = Vec2(*start), Vec2(*end), radius

    def _outline(self, node: Node2D) -> list[Convex]:
        ends = dict.fromkeys((float(x), float(y)) for x, y in (self._start, self._end))
        return [Convex(tuple(ends), self._radius)]


class CapsuleCollider(BoxCollider):
    """A box collider whose two shorter sides are half circles. It is placed as a box is."""

    _is_box_or_circle = False

    def __init__(
        self,
        width: float | None = None,
        height: float | None = None,
        *,
        anchor: tuple[float, float] | None = None,
        offset: tuple[float, float] = (0.0, 0.0),
        layer: str = "default",
        one_way: bool = False,
        sensor: bool = False,
        turns: bool = True,
    ) -> None:
        super().__init__(
            width,
            height,
            anchor=anchor,
            offset=offset,
            layer=layer,
            one_way=one_way,
            sensor=sensor,
            turns=turns,
        )

    def _outline(self, node: Node2D) -> list[Convex]:
        left, top, right, bottom, _ = self._local_shape(node)
        width, height = right - left, bottom - top
        radius = min(width, height) / 2
        x, y = left + radius, top + radius
        ends = (x, y), (x + (width - 2 * radius), y + (height - 2 * radius))
        return [Convex(tuple(dict.fromkeys(ends)), radius)]
