"""The pictures and the map of the `platformer` template."""

import json

import numpy as np

from .meadow import folk, paint, platforms, props
from .meadow.paint import AMBER, BLOSSOM, EARTH, GRASS, INK, LEAF, Picture
from .meadow.tiled import Files, Map, Tile, Tileset

_COURSE = r"""
................................................
................................................
..........................................*.*...
.................................*..............
.....................................c...e...b..
.........................*........H#############
........................===.......H#############
..........*..........*............H#############
......../####\......===.......*...H#############
.o.S.../<####>\..e.......b..e..t..H#############
#######<######>#################################
################################################
"""
_ROWS = _COURSE.split()
_PROPS = {"o": "oak", "c": "cherry", "t": "pine", "b": "berries"}
_OBJECTS = {"S": ("Hero", 16), "e": ("Slime", 16), "*": ("Coin", 8)}


def files() -> Files:
    ground = Tileset("ground", _tiles())
    pictures = props.pictures()
    trees = {name: Tile([pictures[name]]) for name in _PROPS.values()}
    scenery = Tileset("props", trees, collection=True)
    walks = {"walk_left": {"row": 1}, "walk_right": {"row": 2}}
    return {
        **{f"tiles/{path}": file for path, file in (ground.files() | scenery.files()).items()},
        "tiles/hills.png": platforms.far_hills(),
        "level.tmx": _level([ground, scenery]),
        **_sheet("hero", folk.hero(0), (16, 24), walks),
        **_sheet(
            "slime", paint.sheet([*map(_slime, (0, 1, 2, 1))], 4), (16, 16), {"walk": {"row": 0}}
        ),
        **_sheet(
            "coin", paint.sheet([*map(_coin, (4, 3, 1.2, 3))], 4), (10, 10), {"spin": {"row": 0}}
        ),
    }


def _tiles() -> dict[str, Tile]:
    return {
        **{f"soil {n}": Tile([platforms.soil_tile(n)], solid=True) for n in range(4)},
        "/": Tile([_slope(1, 16)], shape=[(0, 16), (16, 0), (16, 16)]),
        "\\": Tile([_slope(-1, 16)], shape=[(0, 0), (16, 16), (0, 16)]),
        "<": Tile([_slope(1, 0)], solid=True),
        ">": Tile([_slope(-1, 0)], solid=True),
        "=": Tile([platforms.plank_tile()], solid=True, properties={"one_way": True}),
        "H": Tile([_ladder()], properties={"ladder": True}),
    }


def _level(tilesets: list[Tileset]) -> str:
    level = Map(len(_ROWS[0]), len(_ROWS), tilesets, background="#a8e0f0")
    hills = platforms.far_hills()
    level.image_layer("hills", "tiles/hills.png", hills, parallaxx=0.4, repeatx=1, offsety=-40)
    scenery = level.layer("objectgroup", "scenery")
    soil = np.pad([[letter in "#<>/\\" for letter in row] for row in _ROWS], 1, "edge")
    bare = 1 * ~soil[:-2, 1:-1] + 2 * ~soil[1:-1, :-2]
    names = [
        [
            f"soil {bare[y, x]}" if letter == "#" else letter * (letter in tilesets[0].tiles)
            for x, letter in enumerate(row)
        ]
        for y, row in enumerate(_ROWS)
    ]
    level.tile_layer("ground", names)
    actors = level.layer("objectgroup", "actors")
    for y, row in enumerate(_ROWS):
        for x, letter in enumerate(row):
            if letter in _OBJECTS:
                name, down = _OBJECTS[letter]
                reach = {"reach": 20} if name == "Slime" else {}
                level.add(actors, 16 * x + 8, 16 * y + down, class_name=name, properties=reach)
            elif letter in _PROPS:
                level.add(scenery, 16 * x + 8, 16 * y + 22, tile=_PROPS[letter])
    return level.text()


def _slope(way: int, start: int) -> Picture:
    """Returns soil under a grassy diagonal that is `start` pixels down at its low end."""
    picture, _ = paint.blank(16, 16)
    x, y = paint.grid(16, 16)
    depth = y - start + (x if way > 0 else 16 - x)
    paint.shade(picture, depth >= 0, 1.1 + 1.05 * paint.noise(x / 2, y / 2, 3), EARTH)
    fringe = 4.5 + 2.5 * paint.noise(x / 2, 0 * y, 6)
    for limit, color in (fringe + 1, LEAF[1]), (fringe, GRASS[2]), (2.5, GRASS[4]), (1, LEAF[1]):
        paint.fill(picture, (depth >= 0) & (depth < limit), color)
    return picture


def _ladder() -> Picture:
    picture, pen = paint.blank(16, 16)
    for top in 2, 10:
        pen.rectangle((3, top - 1, 12, top + 2), EARTH[3], EARTH[0])
    for left in 1, 12:
        pen.rectangle((left, -1, left + 2, 16), EARTH[2], EARTH[0])
    return picture


def _slime(squash: int) -> Picture:
    picture, pen = paint.blank(16, 16)
    x, y = paint.grid(16, 16)
    height = 11 - squash
    body = (((x - 8) / (6 + squash / 2)) ** 2 + ((y - 13) / (height - 2)) ** 2 < 1) & (y < 15)
    paint.shade(picture, body, 4.4 - np.hypot(x - 6, y - 16 + height) / 3.2, BLOSSOM)
    for left in 8, 11:
        pen.line((left, 9 + squash // 2, left, 10 + squash // 2), INK)
    return paint.outlined(picture)


def _coin(half_width: float) -> Picture:
    picture, _ = paint.blank(10, 10)
    x, y = paint.grid(10, 10)
    face = ((x - 5) / half_width) ** 2 + ((y - 5) / 4) ** 2 < 1
    paint.shade(picture, face, 4.9 - (x + y) / 6, AMBER)
    paint.fill(picture, (abs(x - 5) < 1) & (abs(y - 5) < 2), AMBER[2])
    return paint.outlined(picture, AMBER[0])


def _sheet(
    name: str, picture: Picture, size: tuple[int, int], rows: dict[str, dict[str, int]]
) -> Files:
    animations = {key: row | {"frames": 4, "fps": 8} for key, row in rows.items()}
    head = {"version": 1, "image": f"{name}.png", "frame_width": size[0], "frame_height": size[1]}
    text = json.dumps(head | {"animations": animations}, indent=2)
    return {f"{name}.png": picture, f"{name}.json": f"{text}\n"}
