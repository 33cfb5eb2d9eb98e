"""Camera, which chooses the part of the world that a view shows."""

from __future__ import annotations

import math
from typing import Any, NamedTuple, TypeAlias

from tussock.values import Rect, Vec2
from tussock.values.backend import new_tuple

from ._camera_bounds import confined, sliding
from ._camera_shake import Shake
from ._camera_target import CameraTarget, Tracker, teleports_of

PerAxis: TypeAlias = float | tuple[float, float]
"""One number for both axes, or one for x and one for y."""

# Smoothing never quite gets there, and this part of a pixel is near enough.
_ARRIVAL_PIXELS = 0.02
_STILL = Vec2()


class _State(NamedTuple):
    center: Vec2 | None
    zoom: float
    angle: float
    shake: Vec2
    teleports: int
    bounds: Rect | None


class Camera:
    """Chooses the part of the world that a view shows. At first, that starts from (0, 0).

    It never shows anything outside `bounds`, even as it shakes, unless they are smaller than the
    view. Then they are centred.
    """

    def __init__(
        self,
        *,
        zoom: float = 1.0,
        bounds: Rect | None = None,
        smoothing: PerAxis = 0.0,
        dead_zone: PerAxis = 0.0,
        look_ahead: PerAxis = 0.0,
        angle: float = 0.0,
    ) -> None:
        self._tracker = Tracker()
        self.zoom = zoom
        """The magnification: 2 shows everything at twice its size."""
        self.bounds = bounds
        """The rectangle of the world that the view keeps within, or None."""
        self.smoothing = smoothing
        self.dead_zone, self.look_ahead, self.angle = dead_zone, look_ahead, angle
        self._view_size: tuple[float, float] | None = None
        """As of the end of the last tick."""
        self._eased: _State | None = None
        self._previous: _State | None = None
        self._shake: Shake | None = None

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
    def angle(self) -> float:
        """The degrees that it is turned clockwise, so that the world looks turned the other way."""
        return self._angle

    @angle.setter
    def angle(self, angle: float) -> None:
        if not math.isfinite(angle):
            raise ValueError(f"A camera's angle must be a finite number of degrees, not {angle}.")
        self._angle = angle

    @property
    def smoothing(self) -> PerAxis:
        """The seconds that it takes to get about two thirds of the way to its target, or 0."""
        return self._smoothing

    @smoothing.setter
    def smoothing(self, seconds: PerAxis) -> None:
        self._smoothing_by_axis, self._smoothing = _per_axis("smoothing", seconds), seconds

    @property
    def dead_zone(self) -> PerAxis:
        """The size of the box, in world units, that a followed node can move in freely."""
        return self._dead_zone

    @dead_zone.setter
    def dead_zone(self, size: PerAxis) -> None:
        self._tracker.dead_zone, self._dead_zone = _per_axis("dead_zone", size), size

    @property
    def look_ahead(self) -> PerAxis:
        """The seconds of a followed node's movement by which the camera leads it."""
        return self._look_ahead

    @look_ahead.setter
    def look_ahead(self, seconds: PerAxis) -> None:
        if math.inf in (both := _per_axis("look_ahead", seconds)):
            raise ValueError(f"A camera's look_ahead must be finite, not {seconds}.")
        self._tracker.look_ahead, self._look_ahead = both, seconds

    @property
    def center(self) -> Vec2 | None:
        """The point in the middle of its view, kept within the bounds, before any shake."""
        return self._now().center

    def center_on(self, x: float, y: float) -> None:
        """Looks at a point, and stops following."""
        self._tracker.center_on(x, y)

    def follow(self, node: CameraTarget, offset: tuple[float, float] = (0, 0)) -> None:
        """Keeps a node centred, with no lag. If the node goes, the camera stays where it was."""
        if not hasattr(node, "teleport_serial") or isinstance(node, type):
            raise TypeError(f"follow takes a node, not {node!r}. For a point, use center_on.")
        if not self._tracker.follow(node, offset):
            return
        if self._eased:
            self._eased = self._eased._replace(teleports=teleports_of(node))
        else:
            self.snap()

    def teleport(self, x: float, y: float) -> None:
        """Cuts to a point with no smoothing, and stops following."""
        self.center_on(x, y)
        self.snap()

    def snap(self) -> None:
        """Cuts to the target, wherever that is by the end of this tick."""
        self._eased = self._previous = None
        self._tracker.cut()

    def shake(self, strength: float, seconds: float = 0.3) -> None:
        """Shakes by up to `strength` world units, dying away. A weaker shake is ignored."""
        size = self._shake.size if self._shake else 0.0
        if 0 < seconds < math.inf and size <= strength < math.inf:
            self._shake = Shake(strength, seconds, seconds)

    def resolve(self, width: float, height: float, interpolation: float = 1.0) -> Rect:
        """Returns the part of the world that a view of this size shows, before it is turned."""
        center, zoom, _, shake, teleports, bounds = self._now()
        before, angle = self._previous, self.resolve_angle(interpolation)
        if interpolation < 1 and before and before.teleports == teleports:
            zoom = before.zoom + (zoom - before.zoom) * interpolation
            if shake is not before.shake:
                shake = before.shake.lerp(shake, interpolation)
            if center is not None and before.center is not None:
                center = before.center.lerp(center, interpolation)
            if bounds is not before.bounds:
                bounds = sliding(before.bounds, bounds, interpolation)
        width, height = width / zoom, height / zoom
        center = Vec2(width / 2, height / 2) if center is None else center
        x, y = center = confined(center, width, height, angle, bounds)
        if shake is not _STILL:
            x, y = confined(center + shake, width, height, angle, bounds)
        return Rect(x - width / 2, y - height / 2, width, height)

    def resolve_angle(self, interpolation: float = 1.0) -> float:
        """Returns the angle by which the rectangle from `resolve` is turned about its centre."""
        angle, before = self._angle, self._previous
        if before and before.angle != angle and before.teleports == self._tracker.teleports:
            angle -= math.remainder(angle - before.angle, 360) * (1 - interpolation)
        return angle

    @property
    def followed_node(self) -> Any:
        """The node that it follows, or None if there is none or that has left the running tree."""
        return self._tracker.node

    @property
    def target_lost(self) -> bool:
        """Whether the node that it was following has left the running tree."""
        return self._tracker.is_lost

    @property
    def moving(self) -> bool:
        """Whether it is shaking, or has yet to ease up to its target."""
        if self._shake:
            return True
        if (
            self._tracker.node is not None
            and self._tracker.lead.length * self._zoom > _ARRIVAL_PIXELS
        ):
            return True
        center, target = self._now().center, self._in_bounds(self._tracker.goal())
        if center is None or target is None:
            return False
        return (center - target).length * self._zoom > _ARRIVAL_PIXELS

    def store_previous(self) -> None:
        """Keeps its state, for `resolve` to interpolate from. Call it before a tick."""
        self._previous = self._now()
        self._tracker.store_previous()

    def advance(self, dt: float, view_size: tuple[float, float]) -> None:
        """Eases and shakes for `dt` seconds, in a view of this size.

        The Stage calls this and `store_previous` for the cameras of its viewports. Call them
        yourself only for another, such as a minimap's.
        """
        self._view_size = view_size
        if self._shake:
            self._shake = self._shake.after(dt)
        goal = self._tracker.advance(dt)
        if not self._smoothing_by_axis:
            self._eased = None
            return
        now, goal = self._now(), self._in_bounds(goal)
        if now.center is not None and goal is not None:
            axes = map(_smoothed, now.center, goal, self._smoothing_by_axis, (dt, dt))
            self._eased = now._replace(center=Vec2(*axes))

    def _now(self) -> _State:
        center, teleports, eased = self._tracker.goal(), self._tracker.teleports, self._eased
        if eased and eased.teleports == teleports and eased.center is not None:
            (across, down), (x, y) = self._smoothing_by_axis, center or (0.0, 0.0)
            center = Vec2(eased.center.x if across else x, eased.center.y if down else y)
        shake = self._shake.offset if self._shake else _STILL
        state = self._in_bounds(center), self._zoom, self._angle, shake, teleports, self._bounds
        return new_tuple(_State, state)

    def _in_bounds(self, center: Vec2 | None) -> Vec2 | None:
        if center is None or self._bounds is None or self._view_size is None:
            return center
        width, height = self._view_size
        return confined(center, width / self._zoom, height / self._zoom, self._angle, self._bounds)


def _per_axis(name: str, value: PerAxis) -> Vec2:
    """Returns a value for each axis. One below 0, as from a tween that overshoots, counts as 0."""
    try:
        x, y = value if isinstance(value, tuple | list) else (value, value)
        if x == x + 0.0 and y == y + 0.0:
            return Vec2(max(x, 0.0), max(y, 0.0))
    except (TypeError, ValueError):
        pass
    raise ValueError(f"A camera's {name} is a number, or one for each of x and y, not {value!r}.")


def _smoothed(at: float, goal: float, seconds: float, dt: float) -> float:
    """Returns a coordinate after easing toward its goal for a tick."""
    return at + (goal - at) * -math.expm1(-dt / seconds) if seconds else goal
