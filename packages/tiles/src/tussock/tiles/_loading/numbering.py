"""Which tile each gid in a file stands for, and whether it can be drawn."""

from bisect import bisect_right
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._data.gids import GID_MASK
from .._data.tilesets import Tileset
from .element import Element, short_repr
from .tilesets import ImageError, LoadedTileset

_BLOCK = 1 << 18


class TileUse(NamedTuple):
    loaded: LoadedTileset
    id: int
    flags: int

    def check_image(self, user: Element, what: str) -> None:
        if image_error := self.loaded.image_errors.get(None) or self.loaded.image_errors.get(
            self.id
        ):
            image, problem = image_error
            where = user.source.at(user.place)
            raise image.error(f"{problem} {what} shows it ({where}).")


class Numbering:
    """Maps gids to tiles. A gid belongs to the last tileset that starts at or before it."""

    def __init__(self, tilesets: list[tuple[int, LoadedTileset]]) -> None:
        self._listed = sorted(tilesets, key=lambda pair: pair[0])
        self._firsts = [first for first, _ in self._listed]
        self._added: dict[LoadedTileset, int] = {}

    def tilesets(self) -> tuple[Tileset, ...]:
        added = [(first, loaded) for loaded, first in self._added.items()]
        return tuple(replace(each.tileset, first_gid=first) for first, each in self._listed + added)

    def image_errors(self) -> list[ImageError]:
        loaded = dict.fromkeys(each for _, each in self._listed) | self._added
        return [image_error for each in loaded for image_error in each.image_errors.values()]

    def use(self, gid: int, user: Element, what: str) -> TileUse:
        number = gid & GID_MASK
        index = bisect_right(self._firsts, number) - 1
        if index < 0:
            raise user.error(f"{what} has the gid {number}, but no tileset starts that low.")
        first, loaded = self._listed[index]
        use = TileUse(loaded, number - first, gid & ~GID_MASK)
        tileset = loaded.tileset
        if use.id not in tileset.tiles:
            if None in loaded.image_errors and not tileset.tiles:
                use.check_image(user, what)
            raise user.error(
                f"{what} has the gid {number}, which would be tile {use.id} of the tileset "
                f"{short_repr(tileset.name)}. That has {len(tileset.tiles):,} tiles, and none with "
                "this id. Was a tile removed, or its image made smaller?"
            )
        return use

    def gid_of(self, use: TileUse, user: Element) -> int:
        """Returns a tile's gid in this map. A template's unlisted tileset is added last."""
        index = self._indexes.get(use.loaded)
        if index is not None and self._firsts[index] + use.id < self._stop(index):
            return (self._firsts[index] + use.id) | use.flags
        if use.loaded not in self._added:
            first = 1
            if self._added:
                last, start = next(reversed(self._added.items()))
                first = start + last.runs[-1][1]
            elif self._listed:
                start, last = self._listed[-1]
                first = start + max(last.runs[-1][1] if last.runs else 0, 1)
            if first + use.loaded.runs[-1][1] > GID_MASK + 1:
                raise user.error("The map has no gids left for this template's tileset.")
            self._added[use.loaded] = first
        return (self._added[use.loaded] + use.id) | use.flags

    def check(
        self, gids: NDArray[np.uint32], x: int, y: int, visible: bool, user: Element, what: str
    ) -> None:
        """Raises for the first cell with no tile, or if `visible`, with no picture."""
        edges = self._edges[visible]
        flat = gids.reshape(-1)
        for start in range(0, len(flat), _BLOCK):
            numbers = flat[start : start + _BLOCK] & np.uint32(GID_MASK)
            if numbers.max() < edges[1]:
                continue
            inside = np.searchsorted(edges, numbers, "right") & 1
            if not inside.all():
                index = start + int(inside.argmin())
                row, column = divmod(index, gids.shape[1])
                cell = f"{what} at cell ({x + column}, {y + row})"
                self.use(int(flat[index]), user, cell).check_image(user, cell)

    @cached_property
    def _indexes(self) -> dict[LoadedTileset, int]:
        return {loaded: index for index, (_, loaded) in reversed(list(enumerate(self._listed)))}

    @cached_property
    def _edges(self) -> list[NDArray[np.uint32]]:
        """Where runs of good gids start and stop: for a hidden layer, then for a visible one."""
        return [self._good_runs(visible) for visible in (False, True)]

    def _good_runs(self, visible: bool) -> NDArray[np.uint32]:
        edges = [0, 1]
        for index, (first, loaded) in enumerate(self._listed):
            limit = self._stop(index)
            for start, stop in loaded.runs:
                if first + start >= limit or (visible and None in loaded.image_errors):
                    break
                if visible and start in loaded.image_errors:
                    continue
                if edges[-1] == first + start:
                    edges.pop()
                else:
                    edges.append(first + start)
                edges.append(min(first + stop, limit))
        return np.array(edges, np.uint32)

    def _stop(self, index: int) -> int:
        return self._firsts[index + 1] if index + 1 < len(self._firsts) else GID_MASK + 1
