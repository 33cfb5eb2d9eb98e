"""Camera, which chooses the part of the world that a view shows."""

from __future__ import annotations

import math
from typing import NamedTuple, Protocol
from weakref import ref

from tussock.values import Rect, Vec2
from tussock.values.backend import new_tuple

# Smoothing never quite gets there, and this part of a pixel is near enough.
_ARRIVAL_PIXELS = 0.02


class CameraTarget(Protocol):
    """What a camera needs of the node that it follows."""

    @property
    def parent(self) -> CameraTarget | None: ...
    @property
    def in_tree(self) -> bool: ...
    @property
    def world_position(self) -> Vec2: ...
    @property
    def teleport_serial(self) -> int: ...


class _State(NamedTuple):
    center: Vec2 | None
    zoom: float
    shake: Vec2
    teleports: int


class Camera:
    """Chooses the part of the world that a view shows. At first, that starts from (0, 0).

    It never shows anything outside `bounds`, even as it shakes, unless they are smaller than the
    view. Then they are centred.
    """

    def __init__(
        self, *, zoom: float = 1.0, bounds: Rect | None = None, smoothing: float = 0.0
    ) -> None:
        self.zoom = zoom
        """The magnification: 2 shows everything at twice its size."""
        self.bounds = bounds
        """The rectangle of the world that the view keeps within, or None."""
        self.smoothing = smoothing
        """The seconds that it takes to get about two thirds of the way to its target, or 0."""
        self._point: Vec2 | None = None
        self._followed: ref[CameraTarget] | None = None
        self._followed_in_tree = False
        self._offset = Vec2()
        self._teleports = 0
        self._view_size: tuple[float, float] | None = None
        """As of the end of the last tick."""
        self._eased: _State | None = None
        self._previous: _State | None = None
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

    def follow(self, node: CameraTarget, offset: tuple[float, float] = (0, 0)) -> None:
        """Keeps a node centred, with no lag. If the node goes, the camera stays where it was."""
        if not hasattr(node, "teleport_serial") or isinstance(node, type):
            raise TypeError(f"follow takes a node, not {node!r}. For a point, use center_on.")
        self._offset = Vec2(*offset)
        if self._followed and self._followed() is node:
            return
        self._followed, self._followed_in_tree = ref(node), node.in_tree
        if self._eased:
            self._eased = self._eased._replace(teleports=_teleports_of(node))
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
        """Shakes by up to `strength` world units, dying away. A weaker shake is ignored."""
        if 0 < seconds < math.inf and self._shake_size() <= strength < math.inf:
            self._shake_strength, self._shake_seconds, self._shake_left = strength, seconds, seconds

    def resolve(self, width: float, height: float, interpolation: float = 1.0) -> Rect:
        """Returns the part of the world that a view of this size shows."""
        center, zoom, shake, teleports = self._now()
        before = self._previous
        if interpolation < 1 and before and before.teleports == teleports:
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
    def target_lost(self) -> bool:
        """Whether the node that it was following has left the running tree."""
        if not (self._followed and self._followed_in_tree):
            return False
        return (node := self._followed()) is None or not node.in_tree

    @property
    def moving(self) -> bool:
        """Whether it is shaking, or has yet to ease up to its target."""
        if self._shake_left:
            return True
        center, target = self._now().center, self._in_bounds(self._point)
        if center is None or target is None:
            return False
        return (center - target).length * self._zoom > _ARRIVAL_PIXELS

    def store_previous(self) -> None:
        """Keeps its state, for `resolve` to interpolate from. Call it before a tick."""
        self._previous = self._now()

    def advance(self, dt: float, view_size: tuple[float, float]) -> None:
        """Eases and shakes for `dt` seconds, in a view of this size.

        The Stage calls this and `store_previous` for the cameras of its viewports. Call them
        yourself only for another, such as a minimap's.
        """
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
                self._track_target()

    def _track_target(self) -> CameraTarget | None:
        """Moves the target to the followed node, and returns that node unless it has gone."""
        node = self._followed() if self._followed else None
        if node is None or (self._followed_in_tree and not node.in_tree):
            return None
        self._followed_in_tree = node.in_tree
        x, y = node.world_position
        x, y = x + self._offset.x, y + self._offset.y
        if math.isfinite(x + y):
            self._point = Vec2(x, y)
        return node

    def _now(self) -> _State:
        if (node := self._track_target()) is not None:
            self._teleports = _teleports_of(node)
        teleports = self._teleports
        eased = self._eased
        center = (
            eased.center
            if eased and eased.teleports == teleports and self.smoothing
            else self._point
        )
        # Two unrelated waves look random, yet are the same on every run.
        size, time = self._shake_size(), self._shake_seconds - self._shake_left
        shake = new_tuple(Vec2, (math.sin(time * 97 + 1) * size, math.sin(time * 71 + 4) * size))
        return new_tuple(_State, (self._in_bounds(center), self._zoom, shake, teleports))

    def _in_bounds(self, center: Vec2 | None) -> Vec2 | None:
        if center is None or self._bounds is None or self._view_size is None:
            return center
        width, height = self._view_size
        return self._confine(center, width / self._zoom, height / self._zoom)

    def _confine(self, center: Vec2, width: float, height: float) -> Vec2:
        """The nearest centre at which this much of the world lies within the bounds."""
        if self._bounds is None:
            return center
        left, top, across, down = self._bounds
        x = _clamp(center[0], left + width / 2, left + across - width / 2)
        y = _clamp(center[1], top + height / 2, top + down - height / 2)
        return new_tuple(Vec2, (x, y))

    def _shake_size(self) -> float:
        return self._shake_left and self._shake_strength * self._shake_left / self._shake_seconds


def _teleports_of(node: CameraTarget | None) -> int:
    """Returns a count that changes when the node or one of its ancestors teleports."""
    count = 0
    while node is not None:
        count, node = count + node.teleport_serial, node.parent
    return count


def _clamp(value: float, low: float, high: float) -> float:
    return (
        (low + high) / 2 if high < low else low if value < low else high if value > high else value
    )
