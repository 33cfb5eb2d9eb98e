"""Decoration, which has no effect on the game."""

import math

from tussock.draw import Blend
from tussock.scenegraph import AnimatedSprite, Node2D, Random, Sprite, Swarm
from tussock.tiles import PlacedObject
from tussock.values import Color, Vec2

from ..art import CREAM, GOLD, Art

_WINGS = (CREAM, GOLD, Color.parse("#ffb3cf"), Color.parse("#b8d8ff"))


class Lamp(Node2D):
    """A tile with a halo, in the colour of its `glow` property."""

    def __init__(self, art: Art, tile: PlacedObject) -> None:
        super().__init__()
        self.glow: Color = tile.properties["glow"]
        self.sprite = self.add_node(tile.sprite())
        self.sprite.position = 0, 0
        self.sprite.add_node(Sprite(art.glow, y=-15, color=self.glow, blend=Blend.ADD))


class Butterfly(AnimatedSprite):
    """Loops about the point that it starts at."""

    def __init__(self, art: Art, start: PlacedObject) -> None:
        super().__init__(art.butterfly, "fly", color=_WINGS[start.id % len(_WINGS)])
        self._center, self._turn = start.position, float(start.id)

    def on_update(self, dt: float) -> None:
        turn = self._turn = self._turn + 0.5 * dt
        self.position = self._center + Vec2(30 * math.sin(turn), 14 * math.sin(2.3 * turn))
        self.elevation = 14 + 3 * math.sin(11 * turn)


class Sparkles(Swarm):
    def __init__(self, art: Art) -> None:
        super().__init__(art.spark)
        self.add_column("velocity", (2,))
        self.add_column("life")

    def burst(self, at: Vec2, color: Color) -> None:
        random = self.system(Random).numpy
        velocity, life = random.normal((0, -25), 32, (18, 2)), random.uniform(0.3, 0.8, 18)
        self.spawn(18, positions=at, colors=color, velocity=velocity, life=life)

    def on_update(self, dt: float) -> None:
        if self.count:
            self.positions += self["velocity"] * dt
            self["velocity"] *= 1 - 2.5 * dt
            self["life"] -= dt
            self.keep(self["life"] > 0)
