"""The Frame: what a canvas recorded, as data that any renderer can draw.

Every shape, image and glyph is one quad: the parallelogram `origin + s * u + t * v` for `s` and
`t` from 0 to 1. One kind of instance means that mixing them never breaks a batch.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tussock.values import Color, Rect, Transform

from ._dither import Dither
from ._texture import MAX_TEXTURE_SIZE, Texture

if TYPE_CHECKING:
    from ._console.drawn import DrawnConsole

QUAD = np.dtype(
    [
        # Points are complex numbers, x + yj: half the NumPy calls of separate columns.
        ("origin", np.complex64),
        ("u", np.complex64),
        ("v", np.complex64),
        ("source", np.float32, 4),
        ("color", np.uint8, 4),
        ("texture", np.uint16),
        ("kind", np.uint8),
        ("blend", np.uint8),
    ]
)
"""48 bytes. `color` is straight RGBA and multiplies the texel; `texture` indexes the batch's."""

QuadArray: TypeAlias = NDArray[Any]
Clip: TypeAlias = tuple[int, int, int, int]
"""x, y, width and height in pixels. Never empty and never outside its pass's target."""


class QuadKind(IntEnum):
    """What fills a quad, and what its `source` field holds."""

    SOLID = 0
    """The whole quad, hard-edged."""
    TRIANGLE = 1
    """The half where s + t <= 1, hard-edged."""
    ROUNDED = 2
    """An antialiased rounded box. `source` is its width, height, corner radius and the thickness
    of its inward outline (0 to fill it), all in one unit of its own. The soft edge reaches half a
    pixel beyond the quad."""
    NEAREST = 3
    """`source` is x, y, width and height in texels. Sampling never leaves that rectangle."""
    LINEAR = 4
    """As NEAREST, filtered after alpha is premultiplied."""


class Blend(IntEnum):
    """How a premultiplied source `s` meets the premultiplied destination `d`."""

    ALPHA = 0
    """s + d * (1 - s.a), alpha included."""
    ADD = 1
    """s + d. The destination keeps its alpha."""
    MULTIPLY = 2
    """d * (s + 1 - s.a). The destination keeps its alpha."""


class Band(IntEnum):
    """Whatever is in a later band is drawn over everything in an earlier one."""

    WORLD = 0
    HUD = 1
    OVERLAY = 2
    DEBUG = 3


@dataclass(frozen=True, eq=False)
class Quads:
    """A batch of QUAD records. A `retained` one never changes, so it is uploaded only once."""

    array: QuadArray
    textures: tuple[Texture, ...] = ()
    retained: bool = False

    def __len__(self) -> int:
        return len(self.array)


@dataclass(frozen=True, eq=False)
class Particles:
    """A batch of many copies of a few `shapes`, with a contiguous column for each property.

    Particle i is `shapes[frames[i] % len(shapes)]`, scaled, turned clockwise by degrees, moved
    to its position, and multiplied by its colour. A column that is None is neutral.
    """

    shapes: Quads
    positions: NDArray[np.float32]
    angles: NDArray[np.float32] | None = None
    scales: NDArray[np.float32] | None = None
    colors: NDArray[np.uint8] | None = None
    frames: NDArray[np.int32] | None = None

    def __len__(self) -> int:
        return len(self.positions)

    @property
    def textures(self) -> tuple[Texture, ...]:
        return self.shapes.textures

    def to_quads(self) -> Quads:
        """The same picture as plain quads, for a renderer with no faster way."""
        which = np.zeros(len(self), np.intp) if self.frames is None else self.frames
        array = self.shapes.array.take(which % len(self.shapes))
        with np.errstate(all="ignore"):
            factor = None if self.angles is None else turns(self.angles)
            if self.scales is not None:
                factor = self.scales if factor is None else factor * self.scales
            if factor is not None:
                for field in ("origin", "u", "v"):
                    array[field] *= factor
            array["origin"] += self.positions.view(np.complex64)[:, 0]
        if self.colors is not None:
            array["color"] = multiply_colors(array["color"], self.colors)
        return Quads(array, self.shapes.textures)


@dataclass(frozen=True, eq=False)
class Cells:
    """A batch that is a console: one instance, a grid of `cell`-sized rectangles from (0, 0).

    Each shows a tile of `texture`, multiplied by its `fg`, over its `bg`. Tiles are `tile` texels
    large and numbered in reading order. The whole is sampled as one NEAREST quad would be.
    """

    tiles: NDArray[np.uint32]
    fg: NDArray[np.uint8]
    bg: NDArray[np.uint8]
    cell: tuple[int, int]
    tile: tuple[int, int]
    texture: Texture
    console: DrawnConsole | None = None
    """What it was made from."""

    def __len__(self) -> int:
        return 1

    @property
    def textures(self) -> tuple[Texture, ...]:
        return (self.texture,)

    def to_quads(self) -> Quads:
        """Returns the same picture as plain quads, for a renderer with no faster way.

        The console is painted into new textures, with one NEAREST quad for each. There is more
        than one only if it exceeds `MAX_TEXTURE_SIZE`. Draw all of them, whatever the Draw's range.
        """
        (across, down), (width, height) = self.cell, self.tile
        rows, columns = MAX_TEXTURE_SIZE // height, MAX_TEXTURE_SIZE // width
        quads: list[tuple[object, ...]] = []
        textures = []
        for y in range(0, self.tiles.shape[0], rows):
            for x in range(0, self.tiles.shape[1], columns):
                pixels = self._paint(np.s_[y : y + rows, x : x + columns])
                tall, wide = pixels.shape[:2]
                origin = complex(x * across, y * down)
                u, v = wide // width * across, tall // height * down * 1j
                source = 0, 0, wide, tall
                quads.append((origin, u, v, source, 255, len(quads), QuadKind.NEAREST, 0))
                textures.append(Texture(wide, tall, pixels))
        return Quads(np.array(quads, QUAD), tuple(textures))

    def _paint(self, block: tuple[slice, slice]) -> NDArray[np.uint8]:
        """Returns a block of cells as straight RGBA. Cells that look alike are painted once."""
        (width, height), sheet, tiles = self.tile, self.texture.pixels, self.tiles[block]
        if sheet is None:
            raise TypeError("A console's tiles cannot come from a render target.")
        planes = np.dstack([tiles[..., None].view(np.uint8), self.fg[block], self.bg[block]])
        looks, index = np.unique(planes.view("V12").ravel(), return_inverse=True)
        numbers, fg, bg = np.hsplit(looks[:, None].view(np.uint8), 3)
        row, column = np.divmod(numbers.view(np.uint32)[:, 0], self.texture.width // width)
        glyphs = sheet.reshape(-1, height, self.texture.width // width, width, 4)[row, :, column]
        ink = glyphs * (fg[:, None, None] / np.float32(255))
        paper = bg[:, None, None].astype(np.float32)
        over = ink[..., 3:] / 255
        under = paper[..., 3:] / 255 * (1 - over)
        painted = (ink * over + paper * under) / np.maximum(over + under, 1e-9)
        painted[..., 3:] = 255 * (over + under)
        cells = np.rint(painted).astype(np.uint8)[index.reshape(tiles.shape)]
        return cells.swapaxes(1, 2).reshape(len(tiles) * height, -1, 4)


class Draw(NamedTuple):
    """Instances `start` to `stop` of a batch, in order. Several draws may share one batch.

    `transform` takes them to the target's pixels. `tint` is straight RGBA and multiplies their
    colours. `blend` applies to those whose own is ALPHA. A quad that is not finite draws nothing.
    """

    batch: Quads | Particles | Cells
    start: int
    stop: int
    transform: Transform
    clip: Clip
    tint: Color = Color.WHITE
    blend: Blend = Blend.ALPHA


class Pass(NamedTuple):
    """Draws into a render target's texture, or the screen if None. No `clear` keeps what it has."""

    target: Texture | None
    clear: Color | None
    draws: tuple[Draw, ...]
    dither: Dither | None = None
    """After the draws, it leaves a render target opaque black and white. Never the screen's."""


class DrawnText(NamedTuple):
    """One text in a frame. `transform` takes the top-left of all its lines to the target."""

    text: str
    transform: Transform
    width: float
    height: float
    color: Color
    clip: Clip
    truncated: bool = False
    """Whether some of `text` gave way to an ellipsis."""
    size: float = 0
    """The height of a line before `transform`. It is 0 in a console, whose cells have a size."""

    @property
    def bounds(self) -> Rect:
        """Where it lies in the target's pixels, before clipping."""
        return self.transform.bounds(Rect(0, 0, self.width, self.height))

    @property
    def shown(self) -> Rect:
        """The part of `bounds` that is inside its clip."""
        return self.bounds.intersection(Rect(*self.clip))

    @property
    def visible(self) -> bool:
        return not self.shown.is_empty


@dataclass(frozen=True, eq=False)
class Frame:
    """Passes to run in order. The last one, and no other, is the screen's, and it has a `clear`.

    A swarm's columns are shared with the game, so a frame holds good until the next tick.
    """

    width: int
    height: int
    passes: tuple[Pass, ...]
    read_texts: Callable[[], tuple[DrawnText, ...]] = tuple
    consoles: tuple[DrawnConsole, ...] = ()
    """Each console that was drawn, from the undermost up."""

    @cached_property
    def texts(self) -> tuple[DrawnText, ...]:
        """Each call's text, translated and in reading order. Working it out waits until asked."""
        return self.read_texts()


def turns(degrees: NDArray[np.floating[Any]]) -> NDArray[Any]:
    """Complex numbers that turn a point clockwise by these angles when multiplied with it."""
    radians = np.multiply(degrees, np.pi / 180, dtype=np.float32)
    result = np.empty(len(radians), np.complex64)
    result.real, result.imag = np.cos(radians), np.sin(radians)
    return result


def multiply_colors(first: NDArray[np.uint8], second: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Channel by channel, rounded to nearest, so white changes nothing."""
    product = np.multiply(first, second, dtype=np.uint16)
    product += 127
    return (product // 255).astype(np.uint8)
