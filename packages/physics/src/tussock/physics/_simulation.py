"""Simulation, which keeps a pymunk space in step with the nodes of one PhysicsWorld."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import Protocol

import numpy as np
import pymunk

from tussock.scenegraph import Collider, Node2D, ancestry
from tussock.values import Vec2

from ._chipmunk import Constraints
from ._contacts import STEP, Contacts
from ._followers import MAX_SPEED, Character, Followers
from ._ground import Ground
from ._part import Part, owner_of
from ._poses import Poses, Sizes, StateReader, States
from ._settings import Pace
from ._shapes import Shapes
from ._sweep import stop_short

MAX_STEPS = 600
"""The most steps in one tick. A longer tick has longer steps."""
SHORTEST_TICK = 1e-7
_CHECKS = 16
"""How many parts are looked at in each tick, for a mover that was added or removed."""


class Link(Protocol):
    """A joint, as the simulation sees it."""

    def _sync(self, simulation: Simulation) -> None: ...
    def _check_strain(self, dt: float) -> None: ...
    def _release(self, part: Part) -> None: ...


class Simulation:
    """Changes are noted as they are made, and applied in order at the next step or question."""

    def __init__(self, includes: Callable[[Node2D], bool]) -> None:
        self._includes = includes
        self.rates: dict[Pace, float] = {}
        """How fast the time of some bodies runs beside the world's."""
        self.space = pymunk.Space()
        # The other solvers depend on the processor, so a replay would too.
        self.space.solver_mode = pymunk.SolverMode.BASELINE
        self.space.collision_bias = 0.8**60  # A fifth of an overlap is undone in each step.
        self.shapes, self.constraints = Shapes(self.space), Constraints(self.space)
        self.ground, self.contacts = Ground(self.shapes), Contacts(self.shapes)
        self.parts: dict[int, Part] = {}
        """The parts by the id of their node, in the order made."""
        self.links: dict[Part, dict[Link, None]] = {}
        self.stale_links: dict[Link, None] = {}
        self.fragile_links: dict[Link, None] = {}
        self._forces: dict[pymunk.Body, tuple[Vec2, float]] = {}
        """The force and torque on bodies for this tick."""
        self.last_dt = STEP
        self.states: States | None = None
        """The moving bodies' states after the last step, or None if any may have been set since."""
        self._stale: dict[int, Node2D] = {}
        self._teleported: dict[int, None] = {}
        self._part_of: dict[Collider, Part] = {}
        self._followers = Followers()
        self._characters: dict[Part, Character] = {}
        self._made = self._checked = 0
        self._is_stepping = False
        self._index()

    def note_change(self, node: Node2D) -> None:
        self._stale[id(node)] = node

    def note_collider(self, collider: Collider) -> None:
        if part := self._part_of.get(collider):
            self.note_change(part.node)
        if collider.in_tree:
            self.note_change(owner_of(collider.node))
        elif part and not part.settings:
            self.note_teleport(part.node)  # A pool may bring it back elsewhere before the step.

    def note_teleport(self, node: Node2D) -> None:
        self._teleported[id(node)] = None

    def part(self, node: Node2D) -> Part:
        """Returns the up-to-date part of a node, and makes one if need be."""
        if (part := self.parts.get(id(node))) is None:
            self._made += 1
            part = self.parts[id(node)] = Part(node, self.shapes, self._made)
            if not self._is_stepping:  # The game may yet move it, and nothing watches it.
                self.note_teleport(node)
            self._is_indexed = False
        elif id(node) not in self._stale:
            return part
        self._refresh(part)
        return part

    def remove(self, node: Node2D) -> None:
        self._stale.pop(id(node), None)
        if part := self.parts.pop(id(node), None):
            for link in list(self.links.get(part, ())):
                link._release(part)
            self._disown(part)
            for table in (self.links, self._characters, self._followers.moving):
                table.pop(part, None)
            self._forces.pop(part.body, None)
            part.remove()
            self._is_indexed = False

    def push(self, body: pymunk.Body, force: Vec2, torque: float) -> None:
        earlier = self._forces.get(body)
        self._forces[body] = (
            (earlier[0] + force, earlier[1] + torque) if earlier else (force, torque)
        )

    def advance(self, dt: float) -> bool:
        """Simulates `dt` seconds, and returns whether any body moved."""
        if dt < SHORTEST_TICK:
            self._forces.clear()
            return False
        try:
            self._is_stepping = True
            has_shifted = self._read_nodes(dt)
        finally:
            self._is_stepping = False
        for character in self._characters.values():
            for body, force in character.start(self.shapes, dt):
                self.push(body, force, 0.0)
        self.ground.check()
        if self.states is None or self._characters:
            self.states = self._reader.read(self.space)
        states = first = self.states
        elapsed = 0.0
        for step in self._steps(dt):
            for character in self._characters.values():
                character.aim(elapsed, step)
            if len(states):
                travel = np.hypot(states[:, 3], states[:, 4]) * step
                self.ground.cover(states[:, 1:3], self._reaches, travel)
                fast = [self._movers[at] for at in (travel > self._cores).nonzero()[0].tolist()]
                for part, back in [(each, stop_short(each, self.shapes, step)) for each in fast]:
                    if back:
                        part.body.position -= back
            self._step(step)
            states, elapsed = self._reader.read(self.space), elapsed + step
            if self.links and self._calm_joints(states):
                states = self._reader.read(self.space)
        self._forces.clear()
        self.states, count = states, len(self._dynamic.parts)
        has_moved = states[:count].tobytes() != first[:count].tobytes()
        if has_moved or has_shifted:
            self._dynamic.write(states[:count])
        return has_moved

    def note_rides(self) -> None:
        for character in self._characters.values():
            character.note_ride()

    def _steps(self, dt: float) -> Iterator[float]:
        """Yields the lengths of a tick's steps.

        Chipmunk starts from the last step's impulses, scaled by the ratio of the two lengths. After
        slow motion that would magnify a blow, so a step is at most twice the last.
        """
        while dt > 3 * self.last_dt and self.last_dt < STEP / 2:
            dt -= 2 * self.last_dt
            yield 2 * self.last_dt
        count = min(math.ceil(dt / STEP - 1e-6), MAX_STEPS) or 1
        for _ in range(count):
            yield dt / count

    def _step(self, dt: float) -> None:
        for body, (force, torque) in self._forces.items():
            body.force = force
            if torque:
                body.torque = torque
        self.last_dt = self.contacts.rules.dt = dt
        self.space.step(dt)
        self.contacts.after_step()
        for link in list(self.fragile_links):
            link._check_strain(dt)

    def _calm_joints(self, states: States) -> bool:
        """Slows the jointed bodies that are too fast, and returns whether there were any.

        Joints that fight one another gain energy, and would do so until the numbers overflowed.
        """
        speeds = np.hypot(states[:, 3], states[:, 4])
        fast = [at for at in (speeds > MAX_SPEED).nonzero()[0].tolist() if self._movers[at].joints]
        for at in fast:
            body, limit = self._movers[at].body, MAX_SPEED / max(self._movers[at].reach, 1.0)
            body.velocity *= MAX_SPEED / float(speeds[at])
            body.angular_velocity = min(max(body.angular_velocity, -limit), limit)
        return bool(fast)

    def _read_nodes(self, dt: float) -> bool:
        """Applies what the game has done, and returns whether a body's ancestor may have moved."""
        placed, shifted, scaled = self._dynamic.changes()
        moved, carried, stretched = self._others.changes()
        reshaped, _, resized = self._children.changes()
        self._read_rates(dt)
        placed += [each for each in moved if each.role == "dynamic"]
        moved += carried
        scaled += [each for each in self._anchors if not (each.node.in_tree and each.joints)]
        resized += self._sizes.changes()
        for part in (*scaled, *stretched, *reshaped, *resized, *self._next_checks()):
            self.note_change(part.node)
        for part in moved:
            if not part.turns and part.role == "follower":
                self.note_change(part.node)
        self._apply_changes()
        jumped = [self.parts[key] for key in self._teleported if key in self.parts]
        self._teleported.clear()
        for part in filter(self._holds, (*placed, *jumped)):
            part.place()
            self.states = None
            if part in self._characters:
                self._characters[part].forget_motion()
        while self.stale_links:
            link = next(iter(self.stale_links))
            del self.stale_links[link]
            link._sync(self)
        self._followers.drive([p for p in moved if p.role == "follower" and self._holds(p)], dt)
        if not self._is_indexed:
            self._index()
        return bool(shifted or placed)

    def _read_rates(self, dt: float) -> None:
        for pace, old in list(self.rates.items()):
            if not pace.is_used:
                del self.rates[pace]
            elif pace.dt is not None and (rate := round(pace.dt / dt, 9)) != old:
                self.rates[pace] = rate
                for part in self.parts.values():
                    if part.settings and part.settings._pace is pace:
                        self.note_change(part.node)

    def _next_checks(self) -> list[Part]:
        self._checked = self._checked + _CHECKS if self._checked + _CHECKS < len(self._all) else 0
        due = [*self._all[self._checked : self._checked + _CHECKS], *self._characters]
        return [each for each in due if each.may_have_changed() and self._holds(each)]

    def _holds(self, part: Part) -> bool:
        return self.parts.get(id(part.node)) is part

    def _apply_changes(self) -> None:
        while self._stale:
            for node in list(self._stale.values()):
                if node.in_tree and owner_of(node) is node and self._includes(node):
                    part = self.part(node)
                    if part.colliders or part.settings or part.joints:
                        continue
                self.remove(node)

    def _refresh(self, part: Part) -> None:
        self._disown(part)
        try:
            has_changed = part.refresh(self.rates)
        finally:
            self._stale.pop(id(part.node), None)
        self._part_of.update(dict.fromkeys(part.colliders, part))
        if has_changed:
            self._is_indexed = False
            self.stale_links.update(self.links.get(part, {}))
            if part.role != "character":
                self._characters.pop(part, None)
            elif part not in self._characters:
                self._characters[part] = Character(part)

    def _disown(self, part: Part) -> None:
        for collider in part.colliders:
            if self._part_of.get(collider) is part:
                del self._part_of[collider]

    def _index(self) -> None:
        parts = self._all = list(self.parts.values())
        self._anchors = [each for each in parts if not (each.colliders or each.settings)]
        self._dynamic = Poses((each.node, each) for each in parts if each.role == "dynamic")
        self._others = Poses((each.node, each) for each in parts if each.role == "follower")
        self._children = Poses(entry for each in parts for entry in _children_of(each))
        self._sizes = Sizes(parts)
        movers = self._movers = [*self._dynamic.parts, *self._characters]
        self._reader = StateReader(movers)
        self._reaches = np.array([each.reach for each in movers])
        self._cores = np.array([each.core_radius for each in movers])
        self.ground.forget_places()
        self._is_indexed, self.states = True, None


def _children_of(part: Part) -> Iterator[tuple[Node2D, Part]]:
    """Yields the nodes below a part's own on whose poses its shapes depend."""
    for collider in part.colliders:
        if collider.node_ref() is not part.node:
            for node in ancestry(collider.node):
                if node is part.node:
                    break
                yield node, part
