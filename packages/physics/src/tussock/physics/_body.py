"""RigidBody, the component by which the simulation moves a node."""

from __future__ import annotations

import math
from collections.abc import Iterable

from tussock.scenegraph import Collider, ComponentSystem, Gizmos, components_below, parent_axes
from tussock.values import Signal, Vec2

from ._contacts import Contact, contacts_of
from ._part import Part
from ._settings import FRICTION, BodySettings, Kind, Pace, finite, pair
from ._simulation import Simulation
from ._world import require_world, simulation_for


class _Bodies(ComponentSystem["RigidBody"]):
    """Hears of pauses and time scales, and moves the kinematic bodies by their velocities."""

    def __init__(self) -> None:
        super().__init__()
        self.kinematic: dict[RigidBody, None] = {}
        self._pace = Pace()

    def on_component_added(self, component: RigidBody) -> None:
        component._kinematic, component._pace, self._pace.is_used = self.kinematic, self._pace, True
        component._changed()

    def on_component_removed(self, component: RigidBody) -> None:
        self.kinematic.pop(component, None)
        component._kinematic = component._pace = None
        self._pace.is_used = bool(self.components)
        component._changed()

    def on_update(self, dt: float) -> None:
        self._pace.dt = dt
        for body in self.kinematic:
            node, (vx, vy) = body.node, body._velocity
            if (vx or vy or body._spin) and (axes := parent_axes(node)).determinant:
                node.position += axes.inverse().apply(vx * dt, vy * dt)
                node.angle += body._spin * dt * math.copysign(1, axes.determinant)
                body.stay_awake()


class RigidBody(BodySettings):
    """A component that has the nearest PhysicsWorld move and turn its node.

    Its shape is that of the colliders on its node, and on descendants with no body of their own.
    Vectors and points are in world coordinates. Setting the node's position or angle puts the body
    there. Beside a CharacterBody, which still does the moving, it gives the character's mass.
    """

    system_class = _Bodies

    _simulation: Simulation | None = None
    _kinematic: dict[RigidBody, None] | None = None

    def __init__(
        self,
        mass: float = 1.0,
        *,
        kind: Kind = "dynamic",
        friction: float = FRICTION,
        bounce: float = 0.0,
        gravity_scale: float = 1.0,
        damping: float = 0.0,
        fixed_rotation: bool = False,
        blocked_by: str | Iterable[str] | None = None,
        velocity: tuple[float, float] = (0.0, 0.0),
        spin: float = 0.0,
    ) -> None:
        self.mass, self.kind, self.friction, self.bounce = mass, kind, friction, bounce
        self.gravity_scale, self.damping = gravity_scale, damping
        self.fixed_rotation = fixed_rotation
        self.blocked_by = blocked_by  # type: ignore[assignment]
        self.velocity, self.spin = velocity, spin

    @property
    def velocity(self) -> Vec2:
        """The velocity of its centre of mass, in units a second. Leaving the tree zeroes it."""
        return (
            Vec2(*part.body.velocity) / part.rate if (part := self._dynamic()) else self._velocity
        )

    @velocity.setter
    def velocity(self, velocity: tuple[float, float]) -> None:
        self._velocity = pair("velocity", velocity)
        if part := self._dynamic(make=False):
            part.body.velocity = self._velocity * part.rate
        self.stay_awake()

    @property
    def spin(self) -> float:
        """Its rate of turning, in degrees a second, clockwise."""
        part = self._dynamic()
        return math.degrees(part.body.angular_velocity) / part.rate if part else self._spin

    @spin.setter
    def spin(self, spin: float) -> None:
        self._spin = finite("spin", spin)
        if (part := self._dynamic(make=False)) and not self.fixed_rotation:
            part.body.angular_velocity = math.radians(spin) * part.rate
        self.stay_awake()

    @property
    def is_sleeping(self) -> bool:
        """Whether it has come to rest, and costs the simulation nothing until it is disturbed."""
        return bool((part := self._dynamic()) and part.body.is_sleeping)

    @property
    def contacts(self) -> tuple[Contact, ...]:
        """What it touched in the last step, and how hard."""
        simulation = self._simulation
        if simulation is None or (part := simulation.parts.get(id(self.node))) is None:
            return ()
        found = contacts_of(part.body, simulation.shapes.sources, simulation.last_dt)
        return tuple(found.values())

    @property
    def collided(self) -> Signal[Contact]:
        """Emits the Contact after the step in which it meets something, or another side of it."""
        if self._collided is None:
            self._collided = Signal()
            self._changed()
        return self._collided

    @property
    def separated(self) -> Signal[Collider | None]:
        """Emits the other collider, or None for the terrain, when the two no longer touch."""
        if self._separated is None:
            self._separated = Signal()
            self._changed()
        return self._separated

    def apply_impulse(
        self, impulse: tuple[float, float], at: tuple[float, float] | None = None
    ) -> None:
        """Changes its velocity at once by `impulse / mass`. A blow `at` a point also turns it."""
        impulse = pair("impulse", impulse)
        if at is not None and (part := self._dynamic()):
            torque = _torque(part, impulse, at)
            part.body.angular_velocity += torque / part.body.moment * part.rate
        if self.kind == "dynamic":
            self.velocity += impulse / self.mass

    def apply_force(
        self, force: tuple[float, float], at: tuple[float, float] | None = None
    ) -> None:
        """Pushes it throughout this tick, at its centre of mass or `at` a point."""
        force = pair("force", force)
        if part := self._dynamic():
            self._push(part, force, 0.0 if at is None else _torque(part, force, at))

    def apply_torque(self, torque: float) -> None:
        """Turns it clockwise throughout this tick, as by a force times its distance."""
        finite("torque", torque)
        if part := self._dynamic():
            self._push(part, Vec2(), torque)

    def wake(self) -> None:
        """Ends its sleep, and that of the bodies that it touches."""
        if part := self._dynamic():
            part.body.activate()
            self.stay_awake()

    def on_attach(self) -> None:
        self.on_systems_changed()
        if self._simulation is None:
            require_world(self)

    def on_detach(self) -> None:
        self._join(None)
        self._velocity, self._spin = Vec2(), 0.0

    def on_systems_changed(self) -> None:
        self._join(simulation_for(self))

    def on_teleported(self) -> None:
        if self._simulation:
            self._simulation.note_teleport(self.node)
            self.stay_awake()

    def on_debug_draw(self, gizmos: Gizmos) -> None:
        """Draws its centre of mass, its velocity and its contacts on the `physics` channel."""
        part = self._simulation and self._simulation.parts.get(id(self.node))
        to_world = self.node.world_transform
        if not (gizmos.on("physics") and part and to_world.determinant):
            return
        body, local = part.body, to_world.inverse().apply
        centre = body.local_to_world(body.center_of_gravity)
        gizmos.cross("physics", "bounds" if body.is_sleeping else "solid", *local(*centre))
        if body.is_sleeping:
            gizmos.label("physics", "note", "z", *local(*centre))
            return
        gizmos.line("physics", "path", *local(*centre), *local(*centre + body.velocity / 10))
        for _, point, normal, _ in self.contacts:
            gizmos.line("physics", "trigger", *local(*point), *local(*point + normal * 5))

    def _join(self, simulation: Simulation | None) -> None:
        if (former := self._simulation) is not simulation:
            self._simulation = simulation
            if former:
                former.remove(self.node)
            for each in filter(None, (former, simulation)):
                for collider in components_below(self.node, Collider):
                    each.note_collider(collider)
            self._changed()

    def _changed(self) -> None:
        if self._kinematic is not None:
            if self.kind == "kinematic":
                self._kinematic[self] = None
            else:
                self._kinematic.pop(self, None)
        if self._simulation:
            self._simulation.note_change(self.node)
            if self._pace:
                self._simulation.rates.setdefault(self._pace, 1.0)
            self.stay_awake()

    def _dynamic(self, make: bool = True) -> Part | None:
        """Returns its part, if the simulation is what moves it."""
        if (simulation := self._simulation) is None:
            return None
        simulation.states = None
        part = simulation.part(self.node) if make else simulation.parts.get(id(self.node))
        return part if part and part.role == "dynamic" else None

    def _push(self, part: Part, force: Vec2, torque: float) -> None:
        if self._simulation and (force or torque):
            if part.rate != 1:
                force, torque = force * part.rate**2, torque * part.rate**2
            self._simulation.push(part.body, force, torque)
            self.stay_awake()


def _torque(part: Part, push: Vec2, at: tuple[float, float]) -> float:
    """Returns how much a push turns a body, where its node is now."""
    x, y, angle = part.pose()
    arm = pair("at", at) - (x, y) - part.body.center_of_gravity.rotated(angle)
    return arm.x * push.y - arm.y * push.x
