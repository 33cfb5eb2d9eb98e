"""PhysicsWorld, the system that simulates the bodies below it."""

from __future__ import annotations

import math
from functools import partial
from weakref import ref

from tussock.scenegraph import (
    Collider,
    ColliderObserver,
    Component,
    ComponentSystem,
    Node2D,
    WorldBounds,
    components_below,
)
from tussock.values import Vec2

from ._settings import not_negative, pair, positive, setting
from ._simulation import Simulation

_SLEEP_AFTER = 0.5


class _Stepping(ComponentSystem["PhysicsWorld"]):
    """Steps after every update, and before the movers' systems let characters ride."""

    def on_late_update(self, dt: float) -> None:
        for world in list(self.components):
            world._step()


class PhysicsWorld(ColliderObserver):
    """The system that simulates the RigidBodies below it, among the colliders and maps there.

    It steps once in each tick, after every `on_update`. A collider with no body blocks bodies, and
    pushes them when its node is moved.
    """

    system_class = _Stepping

    gravity: Vec2 = setting("gravity", pair)
    """The acceleration of every body, in units a second, each second."""
    damping: float = setting("damping", not_negative)
    """How fast every body loses speed and spin. At 1, about a third is left after a second."""
    iterations: int = setting("iterations", lambda name, value: math.ceil(positive(name, value)))
    """The solver's passes in each step. More make tall stacks and long chains firmer."""
    can_sleep: bool = setting("can_sleep", lambda name, value: bool(value))
    """Whether bodies that have come to rest are left out of the step until they are disturbed."""

    def __init__(
        self,
        gravity: tuple[float, float] = (0.0, 900.0),
        *,
        damping: float = 0.0,
        iterations: int = 10,
        can_sleep: bool = True,
    ) -> None:
        self._simulation: Simulation | None = None
        self._due = 0.0
        self.gravity = pair("gravity", gravity)
        self.damping, self.iterations, self.can_sleep = damping, iterations, can_sleep

    def on_attach(self) -> None:
        systems = components_below(self.node, WorldBounds)
        if (above := self.node.find_system(WorldBounds)) and above not in systems:
            systems.insert(0, above)
        # One that has yet to enter the tree will be reported when it does.
        self._running().ground.systems = systems

    def on_detach(self) -> None:
        self._simulation, self._due = None, 0.0

    def on_system_added_below(self, system: Component) -> None:
        if isinstance(system, WorldBounds) and system not in self._running().ground.systems:
            self._running().ground.systems.append(system)

    def on_systems_changed(self) -> None:
        if above := self.node.find_system(WorldBounds):
            self.on_system_added_below(above)

    def on_collider_changed(self, collider: Collider) -> None:
        if self.in_tree:
            self._running().note_collider(collider)
            self.stay_awake()

    def on_collider_teleported(self, collider: Collider) -> None:
        if self.in_tree:
            self._running().note_teleport(collider.node)

    def on_update(self, dt: float) -> None:
        if self.in_tree:
            self._due = dt

    def on_late_update(self, dt: float) -> None:
        if self._simulation:
            self._simulation.note_rides()

    def _running(self) -> Simulation:
        if self._simulation is None:
            self._simulation = Simulation(partial(_is_below, ref(self)))
            self._changed()
        return self._simulation

    def _changed(self) -> None:
        if self._simulation:
            space = self._simulation.space
            space.gravity, space.iterations = self.gravity, self.iterations
            space.damping = math.exp(-self.damping)
            space.sleep_time_threshold = _SLEEP_AFTER if self.can_sleep else math.inf
            # Chipmunk's own threshold would depend on the length of the step.
            space.idle_speed_threshold = max(self.gravity.length / 150, 0.05)
            for part in self._simulation.parts.values():
                if part.role == "dynamic":
                    part.body.activate()
            self.stay_awake()

    def _step(self) -> None:
        dt, self._due = self._due, 0.0
        if simulation := self._simulation:
            if simulation.advance(dt):
                self.stay_awake()
            simulation.contacts.emit()


def _is_below(world: ref[PhysicsWorld], node: Node2D) -> bool:
    return node.find_system(PhysicsWorld) is world()


def simulation_for(component: Component) -> Simulation | None:
    """Returns the simulation of the nearest PhysicsWorld that is running, if there is one."""
    world = component.node.find_system(PhysicsWorld)
    return world._running() if world and world.in_tree else None


def require_world(component: Component) -> None:
    """Raises NotFoundError if a component still has no PhysicsWorld at the end of the tick."""

    def check() -> None:
        if component.in_tree:
            component.node.system(PhysicsWorld)

    component.node.call_deferred(check)
