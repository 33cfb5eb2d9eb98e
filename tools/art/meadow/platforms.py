"""The platformer example's tiles and map."""

import numpy as np

from . import paint
from .paint import EARTH, GRASS, LEAF, Picture
from .tiled import Files, Map, Tile, Tileset

_COURSE = """
............................................................
............................................................
............................................................
............................................*...............
...........................................===..............
....................*.......................................
...................===..........*.......................*...
.......................................===.................f
...............===.......b.....===..................c..#####
.........*..............####...........t.............#######
........===.............####..........####....b...##########
..o..S.......b.....f....####..f.......####..####..##########
################..##############...#######..####..##########
################..##############...#######..####..##########
################..##############...#######..####..##########
"""
_STANDING = {"o": "oak", "c": "cherry", "t": "pine", "b": "berries", "f": "bush", "*": "star"}


def files(props: Tileset) -> Files:
    tiles = {f"soil {n}": Tile([soil_tile(n)], solid=True) for n in range(8)}
    tileset = Tileset(
        "platforms", {**tiles, "plank": Tile([plank_tile()], "", True, {"one_way": True})}
    )
    rows = _COURSE.split()
    level = Map(len(rows[0]), len(rows), [tileset, props], background="#a8e0f0")
    hills = far_hills()
    level.image_layer("hills", "tiles/hills.png", hills, parallaxx=0.4, repeatx=1)
    soil = np.pad([[letter == "#" for letter in row] for row in rows], 1, "edge")
    bare = 1 * ~soil[:-2, 1:-1] + 2 * ~soil[1:-1, :-2] + 4 * ~soil[1:-1, 2:]
    names = [
        [{"#": f"soil {bare[y, x]}", "=": "plank"}.get(letter, "") for x, letter in enumerate(row)]
        for y, row in enumerate(rows)
    ]
    scenery = level.layer("objectgroup", "scenery")
    level.tile_layer("ground", names)
    actors = level.layer("objectgroup", "actors")
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter == "S":
                level.add(actors, 16 * x + 8, 16 * y + 16, name="start", class_name="Spot")
            elif letter in _STANDING:
                layer, sink = (actors, 0) if letter == "*" else (scenery, 6)
                level.add(layer, 16 * x + 8, 16 * y + 16 + sink, tile=_STANDING[letter])
    made: Files = {f"tiles/{path}": file for path, file in tileset.files().items()}
    return {**made, "tiles/hills.png": hills, "platforms.tmx": level.text()}


def soil_tile(bare: int) -> Picture:
    """Returns a soil tile. `bare` adds 1 for open air above, 2 for the left and 4 for the right."""
    picture, _ = paint.blank(16, 16)
    x, y = paint.grid(16, 16)
    paint.shade(picture, x > 0, 1.1 + 1.05 * paint.noise(x / 2, y / 2, 3), EARTH)
    paint.fill(picture, (x < 1) & bool(bare & 2) | (x > 15) & bool(bare & 4), EARTH[0])
    if bare & 1:
        fringe = 4 + 2.5 * paint.noise(x / 2, 0 * y, 6)
        for depth, color in (
            (fringe + 1, LEAF[1]),
            (fringe, GRASS[2]),
            (2, GRASS[4]),
            (1, LEAF[1]),
        ):
            paint.fill(picture, y < depth, color)
    return picture


def plank_tile() -> Picture:
    picture, pen = paint.blank(16, 16)
    pen.rectangle((0, 0, 15, 5), EARTH[2], EARTH[0])
    pen.line((1, 1, 14, 1), EARTH[4])
    return picture


def far_hills() -> Picture:
    picture, _ = paint.blank(256, 240)
    x, y = paint.grid(256, 240)
    turn = x * np.pi / 128
    paint.fill(picture, y > 116 + 16 * np.sin(2 * turn) + 8 * np.sin(3 * turn + 1), "#8fcfd0")
    paint.fill(picture, y > 152 + 12 * np.sin(turn + 2) + 7 * np.sin(4 * turn), "#7cc2a6")
    return picture
