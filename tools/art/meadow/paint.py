"""The palette that all of meadow's art shares, and the few ways in which it is painted."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np
import PIL.Image
import PIL.ImageColor
import PIL.ImageDraw
from numpy.typing import NDArray

Picture: TypeAlias = PIL.Image.Image
Pen: TypeAlias = PIL.ImageDraw.ImageDraw
Field: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]
Ramp: TypeAlias = Sequence[str]
"""Five shades, darkest first."""

INK = "#33263b"
SHADOW = "#14303c48"
GRASS = ("#3f8048", "#5ca34f", "#74b956", "#8fcc62", "#bce27f")
LEAF = ("#1f4a42", "#2b6a48", "#3f8c4a", "#62b04f", "#9ad465")
NEEDLE = ("#1a3a40", "#215450", "#2c7058", "#428f62", "#70b474")
BLOSSOM = ("#74405f", "#b85f88", "#e48aa8", "#f7b6c4", "#ffe3e0")
AMBER = ("#6b3d36", "#b0603a", "#dc8c3c", "#f2b84b", "#fde385")
WATER = ("#2f6aa8", "#3f8fcb", "#58aede", "#8fd3ee", "#e3f7fa")
EARTH = ("#553738", "#82543f", "#b3814f", "#dcb675", "#ecd196")
STONE = ("#3b3a55", "#5b5f7c", "#8389a3", "#adb4c4", "#d8dde0")
ROOF = ("#632c3f", "#9c3f41", "#c95a47", "#e5825a", "#f5ad7a")
CAVE = ("#171528", "#29254a", "#423d68", "#555180", "#6f6c9c")
CRYSTAL = ("#25467f", "#3583bd", "#55c5e0", "#a2f0f0", "#f2ffff")
CREAM = "#fff6dd"

_LETTERS = {
    ".": "#00000000",
    "k": INK,
    "w": CREAM,
    "e": "#dccbc4",
    "s": "#ffd0a6",
    "p": "#f79a9a",
    "P": BLOSSOM[3],
    "y": AMBER[4],
    "Y": AMBER[3],
    "o": AMBER[2],
    "r": "#e0504c",
    "R": ROOF[1],
    "h": EARTH[1],
    "t": EARTH[2],
    "T": EARTH[3],
    "G": LEAF[1],
    "g": LEAF[2],
    "l": LEAF[4],
    "b": WATER[3],
    "v": "#a883e0",
    "d": STONE[1],
    "n": STONE[3],
}


def blank(width: int, height: int, color: str = "#00000000") -> tuple[Picture, Pen]:
    picture = PIL.Image.new("RGBA", (width, height), color)
    return picture, PIL.ImageDraw.Draw(picture)


def drawing(text: str, colors: Mapping[str, str] | None = None) -> Picture:
    """Returns a picture from text, in which each letter is a colour and a dot is clear.

    `colors` adds letters or changes them.
    """
    rows, letters = text.split(), {**_LETTERS, **(colors or {})}
    picture, pen = blank(max(map(len, rows)), len(rows))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            pen.point((x, y), letters[letter])
    return picture


def grid(width: int, height: int) -> tuple[Field, Field]:
    """The x and the y of each pixel's centre."""
    y, x = np.mgrid[:height, :width] + 0.5
    return x, y


def noise(x: Field, y: Field, seed: int = 0) -> Field:
    """Returns noise from 0 to 1 that is constant over each unit square.

    It comes from a hash, so no library's version changes it.
    """
    n = (np.floor(x) * 7919 + np.floor(y) * 104_729 + seed * 15_013).astype(np.int64) % 2**31
    for _ in range(3):
        n = ((n ^ (n >> 13)) * 1_274_126_177 + 12_345) % 2**31
    return np.asarray(n / 2**31)


def fill(picture: Picture, mask: Mask, color: str) -> None:
    """Paints over what is there, blending if the colour is not opaque."""
    coat = PIL.Image.new("RGBA", picture.size)
    coat.paste(color, mask=PIL.Image.fromarray(mask))
    picture.alpha_composite(coat)


def shade(picture: Picture, mask: Mask, light: Field, ramp: Ramp) -> None:
    """Paints each pixel in the ramp's shade that `light` counts to."""
    steps = np.clip(np.floor(light), 0, len(ramp) - 1)
    for step, color in enumerate(ramp):
        fill(picture, mask & (steps == step), color)


def outlined(picture: Picture, color: str = INK) -> Picture:
    solid = np.pad(np.asarray(picture)[..., 3] == 255, 1)
    beside = solid[:-2, 1:-1] | solid[2:, 1:-1] | solid[1:-1, :-2] | solid[1:-1, 2:]
    result = picture.copy()
    fill(result, beside & ~solid[1:-1, 1:-1], color)
    return result


def grounded(picture: Picture, width: int, height: int) -> Picture:
    """Stands a picture on a soft shadow of this size."""
    result, pen = blank(*picture.size)
    left, bottom = (picture.width - width) // 2, picture.height - 1
    pen.ellipse((left, bottom - height + 1, left + width - 1, bottom), SHADOW)
    result.alpha_composite(picture)
    return result


def sheet(frames: Sequence[Picture], columns: int) -> Picture:
    width, height = frames[0].size
    result, _ = blank(width * columns, height * -(-len(frames) // columns))
    for n, frame in enumerate(frames):
        result.paste(frame, (n % columns * width, n // columns * height))
    return result


def placed(picture: Picture, width: int, height: int, lift: int = 0) -> Picture:
    """Centres a picture on a clear frame of this size, `lift` pixels above the bottom."""
    result, _ = blank(width, height)
    result.paste(picture, ((width - picture.width) // 2, height - picture.height - lift))
    return result
