"""The table: a row of plain numbers for each node, brought up to date once a frame."""

from __future__ import annotations

import struct
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from tussock.draw import QUAD, Canvas, Texture

from .._tree.hooks import own_hook

if TYPE_CHECKING:
    from .._tree.node import Node2D
    from .._views.view import View

Painter = Callable[[Canvas, "View"], object]

ROW = np.dtype(
    [
        ("number", np.int64),
        ("z", np.float64),
        ("parent", np.int32),
        ("depth", np.int32),
        ("scale", np.float32, 2),
        ("opacity", np.float32),
        ("band", np.int8),
        ("visible", np.bool_),
        ("y_sort", np.bool_),
        ("roles", np.uint8),
        ("quad", QUAD),
        ("elevation", np.float32),
        ("spare", np.int32),
    ]
)
"""`quad` is a sprite's picture in its own coordinates. `depth` is 0 in a row that no node has."""
_pack_row = struct.Struct("qdii3fb??B3f8x5f4BHBBf4x").pack
_OPAQUE_ROW = np.dtype((np.void, ROW.itemsize))
_NO_PICTURE = (0,) * 16

SPRITE, PAINTS, WRAPS = 1, 2, 4
"""The bits of `roles`: has an image, has on_draw hooks, has on_draw_children."""


class _Vacancy:
    """Fills row 0, which is the root's parent, and the rows of nodes that have left."""

    __slots__ = ("angle", "x", "y")

    def __init__(self) -> None:
        self.x = self.y = self.angle = 0.0


class Table:
    """New nodes are appended and those that leave make holes, closed once there are many.

    Nothing is written until a frame is drawn, so a game that is never drawn has no rows.
    """

    def __init__(self) -> None:
        self._vacancy = _Vacancy()
        self.nodes: list[Any] = [self._vacancy]
        self.painters: list[Painter | None] = [None]
        self.textures: dict[Texture, int] = {}
        self.rows = np.zeros(1, ROW)
        self.rows["scale"], self.rows["opacity"], self.rows["visible"] = 1, 1, True
        self.restyled = self.reordered = True
        self.gathered = False
        """Whether `pose` is as the nodes are now, because no tick has run since it was read."""
        self.pose = self.previous = np.zeros((3, 0))
        """x, y and angle for each row: as last read, and as they were a tick earlier."""
        self._store = self.rows.view(_OPAQUE_ROW)
        self._row_of: dict[int, int] = {}
        self._depths = [0]
        self._new: dict[int, Node2D] = {}
        self._changed: dict[int, Any] = {}
        self._holes: list[int] = []
        self._departed: list[Node2D] = []
        """Kept until the next frame: one removed in mid-draw has components yet to paint."""
        self._teleported: set[int] = set()

    @property
    def node_count(self) -> int:
        return len(self._row_of) + len(self._new)

    def add(self, node: Node2D) -> None:
        self._new[id(node)] = node

    def remove(self, node: Node2D) -> None:
        key = id(node)
        if self._new.pop(key, None) is None:
            row = self._row_of.pop(key)
            if node._node_components and self.painters[row]:
                self._departed.append(node)
            self.nodes[row], self.painters[row] = self._vacancy, None
            self._holes.append(row)
            self._changed.pop(key, None)
            self._teleported.discard(key)

    def change(self, node: object, reorder: bool) -> None:
        if id(node) in self._row_of:
            self._changed[id(node)] = node
            self.reordered |= reorder

    def teleport(self, node: object) -> None:
        if id(node) in self._row_of:
            self._teleported.add(id(node))
            self.gathered = False

    def remember(self) -> None:
        """Keeps the pose from which the coming tick's result will be interpolated."""
        if not self.gathered:
            self.gather()
        self.previous = self.pose

    def gather(self) -> None:
        """Brings the rows up to date and reads every node's x, y and angle."""
        if self._new or self._changed or self._holes:
            self._write_rows()
        nodes = self.nodes
        pose = np.empty((3, len(nodes)))
        # About three times as fast as np.array or np.fromiter over the same list.
        pack = struct.Struct(f"{len(nodes)}d").pack_into
        try:
            pack(pose[0], 0, *[node.x for node in nodes])
            pack(pose[1], 0, *[node.y for node in nodes])
            pack(pose[2], 0, *[node.angle for node in nodes])
        except struct.error:
            raise _bad_pose(nodes) from None
        self.pose, self.gathered = pose, True
        if self._teleported:
            rows = [self._row_of[key] for key in self._teleported]
            rows = [row for row in rows if row < self.previous.shape[1]]
            self.previous[:, rows] = pose[:, rows]
            self._teleported.clear()

    def _write_rows(self) -> None:
        self.restyled = True
        self.reordered |= bool(self._new or self._holes)
        if self._holes:
            self.rows["depth"][self._holes] = 0
            self.rows["roles"][self._holes] = 0
            self._holes.clear()
            self._departed.clear()
            if len(self._row_of) < len(self.nodes) * 0.8 - 32:
                self._close_holes()
        row_of, depths, first = self._row_of, self._depths, len(self.nodes)
        written, self._changed = [*self._changed.values(), *self._new.values()], {}
        for key, node in self._new.items():
            row_of[key] = len(depths)
            depths.append(depths[row_of.get(id(node.parent), 0)] + 1)
        self.nodes += self._new.values()
        self.painters += [None] * len(self._new)
        self._new = {}
        if len(self.nodes) > len(self._store):
            self._store = np.concatenate([self._store[:first], np.zeros(len(depths), _OPAQUE_ROW)])
        self.rows = self._store[: len(self.nodes)].view(ROW)
        rows = [row_of[id(node)] for node in written]
        self._store[rows] = np.frombuffer(b"".join(map(self._pack, written, rows)), _OPAQUE_ROW)
        self._drop_unused_textures()

    def _pack(self, node: Node2D, row: int) -> bytes:
        painter = own_hook(node, "on_draw")
        if node._node_components:
            attached = [each for each in node.components if each._component_attached]
            owners = attached if node._node_tree else node.components
            hooks = [*filter(None, [*(own_hook(each, "on_draw") for each in owners), painter])]
            painter = partial(_paint_all, hooks) if len(hooks) > 1 else next(iter(hooks), None)
        self.painters[row] = painter
        roles = (PAINTS if painter else 0) | (WRAPS if node._node_children_hook() else 0)
        picture: Sequence[object] = _NO_PICTURE
        if shown := node._node_picture():
            texture, head, tail = shown
            picture = (*head, self.textures.setdefault(texture, len(self.textures)), *tail)
            roles |= SPRITE
        try:
            return _pack_row(
                node._node_number,
                node._node_z,
                self._row_of.get(id(node.parent), 0),
                self._depths[row],
                *node._node_scale,
                node._node_opacity,
                -1 if node._node_band is None else node._node_band,
                node._node_visible,
                node._node_y_sort,
                roles,
                *picture,
            )
        except struct.error:
            raise TypeError(f"{node!r} has a z, scale, size or anchor that is no number.") from None

    def _close_holes(self) -> None:
        kept = self.rows["depth"] > 0
        kept[0] = True
        rows = np.flatnonzero(kept)
        self._store[: len(rows)] = self._store[rows]
        self.rows = self._store[: len(rows)].view(ROW)
        self.rows["parent"] = (kept.cumsum() - 1)[self.rows["parent"]]
        self.previous = self.previous[:, kept[: self.previous.shape[1]]]
        numbers = rows.tolist()
        self.nodes = list(map(self.nodes.__getitem__, numbers))
        self.painters = list(map(self.painters.__getitem__, numbers))
        self._depths = self.rows["depth"].tolist()
        # Rows only ever move down together, so the dict's order is still the rows' order.
        self._row_of = dict(zip(self._row_of, range(1, len(rows)), strict=True))

    def _drop_unused_textures(self) -> None:
        numbers: NDArray[Any] = self.rows["quad"]["texture"]
        is_sprite = self.rows["roles"] & SPRITE != 0
        used = np.bincount(numbers[is_sprite], minlength=len(self.textures)) > 0
        if not used.all():
            numbers[is_sprite] = (used.cumsum() - 1)[numbers[is_sprite]]
            kept = [texture for texture, keep in zip(self.textures, used, strict=True) if keep]
            self.textures = {texture: number for number, texture in enumerate(kept)}


def _paint_all(painters: list[Painter], canvas: Canvas, view: View) -> None:
    for painter in painters:
        painter(canvas, view)


def _bad_pose(nodes: list[Any]) -> TypeError:
    for node in nodes:
        for name in ("x", "y", "angle"):
            value = getattr(node, name)
            try:
                struct.pack("d", value)
            except struct.error:
                return TypeError(f"{node!r} has {name} = {value!r}, which must be a number.")
    return TypeError("A node's x, y or angle is not a number.")
