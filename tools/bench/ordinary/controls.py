"""Reading input, in nodes and in a one-file App. Tussock has Right held down throughout."""

from collections.abc import Callable
from itertools import cycle
from typing import Any

from ordinary.comparison import FEW, Comparison, Frame, Side
from ordinary.ours import Maker, Thing, filled, new_app, sprite_with, start
from ordinary.peers import BACKGROUND, Step, open_pygame, pygame_crowd
from tussock.draw import Canvas
from tussock.game import App
from tussock.scenegraph import (
    Actions,
    ActionTrigger,
    CharacterBody,
    Node2D,
    PlayerController,
    ThrustController,
    Velocity,
)

POLLS = 10, 1000


def _holding_right(game: App | Node2D) -> Frame:
    harness = start(game)
    harness.press("Right")
    return harness.frame


def controlled(make: Maker) -> Side:
    return lambda count: _holding_right(filled(Node2D(), make, count))


class Steered(Thing):
    def on_control(self, actions: Actions) -> None:
        self.vx, self.vy = actions.axis("move_x") * 9, actions.axis("move_y") * 9
        self.firing = actions.down("fire")

    def on_update(self, dt: float) -> None:
        self.x += self.vx * dt
        self.y += self.vy * dt


class Keyboard:
    """The keys that pygame's things share, which are read once a frame."""

    keys: Any


SPACE = ord(" ")
RIGHT, LEFT, DOWN, UP = range(0x4000004F, 0x40000053)
"""pygame's key codes, which are SDL's."""


def pygame_keyed(update: Step) -> Side:
    def build(count: int) -> Frame:
        pygame, draw = open_pygame()[0], pygame_crowd(update)(count)

        def frame() -> None:
            pygame.event.pump()
            Keyboard.keys = pygame.key.get_pressed()
            draw()

        return frame

    return build


def pygame_steer(thing: Any, dt: float) -> None:
    keys = Keyboard.keys
    thing.pos.x += (keys[RIGHT] - keys[LEFT]) * 9 * dt
    thing.pos.y += (keys[DOWN] - keys[UP]) * 9 * dt
    thing.firing = keys[SPACE]


def pygame_thrust(thing: Any, dt: float) -> None:
    keys = Keyboard.keys
    thing.t += (keys[RIGHT] - keys[LEFT]) * 180 * dt
    if keys[UP]:
        thing.vel += open_pygame()[0].Vector2(300 * dt, 0).rotate(thing.t)
    thing.vel *= 0.5**dt
    thing.pos += thing.vel * dt


def pygame_trigger(thing: Any, dt: float) -> None:
    thing.t -= dt
    if Keyboard.keys[SPACE] and thing.t <= 0:
        thing.t = 0.25


def polling(poll: Callable[[App, int], object]) -> Side:
    def build(count: int) -> Frame:
        app, xs = new_app(), cycle(range(100))

        @app.on.update
        def update(dt: float) -> None:
            poll(app, count)

        @app.on.draw
        def draw(canvas: Canvas) -> None:
            canvas.point(next(xs), 0)  # Otherwise the last frame's result could be reused.

        return _holding_right(app)

    return build


def pygame_polling(count: int) -> Frame:
    pygame, screen = open_pygame()

    def frame() -> object:
        pygame.event.pump()
        keys = pygame.key.get_pressed()
        screen.fill(BACKGROUND)
        return [keys[pygame.K_RIGHT] for _ in range(count)]

    return frame


MORE = [
    Comparison("on_control", FEW, controlled(Steered), {"pygame-ce": pygame_keyed(pygame_steer)}),
    Comparison(
        "player_controller",
        FEW,
        controlled(lambda x, y, vx, vy: sprite_with(x, y, CharacterBody(9), PlayerController())),
        {"pygame-ce": pygame_keyed(pygame_steer)},
    ),
    Comparison(
        "thrust_controller",
        FEW,
        controlled(lambda x, y, vx, vy: sprite_with(x, y, Velocity(vx, vy), ThrustController())),
        {"pygame-ce, unrotated": pygame_keyed(pygame_thrust)},
    ),
    Comparison(
        "action_trigger",
        FEW,
        controlled(lambda x, y, vx, vy: sprite_with(x, y, ActionTrigger({"fire": 0.25}))),
        {"pygame-ce": pygame_keyed(pygame_trigger)},
    ),
    Comparison(
        "app_keys",
        POLLS,
        polling(lambda app, count: [app.is_down("Right") for _ in range(count)]),
        {"pygame-ce": pygame_polling},
    ),
    Comparison(
        "app_actions",
        POLLS,
        polling(lambda app, count: [app.actions.axis("move_x") for _ in range(count)]),
        {"pygame-ce": pygame_polling},
    ),
]
