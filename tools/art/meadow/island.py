"""The isometric example's tiles and map."""

import numpy as np

from . import paint
from .paint import EARTH, GRASS, WATER, Picture, Ramp
from .tiled import Files, Map, Tile, Tileset

_ISLAND = """
~~~~~~~~~~~~~~
~~::::::~~~~~~
~::.t..:::::~~
~:......c..::~
~:.o..b.....:~
~:..........:~
~::...~~..r.:~
~~:...~~....:~
~~:.........:~
~::.r....S.::~
~:...t.....:~~
~::......:::~~
~~::::::::~~~~
~~~~~~~~~~~~~~
"""
_STANDING = {"o": "oak", "c": "cherry", "t": "pine", "b": "berries", "r": "boulder"}


def files(props: Tileset) -> Files:
    sand = (EARTH[1], "#c9a066", EARTH[3], EARTH[4], EARTH[4])
    tiles = {
        ".": Tile([_diamond(GRASS, 0)]),
        ":": Tile([_diamond(sand, 0)]),
        "~": Tile([_diamond(WATER, n) for n in range(3)], "Water", True, milliseconds=400),
        "planted": Tile([_diamond((GRASS[0], *GRASS), 0)], solid=True),
    }
    tileset, rows = Tileset("island", tiles), _ISLAND.split()
    level = Map(14, 14, [tileset, props], orientation="isometric", cell=(32, 16))
    ground = [["planted" if c in _STANDING else c.replace("S", ".") for c in row] for row in rows]
    level.tile_layer("ground", ground)
    actors = level.layer("objectgroup", "actors")
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter == "S":
                level.add(actors, 16 * x + 8, 16 * y + 8, name="start", class_name="Spot")
            elif letter in _STANDING:
                level.add(actors, 16 * x + 13, 16 * y + 13, tile=_STANDING[letter])
    made: Files = {f"tiles/{path}": file for path, file in tileset.files().items()}
    return {**made, "island.tmx": level.text()}


def _diamond(ramp: Ramp, seed: int) -> Picture:
    picture, _ = paint.blank(32, 16)
    x, y = paint.grid(32, 16)
    inward = 16.6 - abs(x - 16) - 2 * abs(y - 8)
    specks = paint.noise(x / 3, y, seed) > 0.93
    paint.shade(picture, inward > 0, np.where((inward < 2) & (y > 8), 1.0, 2.0 + specks), ramp)
    return picture
