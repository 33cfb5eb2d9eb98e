"""Draws a console as one image, of which only the cells that changed are painted again."""

import math
from dataclasses import dataclass
from itertools import product
from weakref import WeakKeyDictionary

import numpy as np

from tussock.draw import MAX_TEXTURE_SIZE, QUAD, Cells, Draw, QuadKind, Quads, Texture
from tussock.values import Rect

from ._arrays import Array
from ._pixels import WHITE, over, premultiplied, scaled
from ._texels import TexelPool

CHUNK_TEXELS = 1 << 16


@dataclass(eq=False)
class _Tiles:
    """A texture's premultiplied tiles, one to a row. `stencil` if each texel is clear or white."""

    made_for: tuple[int, tuple[int, int]]
    texels: Array
    stencil: bool


@dataclass(eq=False)
class _ConsolePicture:
    """A picture in the pool, and the tile and colours that each of its cells shows."""

    texture: Texture
    tiles: _Tiles | None = None
    planes: Array | None = None


class ConsoleCache:
    """Keeps each console's picture, to reuse for the console in the same position next frame."""

    def __init__(self) -> None:
        self._last: list[_ConsolePicture] = []
        self._used: list[_ConsolePicture] = []
        self._tiles: WeakKeyDictionary[Texture, _Tiles] = WeakKeyDictionary()

    def end_frame(self) -> None:
        self._last, self._used = self._used[::-1], []

    def draws(self, draw: Draw, pool: TexelPool) -> list[Draw]:
        """Returns the draw as it is, or a console's visible cells as draws of images."""
        cells = draw.batch
        if not isinstance(cells, Cells):
            return [draw]
        if not (draw.start <= 0 < draw.stop and draw.transform.determinant):
            return []
        seen = draw.transform.inverse().bounds(Rect(*draw.clip))
        if not math.isfinite(sum(seen)):
            return []
        (across, down), (width, height) = cells.cell, cells.tile
        xs = _spans(seen.x / across, seen.right / across, cells.tiles.shape[1], width)
        ys = _spans(seen.y / down, seen.bottom / down, cells.tiles.shape[0], height)
        draws = []
        for rows, columns in product(ys, xs):
            texture = self._paint(cells, rows, columns, pool)
            origin = complex(columns.start * across, rows.start * down)
            u, v = texture.width // width * across, texture.height // height * down * 1j
            source = 0, 0, texture.width, texture.height
            quad = np.array([(origin, u, v, source, 255, 0, QuadKind.NEAREST, 0)], QUAD)
            draws.append(draw._replace(batch=Quads(quad, (texture,)), start=0, stop=1))
        return draws

    def _paint(self, cells: Cells, rows: slice, columns: slice, pool: TexelPool) -> Texture:
        fg, bg = (premultiplied(plane[rows, columns]) for plane in (cells.fg, cells.bg))
        planes = np.stack([cells.tiles[rows, columns], fg, bg])
        (width, height), (_, down, across) = cells.tile, planes.shape
        size, tiles = (across * width, down * height), self._tiles_of(cells)
        sheet = self._last.pop() if self._last else None
        if sheet is None or (sheet.texture.width, sheet.texture.height) != size:
            sheet = _ConsolePicture(Texture(*size, None))
        self._used.append(sheet)
        same = sheet.tiles is tiles
        ys, xs = np.nonzero((planes != sheet.planes).any(axis=0) if same else np.ones_like(fg))
        sheet.tiles, sheet.planes = tiles, planes
        pool.load([sheet.texture])
        # Moving a tile's rows as opaque blocks is several times faster than by texel.
        line = np.dtype((np.void, 4 * width))
        picture = pool.view(sheet.texture).view(line).reshape(down, height, across)
        step = max(CHUNK_TEXELS // (width * height), 1)
        for first in range(0, len(ys), step):
            y, x = ys[first : first + step], xs[first : first + step]
            picture[y, :, x] = _shade(tiles, *planes[:, y, x].copy()).view(line)
        return sheet.texture

    def _tiles_of(self, cells: Cells) -> _Tiles:
        texture, (width, height) = cells.texture, cells.tile
        tiles = self._tiles.get(texture)
        if tiles is None or tiles.made_for != (texture.revision, cells.tile):
            if texture.pixels is None:
                raise TypeError("A console's tiles cannot come from a render target.")
            grid = premultiplied(texture.pixels).reshape(-1, height, texture.width // width, width)
            texels = grid.swapaxes(1, 2).reshape(-1, width * height)
            stencil = bool(((texels == 0) | (texels == WHITE)).all())
            tiles = self._tiles[texture] = _Tiles((texture.revision, cells.tile), texels, stencil)
        return tiles


def _spans(low: float, high: float, count: int, tile: int) -> list[slice]:
    """Splits the cells from `low` to `high` into ranges that each fit a texture."""
    first, stop = max(math.floor(low), 0), min(math.ceil(high), count)
    most = MAX_TEXTURE_SIZE // tile
    return [slice(start, min(start + most, stop)) for start in range(first, stop, most)]


def _shade(tiles: _Tiles, numbers: Array, fg: Array, bg: Array) -> Array:
    """Returns each cell's texels, in a row."""
    texels: Array = tiles.texels.take(numbers, axis=0, mode="clip")
    if tiles.stencil:
        texels &= (over(bg, fg) ^ bg)[:, None]
        texels ^= bg[:, None]
        return texels
    ink, paper = (plane[:, None].repeat(texels.shape[1], axis=1) for plane in (fg, bg))
    return over(paper, scaled(texels, ink))
