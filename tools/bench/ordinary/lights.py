"""Moving lights among the walls of a tile map. `lights_none` is the same scene with no Lighting."""

import math
import sys
from functools import partial
from types import ModuleType

import numpy as np
from scene import DT, HEIGHT, WIDTH

from ordinary.comparison import Comparison, Frame
from ordinary.inputs import points
from ordinary.ours import IMAGE, Drifter, filled, start
from ordinary.peers import open_arcade
from tussock.fx import Lighting, Occluder, PointLight, Unlit
from tussock.game import Game
from tussock.grids import SolidGrid
from tussock.scenegraph import Node2D, Sprite, WorldView
from tussock.tiles import TileWorld
from tussock.values import Color

RADIUS, CELL = 100, 16
AMBIENT = Color(30, 30, 50)
COLORS = Color(255, 170, 80), Color(90, 160, 255), Color(255, 230, 190)
SQUARE = (-4, -4), (4, -4), (4, 4), (-4, 4)


class Circling(PointLight):
    def __init__(self, number: int, x: float, y: float, shadows: bool) -> None:
        super().__init__(x=x, y=y, radius=RADIUS, color=COLORS[number % 3], shadows=shadows)
        self.home, self.t = (x, y), float(number)

    def on_update(self, dt: float) -> None:
        self.t += dt
        self.x, self.y = self.home[0] + 30 * math.cos(self.t), self.home[1] + 30 * math.sin(self.t)


def cavern(lights: int, side: int = 128, *, lit: bool = True, shadows: bool = True) -> WorldView:
    """A map of `side` cells square, a fifth of which are in blocks of wall."""
    blocks = np.random.default_rng(1).random((side // 2, side // 2)) < 0.2
    world, solid = WorldView(), SolidGrid.from_array(blocks.repeat(2, 0).repeat(2, 1))
    world.add_component(TileWorld(solid, CELL, CELL))
    walls = world.add_node(Node2D())
    for row, column in np.argwhere(blocks[: HEIGHT // 32, : WIDTH // 32]).tolist():
        walls.add_node(Sprite(IMAGE, x=column * 32, y=row * 32, width=32, height=32, anchor=(0, 0)))
    for number, (x, y) in enumerate(points(lights, WIDTH, HEIGHT)):
        world.add_node(Circling(number, x, y, shadows))
    if lit:
        world.add_component(Lighting(AMBIENT))
    return world


def play(world: WorldView, soft: bool = False) -> Frame:
    """The window has its full size, which decides how finely shadows are worked out."""
    return start(Game(world, width=WIDTH, height=HEIGHT), soft=soft).frame


def lights(count: int, soft: bool = False, **options: bool) -> Frame:
    return play(cavern(count, **options), soft)


def occluders(count: int) -> Frame:
    """Fifty lights, and occluders over sixteen screens."""
    world = cavern(50)
    for x, y in points(count, 4 * WIDTH, 4 * HEIGHT):
        world.add_node(Occluder(SQUARE, x=x, y=y))
    return play(world)


def unlit(count: int) -> Frame:
    """Fifty lights, and moving sprites of which every tenth glows."""
    world, glow = cavern(50), Unlit()
    for sprite in filled(world.add_node(Node2D()), Drifter, count).children[::10]:
        sprite.shader = glow
    return play(world)


def normal_maps(count: int) -> Frame:
    world = cavern(count)
    world.children[0].shader = world.component(Lighting).normal_map(IMAGE)
    return play(world)


def light_at(count: int) -> Frame:
    """Ten points are asked about, among this many lights."""
    start(world := cavern(count), soft=True)
    lighting, spots = world.component(Lighting), points(10, WIDTH / 2, HEIGHT / 2)
    return lambda: [lighting.light_at(x, y) for x, y in spots]


def arcade_lights(count: int) -> Frame:
    """arcade's lights cast no shadows, and it draws no scene here."""
    window = open_arcade().get_window()
    window.switch_to()  # Starting wgpu leaves no OpenGL context current.
    # arcade imports this along with its lights, and it cannot be imported with no display.
    sys.modules.setdefault("arcade.future.input", ModuleType("input"))
    from arcade.future.light import Light, LightLayer

    layer, homes, t = LightLayer(*window.size), points(count, WIDTH, HEIGHT), 0.0
    lamps = [Light(x, y, RADIUS, COLORS[n % 3][:3], "soft") for n, (x, y) in enumerate(homes)]
    layer.extend(lamps)

    def frame() -> None:
        nonlocal t
        t += DT
        for n, (lamp, (x, y)) in enumerate(zip(lamps, homes, strict=True)):
            lamp.position = x + 30 * math.cos(t + n), y + 30 * math.sin(t + n)
        with layer:
            pass
        layer.draw(ambient_color=AMBIENT)

    return frame


MORE = [
    Comparison("lights_none", (50, 500), partial(lights, lit=False), {}),
    Comparison("lights", (50, 500), partial(lights, shadows=False), {"arcade": arcade_lights}),
    Comparison("lights_shadows", (50, 500), lights, {}),
    Comparison("lights_map_side", (128, 4096), lambda side: play(cavern(50, side)), {}),
    Comparison("lights_occluders", (500, 5000), occluders, {}),
    Comparison("lights_unlit", (100, 1000), unlit, {}),
    Comparison("lights_normal_maps", (50,), normal_maps, {}),
    Comparison("lights_soft", (5, 50), partial(lights, soft=True), {}),
    Comparison("light_at", (50, 500), light_at, {}),
]
