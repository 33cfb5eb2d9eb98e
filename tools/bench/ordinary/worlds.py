"""Playing a Tiled world, whose rooms have 40 x 23 cells, 3 layers and 10 enemies."""

import json
from pathlib import Path

import numpy as np
import PIL.Image

from ordinary.comparison import FEW, Comparison, Frame
from ordinary.inputs import new_folder
from ordinary.ours import play
from tussock.scenegraph import BoxCollider, CameraFollow, Node2D, PlatformerBody, WorldView
from tussock.tiles import WorldNode, load_world
from tussock.values import Vec2

COLUMNS, ROWS, ROOMS_ACROSS = 40, 23, 10
ROOM_WIDTH, FLOOR = COLUMNS * 16, (ROWS - 2) * 16
SOLID = '<properties><property name="solid" type="bool" value="true"/></properties>'


def world_file(rooms: int) -> Path:
    """Writes rows of ten rooms, far enough apart that a view is near only one."""
    folder, rng = new_folder(), np.random.default_rng(1)
    PIL.Image.fromarray(rng.integers(0, 256, (256, 256, 3), np.uint8)).save(folder / "tiles.png")
    shown = np.ones((3, ROWS, COLUMNS), bool)
    shown[1, :-2], shown[2] = False, rng.random((ROWS, COLUMNS)) < 0.1
    layers = "".join(
        f'<layer name="{number}">{SOLID * (number == 1)}<data encoding="csv">'
        f"{','.join(map(str, gids.ravel().tolist()))}</data></layer>"
        for number, gids in enumerate(rng.integers(1, 257, shown.shape) * shown)
    )
    enemies = "".join(f'<object id="{n}" type="Enemy" x="{n * 50}" y="300"/>' for n in range(1, 11))
    text = (
        f'<map width="{COLUMNS}" height="{ROWS}" tilewidth="16" tileheight="16">'
        '<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16">'
        f'<image source="tiles.png"/></tileset>{layers}<objectgroup>{enemies}</objectgroup></map>'
    )
    for number in range(rooms):
        y, x = divmod(number, ROOMS_ACROSS)
        (folder / f"{x}_{y}.tmx").write_text(text, encoding="utf-8")
    pattern = {"regexp": r"(\d+)_(\d+)", "multiplierX": ROOM_WIDTH, "multiplierY": 4000}
    (folder / "all.world").write_text(json.dumps({"patterns": [pattern]}), encoding="utf-8")
    return folder / "all.world"


class Walker(Node2D):
    """Walks to and fro between two places."""

    def __init__(self, x: float, speed: float, left: float, right: float) -> None:
        super().__init__(x=x, y=FLOOR - 12)
        self.left, self.right, self.way = left, right, 1
        self.add_component(BoxCollider(12, 12))
        self.body = self.add_component(PlatformerBody(speed))

    def on_update(self, dt: float) -> None:
        self.way = 1 if self.x < self.left else -1 if self.x > self.right else self.way
        self.body.intent = Vec2(self.way, 0)


def walk(rooms: int) -> Frame:
    """The hero crosses a room in 80 ticks, so rooms load and are freed all the time."""
    view, spawn = WorldView(), {"Enemy": lambda placed: Walker(0, 30, 50, ROOM_WIDTH - 50)}
    world = view.add_node(WorldNode(load_world(world_file(rooms)), spawn=spawn))
    hero = Walker(100, 480, 100, ROOMS_ACROSS * ROOM_WIDTH - 100)
    world.actors.add_node(hero).add_component(CameraFollow())
    return play(view)


def crowd(size: int) -> Frame:
    """Bodies walk over the border between two rooms."""
    view = WorldView()
    world = view.add_node(WorldNode(load_world(world_file(ROOMS_ACROSS))))
    for x in np.linspace(50, 2 * ROOM_WIDTH - 50, size).tolist():
        world.actors.add_node(Walker(x, 60, 50, 2 * ROOM_WIDTH - 50))
    return play(view)


def load(rooms: int) -> Frame:
    path = world_file(rooms)
    return lambda: load_world(path)


MORE = [
    Comparison("world_walk", (10, 3000), walk, {}),
    Comparison("world_crowd", FEW, crowd, {}),
    Comparison("world_load", (10, 1000), load, {}),
]
