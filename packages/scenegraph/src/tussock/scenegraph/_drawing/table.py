"""Table, which holds a row of plain numbers for each node and is refreshed once a frame."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain
from typing import Any, TypeAlias

import numpy as np

from .images import Images
from .poses import GROUP, read_poses
from .rows import EMPTY_ROW, ROW, Column, Painter, Row, pack_row
from .shaders import Shaders

RowReader: TypeAlias = Callable[[Any, int], Row]
"""Tells a node the number of its row, and returns what goes in that row."""


class _Placeholder:
    """Takes the place of a node in the rows that have none."""

    __slots__ = ("angle", "x", "y")

    def __init__(self) -> None:
        self.x = self.y = self.angle = 0.0


class Table:
    """The nodes of a tree as columns. A new node takes the row of one that left.

    No row is written until a frame is drawn, so a game that is never drawn has none. The setters of
    what games change in every tick then write their own cells, and set the flag for that column.
    """

    def __init__(self, read_row: RowReader, wrapper_of: Callable[[Any], Any]) -> None:
        self._read_row = read_row
        self.wrapper_of = wrapper_of
        """Returns one call that runs the `on_draw_children` of a node and its components."""
        self._placeholder = _Placeholder()
        self.new_nodes: dict[int, Any] = {}
        """The nodes that have no row yet, by id, each after its parent. The tree adds to it."""
        self._removed: list[Any] = []
        """Kept until the next frame: one removed in mid-draw has components yet to paint."""
        self.reordered = self.restyled = self.resprited = self.rescaled = True
        """What has changed: the order; what shows, and how opaque; a sprite's cells; a scale."""
        self.is_current = False
        """Whether `poses` is as the nodes are now, because no tick has run since it was read."""
        self._clear()

    def remove(self, row: int) -> None:
        if self.painters[row]:
            self._removed.append(self.nodes[row])
        self.nodes[row], self.painters[row] = self._placeholder, None
        self._vacated.append(row)
        self._changed.pop(row, None)

    def change(self, node: object, row: int, reorder: bool) -> None:
        """Marks a node's row to be written again, and the drawing order too if `reorder`."""
        self._changed[row] = node
        if reorder:
            self.reordered = True

    def bounds_of(self, rows: Column) -> Column:
        """Returns the `draw_bounds` of these rows' nodes, with shape (rows, 4)."""
        nodes = map(self.nodes.__getitem__, rows.tolist())
        numbers = chain.from_iterable([node.draw_bounds for node in nodes])
        return np.fromiter(numbers, np.float32).reshape(-1, 4)

    def shown_pose(self, node: Any, row: int, amount: float) -> tuple[float, float, float]:
        """Returns the x, y and angle that a node will be drawn with, this far through the tick."""
        if amount == 1 or not row or row in self._teleported:
            return node.x, node.y, node.angle
        place, angle = self.previous[row].tolist()
        turn = node.angle - angle.real
        if abs(turn) > 180:
            turn = (turn + 180) % 360 - 180
        back = amount - 1
        x, y = node.x, node.y
        return x + (x - place.real) * back, y + (y - place.imag) * back, node.angle + turn * back

    def teleport(self, row: int) -> None:
        """Keeps a row from being interpolated through the coming frame."""
        self._teleported.add(row)
        self.is_current = False

    def store_previous(self) -> None:
        """Keeps the poses from which the coming tick's result will be interpolated."""
        if not self.is_current:
            self.refresh()
        self.previous = self.poses

    def refresh(self) -> None:
        """Brings the rows up to date and reads every node's pose."""
        carried, self.is_current = None, False
        if self.new_nodes or self._changed or self._vacated:
            carried = self._write_rows()
        self.poses, self.is_current = read_poses(self.nodes), True
        if self._teleported:
            rows = np.fromiter(self._teleported, np.intp, len(self._teleported))
            self.previous[rows] = self.poses[rows]
            self._teleported.clear()
        if carried is not None:
            self.previous[self.live[: len(carried)]] = carried

    def _clear(self) -> None:
        self.nodes: list[Any] = []
        self.painters: list[Painter | None] = []
        self.images, self.shaders = Images(), Shaders()
        self._set_columns({name: np.zeros(0, ROW[name]) for name in ROW.names or ()})
        self.live: Column = np.zeros(0, np.intp)
        """The rows that have nodes, in the order that those entered."""
        self.poses = self.previous = read_poses([])
        """As last read, and as they were a tick earlier."""
        self._depths: list[int] = []
        self._changed: dict[int, Any] = {}
        self._vacated: list[int] = []
        self._free: list[int] = []
        self._teleported: set[int] = set()

    def _set_columns(self, columns: dict[str, Column]) -> None:
        self.columns = columns
        # A memoryview takes one number in a third of the time that an array does.
        self.z: Any = columns["z"].data
        self.scale_x: Any = columns["scale_x"].data
        self.scale_y: Any = columns["scale_y"].data
        self.opacity: Any = columns["opacity"].data
        self.visible: Any = columns["visible"].data
        self.image: Any = columns["image"].data
        self.color: Any = columns["color"].view(np.uint8).data
        self.overlay: Any = columns["overlay"].view(np.uint8).data
        self.size: Any = columns["size"].view(np.float32).data
        self.elevation: Any = columns["elevation"].data

    def _write_rows(self) -> Column | None:
        """Returns the previous poses of the nodes that stayed, if their rows were renumbered."""
        self.restyled = self.resprited = self.rescaled = True
        self.reordered |= bool(self.new_nodes or self._vacated)
        carried = self._vacate() if self._vacated else None
        if len(self._free) < len(self.new_nodes):
            self._grow(len(self.new_nodes) - len(self._free) + (not self.nodes))

        nodes, painters, depths, changed = self.nodes, self.painters, self._depths, self._changed
        new_rows = [self._free.pop() for _ in self.new_nodes]
        for row, node in zip(new_rows, self.new_nodes.values(), strict=True):
            nodes[row] = changed[row] = node
        self.new_nodes = {}
        self.live = np.concatenate([self.live, np.array(new_rows, np.intp)])
        self._teleported.update(new_rows)
        packed, read_row, images, shaders = [], self._read_row, self.images, self.shaders
        for row, node in changed.items():
            values = read_row(node, row)
            depth = depths[row] = depths[values[0]] + 1
            painters[row] = values[1]
            packed.append(pack_row(node, values, depth, images, shaders))
        self._store(list(changed), b"".join(packed))
        self._changed = {}
        if len(shaders) > 1:
            shaders.drop_unused(self.columns["shader"])
        return carried

    def _vacate(self) -> Column | None:
        vacated, self._vacated = self._vacated, []
        self._removed.clear()
        self._free += vacated
        # New nodes take rows from the end of that list, and overwrite them whole.
        if spare := vacated[: max(len(vacated) - len(self.new_nodes), 0)]:
            self._store(spare, EMPTY_ROW)
        stays = np.ones(len(self.nodes), np.bool_)
        stays[vacated] = False
        self.live = self.live.compress(stays.take(self.live))
        if len(self._free) - len(self.new_nodes) < len(self.live) + 64:
            return None
        # Most rows are empty, so every node is entered again in a smaller table.
        remaining = {id(node): node for node in map(self.nodes.__getitem__, self.live.tolist())}
        teleported = np.isin(self.live, list(self._teleported))
        carried: Column = self.previous[self.live]
        carried[teleported] = read_poses(self.nodes)[self.live[teleported]]
        self.new_nodes = remaining | self.new_nodes
        self._clear()
        return carried

    def _grow(self, count: int) -> None:
        count += -count % GROUP
        first = len(self.nodes)
        self.nodes += [self._placeholder] * count
        self.painters += [None] * count
        self._depths += [0] * count
        self.previous = np.concatenate([self.previous, np.zeros((count, 2), np.complex64)])
        self._free[:0] = range(first + count - 1, max(first, 1) - 1, -1)
        empty = np.frombuffer(EMPTY_ROW, ROW)
        self._set_columns(
            {
                name: np.concatenate([column, empty[name].repeat(count)])
                for name, column in self.columns.items()
            }
        )

    def _store(self, rows: list[int], packed: bytes) -> None:
        records, where = np.frombuffer(packed, ROW), np.array(rows, np.intp)
        for name, column in self.columns.items():
            column[where] = records[name]
