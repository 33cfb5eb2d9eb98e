"""Ember's palette, and the few ways of painting that all its pictures share."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import PIL.Image
import PIL.ImageColor
import PIL.ImageDraw
from numpy.typing import ArrayLike, NDArray

Picture = PIL.Image.Image
Pen = PIL.ImageDraw.ImageDraw
Array = NDArray[Any]
Point = tuple[float, float]

# Each ramp runs from dark to light. Only fire and ice are bright enough to bloom.
INK = "#140f24"
DUSK = ("#1f1837", "#2f2149", "#46305f", "#6a4275", "#9c5580", "#c96c78", "#dc967a")
FIRE = ("#b8323c", "#ff6a2b", "#ffb03a", "#fff2b0")
ICE = ("#24407a", "#2f7fd0", "#5fd4ff", "#d8fbff")
LEAF = ("#1b3a4b", "#22605c", "#3a8f66", "#7cc070", "#c5d982")
ROCK = ("#1a142d", "#2a2140", "#3d3054", "#574670", "#7a6690", "#a592b0")
WOOD = ("#3b2230", "#63383a", "#96583f", "#c88a52")
CREAM = ("#b98f86", "#dcc8ae")
CLEAR = "#00000000"

_BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16


def blank(width: int, height: int) -> tuple[Picture, Pen]:
    picture = PIL.Image.new("RGBA", (width, height))
    return picture, PIL.ImageDraw.Draw(picture)


def indexed(numbers: ArrayLike, colors: Sequence[str], mask: ArrayLike = True) -> Picture:
    """Returns a picture of colour numbers, which is clear outside the mask."""
    table = np.array([PIL.ImageColor.getcolor(c, "RGBA") for c in (*colors, CLEAR)], np.uint8)
    whole = np.clip(np.asarray(numbers).astype(int), 0, len(colors) - 1)
    return PIL.Image.fromarray(table[np.where(mask, whole, -1)])


def dither(levels: Array, softness: float = 1) -> Array:
    """Rounds levels down, with an ordered pattern over this share of each step."""
    y, x = np.indices(levels.shape)
    return np.asarray(np.floor(levels + (_BAYER[y % 4, x % 4] - 0.47) * softness))


def grid(text: str, colors: Mapping[str, str]) -> Picture:
    """Returns a picture with a row for each word and a pixel for each letter. A dot is clear."""
    letters = [".", *colors]
    numbers = [[letters.index(letter) for letter in row] for row in text.split()]
    return indexed(numbers, [CLEAR, *colors.values()])


def put(picture: Picture, part: Picture, x: float, y: float) -> None:
    picture.paste(part, (round(x), round(y)), part)


def outlined(picture: Picture, color: str = INK) -> Picture:
    solid = np.pad(np.asarray(picture)[..., 3] > 0, 1)
    near = solid[:-2, 1:-1] | solid[2:, 1:-1] | solid[1:-1, :-2] | solid[1:-1, 2:]
    result = indexed(np.zeros(near.shape), [color], near)
    result.alpha_composite(picture)
    return result


def flame(
    width: int, height: int, phase: float, wind: float = 0, ramp: Sequence[str] = FIRE
) -> Picture:
    """Returns a flame in a picture three times its width. `phase` goes from 0 to 1 in a loop."""
    y, x = np.indices((height, 3 * width)) + 0.5
    up, turn = 1 - y / height, math.tau * phase
    middle = 1.5 * width + wind * up**1.6 + 0.16 * width * up * np.sin(6 * up - turn)
    reach = width / 2 * np.minimum(np.sqrt(up * 4.5), 1) * (1.02 - up**1.5)
    reach *= 1 + 0.3 * up * np.sin(11 * up - 2 * turn + np.sign(x - middle))
    heat = 1 - abs(x - middle) / np.maximum(reach, 0.01)
    return indexed(1 + heat * 3.3 * (1 - up) ** 0.8, ramp, heat > 0)


def ball(width: int, height: int, ramp: Sequence[str], softness: float = 0) -> Picture:
    """Returns an ellipse that is lit from the upper right."""
    y, x = np.indices((height, width)) + 0.5
    u, v = 2 * x / width - 1, 2 * y / height - 1
    light = 1 - np.hypot(u - 0.3, v + 0.55) / 1.65
    return indexed(dither(light * len(ramp), softness), ramp, u * u + v * v <= 1)


def chance(*keys: int) -> float:
    """Returns a number from 0 to 1 that depends only on the keys."""
    state = 2166136261
    for key in (*keys, 7, 13):
        state = (state ^ (key & 0xFFFFFFFF)) * 16777619 % 2**32
        state ^= state >> 15
    return state % 10007 / 10007


def polar(origin: Point, degrees: float, length: float) -> Point:
    angle = math.radians(degrees)
    return round(origin[0] + length * math.cos(angle)), round(origin[1] + length * math.sin(angle))
