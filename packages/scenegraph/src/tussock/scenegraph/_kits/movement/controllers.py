"""The controllers, which are components that steer their node's mover."""

from __future__ import annotations

import math
import random

from tussock.input import Actions
from tussock.values import Vec2

from ..._random import Random
from ..._tree.component import Component
from .bodies import CharacterBody, Velocity
from .platformer import PlatformerBody


class PlayerController(Component):
    """A component that steers a CharacterBody by two of the owning player's axes.

    A PlatformerBody also jumps for as long as `jump` is held. With down held, it drops through a
    one-way platform instead. Up and down climb ladders, and `jump` also leaves walls.
    """

    def __init__(self, x: str = "move_x", y: str = "move_y", *, jump: str = "fire") -> None:
        self.x = x
        """The action for left and right."""
        self.y = y
        """The action for up and down."""
        self.jump = jump
        """The action that makes a PlatformerBody jump."""

    def on_attach(self) -> None:
        self.node.component(CharacterBody)

    def on_control(self, actions: Actions) -> None:
        body = self.node.component(CharacterBody)
        body.intent = intent = actions.vector(self.x, self.y)
        if isinstance(body, PlatformerBody):
            if actions.pressed(self.jump):
                if not (intent.y > 0.5 and body.drop()):
                    body.jump()
            elif actions.released(self.jump):
                body.cut_jump()


class WanderController(Component):
    """A component that sends a CharacterBody one of eight ways, or rests it, for a random time.

    It chooses again early if the body meant to move and could not. The numbers come from the Random
    system, unless `rng` is given.
    """

    __slots__ = ("awake_timer", "node_ref")

    def __init__(
        self,
        *,
        idle_chance: float = 0.25,
        interval: tuple[float, float] = (1.0, 3.0),
        rng: random.Random | None = None,
    ) -> None:
        self.reserve_attributes()
        self.idle_chance = idle_chance
        """The chance of resting at each choice, from 0 to 1."""
        self.interval = interval
        """The least and most seconds between choices."""
        self._rng = rng
        self._left = 0.0
        self._last: tuple[float, float] | None = None
        self._body: CharacterBody | None = None

    def on_attach(self) -> None:
        self._body = self.node.component(CharacterBody)
        self._left, self._last = 0.0, None

    def on_control(self, actions: Actions) -> None:
        node, body = self.node_ref(), self._body
        if body is None or body.node_ref() is not node:
            body = self._body = node.component(CharacterBody)
        last, self._last = self._last, (node.x, node.y)
        stuck = last == self._last and any(body.intent)
        if self._left <= 0 or stuck:
            rng = self._rng or node.system(Random)
            rests = rng.random() < self.idle_chance
            body.intent = Vec2() if rests else Vec2.from_angle(45 * rng.randrange(8))
            self._left = rng.uniform(*self.interval)

    def on_update(self, dt: float) -> None:
        self.awake_timer.requested = True
        self._left -= dt


class ThrustController(Component):
    """A component that flies a Velocity like a spaceship, whose nose is its +x."""

    def __init__(
        self,
        acceleration: float = 300.0,
        *,
        turn_speed: float = 180.0,
        drag: float = 0.5,
        max_speed: float = math.inf,
        turn: str = "move_x",
        thrust: str | None = None,
    ) -> None:
        self.acceleration = acceleration
        """The speed gained in a second of full thrust."""
        self.turn_speed = turn_speed
        """The fastest turn, in degrees a second."""
        self.drag = drag
        """The share of its speed that it loses in a second."""
        self.max_speed = max_speed
        """The top speed, in units a second."""
        self.turn = turn
        """The action that turns it."""
        self.thrust = thrust
        """The action that accelerates it, or None for `move_y` pushed up."""
        self.throttle = 0.0
        """The thrust as last read, from 0 to 1, for drawing a flame."""

    def on_attach(self) -> None:
        self.node.component(Velocity)

    def on_control(self, actions: Actions) -> None:
        self.node.component(Velocity).spin = actions.axis(self.turn) * self.turn_speed
        push = actions.axis(self.thrust) if self.thrust else -actions.axis("move_y")
        self.throttle = max(push, 0.0)

    def on_update(self, dt: float) -> None:
        node = self.node
        body = node.component(Velocity)
        push_x, push_y = Vec2.from_angle(node.angle, self.acceleration * self.throttle * dt)
        kept = 1 - self.drag * dt if self.drag * dt < 1 else 0.0
        body.vx, body.vy = (body.vx + push_x) * kept, (body.vy + push_y) * kept
        if self.max_speed < math.inf:
            body.velocity = body.velocity.limited(self.max_speed)
