"""Tracker, which works out the point that a camera is heading for."""

from __future__ import annotations

import math
from typing import Protocol
from weakref import ref

from tussock.values import Vec2

LOOK_AHEAD_EASING_SECONDS = 0.25
"""Added to `look_ahead` to give the time that the lead takes to build up or fall away."""

_ZERO = Vec2()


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


class Tracker:
    """A fixed point, or a followed node with a dead zone and a lead in its direction of travel."""

    def __init__(self) -> None:
        self.dead_zone = self.look_ahead = _ZERO
        self.teleports = 0
        """A count that changes when the followed node teleports."""
        self.lead = _ZERO
        self._point: Vec2 | None = None
        self._previous_point: Vec2 | None = None
        self._offset = self._wanted_offset = _ZERO
        self._followed: ref[CameraTarget] | None = None
        self._followed_in_tree = False
        self._last_focus: Vec2 | None = None
        """The dead zone's centre at the end of the last tick, or None after a cut."""
        self._last_teleports = 0

    @property
    def node(self) -> CameraTarget | None:
        """The followed node, unless it has left the running tree."""
        node = self._followed() if self._followed else None
        return None if node is None or (self._followed_in_tree and not node.in_tree) else node

    @property
    def is_lost(self) -> bool:
        return self._followed is not None and self._followed_in_tree and self.node is None

    @property
    def focus(self) -> Vec2 | None:
        """The dead zone's centre, which has moved just enough to keep the node inside."""
        point, last = self._point, self._last_focus
        if point is None or last is None or self.teleports != self._last_teleports:
            return point
        across, down = self.dead_zone / 2
        x = min(max(last.x, point.x - across), point.x + across)
        return Vec2(x, min(max(last.y, point.y - down), point.y + down))

    def goal(self) -> Vec2 | None:
        """Reads the node's position, and returns the point for the middle of the view."""
        if self._followed is None:
            return self._point
        if (node := self.node) is not None:
            self._followed_in_tree, self.teleports = node.in_tree, teleports_of(node)
            position, offset = node.world_position, self._wanted_offset
            if math.isfinite(position[0] + position[1] + offset[0] + offset[1]):
                self._point, self._offset = position, offset
        if self._last_focus is None or self.teleports != self._last_teleports:
            return None if self._point is None else self._point + self._offset
        return None if (focus := self.focus) is None else focus + self._offset + self.lead

    def store_previous(self) -> None:
        self._previous_point = self._point

    def position(self, interpolation: float) -> Vec2:
        """Returns where the node is, this far through the last tick."""
        point = self._point or _ZERO
        before = point if interpolation == 1 else self._previous_point
        return (point if before is None else before).lerp(point, interpolation)

    def center_on(self, x: float, y: float) -> None:
        self._point = Vec2(x, y) if math.isfinite(x + y) else self.goal()
        self._followed, self._offset = None, _ZERO
        self.cut()

    def follow(self, node: CameraTarget, offset: tuple[float, float]) -> bool:
        """Returns whether the node is a new one."""
        self._wanted_offset = Vec2(*offset)
        if self._followed and self._followed() is node:
            return False
        self._followed, self._followed_in_tree = ref(node), node.in_tree
        self.cut()
        return True

    def cut(self) -> None:
        """Centres the dead zone on the node, and drops the lead."""
        self._last_focus, self.lead = None, _ZERO

    def advance(self, dt: float) -> Vec2 | None:
        """Moves the dead zone and the lead on by a tick, and returns the goal."""
        if self.dead_zone == _ZERO == self.look_ahead:
            self.cut()
            return self.goal()
        goal = self.goal()
        if self.node is None:
            return goal
        if self.teleports != self._last_teleports:
            self.cut()
        last, focus = self._last_focus, self.focus
        if last is not None and focus is not None and dt > 0:
            velocity = (focus - last) / dt
            self.lead = Vec2(*map(_eased_lead, self.lead, velocity, self.look_ahead, (dt, dt)))
        self._last_focus, self._last_teleports = focus, self.teleports
        return self.goal()


def teleports_of(node: CameraTarget | None) -> int:
    """Returns a count that changes when the node or one of its ancestors teleports."""
    count = 0
    while node is not None:
        count, node = count + node.teleport_serial, node.parent
    return count


def _eased_lead(lead: float, speed: float, seconds: float, dt: float) -> float:
    amount = -math.expm1(-dt / (seconds + LOOK_AHEAD_EASING_SECONDS))
    return lead + (speed * seconds - lead) * amount
