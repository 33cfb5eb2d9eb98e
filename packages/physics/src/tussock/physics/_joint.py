"""Joint, the base of the components that hold a node's body to another node or to the world."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TypeAlias, TypedDict
from weakref import ref

import pymunk
from pymunk import constraints

from tussock.scenegraph import Component, Gizmos, Node2D
from tussock.values import Signal, Vec2

from ._part import Part, owner_of
from ._settings import limit, pair, setting
from ._simulation import Simulation
from ._world import require_world, simulation_for

Point: TypeAlias = tuple[float, float]
Other: TypeAlias = Node2D | Point | None
Made: TypeAlias = list[pymunk.Constraint]


class JointOptions(TypedDict, total=False):
    """The keyword arguments that every joint takes."""

    anchor: Point
    collide: bool
    break_force: float


_ANGULAR = constraints.GearJoint, constraints.RotaryLimitJoint, constraints.SimpleMotor
_ERROR_LEFT = 0.7**60
"""The share of a joint's error that is left after a second."""
_FASTEST_PULL, _FASTEST_TURN = 600.0, 30.0
"""How fast an error is undone at most, so that a body that is put far away is not flung back."""
_MAX_ACCELERATION, _LEVER = 1e6, 1000.0
"""Its force is at most this times the larger mass, and its torque that at this distance. Each step
starts from the last one's force, which would grow without end in joints that fight."""


class Joint(Component):
    """The base of the joints. `other` is a node, a point in the world, or None for the world.

    It takes hold in the next step, as the two nodes then lie. `anchor` is in its own node's
    coordinates. The two bodies pass through each other unless `collide` is set. It removes itself
    when it is pulled harder than `break_force`, or when the other node leaves the tree.
    """

    break_force: float = setting("break_force", limit)
    """The force beyond which it breaks."""

    _simulation: Simulation | None = None

    def __init__(
        self,
        other: Other = None,
        *,
        anchor: Point = (0.0, 0.0),
        collide: bool = False,
        break_force: float = math.inf,
    ) -> None:
        if not (other is None or isinstance(other, Node2D | tuple | list)):
            raise TypeError(f"A joint holds on to a node, a point or None, not {other!r}.")
        self._other: Callable[[], Node2D | None] | None = None
        self._point: Vec2 | None = None
        if isinstance(other, Node2D):
            self._other = ref(other)
        elif other is not None:
            self._point = pair("other", other)
        self._anchor, self._collide = pair("anchor", anchor), collide
        self._other_anchor = Vec2()
        self._parts: list[Part] = []
        self._made: Made = []
        self._added: Made = []
        self._ends = Vec2(), Vec2()
        """Where it holds the other body and its own, in their coordinates."""
        self._is_broken = False
        self.break_force = break_force
        self.broken: Signal[()] = Signal()
        """Emits when it has removed itself."""

    @property
    def other(self) -> Node2D | None:
        """The node that it holds on to, or None for the world."""
        return self._other() if self._other else None

    @property
    def force(self) -> float:
        """How hard it pulled or pushed in the last step."""
        pulls = [abs(each.impulse) for each in self._added if not isinstance(each, _ANGULAR)]
        if not (pulls and self._simulation):
            return 0.0
        return max(pulls) / self._simulation.last_dt / self._rate() ** 2

    def on_attach(self) -> None:
        self._is_broken = False
        self.on_systems_changed()
        if self._simulation is None:
            require_world(self)

    def on_detach(self) -> None:
        self._let_go()
        self._simulation = None

    def on_systems_changed(self) -> None:
        if (simulation := simulation_for(self)) is not self._simulation:
            self._let_go()
            self._simulation = simulation
            self._changed()

    def on_debug_draw(self, gizmos: Gizmos) -> None:
        """Draws its two ends on the `physics` channel."""
        to_world = self.node.world_transform
        if gizmos.on("physics") and self._made and to_world.determinant:
            local, made = to_world.inverse().apply, self._made[0]
            start = local(*made.a.local_to_world(self._ends[0]))
            end = local(*made.b.local_to_world(self._ends[1]))
            gizmos.line("physics", "bone", *start, *end)
            gizmos.circle("physics", "bone", *end, 1.5)

    def _make(self, theirs: pymunk.Body, own: pymunk.Body, start: Vec2, end: Vec2) -> Made:
        """Returns its constraints, given the other's anchor and its own in the world."""
        raise NotImplementedError("Use a PinJoint, a SpringJoint or another subclass.")

    def _tune(self) -> None:
        """Gives its constraints the settings that can change."""

    def _rate(self) -> float:
        """Returns how fast the time of the first body that it moves runs beside the world's."""
        return next((each.rate for each in self._parts if each.role == "dynamic"), 1.0)

    def _changed(self) -> None:
        if self._simulation:
            self._simulation.stale_links[self] = None
            self.stay_awake()

    def _sync(self, simulation: Simulation) -> None:
        if self._is_broken or not (self._parts or self._take_hold(simulation)):
            return
        if not (self._made or self._make_constraints(simulation)):
            return
        mass = max((each.body.mass for each in self._parts if each.role != "follower"), default=1.0)
        for each in self._made:
            lever = _LEVER if isinstance(each, _ANGULAR) else 1.0
            each.max_force = _MAX_ACCELERATION * mass * lever
            if self.break_force < math.inf:
                each.max_force = max(each.max_force, 2 * self.break_force)
        self._tune()
        for each in self._made:
            # Chipmunk cannot solve a constraint that can move neither body.
            free = [body for body in (each.a, each.b) if body.body_type == pymunk.Body.DYNAMIC]
            is_solvable = any(b.moment < math.inf or not isinstance(each, _ANGULAR) for b in free)
            if is_solvable and each not in self._added:
                simulation.constraints.add(each)
                self._added.append(each)
            elif not is_solvable and each in self._added:
                simulation.constraints.remove(each)
                self._added.remove(each)
        if self.break_force < math.inf:
            simulation.fragile_links[self] = None

    def _take_hold(self, simulation: Simulation) -> bool:
        node, other = self.node, self.other
        if self._other and other is None:
            self._break()
            return False
        if other and not other.in_tree:
            self.node.call_deferred(self._changed)
            return False
        if other and owner_of(other) is owner_of(node):
            raise ValueError(f"This {type(self).__name__} joins the body of {node!r} to itself.")
        self._parts = [simulation.part(owner_of(each)) for each in (node, other) if each]
        for part, partner in zip(self._parts, reversed(self._parts), strict=True):
            part.joints.append(partner.body)
            simulation.links.setdefault(part, {})[self] = None
        return True

    def _make_constraints(self, simulation: Simulation) -> bool:
        if all(each.role == "follower" for each in self._parts):
            return False
        node, other = self.node, self.other
        own = self._parts[0].body
        theirs = self._parts[1].body if other else simulation.space.static_body
        end = node.to_world(*self._anchor)
        start = other.to_world(*self._other_anchor) if other else self._point
        start = end if start is None else start
        self._ends = Vec2(*theirs.world_to_local(start)), Vec2(*own.world_to_local(end))
        self._made = self._make(theirs, own, start, end)
        for each in self._made:
            # The terrain is on the same body as the world's end of a joint.
            each.collide_bodies, each.error_bias = self._collide or other is None, _ERROR_LEFT
            each.max_bias = _FASTEST_TURN if isinstance(each, _ANGULAR) else _FASTEST_PULL
        return True

    def _check_strain(self, dt: float) -> None:
        if self.force > self.break_force:
            self._break()

    def _release(self, part: Part) -> None:
        if part is self._parts[0]:
            self._let_go()
            self._changed()
        else:
            self._break()

    def _break(self) -> None:
        self._let_go()
        self._is_broken = True
        self.node.call_deferred(self._remove_itself)

    def _remove_itself(self) -> None:
        if self.in_tree and self._is_broken:
            self.node.remove_component(self)
            self.broken.emit()

    def _let_go(self) -> None:
        if simulation := self._simulation:
            for each in self._added:
                simulation.constraints.remove(each)
            simulation.stale_links.pop(self, None)
            simulation.fragile_links.pop(self, None)
            for part, partner in zip(self._parts, reversed(self._parts), strict=True):
                part.joints.remove(partner.body)
                del simulation.links[part][self]
        self._parts, self._made, self._added = [], [], []

    def _pivot(self, theirs: pymunk.Body, own: pymunk.Body, at: Vec2) -> pymunk.Constraint:
        self._ends = Vec2(*theirs.world_to_local(at)), Vec2(*own.world_to_local(at))
        return constraints.PivotJoint(theirs, own, *self._ends)
