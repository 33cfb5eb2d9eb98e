"""The batch that a renderer is given for a console."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .._quads import QUAD, QuadKind, Quads
from .._texture import MAX_TEXTURE_SIZE, Texture
from .drawn import DrawnConsole


@dataclass(frozen=True, eq=False)
class Cells:
    """A batch that holds one console: a grid of `cell`-sized rectangles from (0, 0).

    Each shows a tile of `texture`, multiplied by its `fg`, over its `bg`. Tiles are `tile` texels
    large and numbered in reading order. The whole is sampled as one NEAREST quad would be.
    """

    tiles: NDArray[np.uint32]
    """Each cell's tile number, indexed [y, x]."""
    fg: NDArray[np.uint8]
    """Each cell's foreground, as straight RGBA."""
    bg: NDArray[np.uint8]
    """Each cell's background, as straight RGBA."""
    cell: tuple[int, int]
    """A cell's width and height in the batch's units."""
    tile: tuple[int, int]
    """A tile's width and height in texels."""
    texture: Texture
    """The texture that holds the tiles."""
    console: DrawnConsole | None = None
    """The console that the batch was made from."""

    def __len__(self) -> int:
        return 1

    @property
    def textures(self) -> tuple[Texture, ...]:
        """The one texture, in a tuple as other batches have it."""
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
        front = glyphs * (fg[:, None, None] / np.float32(255))
        back = bg[:, None, None].astype(np.float32)
        over = front[..., 3:] / 255
        under = back[..., 3:] / 255 * (1 - over)
        painted = (front * over + back * under) / np.maximum(over + under, 1e-9)
        painted[..., 3:] = 255 * (over + under)
        cells = np.rint(painted).astype(np.uint8)[index.reshape(tiles.shape)]
        return cells.swapaxes(1, 2).reshape(len(tiles) * height, -1, 4)
