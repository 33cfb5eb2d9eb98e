"""Finds the `on_debug_draw` hooks, and where on the canvas their nodes are drawn."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from tussock.draw import Canvas
from tussock.values import Transform

from .._gizmos import Gizmos
from .._tree.hooks import own_hook
from .rows import WRAPS, Column, Cover
from .table import Table

if TYPE_CHECKING:
    from .._tree.node import Node2D

DebugHook: TypeAlias = Callable[[Gizmos], object]
Inspector: TypeAlias = Callable[[Canvas, list[DebugHook], Transform, Transform], None]
"""Takes a node's hooks, and its own and its parent's transforms within the canvas's."""


def ask_tree(node: Node2D, gizmos: Gizmos) -> None:
    """Calls, in tree order, the hooks that a frame would."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if node._node_covered is not Cover.HIDDEN:
            shown = node.visible and node.opacity > 0
            for call in _hooks(node, shown):
                call(gizmos)
            waiting += reversed(node.children if shown else ())


class Probe:
    """One frame's rows. A Picture calls it with each stretch of places that it has drawn."""

    def __init__(
        self, inspector: Inspector, table: Table, order: Column, shown: Column, frames: Column
    ) -> None:
        self._inspector, self._frames = inspector, frames
        self._parents, self._roles = table.columns["parent"], table.columns["roles"]
        places = shown[self._parents[order]].nonzero()[0]
        rows = order[places]
        self._asked = [
            (place, row, hooks)
            for place, row, own in zip(
                places.tolist(), rows.tolist(), shown[rows].tolist(), strict=True
            )
            if (hooks := _hooks(table.nodes[row], own))
        ]

    def __call__(self, start: int, stop: int, canvas: Canvas) -> None:
        for place, row, hooks in self._asked:
            if start <= place < stop:
                parent = self._parents[row]
                outer = Transform() if self._roles[parent] & WRAPS else self._transform(parent)
                self._inspector(canvas, hooks, self._transform(row), outer)

    def _transform(self, row: int) -> Transform:
        origin, u, v = self._frames[:, row].tolist()
        return Transform(origin.real, origin.imag, u.real, u.imag, v.real, v.imag)


def _hooks(node: Node2D, shown: bool) -> list[DebugHook]:
    """A hidden node that runs is asked, as a hidden trigger is just what one wants to see."""
    if not (shown or node._node_running):
        return []
    return [call for part in node._node_parts() if (call := own_hook(part, "on_debug_draw"))]
