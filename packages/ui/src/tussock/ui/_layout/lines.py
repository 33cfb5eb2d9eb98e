"""Rows and columns."""

from __future__ import annotations

from typing import ClassVar, Literal, TypeAlias, Unpack, get_args

from tussock.scenegraph import Node2D
from tussock.values import Rect, UnknownNameError

from .._core.anchors import offset
from .._core.attributes import Measured
from .._core.layout import Size
from .._core.options import WidgetOptions
from .._core.widget import Widget
from .distribute import Distributor

Justify: TypeAlias = Literal["start", "center", "end", "spread"]


class RowOptions(WidgetOptions, total=False):
    """The keywords of a Row, a Column or a Panel, for typing a subclass that passes them on."""

    gap: float | None
    justify: Justify
    even: bool


def _check_justify(justify: str) -> None:
    if justify not in get_args(Justify):
        raise UnknownNameError("justification", justify, get_args(Justify))


class _Line(Widget):
    """The base of Row and Column, which place their children along one axis."""

    default_role = "group"
    _line_axis: ClassVar[int]

    gap = Measured[float | None]()
    """The space between children, in pixels. None takes the style's."""
    justify = Measured[Justify](_check_justify)
    """Where the children go along the line, when none of them grows."""
    even = Measured[bool]()
    """Whether every child gets the length of the longest, while there is room for that."""

    def __init__(self, *children: Node2D, **options: Unpack[RowOptions]) -> None:
        self.gap, self.justify = options.pop("gap", None), options.pop("justify", "start")
        self.even, self._line_distributor = options.pop("even", False), Distributor()
        super().__init__(*children, **options)  # type: ignore[misc]

    @property
    def measure_uses_room(self) -> tuple[bool, bool]:
        return self.even and not self._line_axis, self.even and bool(self._line_axis)

    def on_measure(self, width: float, height: float) -> Size:
        along, across = self._swap_if_vertical(width, height)
        children = self.widgets
        lengths = self._lengths(children, along, across, final=False)
        pairs = zip(children, lengths, strict=True)
        breadth = max([self._size(child, length, across)[1] for child, length in pairs], default=0)
        return self._swap_if_vertical(sum(lengths) + self._gaps(children), breadth)

    def on_arrange(self) -> None:
        inner, children, gap = self.inner, self.widgets, self._gap()
        (at, side), (along, across) = (
            self._swap_if_vertical(*inner.position),
            self._swap_if_vertical(*inner.size),
        )
        lengths = self._lengths(children, along, across, final=True)
        spare = max(along - sum(lengths) - self._gaps(children), 0)
        if self.justify == "spread":
            gap += spare / max(len(children) - 1, 1)
        else:
            at += offset(self.justify, spare)
        for child, length in zip(children, lengths, strict=True):
            room = Rect(
                *self._swap_if_vertical(round(at), side), *self._swap_if_vertical(length, across)
            )
            self.place(child, room, fill_x=not self._line_axis, fill_y=bool(self._line_axis))
            at += length + gap

    def _lengths(
        self, children: list[Widget], along: float, across: float, *, final: bool
    ) -> list[float]:
        room = along - self._gaps(children)

        def wanted() -> list[float]:
            sizes = [self._size(child, max(room, 0), across)[0] for child in children]
            fits_evenly = self.even and children and max(sizes) * len(sizes) <= room
            return [max(sizes)] * len(sizes) if fits_evenly else sizes

        def least() -> list[float]:
            return [self._size(child, 0, across)[0] for child in children]

        grow = [child.grow for child in children] if final else ()
        max_lengths = [self._max_length(child) for child in children] if any(grow) else ()
        unit = (self.context.cells or (1, 1))[self._line_axis]
        return self._line_distributor.divide(
            room, wanted, least, grow, max_lengths, squeeze=final, unit=unit
        )

    def _max_length(self, child: Widget) -> float:
        margin = child.context.insets(child.margin)
        return self._swap_if_vertical(
            child.max_width + margin.across, child.max_height + margin.down
        )[0]

    def _size(self, child: Widget, along: float, across: float) -> Size:
        if self._line_axis:
            return child.measure(across, along)[::-1]
        return child.measure(along, across)

    def _swap_if_vertical(self, first: float, second: float) -> Size:
        """Converts (x, y) to (along, across), or back."""
        return (second, first) if self._line_axis else (first, second)

    def _gap(self) -> float:
        return self.context.space(self.style.gap if self.gap is None else self.gap, self._line_axis)

    def _gaps(self, children: list[Widget]) -> float:
        return self._gap() * max(len(children) - 1, 0)


class Row(_Line):
    """A container that places its children side by side, in reading order, centred vertically."""

    _line_axis = 0


class Column(_Line):
    """A container that places its children one below another, each as wide as the column."""

    _line_axis = 1
    default_align = "fill"


class Panel(Column):
    """A Column with the theme's frame around it."""

    default_role = "panel"


class Stack(Widget):
    """A container that places its children over one another, each at its own anchor."""


class Spacer(Widget):
    """An empty widget that takes up spare room, unless it is given a size."""

    def __init__(self, **options: Unpack[WidgetOptions]) -> None:
        options.setdefault("grow", 0 if options.keys() & {"width", "height"} else 1)
        super().__init__(**options)
