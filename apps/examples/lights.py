"""Lights: a lantern, torches, a searchlight and a stained window, with shadows from the map.

Arrows, WASD or a pad walk. Keep out of the light. Space turns the normal map on and off.
"""

import math

from tussock.draw import Canvas
from tussock.fx import Lighting, Occluder, PointLight, Unlit
from tussock.game import Game
from tussock.scenegraph import (
    Actions,
    AnimatedSprite,
    CharacterBody,
    FeetCollider,
    Node2D,
    PlayerController,
    View,
    WalkAnimation,
    WorldView,
)
from tussock.tiles import MapNode
from tussock.values import Color

FIRE, ICE = Color(255, 176, 96), Color(130, 200, 255)


class Hero(AnimatedSprite):
    def __init__(self) -> None:
        super().__init__("hero.json", anchor=(0.5, 1), x=96, y=206)
        self.add_component(FeetCollider(10, 6))
        self.add_component(CharacterBody(80, blocked_by=("tiles", "bounds")))
        self.add_component(PlayerController())
        self.add_component(WalkAnimation())
        self.add_node(PointLight(y=-3, radius=70, color=(110, 100, 84), shadows=True))


class Torch(PointLight):
    def __init__(self, x: float, y: float) -> None:
        super().__init__(x=x, y=y, radius=170, falloff=5, color=FIRE, shadows=True)
        self.shader = Unlit()  # its flame shows at full brightness
        self.seconds = x

    def on_update(self, dt: float) -> None:
        self.seconds += dt
        self.intensity = 1.1 + 0.1 * math.sin(9 * self.seconds) * math.sin(5.3 * self.seconds)

    def on_draw(self, canvas: Canvas, view: View) -> None:
        height = 15 * self.intensity - 7
        canvas.rect(-4, 1, 8, 4, color=(70, 44, 36), radius=2)
        canvas.polygon([(-3, 1), (-3.5, -2), (0, -height), (3.5, -2), (3, 1)], color=(255, 120, 40))
        canvas.polygon([(-1.5, 1), (0, 3 - height), (1.5, 1)], color=(255, 240, 170))


class Searchlight(PointLight):
    def __init__(self) -> None:
        super().__init__(x=440, y=168, radius=330, cone=44, color=ICE, intensity=1.5, shadows=True)
        self.shader, self.seconds = Unlit(), 0.0

    def on_update(self, dt: float) -> None:
        self.seconds += dt
        self.angle = 180 + 28 * math.sin(0.6 * self.seconds)

    def on_draw(self, canvas: Canvas, view: View) -> None:
        canvas.rect(-9, -4, 9, 8, color=(50, 60, 84), radius=2)
        canvas.rect(-1, -5, 3, 10, color=(225, 245, 255), radius=1.5)


class Tomb(Occluder):
    """An occluder is a node, so it can draw itself, and move."""

    def __init__(self, x: float, y: float) -> None:
        super().__init__([(-6, -8), (0, -11), (6, -8), (4, 11), (-4, 11)], x=x, y=y)

    def on_draw(self, canvas: Canvas, view: View) -> None:
        canvas.polygon(self.points, color=(170, 176, 190))
        canvas.polygon(self.points, color=(84, 84, 104), outline=1)
        canvas.rect(-0.75, -6, 1.5, 11, color=(96, 96, 116))
        canvas.rect(-3, -3.5, 6, 1.5, color=(96, 96, 116))


class Crypt(Node2D):
    def __init__(self) -> None:
        super().__init__()
        world = self.add_node(WorldView())
        self.lighting = world.add_component(Lighting(ambient=(32, 32, 56), wall_depth=20))
        self.level = world.add_node(MapNode("crypt.tmx"))
        self.hero = self.level.actors.add_node(Hero())
        for node in (Torch(56, 56), Torch(424, 52), Torch(184, 216), Searchlight()):
            self.level.actors.add_node(node)
        for x, y in ((92, 66), (120, 52), (392, 76)):
            self.level.actors.add_node(Tomb(x, y))
        world.add_node(PointLight(x=256, y=80, radius=42, image="rose_window.png", opacity=0.65))
        self.meter = self.add_node(Meter())

    def on_add(self) -> None:
        self.relief = self.lighting.normal_map(self.load_asset("image", "crypt_normals.png"))

    def on_control(self, actions: Actions) -> None:
        if actions.pressed("fire"):
            stone = self.level.layer("stone")
            stone.shader = None if stone.shader else self.relief

    def on_update(self, dt: float) -> None:
        self.meter.brightness = self.lighting.brightness_at(self.hero.x, self.hero.y - 3)


class Meter(Node2D):
    """It is outside the WorldView, so it is not lit."""

    brightness = 0.0

    def on_draw(self, canvas: Canvas, view: View) -> None:
        seen = self.brightness > 0.7
        canvas.text("Seen!" if seen else "Hidden", 8, 252, size=14, color=FIRE if seen else ICE)
        canvas.rect(56, 257, 80, 5, color=(60, 60, 84), radius=2)
        canvas.rect(56, 257, 80 * self.brightness, 5, color=FIRE if seen else ICE, radius=2)


def create() -> Game:
    return Game(Crypt(), width=480, height=272, window_size=(960, 544), caption="Lights")


if __name__ == "__main__":
    create().run()
