"""Pixel art: a 320 by 180 world on one grid of pixels, under a camera that glides and looks ahead.

Left and Right run, and Space jumps. M changes the mode, and holding T tilts and zooms the camera.
F3 has a channel that shows the camera's dead zone.
"""

from typing import Literal

from tussock.draw import Canvas, Image
from tussock.fx import Emitter
from tussock.game import Game
from tussock.scenegraph import (
    Actions,
    AnimatedSprite,
    BoxCollider,
    CameraFollow,
    InputMap,
    Node2D,
    PlatformerBody,
    PlayerController,
    Sprite,
    View,
    WalkAnimation,
    WorldView,
)
from tussock.tiles import MapNode
from tussock.ui import Hud, Label, Panel, Prompt, Row

MODES: dict[bool | Literal["all"], str] = {
    True: "Pixel world",
    "all": "Pixel world and UI",
    False: "Pixel art off",
}


class Hero(AnimatedSprite):
    def __init__(self) -> None:
        super().__init__("runner.json", anchor=(0.5, 1))
        self.add_component(BoxCollider(10, 20))
        self.add_component(PlatformerBody(90, jump_height=56, acceleration=700))
        self.add_component(PlayerController())
        self.add_component(WalkAnimation())
        follow = CameraFollow(dead_zone=(20, 56), look_ahead=(0.5, 0), smoothing=(0.15, 0.3))
        self.follow = self.add_component(follow)
        self.tilt = 0

    def on_control(self, actions: Actions) -> None:
        self.tilt = 10 if actions.down("tilt") else 0

    def on_update(self, dt: float) -> None:
        camera = self.follow.camera
        camera.angle += max(min(self.tilt - camera.angle, 40 * dt), -40 * dt)
        camera.zoom = 1 + camera.angle / 20
        if self.y > 300:
            self.teleport(88, 192)


class Sails(Sprite):
    def on_update(self, dt: float) -> None:
        self.angle += 25 * dt


class Clouds(Node2D):
    """Parallax by hand. `aligned` lets the layer glide, where it would jump by whole pixels."""

    def on_draw(self, canvas: Canvas, view: View) -> None:
        with canvas.translated(*view.world_rect.center * 0.8), canvas.aligned():
            for number in range(8):
                canvas.image("cloud.png", 97 * number - 80, -22 - 19 * (number % 3))


class Level(MapNode):
    def __init__(self) -> None:
        super().__init__("platforms.tmx", spawn={"Spot": lambda start: Hero()})

    def on_add(self) -> None:
        scenery = self.layer("scenery")
        self.add_node(Clouds(z=-1))
        tower = scenery.add_node(Sprite("windmill/tower.png", x=200, y=152, z=-1))
        tower.add_node(Sails("windmill/sails.png", y=-22, angle=20))
        petals = Emitter(
            x=480,
            y=120,
            area=(960, 200),
            rate=25,
            prewarm=5,
            lifetime=5,
            direction=160,
            spread=30,
            speed=(10, 24),
            spin=(-200, 200),
            image=Image.solid(3, 2),
            color=["#ff9ec0", "#ffffff"],
            alpha_curve=[0, 1, 1, 1, 1, 0],
        )
        self.add_node(petals)


class Modes(Hud):
    def __init__(self) -> None:
        self.label = Label(MODES[True])
        hints = Row(Prompt("mode", "Mode"), Prompt("tilt", "Tilt"), gap=8)
        super().__init__(
            Panel(self.label, anchor="top-start", margin=4),
            Panel(hints, anchor="bottom-end", margin=4),
        )

    def on_control(self, actions: Actions) -> None:
        if actions.pressed("mode"):
            game, modes = self.system(Game), list(MODES)
            game.pixel_art = modes[(modes.index(game.pixel_art) + 1) % len(modes)]
            self.label.text = MODES[game.pixel_art]


def create() -> Game:
    root = Node2D()
    root.add_node(WorldView()).add_node(Level())
    root.add_node(Modes())
    controls = InputMap.default().merge({"mode": ["M", "Pad.Y"], "tilt": ["T", "Pad.X"]})
    return Game(
        root,
        width=320,
        height=180,
        window_size=(1280, 720),
        pixel_art=True,
        theme="pixel",
        input_map=controls,
        caption="Pixel art",
    )


if __name__ == "__main__":
    create().run()
