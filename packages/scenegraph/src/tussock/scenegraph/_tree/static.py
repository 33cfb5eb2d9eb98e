"""The static nodes of a tree: which they are, and whether they have kept still."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any
from weakref import WeakSet

import numpy as np

from tussock.draw import Shader
from tussock.values import Rect

from .._drawing.extents import EVERYWHERE
from .._drawing.rows import Column

CHECKS_PER_TICK = 64
"""How many static nodes a tick looks at to see whether they have moved."""


def starts_group(node: Any) -> bool:
    """Returns whether a node's children may be drawn elsewhere than its transform puts them."""
    return node.is_world_origin or not hasattr(node.on_draw_children, "__hook__")


class StaticGroup:
    """The static subtrees under one parent. Only the nodes that are near a view have rows.

    A node has one slot in `nodes` and in the arrays, after its parent's. The arrays cover the
    nodes that a frame has measured.
    """

    def __init__(self, parent: Any) -> None:
        self.parent = parent
        self.nodes: list[Any] = []
        """None for one that has left."""
        self.slots: dict[int, int] = {}
        """By the id of each node that is in the group."""
        self.extents: Column = np.zeros((4, 0), np.float32)
        """Of what each draws, in the coordinates of the group's parent."""
        self.parents: Column = np.zeros(0, np.intp)
        """The slot of each one's parent, or its own if that is the group's."""
        self.listed: Column = np.zeros(0, np.bool_)
        """Whether each has a row."""
        self.regions: list[Rect] | None = None
        """The areas that `listed` was chosen for, or None for everywhere."""
        self.margin = 0.0
        """The shaders' margin that it was chosen for."""
        self.is_stale = True

    def drop_empty_slots(self) -> None:
        kept = np.array([node is not None for node in self.nodes[: len(self.listed)]], np.bool_)
        self.extents, self.listed = self.extents[:, kept], self.listed[kept]
        self.parents = (kept.cumsum() - 1)[self.parents[kept]]
        self.nodes = [node for node in self.nodes if node is not None]
        self.slots = {id(node): slot for slot, node in enumerate(self.nodes)}


class Statics:
    """The groups of a tree's static nodes, and the poses that those have promised to keep."""

    def __init__(self) -> None:
        self.groups: dict[int, StaticGroup] = {}
        """By the id of their parent, outer groups first."""
        self.shaders: WeakSet[Shader] = WeakSet()
        """The shaders that static nodes have had, whose margins culling must allow for."""
        self._new: dict[int, Any] = {}
        self._poses: dict[int, tuple[Any, float, float, float]] = {}
        self._to_check: list[int] = []

    def add(self, node: Any, parent: Any) -> None:
        group = None if parent is None or starts_group(parent) else parent._node_static
        if group is None and (group := self.groups.get(id(parent))) is None:
            group = self.groups[id(parent)] = StaticGroup(parent)
        if len(group.nodes) > 2 * len(group.slots):
            group.drop_empty_slots()
        node._node_static, self._new[id(node)] = group, node
        group.slots[id(node)], group.is_stale = len(group.nodes), True
        group.nodes.append(node)
        if node._node_shader:
            self.shaders.add(node._node_shader)

    def remove(self, node: Any) -> None:
        group, node._node_static = node._node_static, None
        self._new.pop(id(node), None)
        self._poses.pop(id(node), None)
        slot = group.slots.pop(id(node))
        group.nodes[slot] = None
        if slot < len(group.listed):
            group.extents[:, slot], group.listed[slot] = np.nan, False
        if not group.slots:
            del self.groups[id(group.parent)]

    def release(self, nodes: Iterable[Any]) -> None:
        """Gives nodes rows wherever the views are, because what was measured no longer holds."""
        for node in nodes:
            if group := node._node_static:
                slot = group.slots[id(node)]
                if slot < len(group.listed) and group.extents[0, slot] != -np.inf:
                    group.extents[:, slot : slot + 1], group.is_stale = EVERYWHERE, True

    def note_new_poses(self) -> None:
        """Notes where the new nodes are, so that `find_moved` can tell if they go elsewhere."""
        for key, node in self._new.items():
            self._poses.setdefault(key, (node, node.x, node.y, node.angle))

    def find_moved(self) -> Any:
        """Looks at the next few nodes, and returns one that has moved, or None.

        A new node may be placed until this is first called. One that has moved is released.
        """
        if self._new:
            self._release_moved(self._new)
            self.note_new_poses()
            self._new = {}
        self._to_check = self._to_check or list(self._poses)
        due, self._to_check[-CHECKS_PER_TICK:] = self._to_check[-CHECKS_PER_TICK:], ()
        return self._release_moved(due)

    def _release_moved(self, keys: Iterable[int]) -> Any:
        moved = None
        for node, x, y, angle in filter(None, map(self._poses.get, keys)):
            if node.x != x or node.y != y or node.angle != angle:
                moved, self._poses[id(node)] = node, (node, node.x, node.y, node.angle)
                self.release(node.walk())
        return moved
