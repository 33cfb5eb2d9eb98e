"""The kinds of joint."""

from __future__ import annotations

import math
from typing import Any, Unpack

import pymunk
from pymunk import constraints

from tussock.values import Vec2

from ._joint import Joint, JointOptions, Made, Other, Point
from ._settings import finite, limit, not_negative, pair, setting


def _length(name: str, value: float | None) -> float | None:
    return None if value is None else not_negative(name, value)


def _span(limits: Point) -> Vec2:
    if (span := pair("limits", limits)).x > span.y:
        raise ValueError(f"limits has the lower one first, unlike {limits}.")
    return span


class PinJoint(Joint):
    """A hinge at `anchor`, or at a point given as `other`.

    `limits` are the least and most degrees that it may turn from where it began.
    """

    def __init__(
        self, other: Other = None, *, limits: Point | None = None, **joint: Unpack[JointOptions]
    ) -> None:
        super().__init__(other, **joint)
        self._limits = None if limits is None else _span(limits)

    def _make(self, theirs: pymunk.Body, own: pymunk.Body, start: Vec2, end: Vec2) -> Made:
        made = [self._pivot(theirs, own, end if self._point is None else start)]
        if self._limits is not None:
            low, high = (own.angle - theirs.angle + math.radians(each) for each in self._limits)
            made.append(constraints.RotaryLimitJoint(theirs, own, low, high))
        return made


class WeldJoint(Joint):
    """A joint that lets its body neither move nor turn."""

    def _make(self, theirs: pymunk.Body, own: pymunk.Body, start: Vec2, end: Vec2) -> Made:
        gear = constraints.GearJoint(theirs, own, own.angle - theirs.angle, 1)
        return [self._pivot(theirs, own, end), gear]


class SlideJoint(Joint):
    """A rail along `axis`, a direction in the world as it begins, between two distances from there.

    Its body keeps its angle to the other, unless it `turns`, as a wheel on its suspension does.
    """

    def __init__(
        self,
        other: Other = None,
        *,
        axis: Point,
        limits: Point = (-1e6, 1e6),
        turns: bool = False,
        **joint: Unpack[JointOptions],
    ) -> None:
        super().__init__(other, **joint)
        self._axis, self._limits, self._turns = pair("axis", axis), _span(limits), turns
        if not self._axis or self._limits.x == self._limits.y:
            raise ValueError(f"A rail needs a direction and a length, not {axis} and {limits}.")

    def _make(self, theirs: pymunk.Body, own: pymunk.Body, start: Vec2, end: Vec2) -> Made:
        way = self._axis / self._axis.length
        first, last = (theirs.world_to_local(end + way * each) for each in self._limits)
        made: Made = [constraints.GrooveJoint(theirs, own, first, last, self._ends[1])]
        if not self._turns:
            made.append(constraints.GearJoint(theirs, own, own.angle - theirs.angle, 1))
        return made


class RopeJoint(Joint):
    """A weightless rope from `anchor` to `other_anchor`. A `rigid` one is a rod."""

    length: float | None = setting("length", _length)
    """Its length. None becomes the distance at which it takes hold. Shorten it for a winch."""

    def __init__(
        self,
        other: Other,
        length: float | None = None,
        *,
        rigid: bool = False,
        other_anchor: Point = (0.0, 0.0),
        **joint: Unpack[JointOptions],
    ) -> None:
        joint.setdefault("collide", True)
        super().__init__(other, **joint)
        self.length, self._rigid = length, rigid
        self._other_anchor = pair("other_anchor", other_anchor)

    def _make(self, theirs: pymunk.Body, own: pymunk.Body, start: Vec2, end: Vec2) -> Made:
        self.length = math.dist(start, end) if self.length is None else self.length
        return [constraints.SlideJoint(theirs, own, *self._ends, 0, self.length)]

    def _tune(self) -> None:
        rope: Any = self._made[0]
        self.length = rope.max if self.length is None else self.length
        rope.min, rope.max = self.length if self._rigid else 0, self.length


class SpringJoint(Joint):
    """A spring from `anchor` to `other_anchor`."""

    length: float | None = setting("length", _length)
    """Its length at rest. None becomes the distance at which it takes hold."""
    stiffness: float = setting("stiffness", not_negative)
    """Its force for each unit by which it is stretched."""
    damping: float = setting("damping", not_negative)
    """Its force against each unit a second of stretching."""

    def __init__(
        self,
        other: Other,
        length: float | None = None,
        *,
        stiffness: float = 100.0,
        damping: float = 2.0,
        other_anchor: Point = (0.0, 0.0),
        **joint: Unpack[JointOptions],
    ) -> None:
        joint.setdefault("collide", True)
        super().__init__(other, **joint)
        self.length, self.stiffness, self.damping = length, stiffness, damping
        self._other_anchor = pair("other_anchor", other_anchor)

    def _make(self, theirs: pymunk.Body, own: pymunk.Body, start: Vec2, end: Vec2) -> Made:
        self.length = math.dist(start, end) if self.length is None else self.length
        return [constraints.DampedSpring(theirs, own, *self._ends, self.length, 0, 0)]

    def _tune(self) -> None:
        spring: Any = self._made[0]
        self.length = spring.rest_length if self.length is None else self.length
        # A spring that could swing within about two steps would gain energy without end.
        give = sum(
            1 / body.mass + math.dist(end, body.center_of_gravity) ** 2 / body.moment
            for body, end in zip((spring.a, spring.b), self._ends, strict=True)
            if body.body_type == pymunk.Body.DYNAMIC
        )
        stiffness = self.stiffness * (rate := self._rate()) ** 2
        spring.stiffness = min(stiffness, 2 * 60**2 / give) if give else stiffness
        spring.rest_length, spring.damping = self.length, self.damping * rate


class Motor(Joint):
    """A joint that turns its body against another, or the world. A PinJoint gives it an axle."""

    speed: float = setting("speed", finite)
    """The rate that it works towards, in degrees a second, clockwise. At 0 it is a brake."""
    max_torque: float = setting("max_torque", limit)
    """The most torque that it uses. At 0 the body turns freely."""

    def __init__(
        self, other: Other = None, *, speed: float, max_torque: float = 1e7, collide: bool = False
    ) -> None:
        super().__init__(other, collide=collide)
        self.speed, self.max_torque = speed, max_torque

    def _make(self, theirs: pymunk.Body, own: pymunk.Body, start: Vec2, end: Vec2) -> Made:
        return [constraints.SimpleMotor(theirs, own, 0)]

    def _tune(self) -> None:
        motor: Any = self._made[0]
        rate = self._rate()
        motor.rate, motor.max_force = -math.radians(self.speed) * rate, self.max_torque * rate**2
