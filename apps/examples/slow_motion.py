"""Time: slow motion that the hero is exempt from, hit-stop, and a buffered attack.

Left and Right run, and Space jumps. Hold Shift to slow the world down. X spins, and each bee that
it hits stops the game for a moment. An X that comes a little early is remembered.
"""

import math

from tussock.draw import Canvas, Image
from tussock.fx import Emitter
from tussock.game import Game
from tussock.scenegraph import (
    Actions,
    AnimatedSprite,
    BoxCollider,
    CameraFollow,
    Clock,
    InputMap,
    Node2D,
    PlatformerBody,
    PlayerController,
    Sprite,
    View,
    WalkAnimation,
    WorldView,
    animate,
)
from tussock.tiles import MapNode
from tussock.ui import Hud, Label, Panel, Prompt, Row
from tussock.values import Color, Ease, Tween

SLOW, REACH, SPIN_SECONDS = 0.15, 26, 0.25


class Bee(Sprite):
    """It knows nothing of time scales. Its `dt` is all that changes."""

    def __init__(self, x: float, y: float, time: float) -> None:
        super().__init__("bee.png", x=x, y=y)
        self.home, self.time, self.is_hit = (x, y), time, False
        trail = Emitter(rate=40, lifetime=0.5, speed=(0, 6), image=Image.solid(1, 1), z=-1)
        self.add_node(trail)

    def on_update(self, dt: float) -> None:
        if self.is_hit:
            self.queue_free()
        self.time += 3.5 * dt
        self.x = self.home[0] + 44 * math.sin(self.time)
        self.y = self.home[1] + 14 * math.sin(2 * self.time)
        self.scale = math.copysign(1, math.cos(self.time)), 1

    def hit(self) -> None:
        """It stays white through the freeze, as its next update comes only after that."""
        self.is_hit, self.overlay_color = True, Color.WHITE
        sparks = Emitter(
            x=self.x,
            y=self.y,
            burst=36,
            lifetime=(0.3, 0.7),
            speed=(30, 130),
            gravity=(0, 220),
            image=Image.solid(2, 2),
            color=["#ffd23c", "#ffffff", "#ff8a3c"],
            auto_free=True,
        )
        assert self.parent
        self.parent.add_node(sparks)
        self.system(Clock).freeze(0.08)


class Hero(AnimatedSprite):
    def __init__(self) -> None:
        super().__init__("runner.json", anchor=(0.5, 1))
        self.time_mode = "unscaled"
        self.add_component(BoxCollider(10, 20))
        self.add_component(PlatformerBody(90, jump_height=56, acceleration=700))
        self.add_component(PlayerController())
        self.add_component(WalkAnimation())
        self.follow = self.add_component(CameraFollow(smoothing=0.15))
        self.spin = 0.0

    def on_control(self, actions: Actions) -> None:
        if not self.spin and actions.consume("spin", 0.15):
            self.spin = SPIN_SECONDS
        if actions.pressed("slow") or actions.released("slow"):
            clock, scale = self.system(Clock), SLOW if actions.down("slow") else 1
            ramp = Tween(clock.time_scale, scale, 0.3, ease=Ease.OUT_QUAD)
            animate(self, "time_scale", ramp, of=clock)

    def on_update(self, dt: float) -> None:
        self.spin = max(self.spin - dt, 0)
        for bee in self.root.find_nodes(Bee) if self.spin else ():
            if not bee.is_hit and math.dist(bee.world_position, self.to_world(0, -12)) < REACH + 8:
                bee.hit()
                self.follow.camera.shake(2, 0.15)
        if self.y > 300:
            self.teleport(88, 192)

    def on_draw(self, canvas: Canvas, view: View) -> None:
        if self.spin:
            tip = -math.tau * self.spin / SPIN_SECONDS
            turns = [tip - 0.2 * step for step in range(16)]
            arc = [(REACH * math.cos(turn), REACH * math.sin(turn) - 12) for turn in turns]
            canvas.polyline(arc, thickness=(5, 1))


class Level(MapNode):
    def __init__(self) -> None:
        super().__init__("platforms.tmx", spawn={"Spot": lambda start: Hero()})

    def on_add(self) -> None:
        for number in range(16):
            self.add_node(Bee(165 + 50 * number, 166 - 22 * (number % 3), 2.1 * number))


class Dusk(Node2D):
    """Tints the world blue as it slows."""

    def on_draw(self, canvas: Canvas, view: View) -> None:
        depth = max(1 - self.system(Clock).time_scale, 0)
        canvas.rect(*canvas.visible_rect, color=Color(30, 30, 110, round(80 * depth)))


class Status(Hud):
    def __init__(self) -> None:
        self.speed = Label()
        hints = Row(Prompt("slow", "Slow"), Prompt("spin", "Spin"), gap=8)
        super().__init__(
            Panel(self.speed, anchor="top-start", margin=4),
            Panel(hints, anchor="top-end", margin=4),
        )

    def on_update(self, dt: float) -> None:
        self.speed.text = f"Speed {self.system(Clock).time_scale:.0%}"


def create() -> Game:
    root = Node2D()
    root.add_node(WorldView()).add_node(Level())
    root.add_node(Dusk())
    root.add_node(Status())
    controls = {"slow": ["LeftShift", "RightShift", "Pad.Y"], "spin": ["X", "Pad.X"]}
    return Game(
        root,
        width=320,
        height=180,
        window_size=(1280, 720),
        pixel_art=True,
        theme="pixel",
        input_map=InputMap.default().merge(controls),
        caption="Slow motion",
    )


if __name__ == "__main__":
    create().run()
