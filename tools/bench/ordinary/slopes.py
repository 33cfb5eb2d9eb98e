"""Platformer bodies on hills of sloped tiles, beside the same bodies on square tiles."""

import random
import tempfile
from functools import partial
from pathlib import Path

import PIL.Image

from ordinary.comparison import Comparison, Frame, warmed
from ordinary.ours import play, sprite_with
from tussock.scenegraph import Blocker, BoxCollider, PlatformerBody
from tussock.tiles import FLIP_X, MapNode, load_map

WIDTH, STOREYS, STOREY_HEIGHT = 80, 9, 5
FULL, RAMP, LOW, HIGH = range(1, 5)
_SHAPES = "0,0 16,0 16,16 0,16", "0,16 16,0 16,16", "0,16 16,8 16,16", "0,8 16,0 16,16 0,16"
_HILLS = [0, RAMP, RAMP | FLIP_X, LOW, HIGH, FULL, HIGH | FLIP_X, LOW | FLIP_X]
"""Its floor changes direction every 21 pixels on average."""


def _level(sloped: bool) -> MapNode:
    """Storeys with a wall at each end, whose floors are hills or else level."""
    floor = [_HILLS[x % len(_HILLS)] * sloped for x in range(WIDTH - 2)]
    air = [[0] * (WIDTH - 2)] * (STOREY_HEIGHT - 2)
    rows = [[FULL, *row, FULL] for row in [*air, floor, [FULL] * (WIDTH - 2)] * STOREYS]
    tiles = "".join(
        f'<tile id="{n}"><objectgroup><object><polygon points="{points}"/></object></objectgroup>'
        "</tile>"
        for n, points in enumerate(_SHAPES)
    )
    size = f'width="{WIDTH}" height="{len(rows)}"'
    cells = ",".join(str(gid) for row in rows for gid in row)
    with tempfile.TemporaryDirectory() as folder:
        PIL.Image.new("RGBA", (64, 16)).save(Path(folder, "tiles.png"))
        Path(folder, "hills.tmx").write_text(
            f'<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">'
            '<tileset firstgid="1" name="hills" tilewidth="16" tileheight="16">'
            f'<image source="tiles.png" width="64" height="16"/>{tiles}</tileset>'
            f'<layer name="ground" {size} visible="0"><data encoding="csv">{cells}</data></layer>'
            "</map>"
        )
        return MapNode(load_map(Path(folder, "hills.tmx")))


def _turn(body: PlatformerBody, blocker: Blocker, axis: str) -> None:
    if axis != "y":
        body.intent = (-body.intent[0], 0)


def walkers(count: int, sloped: bool, jumping: bool = False) -> Frame:
    level, rng = _level(sloped), random.Random(1)
    for _ in range(count):
        x, y = rng.uniform(24, 16 * WIDTH - 24), 16 * STOREY_HEIGHT * rng.randrange(STOREYS) + 40
        body = PlatformerBody(60, jump_height=24)
        level.add_node(sprite_with(x, y, BoxCollider(12, 12), body))
        body.intent = (rng.choice((-1, 1)), 0)
        body.blocked.connect(partial(_turn, body))
        if jumping:
            body.landed.connect(lambda speed, body=body: body.jump())  # type: ignore[misc]
    return play(level)


MORE = [
    Comparison(
        name,
        (20, 2000),
        warmed(partial(walkers, sloped=True, jumping=jumping), 60),
        {"square tiles": warmed(partial(walkers, sloped=False, jumping=jumping), 60)},
        1.5,
    )
    for name, jumping in (("slopes", False), ("slope_jumpers", True))
]
