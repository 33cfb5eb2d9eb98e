"""The table: a row of plain numbers for each node, brought up to date once a frame."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from tussock.draw import Texture

from .poses import GROUP, read_poses
from .rows import EMPTY_ROW, ROW, SPRITE, Column, Cover, Painter, pack_row, painter_of

if TYPE_CHECKING:
    from .._tree.node import Node2D
    from .._tree.spatial import Spatial


class _Vacancy:
    """Stands in the rows that no node has."""

    __slots__ = ("angle", "x", "y")

    def __init__(self) -> None:
        self.x = self.y = self.angle = 0.0


class Table:
    """A new node takes the row of one that left, so churn touches only the rows concerned.

    Nothing is written until a frame is drawn, so a game that is never drawn has no rows.
    """

    def __init__(self) -> None:
        self._vacancy = _Vacancy()
        self._new: dict[int, Node2D] = {}
        self._hidden: set[int] = set()
        """The nodes of scenes under an opaque one."""
        self._departed: list[Node2D] = []
        """Kept until the next frame: one removed in mid-draw has components yet to paint."""
        self.restyled = self.reordered = True
        self.gathered = False
        """Whether `poses` is as the nodes are now, because no tick has run since it was read."""
        self._clear()

    @property
    def node_count(self) -> int:
        return len(self.live) - len(self._vacated) + len(self._new) + len(self._hidden)

    def add(self, node: Node2D) -> None:
        if (node._node_covered or self._hidden) and self._hides(node):
            self._hidden.add(id(node))
        else:
            self._new[id(node)] = node

    def remove(self, node: Node2D) -> None:
        if not (row := node._node_row):
            if self._new.pop(id(node), None) is None:
                self._hidden.remove(id(node))
        else:
            node._node_row = 0
            if node._node_components and self.painters[row]:
                self._departed.append(node)
            self.nodes[row], self.painters[row] = self._vacancy, None
            self._vacated.append(row)
            self._changed.pop(row, None)

    def cover(self, scene: Node2D) -> None:
        """Follows a change in how a scene is covered."""
        if self._hides(scene) == (id(scene) in self._hidden):
            self.change(scene, False)
            return
        self.gathered = False
        for node in scene.walk():
            if node._node_tree:
                self.remove(node)
                self.add(node)

    def change(self, node: Spatial, reorder: bool) -> None:
        if node._node_row:
            self._changed[node._node_row] = node
            self.reordered |= reorder

    def teleport(self, node: Spatial) -> None:
        if node._node_row:
            self._jumped.add(node._node_row)
            self.gathered = False

    def remember(self) -> None:
        """Keeps the poses from which the coming tick's result will be interpolated."""
        if not self.gathered:
            self.gather()
        self.previous = self.poses

    def gather(self) -> None:
        """Brings the rows up to date and reads every node's pose."""
        carried, self.gathered = None, False
        if self._new or self._changed or self._vacated:
            carried = self._write_rows()
        self.poses, self.gathered = read_poses(self.nodes), True
        if self._jumped:
            rows = np.fromiter(self._jumped, np.intp, len(self._jumped))
            self.previous[rows] = self.poses[rows]
            self._jumped.clear()
        if carried is not None:
            self.previous[self.live[: len(carried)]] = carried

    def _hides(self, node: Node2D) -> bool:
        return node._node_covered is Cover.HIDDEN or id(node.parent) in self._hidden

    def _clear(self) -> None:
        self.nodes: list[Any] = []
        self.painters: list[Painter | None] = []
        self.textures: dict[Texture, int] = {}
        self.columns = {name: np.zeros(0, ROW[name]) for name in ROW.names or ()}
        self.live: Column = np.zeros(0, np.intp)
        """The rows that have nodes, in the order that those entered."""
        self.poses = self.previous = read_poses([])
        """As last read, and as they were a tick earlier."""
        self._depths: list[int] = []
        self._changed: dict[int, Any] = {}
        self._vacated: list[int] = []
        self._free: list[int] = []
        self._jumped: set[int] = set()

    def _write_rows(self) -> Column | None:
        """Returns the previous poses of the nodes that stayed, if their rows were renumbered."""
        self.restyled = True
        self.reordered |= bool(self._new or self._vacated)
        carried = self._vacate() if self._vacated else None
        if len(self._free) < len(self._new):
            self._grow(len(self._new) - len(self._free) + (not self.nodes))

        nodes, painters, depths, changed = self.nodes, self.painters, self._depths, self._changed
        new_rows = [self._free.pop() for _ in self._new]
        for row, node in zip(new_rows, self._new.values(), strict=True):
            node._node_row = row
            nodes[row] = changed[row] = node
        self._new = {}
        self.live = np.concatenate([self.live, np.array(new_rows, np.intp)])
        self._jumped.update(new_rows)
        packed = []
        for row, node in changed.items():
            above = node._node_parent() if node._node_parent else None
            parent = 0 if above is None else above._node_row
            depth = depths[row] = depths[parent] + 1
            painter = painters[row] = painter_of(node)
            packed.append(pack_row(node, parent, depth, painter is not None, self.textures))
        self._store(list(changed), b"".join(packed))
        self._changed = {}
        self._drop_unused_textures()
        return carried

    def _vacate(self) -> Column | None:
        vacated, self._vacated = self._vacated, []
        self._departed.clear()
        self._free += vacated
        # New nodes take rows from the end of that list, and overwrite them whole.
        if spare := vacated[: max(len(vacated) - len(self._new), 0)]:
            self._store(spare, EMPTY_ROW)
        stays = np.ones(len(self.nodes), np.bool_)
        stays[vacated] = False
        self.live = self.live.compress(stays.take(self.live))
        if len(self._free) - len(self._new) < len(self.live) + 64:
            return None
        # Most rows are empty, so every node is entered again in a smaller table.
        stayers = {id(node): node for node in map(self.nodes.__getitem__, self.live.tolist())}
        jumpers = np.isin(self.live, list(self._jumped))
        carried: Column = self.previous[self.live]
        carried[jumpers] = read_poses(self.nodes)[self.live[jumpers]]
        self._new = stayers | self._new
        self._clear()
        return carried

    def _grow(self, count: int) -> None:
        count += -count % GROUP
        first = len(self.nodes)
        self.nodes += [self._vacancy] * count
        self.painters += [None] * count
        self._depths += [0] * count
        self.previous = np.concatenate([self.previous, np.zeros((count, 2), np.complex64)])
        self._free[:0] = range(first + count - 1, max(first, 1) - 1, -1)
        empty = np.frombuffer(EMPTY_ROW, ROW)
        for name, column in self.columns.items():
            self.columns[name] = np.concatenate([column, empty[name].repeat(count)])

    def _store(self, rows: list[int], packed: bytes) -> None:
        records, where = np.frombuffer(packed, ROW), np.array(rows, np.intp)
        for name, column in self.columns.items():
            column[where] = records[name]

    def _drop_unused_textures(self) -> None:
        numbers = self.columns["texture"]
        is_sprite = self.columns["roles"] & SPRITE != 0
        if len(self.textures) == 1 and is_sprite.any():
            return
        used = np.bincount(numbers[is_sprite], minlength=len(self.textures)) > 0
        if not used.all():
            numbers[is_sprite] = (used.cumsum() - 1)[numbers[is_sprite]]
            kept = [texture for texture, keep in zip(self.textures, used, strict=True) if keep]
            self.textures = {texture: number for number, texture in enumerate(kept)}
