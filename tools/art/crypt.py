"""The lights example's crypt. Its tiles' colours and normals both come from one height map."""

import numpy as np
import PIL.Image
from numpy.typing import NDArray

_TILE, _VARIANTS = 16, 4
_PLAN = """
##############################
##############################
##.......####......####.....##
##.......####......####.....##
##...........................#
##...........................#
##.......####......####.....##
#####..######......######..###
#####..##..............##..###
##...........................#
##......##....##....##.......#
##......##....##....##.......#
##...........................#
##...........................#
##..##..................##..##
##############################
##############################
"""


def _stones(
    random: np.random.Generator, width: int, height: int, shift: int
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Returns the height and the shade of one tile of stones. Odd rows of them are shifted."""
    y, x = np.mgrid[:_TILE, :_TILE]
    x = (x + y // height % 2 * shift) % _TILE
    inset = np.minimum.reduce([x % width, -x % width, y % height, -y % height])
    rough = random.normal(0, 1, x.shape)
    shades = random.uniform(0.86, 1, (4, 4))[y // height, x // width]
    return np.minimum(inset, 2) * 0.55 + rough * 0.07, np.where(inset, shades, 0.62) + rough * 0.018


def _sheets() -> tuple[PIL.Image.Image, PIL.Image.Image]:
    random, colors, normals = np.random.default_rng(7), [], []
    floors = [((214, 208, 200), size, size, 0) for size in (16, 16, 16, 8)]
    for tint, *layout in (*floors, *[((190, 140, 124), 8, 4, 4)] * _VARIANTS):
        heights, shades = _stones(random, *layout)
        down, across = (np.roll(heights, -1, axis) - np.roll(heights, 1, axis) for axis in (0, 1))
        normal = np.dstack([-across, down, np.full(down.shape, 2.0)])
        normals.append(normal / np.linalg.norm(normal, axis=2, keepdims=True) * 127 + 128.5)
        colors.append(shades[..., None] * tint)
    color, normal_map = (PIL.Image.fromarray(np.hstack(x).astype("u1")) for x in (colors, normals))
    return color, normal_map


def _rose_window() -> PIL.Image.Image:
    """The light that a round window of stained glass throws on the floor."""
    y, x = (np.mgrid[:96, :96] - 47.5) / 48
    radius, turn = np.hypot(x, y), (np.arctan2(y, x) / np.pi + 1) * 6
    ring = np.digitize(radius, (0.24, 0.6))
    glass = np.array([(255, 214, 110), (240, 70, 110), (90, 130, 255), (80, 220, 170)])
    panes = glass[np.where(ring, 1 + (turn.astype(int) + ring) % 3, 0)]
    spokes = np.where(ring, (0.5 - abs(turn % 1 - 0.5)) * radius / 2, 1)
    lead = np.minimum.reduce([spokes, abs(radius - 0.24), abs(radius - 0.6), 0.96 - radius])
    return PIL.Image.fromarray((panes * (lead * 24 - 0.2).clip(0, 1)[..., None]).astype("u1"))


def _map() -> str:
    walls = np.array([list(row) for row in _PLAN.split()]) == "#"
    gids = 1 + np.random.default_rng(3).integers(_VARIANTS, size=walls.shape) + walls * _VARIANTS
    size = f'width="{walls.shape[1]}" height="{walls.shape[0]}"'
    tile, count = f'tilewidth="{_TILE}" tileheight="{_TILE}"', 2 * _VARIANTS
    solid = '<properties><property name="solid" type="bool" value="true"/></properties>'
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<map version="1.8" orientation="orthogonal" renderorder="right-down" {size} {tile}>',
        f' <tileset firstgid="1" name="crypt" {tile} tilecount="{count}" columns="{count}">',
        f'  <image source="crypt.png" width="{count * _TILE}" height="{_TILE}"/>',
        *[f'  <tile id="{n}">{solid}</tile>' for n in range(_VARIANTS, count)],
        " </tileset>",
        f' <layer id="1" name="stone" {size}>',
        '  <data encoding="csv">',
        ",\n".join(",".join(map(str, row)) for row in gids.tolist()),
        "  </data>",
        " </layer>",
        "</map>\n",
    ]
    return "\n".join(lines)


def files() -> dict[str, PIL.Image.Image | str]:
    colors, normals = _sheets()
    return {
        "crypt.png": colors,
        "crypt_normals.png": normals,
        "crypt.tmx": _map(),
        "rose_window.png": _rose_window(),
    }
