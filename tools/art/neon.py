"""Arena's art: glowing outlines, shaded from each pixel's distance to them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import PIL.Image
from numpy.typing import NDArray

Field = NDArray[np.float64]
Points = Sequence[complex]

PILOTS = ("#38e1ff", "#ffc93c", "#6dff7a", "#c58bff")
MITE, HUNTER, HULK = "#ff3d7f", "#ff7a2e", "#ff3df0"
CORE, GEM = "#7fb8ff", "#4dffd2"

_HULL = np.array([8, 10, 26])
_LETTERS: dict[str, list[Points]] = {
    "A": [[100j, 45, 90 + 100j], [34 + 72j, 77 + 72j]],
    "R": [[100j, 0, 60, 78 + 16j, 78 + 40j, 60 + 56j, 26 + 56j], [46 + 56j, 80 + 100j]],
    "E": [[78, 0, 100j, 78 + 100j], [50j, 58 + 50j]],
    "N": [[100j, 0, 80 + 100j, 80]],
}


def images() -> dict[str, PIL.Image.Image]:
    """Returns the images by file name. Those in the world have two pixels to a unit."""
    ship = [closed([34, -22 + 26j, -12, -22 - 26j]), [14, -2]]
    mite = [closed([20, 16j, -20, -16j]), [6, -6]]
    hunter = [closed([24, -6 + 8j, -18 + 18j, -12, -18 - 18j, -6 - 8j])]
    chevrons = [[x - 9j, x + 8, x + 9j] for x in (-13, -4, 5)]
    hulk = [ring(42, 6), ring(22, 3), ring(4, 6)]
    return {
        "ships.png": strip([glowing((96, 80), ship, color, solid=True) for color in PILOTS]),
        "mite.png": glowing((64, 56), mite, MITE, solid=True),
        "hunter.png": glowing((72, 60), hunter, HUNTER, solid=True),
        "hulk.png": glowing((112, 104), hulk, HULK, solid=True),
        "gem.png": glowing((32, 32), [ring(7, 4)], GEM, reach=4),
        "gate.png": glowing((176, 176), [*arcs(72, 3, 0.7), *arcs(48, 5, 0.5), ring(20, 3)], MITE),
        "core.png": glowing((136, 136), [ring(50, 6), *facets(50)], CORE, solid=True, reach=8),
        "shield.png": glowing((192, 192), arcs(82, 3, 0.75), CORE),
        "bolt.png": blob(48, 14, 0.7),
        "spark.png": blob(28, 8, 0.8),
        "glow.png": blob(64, 64, 2.2),
        "dot.png": blob(8, 8, 0.7),
        "ring.png": glowing((96, 96), [ring(40, 48)], "#ffffff", width=1, reach=3),
        "arrow.png": glowing((40, 40), chevrons, "#ffffff", width=2, reach=2),
        "logo.png": logo("ARENA"),
        "nebula.png": nebula(200, 150),
    }


def closed(points: Points) -> Points:
    return [*points, points[0]]


def ring(radius: float, corners: int) -> Points:
    return list(radius * np.exp(2j * np.pi * np.arange(corners + 1) / corners))


def arcs(radius: float, count: int, share: float) -> list[Points]:
    turns = (np.arange(count)[:, None] + np.linspace(0, share, 16)) / count
    return [list(arc) for arc in radius * np.exp(2j * np.pi * turns)]


def facets(radius: float) -> list[Points]:
    outer, inner = ring(radius, 6), ring(radius / 2, 6)
    return [inner, *([a, b] for a, b in zip(outer, inner, strict=True))]


def grid(width: int, height: int) -> NDArray[np.complex128]:
    """Returns each pixel's centre, measured from the centre of the picture."""
    y, x = np.mgrid[:height, :width] + 0.5
    return np.asarray(x - width / 2 + 1j * (y - height / 2))


def distance(at: NDArray[np.complex128], lines: Sequence[Points]) -> Field:
    nearest = np.full(at.shape, np.inf)
    for a, b in (pair for line in lines for pair in pairwise(line)):
        along = ((at - a) / (b - a)).real.clip(0, 1)
        nearest = np.minimum(nearest, abs(at - a - along * (b - a)))
    return nearest


def rgb(color: str) -> Field:
    return np.array(list(bytes.fromhex(color[1:])), float)


def picture(colors: Field, alpha: Field) -> PIL.Image.Image:
    pixels = np.empty((*alpha.shape, 4))
    pixels[..., :3], pixels[..., 3] = colors, alpha * 255
    return PIL.Image.fromarray(pixels.round().clip(0, 255).astype(np.uint8))


def glowing(
    size: tuple[int, int],
    lines: Sequence[Points],
    color: str | Field,
    *,
    width: float = 2.6,
    reach: float = 6,
    solid: bool = False,
) -> PIL.Image.Image:
    """Draws outlines as neon tubes. If `solid`, the first is the edge of a dark hull."""
    at, tint = grid(*size), rgb(color) if isinstance(color, str) else color
    away = distance(at, lines)
    margin = np.minimum(size[0] / 2 - abs(at.real), size[1] / 2 - abs(at.imag)) - 0.5
    halo = 0.6 * np.exp(-(away - width).clip(0) / reach) * (margin / (1.5 * reach)).clip(0, 1)
    light = np.maximum((width + 0.5 - away).clip(0, 1), halo)
    white = 0.75 * (1 - away / width).clip(0, 1)[..., None] ** 0.7
    colors = tint + (255 - tint) * white
    if not solid:
        return picture(colors, light)
    winding = np.sum([np.angle((b - at) / (a - at)) for a, b in pairwise(lines[0])], axis=0)
    inside = (abs(winding) > np.pi) | (away < 1)
    hull = _HULL + (colors - _HULL) * light[..., None]
    return picture(np.where(inside[..., None], hull, colors), np.where(inside, 1, light))


def blob(width: int, height: int, falloff: float) -> PIL.Image.Image:
    """A white ellipse that fades to its edge, for the game to tint."""
    at = grid(width, height)
    away = np.hypot(at.real / width, at.imag / height) * 2
    return picture(rgb("#ffffff"), (1 - away).clip(0) ** falloff)


def strip(frames: Sequence[PIL.Image.Image]) -> PIL.Image.Image:
    return PIL.Image.fromarray(np.hstack([np.asarray(frame) for frame in frames]))


def logo(word: str) -> PIL.Image.Image:
    width, height, advance = 1040, 260, 116
    left = -(advance * (len(word) - 1) + 90) / 2
    lines = []
    for place, letter in enumerate(word):
        for line in _LETTERS[letter]:
            points = (np.array(line) + left + place * advance - 50j) * 1.5
            lines.append(list(points - 0.2 * points.imag))
    across = np.linspace(-0.2, 1.2, width).clip(0, 1)[None, :, None]
    tint = rgb(PILOTS[0]) + (rgb(HULK) - rgb(PILOTS[0])) * across
    return glowing((width, height), lines, tint, width=8, reach=16)


def nebula(width: int, height: int) -> PIL.Image.Image:
    """Clouds from warped waves. It takes no random numbers, so no library version changes it."""
    at = grid(width, height) / width

    def clouds(seed: int) -> Field:
        total, here = np.zeros(at.shape), at
        for octave in range(14):
            direction = np.exp(2.4j * (octave + seed))
            wave = np.sin((here * direction).real * 9 * 1.27**octave + seed * octave)
            here = here + 0.05j * wave / direction / 1.2**octave
            total += wave / 1.2**octave
        return np.asarray((1 + np.exp(-1.1 * total[..., None])) ** -2)

    colors = rgb("#060716") + clouds(1) * rgb("#2a0a3c") + clouds(5) * rgb("#021e32")
    return picture(colors, np.ones(at.shape))
