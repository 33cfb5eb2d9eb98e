"""GridView: the part of a map that the player sees, as plain data."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from operator import index
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Cell: TypeAlias = tuple[int, int]


class Sight(IntEnum):
    """What the player knows of a cell."""

    UNSEEN = 0
    """The player has never seen the cell."""
    REMEMBERED = 1
    """The player has seen the cell, but does not see it now."""
    LIT = 2
    """The player sees the cell now."""


class GridUnit(NamedTuple):
    """Anything that stands on a cell of the map, such as a monster or an item."""

    kind: str
    """The name by which a skin looks up its picture."""
    x: int
    """The column of the map that it is in."""
    y: int
    """The row of the map that it is in."""
    id: Hashable = None
    """What a GridMotion knows it by from one view to the next. With None it does not slide."""
    state: Hashable = None
    """Any value for the game's own function that paints units, such as "hurt"."""


@dataclass(frozen=True)
class GridView:
    """The part of a map that a player sees, as immutable data for a skin. Make one with `cut`.

    Equal views paint the same picture. A view holds nothing that the player cannot see, and nothing
    that changes when the map does.
    """

    origin: Cell
    """The map's cell at the view's top-left."""
    size: Cell
    """The view's width and height in cells."""
    map_size: Cell
    """The whole map's width and height in cells."""
    kinds: tuple[str, ...]
    """The names of the kinds of tile, which `tiles` holds indices into."""
    units: tuple[GridUnit, ...]
    """The units that the player can see or remembers, bottom first."""
    cursor: Cell | None
    """The map's cell that the cursor is on, or None."""
    _tiles: bytes = field(repr=False)
    _sight: bytes = field(repr=False)

    @staticmethod
    def cut(
        tiles: ArrayLike,
        kinds: Sequence[str],
        *,
        size: Cell | None = None,
        focus: Cell = (0, 0),
        lit: ArrayLike | None = None,
        seen: ArrayLike | None = None,
        units: Iterable[GridUnit] = (),
        remembered_units: Iterable[GridUnit] = (),
        cursor: Cell | None = None,
    ) -> GridView:
        """Makes a view of `size` cells around `focus`, from a map of indices into `kinds`.

        `tiles` is indexed [y, x].

        The window stops at the map's edges, and a smaller map is centred in it. `lit` and `seen`
        are masks of the map; with no `lit`, all is lit. `units` show where it is lit, over the
        `remembered_units`, which show wherever the map is known. Later ones go on top.
        """
        whole = np.asarray(tiles)
        if whole.ndim != 2 or whole.dtype.kind not in "iub":
            raise ValueError(
                f"tiles is a 2D array of whole numbers, not {whole.dtype} of shape {whole.shape}."
            )
        height, width = whole.shape
        columns, rows = (width, height) if size is None else _cell(size)
        if min(columns, rows) < 1:
            raise ValueError(f"A view is at least one cell each way, not {columns} by {rows}.")
        x, y = _cell(focus)
        left, top = _start(x, columns, width), _start(y, rows, height)
        there = np.s_[max(top, 0) : top + rows, max(left, 0) : left + columns]
        here = np.s_[max(-top, 0) : height - top, max(-left, 0) : width - left]

        part = whole[there]
        if part.size and not 0 <= part.min() <= part.max() < len(kinds):
            row, column = np.argwhere((part < 0) | (part >= len(kinds)))[0].tolist()
            raise ValueError(
                f"The tile at {column + max(left, 0), row + max(top, 0)} is {part[row, column]}, "
                f"but there are {len(kinds)} kinds, counted from 0."
            )
        sight = np.zeros((rows, columns), np.uint8)
        if seen is not None:
            sight[here] = _mask("seen", seen, whole.shape)[there]
        sight[here][... if lit is None else _mask("lit", lit, whole.shape)[there]] = Sight.LIT
        window = np.empty((rows, columns), np.int32)
        window[here] = part
        window[sight == Sight.UNSEEN] = -1

        shown = tuple(
            unit
            for group, least in ((remembered_units, Sight.REMEMBERED), (units, Sight.LIT))
            for unit in group
            if 0 <= unit.x - left < columns
            and 0 <= unit.y - top < rows
            and sight[unit.y - top, unit.x - left] >= least
        )
        return GridView(
            (left, top),
            (columns, rows),
            (width, height),
            tuple(kinds),
            shown,
            None if cursor is None else _cell(cursor),
            window.tobytes(),
            sight.tobytes(),
        )

    @property
    def tiles(self) -> NDArray[np.int32]:
        """The window's indices into `kinds`, read-only and indexed [y, x]. Unseen cells are -1."""
        return np.frombuffer(self._tiles, np.int32).reshape(self.size[::-1])

    @property
    def sight(self) -> NDArray[np.uint8]:
        """The window's Sight values, read-only and indexed [y, x]."""
        return np.frombuffer(self._sight, np.uint8).reshape(self.size[::-1])

    def shows(self, x: int, y: int) -> bool:
        """Returns whether a cell is both on the map and in the view."""
        (left, top), (columns, rows), (width, height) = self.origin, self.size, self.map_size
        return max(left, 0) <= x < min(left + columns, width) and (
            max(top, 0) <= y < min(top + rows, height)
        )

    def sight_at(self, x: int, y: int) -> Sight:
        """Returns the Sight of a cell of the map, which is UNSEEN outside the view."""
        if not self.shows(x, y):
            return Sight.UNSEEN
        return Sight(self._sight[(y - self.origin[1]) * self.size[0] + x - self.origin[0]])

    def kind_at(self, x: int, y: int) -> str | None:
        """Returns the kind of tile in a cell of the map, or None if it is unseen."""
        if not self.sight_at(x, y):
            return None
        return self.kinds[int(self.tiles[y - self.origin[1], x - self.origin[0]])]

    def units_at(self, x: int, y: int) -> tuple[GridUnit, ...]:
        """Returns the units in a cell of the map, bottom first."""
        return tuple(unit for unit in self.units if (unit.x, unit.y) == (x, y))


def _cell(pair: Cell) -> Cell:
    x, y = pair
    return index(x), index(y)


def _start(focus: int, window: int, whole: int) -> int:
    if whole <= window:
        return -((window - whole) // 2)
    return min(max(focus - window // 2, 0), whole - window)


def _mask(name: str, mask: ArrayLike, shape: tuple[int, ...]) -> NDArray[Any]:
    array = np.asarray(mask, np.bool_)
    if array.shape != shape:
        raise ValueError(f"{name} has the shape {array.shape}, but the tiles have {shape}.")
    return array
