"""Cameras: which part of the world a view shows."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple
from weakref import ref

from tussock.values import Rect, Vec2

from .._tree.lookup import ancestry

if TYPE_CHECKING:
    from .._tree.node import Node2D

# Smoothing never quite gets there, and this part of a pixel is near enough.
_ARRIVED = 0.02


class _Moment(NamedTuple):
    center: Vec2 | None
    zoom: float
    shake: Vec2
    jumps: int


class Camera:
    """Until it is given a point or a node, it shows the world from (0, 0).

    It never shows anything outside `bounds`, even as it shakes, unless they are smaller than
    the view; then they are centred. `smoothing` is the seconds that it takes to close
    about two thirds of the way to its target, and 0 keeps it exactly there.
    """

    def __init__(
        self, *, zoom: float = 1.0, bounds: Rect | None = None, smoothing: float = 0.0
    ) -> None:
        self.zoom = zoom
        self.bounds = bounds
        self.smoothing = smoothing
        self._point: Vec2 | None = None
        self._followed: ref[Node2D] | None = None
        self._followed_in_tree = False
        self._offset = Vec2()
        self._jumps = 0
        self._view_size: tuple[float, float] | None = None
        """As of the end of the last tick."""
        self._eased: _Moment | None = None
        self._previous: _Moment | None = None
        self._shake_strength = self._shake_seconds = self._shake_left = 0.0

    @property
    def zoom(self) -> float:
        """2 shows everything at twice its size."""
        return self._zoom

    @zoom.setter
    def zoom(self, zoom: float) -> None:
        if not 0 < zoom < math.inf:
            raise ValueError(f"A camera's zoom must be positive, not {zoom}.")
        self._zoom = zoom

    @property
    def bounds(self) -> Rect | None:
        return self._bounds

    @bounds.setter
    def bounds(self, bounds: tuple[float, float, float, float] | None) -> None:
        self._bounds = None if bounds is None else Rect(*bounds)

    @property
    def center(self) -> Vec2 | None:
        """The point in the middle of its view, kept within the bounds, before any shake."""
        return self._now().center

    def center_on(self, x: float, y: float) -> None:
        """Looks at a point, and stops following."""
        self._followed = None
        if math.isfinite(x + y):
            self._point = Vec2(x, y)

    def follow(self, node: Node2D, offset: tuple[float, float] = (0, 0)) -> None:
        """Keeps a node centred, with no lag. If the node goes, the camera stays where it was."""
        if not hasattr(node, "_node_jumps") or isinstance(node, type):
            raise TypeError(f"follow takes a node, not {node!r}. For a point, use center_on.")
        self._offset = Vec2(*offset)
        if self._followed and self._followed() is node:
            return
        self._followed, self._followed_in_tree = ref(node), node.in_tree
        if self._eased:
            self._eased = self._eased._replace(jumps=_jumps_of(node))
        else:
            self.snap()

    def teleport(self, x: float, y: float) -> None:
        """Cuts to a point with no smoothing, and stops following."""
        self.center_on(x, y)
        self.snap()

    def snap(self) -> None:
        """Cuts to the target, wherever that is by the end of this tick."""
        self._eased = self._previous = None

    def shake(self, strength: float, seconds: float = 0.3) -> None:
        """Jolts by up to `strength` world units, dying away. A weaker jolt never cuts one short."""
        if 0 < seconds < math.inf and self._shake_size() <= strength < math.inf:
            self._shake_strength, self._shake_seconds, self._shake_left = strength, seconds, seconds

    def resolve(self, width: float, height: float, interpolation: float = 1.0) -> Rect:
        """The part of the world that a view of this size shows."""
        center, zoom, shake, jumps = self._now()
        before = self._previous
        if interpolation < 1 and before and before.jumps == jumps:
            zoom = before.zoom + (zoom - before.zoom) * interpolation
            shake = before.shake.lerp(shake, interpolation)
            if center is not None and before.center is not None:
                center = before.center.lerp(center, interpolation)
        width, height = width / zoom, height / zoom
        center = self._confine(
            Vec2(width / 2, height / 2) if center is None else center, width, height
        )
        x, y = self._confine(center + shake, width, height)
        return Rect(x - width / 2, y - height / 2, width, height)

    @property
    def _moving(self) -> bool:
        if self._shake_left:
            return True
        center, target = self._now().center, self._in_bounds(self._point)
        if center is None or target is None:
            return False
        return (center - target).length * self._zoom > _ARRIVED

    def _remember(self) -> None:
        self._previous = self._now()

    def _advance(self, dt: float, view_size: tuple[float, float]) -> None:
        self._view_size = view_size
        if self._shake_left:
            self._shake_left = max(self._shake_left - dt, 0.0)
        if self.smoothing > 0:
            now = self._now()
            if now.center is not None and (target := self._in_bounds(self._point)) is not None:
                amount = -math.expm1(-dt / self.smoothing)
                self._eased = now._replace(center=now.center.lerp(target, amount))
        else:
            self._eased = None
            if self._followed:
                self._aim()

    def _aim(self) -> Node2D | None:
        """Moves the target to the followed node, and returns that node unless it has gone."""
        node = self._followed() if self._followed else None
        if node is None or (self._followed_in_tree and not node._node_tree):
            return None
        self._followed_in_tree = node._node_tree is not None
        x, y = node.world_position
        x, y = x + self._offset.x, y + self._offset.y
        if math.isfinite(x + y):
            self._point = Vec2(x, y)
        return node

    def _now(self) -> _Moment:
        if (node := self._aim()) is not None:
            self._jumps = _jumps_of(node)
        jumps = self._jumps
        eased = self._eased
        center = eased.center if eased and eased.jumps == jumps and self.smoothing else self._point
        # Two unrelated waves look random, yet are the same on every run.
        size, time = self._shake_size(), self._shake_seconds - self._shake_left
        shake = Vec2(math.sin(time * 97 + 1) * size, math.sin(time * 71 + 4) * size)
        return _Moment(self._in_bounds(center), self._zoom, shake, jumps)

    def _in_bounds(self, center: Vec2 | None) -> Vec2 | None:
        if center is None or self._bounds is None or self._view_size is None:
            return center
        width, height = self._view_size
        return self._confine(center, width / self._zoom, height / self._zoom)

    def _confine(self, center: Vec2, width: float, height: float) -> Vec2:
        """The nearest centre at which this much of the world lies within the bounds."""
        if (bounds := self._bounds) is None:
            return center
        return Vec2(
            _clamp(center.x, bounds.x + width / 2, bounds.right - width / 2),
            _clamp(center.y, bounds.y + height / 2, bounds.bottom - height / 2),
        )

    def _shake_size(self) -> float:
        return self._shake_left and self._shake_strength * self._shake_left / self._shake_seconds


def _jumps_of(node: Node2D) -> int:
    """A count that changes when the node, or one that carries it, teleports."""
    return sum(each._node_jumps for each in ancestry(node))


def _clamp(value: float, low: float, high: float) -> float:
    return (low + high) / 2 if high < low else min(max(value, low), high)
