"""Grids."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Unpack

from tussock.scenegraph import Node2D
from tussock.values import Rect

from .._core.box import Size
from .._core.settings import Measured
from .._core.widget import Widget, WidgetOptions
from .share import Divider


def _check_columns(columns: int) -> None:
    if columns < 1:
        raise ValueError(f"A grid has at least one column, not {columns}.")


class Grid(Widget):
    """Children in reading order, `columns` to a row. Each fills its cell.

    A column is as wide as its widest child, or with `even`, all are as wide as the widest. It
    grows by the largest `grow` in it, and even ones grow together.
    """

    default_role = "group"
    default_align = "fill"

    columns = Measured[int](_check_columns)
    gap = Measured[float | None]()
    even = Measured[bool]()

    def __init__(
        self,
        *children: Node2D,
        columns: int,
        gap: float | None = None,
        even: bool = False,
        **options: Unpack[WidgetOptions],
    ) -> None:
        self.columns, self.gap, self.even = columns, gap, even
        self._grid_dividers = Divider(), Divider()
        super().__init__(*children, **options)

    def on_measure(self, width: float, height: float) -> Size:
        widths, heights = self._tracks(width, height, final=False)
        return sum(widths) + self._gaps(widths), sum(heights) + self._gaps(heights)

    def on_arrange(self) -> None:
        inner, gap = self.inner, self._gap()
        widths, heights = self._tracks(inner.width, inner.height, final=True)
        y = inner.y
        for row, height in zip(self._rows(), heights, strict=True):
            x = inner.x
            for child, width in zip(row, widths, strict=False):
                self.place(child, Rect(x, y, width, height))
                x += width + gap
            y += height + gap

    def _tracks(self, width: float, height: float, *, final: bool) -> tuple[list[float], ...]:
        children, rows = self.widgets, self._rows()
        columns = [children[i :: self.columns] for i in range(min(self.columns, len(children)))]
        width, height = max(width - self._gaps(columns), 0), max(height - self._gaps(rows), 0)

        def across(room: float) -> list[float]:
            sizes = [max(child.measure(room, height)[0] for child in each) for each in columns]
            return [max(sizes)] * len(sizes) if self.even and sizes else sizes

        grow = [1 if self.even else max(child.grow for child in each) for each in columns]
        widths = _divide(self._grid_dividers[0], width, across, grow, final)

        def down(room: float) -> list[float]:
            cells = [zip(row, widths, strict=False) for row in rows]
            return [max(child.measure(wide, room)[1] for child, wide in row) for row in cells]

        return widths, _divide(self._grid_dividers[1], height, down, (), final)

    def _rows(self) -> list[list[Widget]]:
        children = self.widgets
        return [children[i : i + self.columns] for i in range(0, len(children), self.columns)]

    def _gap(self) -> float:
        return self.style.gap if self.gap is None else self.gap

    def _gaps(self, tracks: Sequence[object]) -> float:
        return self._gap() * max(len(tracks) - 1, 0)


def _divide(
    divider: Divider,
    room: float,
    sizes: Callable[[float], list[float]],
    grow: Sequence[float],
    final: bool,
) -> list[float]:
    return divider.divide(
        room, lambda: sizes(room), lambda: sizes(0), grow if final else (), squeeze=final
    )
