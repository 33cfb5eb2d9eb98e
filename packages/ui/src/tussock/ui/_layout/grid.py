"""Grid: children in rows and columns."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Unpack

from tussock.scenegraph import Node2D
from tussock.values import Rect

from .._cells.grid import ACROSS, DOWN
from .._core.attributes import Measured
from .._core.layout import Size
from .._core.options import WidgetOptions
from .._core.widget import Widget
from .distribute import Distributor


def _check_columns(columns: int) -> None:
    if columns < 1:
        raise ValueError(f"A grid has at least one column, not {columns}.")


class Grid(Widget):
    """A container that places its children in reading order, `columns` to a row.

    A column is as wide as its widest child, or with `even`, all are as wide as the widest. It grows
    by the largest `grow` in it, and even ones grow together.
    """

    default_role = "group"
    default_align = "fill"
    measure_uses_room = False, False

    columns = Measured[int](_check_columns)
    """The number of children in each row."""
    gap = Measured[float | None]()
    """The space between rows and between columns, in pixels. None takes the style's."""
    even = Measured[bool]()
    """Whether all columns have the same width."""

    def __init__(
        self,
        *children: Node2D,
        columns: int,
        gap: float | None = None,
        even: bool = False,
        **options: Unpack[WidgetOptions],
    ) -> None:
        self.columns, self.gap, self.even = columns, gap, even
        self._grid_distributors = Distributor(), Distributor()
        super().__init__(*children, **options)

    def on_measure(self, width: float, height: float) -> Size:
        widths, heights = self._tracks(width, height, final=False)
        return sum(widths) + self._gaps(widths, ACROSS), sum(heights) + self._gaps(heights, DOWN)

    def on_arrange(self) -> None:
        inner, beside, below = self.inner, self._gap(ACROSS), self._gap(DOWN)
        widths, heights = self._tracks(inner.width, inner.height, final=True)
        y = inner.y
        for row, height in zip(self._rows(), heights, strict=True):
            x = inner.x
            for child, width in zip(row, widths, strict=False):
                self.place(child, Rect(x, y, width, height))
                x += width + beside
            y += height + below

    def _tracks(self, width: float, height: float, *, final: bool) -> tuple[list[float], ...]:
        children, rows = self.widgets, self._rows()
        columns = [children[i :: self.columns] for i in range(min(self.columns, len(children)))]
        width = max(width - self._gaps(columns, ACROSS), 0)
        height = max(height - self._gaps(rows, DOWN), 0)

        def divide(
            axis: int, room: float, sizes: Callable[[float], list[float]], grow: Sequence[float]
        ) -> list[float]:
            wanted, least = partial(sizes, room), partial(sizes, 0)
            unit = (self.context.cells or (1, 1))[axis]
            return self._grid_distributors[axis].divide(
                room, wanted, least, grow if final else (), squeeze=final, unit=unit
            )

        def across(room: float) -> list[float]:
            sizes = [max(child.measure(room, height)[0] for child in each) for each in columns]
            return [max(sizes)] * len(sizes) if self.even and sizes else sizes

        grow = [1 if self.even else max(child.grow for child in each) for each in columns]
        widths = divide(ACROSS, width, across, grow)

        def down(room: float) -> list[float]:
            cells = [zip(row, widths, strict=False) for row in rows]
            return [max(child.measure(wide, room)[1] for child, wide in row) for row in cells]

        return widths, divide(DOWN, height, down, ())

    def _rows(self) -> list[list[Widget]]:
        children = self.widgets
        return [children[i : i + self.columns] for i in range(0, len(children), self.columns)]

    def _gap(self, axis: int) -> float:
        return self.context.space(self.style.gap if self.gap is None else self.gap, axis)

    def _gaps(self, tracks: Sequence[object], axis: int) -> float:
        return self._gap(axis) * max(len(tracks) - 1, 0)
