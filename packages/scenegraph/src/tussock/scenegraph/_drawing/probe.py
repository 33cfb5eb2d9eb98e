"""Probe, which tells the debug view where each node with `on_debug_draw` hooks is drawn."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from tussock.draw import Canvas
from tussock.values import Transform

from .._gizmos import Gizmos
from .rows import WRAPS, Column
from .table import Table

DebugHook: TypeAlias = Callable[[Gizmos], object]
"""A node's or component's `on_debug_draw` method."""
Inspector: TypeAlias = Callable[[Canvas, list[DebugHook], Transform, Transform], None]
"""A function that takes a node's hooks, and its own and its parent's transforms on the canvas."""


class Probe:
    """Calls an inspector for one frame. A PosedList calls it with each range that it has drawn."""

    def __init__(
        self, inspector: Inspector, hooks_of: Callable[[Any, bool], list[DebugHook]]
    ) -> None:
        self._inspector, self._hooks_of = inspector, hooks_of

    def prepare(self, table: Table, order: Column, shown: Column, transforms: Column) -> None:
        """Finds the hooks of the nodes whose parents are shown."""
        self._transforms = transforms
        self._parents, self._roles = table.columns["parent"], table.columns["roles"]
        places = shown[self._parents[order]].nonzero()[0]
        rows = order[places]
        self._hooks = [
            (place, row, hooks)
            for place, row, own in zip(
                places.tolist(), rows.tolist(), shown[rows].tolist(), strict=True
            )
            if (hooks := self._hooks_of(table.nodes[row], own))
        ]

    def __call__(self, start: int, stop: int, canvas: Canvas) -> None:
        for place, row, hooks in self._hooks:
            if start <= place < stop:
                parent = self._parents[row]
                outer = Transform() if self._roles[parent] & WRAPS else self._transform(parent)
                self._inspector(canvas, hooks, self._transform(row), outer)

    def _transform(self, row: int) -> Transform:
        origin, u, v = self._transforms[:, row].tolist()
        return Transform(origin.real, origin.imag, u.real, u.imag, v.real, v.imag)
