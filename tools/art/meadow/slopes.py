"""The slopes example's tiles and map."""

import numpy as np

from . import paint
from .paint import EARTH, GRASS, LEAF, Picture
from .tiled import Files, Map, Tile, Tileset

_COURSE = """
........................................
........................................
........................................
........................................
..............b.................##....##
.............###H...............##....##
.............###H...............##....##
................H...............##....##
................H...............##....##
.......o........H.....................##
......1##4......H.....t...............##
..S.23####56..f.H...1##4...........c..##
###########################....#########
###########################4..1#########
########################################
"""
_STANDING = {"o": "oak", "c": "cherry", "t": "pine", "b": "berries", "f": "bush"}
_SURFACES = {"1": (16, 0), "2": (16, 8), "3": (8, 0), "4": (0, 16), "5": (0, 8), "6": (8, 16)}
"""For each slope, the y of its surface at its left and right."""
_TOPS = {**_SURFACES, "#": (0, 0)}


def files(props: Tileset, hills: Picture) -> Files:
    rows = _COURSE.split()
    tiles = {"ladder": Tile([_ladder()], properties={"ladder": True})}
    names = [["ladder" * (letter == "H") for letter in row] for row in rows]
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter in _TOPS:
                # The grass of a slope hangs down into the cell under it.
                above = rows[y - 1][x] if letter == "#" else "."
                left, right = _TOPS.get(above, _TOPS[letter])
                shift = 16 * (above in _TOPS) + 16 * (above == "#")
                around = row[max(x - 1, 0)], (row + "#")[x + 1], [*rows, row][y + 1][x]
                bare = [letter == "#" and each not in _TOPS for each in around]
                names[y][x] = name = f"{letter} {left - shift} {right - shift} {bare}"
                shape = [] if letter == "#" else [(0, left), (16, right), (16, 16), (0, 16)]
                picture = _ground(left - shift, right - shift, bare)
                tiles[name] = Tile([picture], solid=not shape, shape=[*dict.fromkeys(shape)])
    tileset = Tileset("slopes", tiles)
    level = Map(len(rows[0]), len(rows), [tileset, props], background="#a8e0f0")
    level.image_layer("hills", "tiles/hills.png", hills, parallaxx=0.4, repeatx=1)
    scenery = level.layer("objectgroup", "scenery")
    level.tile_layer("ground", names)
    actors = level.layer("objectgroup", "actors")
    level.add(actors, 16 * 29, 16 * 12, name="seesaw", class_name="Seesaw")
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter == "S":
                level.add(actors, 16 * x + 8, 16 * y + 16, name="start", class_name="Spot")
            elif letter in _STANDING:
                level.add(scenery, 16 * x + 8, 16 * y + 22, tile=_STANDING[letter])
    made: Files = {f"tiles/{path}": file for path, file in tileset.files().items()}
    return {**made, "slopes.tmx": level.text(), "seesaw.png": _seesaw()}


def _ground(left: int, right: int, bare: list[bool]) -> Picture:
    """Returns soil under a grassy line, which has these heights at the tile's sides.

    `bare` says whether there is open air to its left, to its right and below it.
    """
    picture, _ = paint.blank(16, 16)
    x, y = paint.grid(16, 16)
    depth = y - left - (right - left) * x / 16
    paint.shade(picture, depth >= 0, 1.1 + 1.05 * paint.noise(x / 2, y / 2, 3), EARTH)
    paint.fill(picture, (x < 1) & bare[0] | (x > 15) & bare[1] | (y > 15) & bare[2], EARTH[0])
    fringe = (4 + 2.5 * paint.noise(x / 2, 0 * y, 6)) * np.hypot(1, (right - left) / 16)
    for reach, color in (fringe + 1, LEAF[1]), (fringe, GRASS[2]), (2.4, GRASS[4]), (1, LEAF[1]):
        paint.fill(picture, (depth >= 0) & (depth < reach), color)
    return picture


def _ladder() -> Picture:
    picture, pen = paint.blank(16, 16)
    for y in (1, 9):
        pen.rectangle((2, y, 13, y + 2), EARTH[3])
        pen.line((2, y + 2, 13, y + 2), EARTH[0])
    for x in (1, 12):
        pen.rectangle((x, 0, x + 2, 15), EARTH[0])
        pen.line((x + 1, 0, x + 1, 15), EARTH[4])
    return picture


def _seesaw() -> Picture:
    picture, pen = paint.blank(56, 6)
    pen.rectangle((0, 0, 55, 5), EARTH[2], EARTH[0])
    pen.line((1, 1, 54, 1), EARTH[4])
    pen.rectangle((27, 2, 28, 3), "#d8dee9")
    return picture
