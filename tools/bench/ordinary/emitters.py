"""Particle emitters: one large, many small, idle, and bursts. arcade is timed for its updates."""

from collections.abc import Callable
from random import uniform
from typing import Any

from scene import DT, picture

from ordinary.comparison import Comparison, Frame, Side, warmed
from ordinary.inputs import starts
from ordinary.ours import IMAGE, SHEET, Drifter, play
from ordinary.peers import open_arcade
from tussock.fx import Emitter
from tussock.scenegraph import Node2D
from tussock.values import Color, Ease, Tween

SMALL = 20
"""The particles of a small emitter, and of a burst."""
GRAVITY, DRAG = 200, 1.5
FIRE: dict[str, Any] = {
    "image": IMAGE,
    "lifetime": (0.5, 1.5),
    "gravity": (0, GRAVITY),
    "drag": DRAG,
    "size_curve": Tween(1, 0.2, 1, ease=Ease.OUT_QUAD),
    "color_curve": ["#ffff40", "#ff004000"],
}
"""Lives are a second on average, so a rate is also the number of live particles."""
ALL: dict[str, Any] = {
    "image": None,
    "sheet": SHEET,
    "animation": "walk",
    "radius": 40,
    "spin": (-90, 90),
    "face_velocity": True,
    "color": [Color.WHITE, Color(200, 200, 255)],
}


def large(**settings: Any) -> Side:
    return lambda count: play(Emitter(x=320, y=240, rate=count, prewarm=2, **FIRE | settings))


def small(parent: Callable[..., Node2D] | None = None, rate: float = SMALL) -> Side:
    def build(count: int) -> Frame:
        root = Node2D()
        for x, y, vx, vy in starts(count):
            if parent:
                root.add_node(parent(x, y, vx, vy)).add_node(Emitter(rate=rate, prewarm=2, **FIRE))
            else:
                root.add_node(Emitter(x=x, y=y, rate=rate, prewarm=2, **FIRE))
        return play(root)

    return build


def one_shots(count: int) -> Frame:
    """Adds this many emitters in each tick, each of which bursts and frees itself."""
    places = starts(count)

    class Battle(Node2D):
        def on_update(self, dt: float) -> None:
            for x, y, *_ in places:
                self.add_node(Emitter(x=x, y=y, burst=SMALL, auto_free=True, **FIRE))

    return play(Battle())


def emits(count: int) -> Frame:
    """The same bursts, from one emitter."""
    places = starts(count)

    class Sparks(Emitter):
        def on_update(self, dt: float) -> None:
            for x, y, *_ in places:
                self.emit(SMALL, (x, y))

    return play(Sparks(**FIRE))


def _arcade_maker() -> Callable[[Any], Any]:
    """Returns a function that makes one of arcade's emitters of FIRE, from its controller."""
    arcade = open_arcade()
    from arcade import particles

    texture = arcade.Texture(picture())

    def change(particle: Any) -> None:
        lived = min(particle.lifetime_elapsed / particle.lifetime_original, 1)
        x, y = particle.velocity
        particle.velocity = x * (1 - DRAG * DT), y * (1 - DRAG * DT) - GRAVITY * DT * DT
        particle.scale = 1 - 0.8 * lived * (2 - lived)
        left = int(255 * (1 - lived))
        particle.color = 255, left, 64, left

    def particle(emitter: Any) -> Any:
        velocity = arcade.math.rand_in_circle((0, 0), 160 * DT)
        life = uniform(0.5, 1.5)
        return particles.LifetimeParticle(texture, velocity, life, mutation_callback=change)

    return lambda controller: particles.Emitter((320, 240), controller, particle)


def _arcade_streams(count: int, rate: float) -> Frame:
    make = _arcade_maker()
    from arcade.particles import EmitInterval, EmitMaintainCount

    # Keeping a count fills it at once, where a rate would need seconds of slow frames first.
    controllers = [
        EmitMaintainCount(int(rate)) if rate else EmitInterval(1e9) for _ in range(count)
    ]
    emitters = [make(each) for each in controllers]

    def frame() -> None:
        for each in emitters:
            each.update(DT)

    frame()
    return frame


def arcade_bursts(count: int) -> Frame:
    make, emitters = _arcade_maker(), list[Any]()
    from arcade.particles import EmitBurst

    def frame() -> None:
        emitters.extend(make(EmitBurst(SMALL)) for _ in range(count))
        for each in emitters:
            each.update(DT)
        emitters[:] = [each for each in emitters if not each.can_reap()]

    return frame


_LARGE: dict[str, Side] = {"arcade": lambda count: _arcade_streams(1, count)}
_SMALL: dict[str, Side] = {"arcade": lambda count: _arcade_streams(count, SMALL)}
_IDLE: dict[str, Side] = {"arcade": lambda count: _arcade_streams(count, 0)}
_BURSTS = {"arcade": warmed(arcade_bursts, 90)}

MORE = [
    Comparison("emitter", (1000, 100_000), large(), _LARGE, goal=1 / 20),
    Comparison("emitter_everything", (1000, 100_000), large(**ALL), {}),
    Comparison("small_emitters", (30, 300), small(), _SMALL, goal=1),
    Comparison("moving_emitters", (30, 300), small(Drifter), _SMALL, goal=1),
    Comparison("idle_emitters", (100, 1000), small(rate=0), _IDLE, goal=1),
    Comparison("one_shot_emitters", (1, 4), warmed(one_shots, 90), _BURSTS, goal=1),
    Comparison("emit_calls", (1, 4), warmed(emits, 90), _BURSTS, goal=1),
]
