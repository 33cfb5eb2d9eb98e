"""The physics example's gorge, in the platformer's tiles, and the things that tumble in it."""

import numpy as np
import PIL.Image
from PIL import ImageDraw

_PLAN = """
........................
........................
........................
........................
........................
........................
........................
........................
........................
........................
222222226.......42222222
111111115.......31111111
111111115.......31111111
111111115.......31111111
111111115.......31111111
"""
_DARK, _WOOD, _LIGHT, _SHADE = "#4a2c24", "#b97a42", "#e2ac68", "#8c5634"


def _map() -> str:
    rows = [",".join(row.replace(".", "0")) for row in _PLAN.split()]
    size = 'width="24" height="15"'
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<map version="1.8" orientation="orthogonal" renderorder="right-down" {size} '
        'tilewidth="16" tileheight="16" backgroundcolor="#a8e0f0">',
        ' <tileset firstgid="1" source="tiles/platforms.tsx"/>',
        ' <tileset firstgid="10" source="tiles/props.tsx"/>',
        ' <imagelayer id="1" name="hills" repeatx="1">',
        '  <image source="tiles/hills.png" width="256" height="240"/>',
        " </imagelayer>",
        ' <objectgroup id="2" name="scenery">',
        '  <object id="1" gid="10" x="24" y="166" width="46" height="56"/>',
        '  <object id="2" gid="15" x="126" y="166" width="22" height="20"/>',
        '  <object id="3" gid="13" x="366" y="166" width="34" height="54"/>',
        " </objectgroup>",
        f' <layer id="3" name="ground" {size}>',
        '  <data encoding="csv">',
        ",\n".join(rows),
        "  </data>",
        " </layer>",
        "</map>\n",
    ]
    return "\n".join(lines)


def _crate() -> PIL.Image.Image:
    image = PIL.Image.new("RGBA", (16, 16), _SHADE)
    draw = ImageDraw.Draw(image)
    for x in (6, 9):
        draw.line((x, 3, x, 12), _DARK)
    draw.line((2, 13, 13, 2), _WOOD, 3)
    draw.line((2, 11, 11, 2), _LIGHT)
    draw.rectangle((1, 1, 14, 14), outline=_WOOD, width=2)
    draw.line((1, 14, 1, 1, 14, 1), _LIGHT)
    draw.rectangle((0, 0, 15, 15), outline=_DARK)
    draw.point([(2, 2), (13, 2), (2, 13), (13, 13)], _DARK)
    return image


def _plank() -> PIL.Image.Image:
    image = PIL.Image.new("RGBA", (12, 5))
    draw = ImageDraw.Draw(image)
    draw.line((0, 2, 11, 2), "#efe0b0")
    draw.rectangle((1, 0, 10, 4), _WOOD, _DARK)
    draw.line((2, 1, 9, 1), _LIGHT)
    return image


def _ball(size: int, colors: list[tuple[int, int, int]]) -> PIL.Image.Image:
    """A ball with a stripe of each colour, and a dark rim."""
    y, x = np.mgrid[:size, :size] - (size - 1) / 2
    radius = np.hypot(x, y)
    stripes = np.array(colors)[((x / size + 0.5) * len(colors)).astype(int)]
    light = np.where(radius > size / 2 - 1, 0.4, 1.25 - np.hypot(x + 2, y + 2) / size * 0.8)
    pixels = np.dstack([(stripes * light[..., None]).clip(0, 255), (radius < size / 2) * 255])
    return PIL.Image.fromarray(pixels.astype("u1"))


def files() -> dict[str, PIL.Image.Image | str]:
    return {
        "gorge.tmx": _map(),
        "gorge/crate.png": _crate(),
        "gorge/plank.png": _plank(),
        "gorge/ball.png": _ball(10, [(236, 84, 76), (250, 240, 220), (236, 84, 76)]),
        "gorge/weight.png": _ball(16, [(116, 124, 148)]),
    }
