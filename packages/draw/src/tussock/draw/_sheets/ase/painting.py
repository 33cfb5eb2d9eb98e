"""Paints the frames of an Aseprite document."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..loading import MAX_PIXELS, SheetError, check_pixels
from .blending import blend
from .document import GRAY, INDEXED, RGBA, Document, Pixels
from .plan import Plan, Step

MAX_WORK = 4 * MAX_PIXELS
"""The pixels of all the cels and groups in all the frames that differ."""
COSTLY_PIXEL = 4
"""The number that one pixel counts for in a tilemap, or with a blend mode other than Normal."""
BAND_PIXELS = 1 << 15
"""A cel is drawn in bands of this size, so that the arrays for blending it stay small."""

Picture = NDArray[np.uint32]


class Painter:
    """Draws the plans of one document's frames. It refuses at once if that is too much work."""

    def __init__(self, path: Path, document: Document, plans: Iterable[Plan]) -> None:
        self._path, self._document = path, document
        self._tiles: dict[int, NDArray[np.uint8]] = {}
        self._palette = np.zeros(256, np.uint32)
        sets = [each.tiles for each in document.tilesets.values() if each.tiles]
        check_pixels(sum(each.width * each.height for each in sets), "Its tilesets")
        if (work := sum(self._work(each.steps, 1) for each in plans)) > MAX_WORK:
            raise ValueError(
                f"Its layers come to {work:,} pixels of drawing, and the limit is {MAX_WORK:,}. "
                "Merge some layers, or split it into several files."
            )

    def _work(self, steps: tuple[Step, ...], depth: int) -> int:
        total, area = 0, self._document.width * self._document.height
        for step in steps:
            if isinstance(content := step.content, Pixels):
                stored = content.width * content.height
                check_pixels(stored, f"The cel at byte {content.offset:,}")
                _, _, width, height = self._bounds(step, content)
                drawn = width * height
            else:
                check_pixels(area * depth, "Its nested groups")
                stored, drawn = self._work(content, depth + 1) + area, area
            is_costly = step.blend or step.tileset is not None
            total += stored + drawn * COSTLY_PIXEL if is_costly else stored
        return total

    def paint(self, plan: Plan) -> NDArray[np.uint8]:
        """Returns a frame as RGBA with straight alpha."""
        document = self._document
        self._palette = np.frombuffer(plan.palette, np.uint32).copy()
        # A background layer shows the colour of the index that is transparent in the others.
        fill = int(self._palette[document.transparent_index]) if document.depth == INDEXED else 0
        self._palette[document.transparent_index] = 0
        picture = self._draw(plan.steps, fill if plan.has_background else fill & 0xFFFFFF)
        return picture.view(np.uint8).reshape(document.height, document.width, 4)

    def _draw(self, steps: tuple[Step, ...], fill: int) -> Picture:
        picture = np.full((self._document.height, self._document.width), fill, np.uint32)
        for step in steps:
            left, top, width, height = self._bounds(step, content := step.content)
            if not (width and height):
                continue
            stored = (
                self._decode(content) if isinstance(content, Pixels) else self._draw(content, 0)
            )
            columns = slice(left - step.x, left - step.x + width)
            for y in range(top, top + height, band := max(BAND_PIXELS // width, 1)):
                under = picture[y : min(y + band, top + height), left : left + width]
                rows = slice(y - step.y, y - step.y + len(under))
                if not isinstance(content, Pixels):
                    over = stored[rows, columns].astype(np.uint32, copy=False)
                elif step.tileset is None:
                    over = self._colors(stored[rows, columns].astype(np.uint8, copy=False))
                else:
                    grid = stored.view(f"<u{content.depth}")[..., 0]
                    over = self._tiled(step.tileset, grid, content.tile_masks, rows, columns)
                blend(under, over, step.blend, step.opacity)
        return picture

    def _bounds(self, step: Step, content: Pixels | tuple[Step, ...]) -> tuple[int, int, int, int]:
        """Returns the part of the canvas that a step covers."""
        document = self._document
        if not isinstance(content, Pixels):
            return 0, 0, document.width, document.height
        across, down = (1, 1) if step.tileset is None else document.tilesets[step.tileset][:2]
        left, top = max(step.x, 0), max(step.y, 0)
        right = min(step.x + content.width * across, document.width)
        bottom = min(step.y + content.height * down, document.height)
        return left, top, max(right - left, 0), max(bottom - top, 0)

    def _decode(self, pixels: Pixels) -> NDArray[np.uint8]:
        try:
            return pixels.decode()
        except ValueError as fault:
            raise SheetError(self._path, str(fault), place=f"byte {pixels.offset:,}") from None

    def _colors(self, pixels: NDArray[np.uint8]) -> Picture:
        """Turns pixels of the document's colour mode into RGBA."""
        if self._document.depth == RGBA:
            return pixels.view(np.uint32)[..., 0]
        if self._document.depth == GRAY:
            return pixels.take([0, 0, 0, 1], axis=-1).view(np.uint32)[..., 0]
        return self._palette[pixels[..., 0]]

    def _tiled(
        self,
        key: int,
        grid: NDArray[np.uint32],
        masks: tuple[int, ...],
        rows: slice,
        columns: slice,
    ) -> Picture:
        """Returns a rectangle of a tilemap's picture."""
        width, height, tiles, first = self._document.tilesets[key]
        if key not in self._tiles and tiles:
            self._tiles[key] = self._decode(tiles).reshape(-1, tiles.depth)
        row, y = np.divmod(np.arange(rows.start, rows.stop), height)
        column, x = np.divmod(np.arange(columns.start, columns.stop), width)
        cells = grid[row[:, None], column].astype(np.int64)
        number, flip_x, flip_y, flip_diagonal = (cells & mask for mask in masks)
        number //= masks[0] & -masks[0] or 1
        across = np.where(flip_x, width - 1 - x, x)
        down = np.where(flip_y, height - 1 - y[:, None], y[:, None])
        x, y = np.where(flip_diagonal, down, across), np.where(flip_diagonal, across, down)
        index = (number * height + y) * width + x
        is_drawn = (number >= first) & (index < len(self._tiles[key])) & (x < width) & (y < height)
        colors = self._colors(self._tiles[key].take(index, axis=0, mode="clip"))
        return np.where(is_drawn, colors, np.uint32(0))
