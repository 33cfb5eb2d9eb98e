"""Paints the ground from a plan of cells, and cuts it into tiles that have collision shapes.

A pixel's colour depends only on the ground within a cell of it and on a repeating texture, so most
tiles come out alike, and each is stored once.
"""

from functools import cache

import numpy as np

from ..meadow.tiled import Tile
from .paint import (
    CREAM,
    DUSK,
    ICE,
    INK,
    LEAF,
    ROCK,
    WOOD,
    Array,
    Picture,
    blank,
    chance,
    dither,
    grid,
    indexed,
    outlined,
    put,
)

CELL = 16
SURFACES = {
    "#": (0, 0),
    "/": (16, 0),
    "\\": (0, 16),
    "1": (16, 8),
    "2": (8, 0),
    "3": (0, 8),
    "4": (8, 16),
}
"""How far the ground's surface is below the top of a cell, at its left and right sides."""

_STONES = {
    "earth": (ROCK[0], "#2b1c33", "#43283c", "#633a44", "#86504c"),
    "rock": (INK, ROCK[1], ROCK[2], ROCK[3], ROCK[4]),
    "brick": (ROCK[0], ROCK[2], ROCK[3], ROCK[4], ROCK[5]),
}
_TOPS = {
    "earth": LEAF[::-1],
    "rock": ("#8fc4c8", "#5590a8", "#3a6088", ICE[0], ROCK[1]),
    "brick": (CREAM[1], ROCK[5], ROCK[4], ROCK[4], ROCK[1]),
}


@cache
def _texture(material: str) -> Array:
    """Returns 32 by 32 levels of light that repeat: 0 in the cracks, and up to 3 on the stones."""
    y, x = np.indices((32, 32))
    if material == "brick":
        across = (x + y // 8 * 8) % 16
        worn = ((x + y // 8 * 8) // 16 % 2 + y // 8) % 3 == 0
        face = 2 - worn * 0.6 + (y % 8 == 0) - 0.8 * (y % 8 == 6)
        return np.where((y % 8 == 7) | (across == 0), 0, face)
    spots = [(n % 3 * 11 + 7 * chance(n, 1), n // 3 * 8 + 6 * chance(n, 2)) for n in range(12)]
    dx = np.array([(x - u + 16) % 32 - 16 for u, _ in spots])
    dy = np.array([(y - v + 16) % 32 - 16 for _, v in spots])
    far = np.hypot(dx, dy * 1.3)
    nearest, ranked = far.argmin(0)[None], np.sort(far, 0)
    facing = np.take_along_axis(0.4 * dx - dy, nearest, 0)[0]
    return np.where(ranked[1] - ranked[0] < 1.1, 0, 2 + (facing > 1.8) - 0.9 * (facing < -1.8))


def _mask(letter: str) -> Array:
    left, right = SURFACES.get(letter, (17, 17))
    y, x = np.indices((CELL, CELL)) + 0.5
    return np.asarray(y >= left + (right - left) * x / CELL)


@cache
def _paint(around: str, material: str, column: int, row: int) -> Picture:
    """Paints the middle one of nine cells. `column` and `row` choose a quarter of the texture."""
    solid = np.block([[_mask(around[3 * j + i]) for i in range(3)] for j in range(3)])
    y, x = np.indices((CELL, CELL))
    open_y, open_x = np.nonzero(~solid)
    gaps = np.hypot(x[..., None] + CELL - open_x, y[..., None] + CELL - open_y)
    depth = gaps.min(-1, initial=17)
    below = np.cumprod([solid[CELL - n : 2 * CELL - n, CELL:-CELL] for n in range(1, 12)], 0).sum(0)
    texture = _texture(material)[y + CELL * row, x + CELL * column]
    light = np.where(texture > 0, np.maximum(texture + 1.9 - depth / 5, (texture > 2.5) * 1.0), 0)
    picture = indexed(np.where(depth < 1.2, 0, light), _STONES[material], _mask(around[4]))
    fringe = np.array([5, 6, 8, 6, 5, 4, 5, 7, 9, 7, 5, 5, 6, 7, 5, 4])[x]
    thickness = {"earth": fringe, "rock": fringe // 2 + 1, "brick": 4}[material]
    tone = np.where(below == thickness, 4, np.where(below, 1 + 2.9 * below / thickness, 0))
    put(picture, indexed(tone, _TOPS[material], _mask(around[4]) & (below <= thickness)), 0, 0)
    return picture


def _wall(material: str, column: int, row: int) -> Picture:
    part = _texture(material)[CELL * row :, CELL * column :][:CELL, :CELL]
    return indexed(dither(part * 0.75 + 0.3, 0.3), ("#271e40", "#33284e", "#3f325c"))


def _growth(kind: str, seed: int) -> Picture:
    picture, pen = blank(CELL, CELL)
    for n in range(6 if kind == "grass" else 3):
        x, size = 2 + int(12 * chance(seed, n)), chance(n, seed, 5)
        if kind == "grass":
            tip = x + n % 3 - 1, 13 - int(4 * size)
            pen.line([(x, 15), tip], LEAF[2 + n % 2])
            if seed % 3 == 0 and n < 2:
                pen.rectangle((tip[0], tip[1] - 2, tip[0] + 1, tip[1] - 1), (DUSK[6], CREAM[1])[n])
        elif kind == "vine":
            pen.line([(x, 0), (x, 4 + 10 * size)], LEAF[1])
            pen.point([(x + k % 2 * 2 - 1, 2 * k) for k in range(2 + int(5 * size))], LEAF[2])
        elif kind == "drip":
            pen.polygon([(x - 2, 0), (x + 2, 0), (x, 4 + 10 * size)], ROCK[2])
            pen.line([(x + 1, 0), (x, 3 + 9 * size)], ROCK[4])
        else:
            top = 12 - int(4 * size)
            pen.line([(x, 15), (x, top)], CREAM[0])
            put(picture, grid(".aba. aaaaa", {"a": DUSK[5], "b": CREAM[1]}), x - 2, top - 1)
    return picture


def _fixtures() -> dict[str, Tile]:
    ledge, pen = blank(CELL, CELL)
    pen.rectangle((0, 0, 15, 4), WOOD[2])
    for y, color in ((0, WOOD[3]), (3, WOOD[1]), (4, INK)):
        pen.line([(0, y), (15, y)], color)
    pen.point([(15, 1), (15, 2), (2, 2), (12, 2)], WOOD[0])
    ladder, pen = blank(CELL, CELL)
    for y in (1, 6, 11):
        pen.rectangle((3, y, 12, y + 1), WOOD[3])
    for x in (2, 12):
        pen.rectangle((x, 0, x + 1, 15), WOOD[2])
    thorns, pen = blank(CELL, CELL)
    for x, top in ((3, 7), (8, 4), (12, 8)):
        pen.polygon([(x - 2, 15), (x, top), (x + 2, 15)], "#c4475a")
        pen.line([(x, top), (x + 1, top + 5)], CREAM[1])
    return {
        "=": Tile([ledge], properties={"one_way": True}),
        "H": Tile([outlined(ladder)], properties={"ladder": True}),
        "^": Tile([outlined(thorns)]),
    }


class Terrain:
    """The tiles that the rooms have asked for so far, by name."""

    def __init__(self) -> None:
        self.tiles = _fixtures()
        self._names: dict[bytes, str] = {}
        for kind in ("grass", "vine", "drip", "mushroom"):
            self.tiles |= {f"{kind} {n}": Tile([_growth(kind, n)]) for n in range(6)}
        for material in ("rock", "brick"):
            for n in range(4):
                self.tiles[f"{material} wall {n}"] = Tile([_wall(material, n % 2, n // 2)])

    def ground(self, around: str, material: str, x: int, y: int) -> str:
        """Returns the name of the tile for the middle one of nine cells."""
        around = "".join(each if each in SURFACES else " " for each in around)
        picture = _paint(around, material, x % 2, y % 2)
        name = self._names.setdefault(picture.tobytes(), f"ground {len(self._names)}")
        left, right = SURFACES[around[4]]
        corners = dict.fromkeys([(0, left), (CELL, right), (CELL, CELL), (0, CELL)])
        self.tiles[name] = Tile(
            [picture], solid=left == right, shape=list(corners) * (left != right)
        )
        return name
