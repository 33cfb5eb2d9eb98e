"""Particles: a fire, smoke and embers from files, and fireworks and a comet from code.

A click or Space sends up a rocket. Left and Right change the wind. Edit the files in
media/particles while it runs.
"""

import math

from tussock.fx import Emitter
from tussock.game import Game
from tussock.scenegraph import Actions, InputMap, Node2D, Random, Sprite, Timer, animate
from tussock.values import Ease, Tween

FIRE = 320, 406
COLORS = ("#ff4f8b", "#46d9ff", "#ffc93c", "#7dff8a", "#b98bff")


class Rocket(Emitter):
    """A trail of sparks that climbs to a point, bursts there, and frees itself."""

    def __init__(self, x: float, y: float, color: str) -> None:
        super().__init__(
            x=x,
            y=390,
            rate=160,
            duration=0.8,
            speed=(0, 25),
            gravity=(0, 60),
            size=(0.3, 0.7),
            color="#ffcf90",
            blend="add",
            auto_free=True,
        )
        self.top, self.shell_color = y, color

    def on_add(self) -> None:
        animate(self, "y", Tween(390.0, self.top, 0.8, ease=Ease.OUT_QUAD))
        self.add_component(Timer(0.8, one_shot=True)).timeout.connect(self.explode)

    def explode(self) -> None:
        shell = Emitter(
            x=self.x,
            y=self.y,
            burst=260,
            image="particles/streak.png",
            face_velocity=True,
            lifetime=(1.1, 1.9),
            speed=(50, 270),
            drag=2.2,
            gravity=(0, 55),
            size=(0.5, 0.9),
            size_curve=[1, 0.5],
            color_curve={0: "white", 0.15: self.shell_color},
            alpha_curve=[1, 1, 0],
            filter="linear",
            blend="add",
            auto_free=True,
        )
        self.root.add_node(shell)
        self.emit(1, speed=0, size=22, lifetime=0.12, color=self.shell_color)


class Comet(Emitter):
    """It crosses many pixels in each tick, and its tail has no gaps."""

    def __init__(self) -> None:
        tail = ["#b0e8ffc0", "#4fb0ff80", "#4030c000"]
        super().__init__(rate=700, speed=(0, 9), color_curve=tail, size_curve=[1, 0.3], blend="add")
        self.time = 0.0

    def on_update(self, dt: float) -> None:
        self.time += dt
        turn = 2.2 * self.time
        self.position = 320 + 280 * math.cos(turn), 268 + 30 * math.sin(2 * turn)


class Camp(Node2D):
    def on_add(self) -> None:
        self.add_node(Sprite("particles/camp.png", anchor=(0, 0), scale=2))
        self.add_node(Comet())
        hearth = self.add_node(Node2D(x=FIRE[0], y=FIRE[1], z=1))
        self.smoke = Emitter("particles/smoke.toml", y=-45)
        self.embers = Emitter("particles/embers.toml")
        self.blow(10)
        for emitter in (self.smoke, Emitter("particles/fire.toml"), self.embers):
            hearth.add_node(emitter)
        self.add_component(Timer(0.6)).timeout.connect(self.launch)

    def blow(self, wind: float) -> None:
        self.wind = min(max(wind, -90), 90)
        self.smoke.gravity = self.embers.gravity = self.wind, -30

    def launch(self, at: tuple[float, float] | None = None) -> None:
        random = self.system(Random)
        x, y = at or (random.uniform(80, 560), random.uniform(80, 190))
        self.add_node(Rocket(x, y, random.choice(COLORS)))

    def on_control(self, actions: Actions) -> None:
        if actions.pressed("launch"):
            self.launch()
        if actions.pressed("aim"):
            self.launch(actions.mouse.position)
        if push := actions.vector().x:
            self.blow(self.wind + 2 * push)


def create() -> Game:
    controls = InputMap.default().merge({"launch": ["Space", "Pad.A"], "aim": "Mouse.Left"})
    return Game(Camp(), caption="Particles", input_map=controls)


if __name__ == "__main__":
    create().run()
