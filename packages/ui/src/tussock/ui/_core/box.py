"""Box: the half of a widget that is measured and placed."""

from __future__ import annotations

import math
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, ClassVar, cast, final

from tussock.scenegraph import Node2D
from tussock.values import Direction, Rect, Transform, hook

from .._cells.grid import ACROSS, DOWN
from .._cells.theme import CellLook, CellTheme
from .._theme.style import Insets, Sides, Style, Theme
from .anchors import check_anchor, offset, read_anchor
from .context import Context
from .settings import Inherited, Measured

if TYPE_CHECKING:
    from .root import Root
    from .widget import Widget

Size = tuple[float, float]
MAX_KEPT_MEASURES, MAX_MEASURES = 32, 4096
"""How many sizes a widget remembers from one layout to the next, and within one."""


def _check_length(length: float) -> None:
    if not length >= 0:
        raise ValueError(f"A size or a share is 0 or more, not {length}.")


class Box(Node2D):
    """Layout sets `x`, `y`, `width` and `height`. To ask for a size, set the limits."""

    default_role: ClassVar[str] = "plain"
    _widget_is_root: ClassVar[bool] = False

    grow = Measured[float](_check_length)
    """Its share of the room that a Row or Column has to spare."""
    anchor = Measured[str | None](check_anchor)
    """Where it goes in its room, such as `top-end`. None takes its parent's `align`."""
    align = Measured[str](check_anchor)
    """The anchor of children that have none."""
    margin = Measured[Sides](Insets.of)
    padding = Measured[Sides | None](lambda sides: sides is None or Insets.of(sides))
    """None takes the style's."""
    min_width = Measured[float](_check_length)
    max_width = Measured[float](_check_length)
    min_height = Measured[float](_check_length)
    max_height = Measured[float](_check_length)
    role = Inherited[str | Style]()
    """A role of the theme, or a Style for this widget alone."""
    theme = Inherited[Theme | str | PathLike[str] | None]()
    """A Theme or the asset path of one. None takes its parent's."""
    direction = Inherited[Direction | None]()
    """None follows the language."""

    # Class-level, so that a subclass may set its own attributes before calling __init__.
    _widget_context: Context | None = None
    _widget_sizes: dict[Size, Size] | None = None
    _widget_reads_room = (False, False)
    """Whether its size depends on the room's width, and on its height."""
    _widget_arranged = False
    _widget_was_visible = True
    _widget_styling: tuple[object, ...] = ()
    replaceable_hooks = ("on_measure", "on_arrange", "on_paint")

    @hook
    def on_measure(self, width: float, height: float) -> Size:
        """The size that its content would like, padding apart, given this much room.

        It may be more than the room. With no room at all, it is the least that will do.
        """
        sizes = [child.measure(width, height) for child in self.widgets]
        return max((w for w, _ in sizes), default=0), max((h for _, h in sizes), default=0)

    @hook
    def on_arrange(self) -> None:
        """Calls `place` for each child. `width` and `height` are settled."""
        for child in self.widgets:
            self.place(child, self.inner)

    @final
    def measure(self, width: float = math.inf, height: float = math.inf) -> Size:
        """The size that it would like in this much room, padding and margin included."""
        sizes = self._widget_sizes
        if sizes is None or len(sizes) > MAX_MEASURES:
            sizes = self._widget_sizes = {}
        if (size := sizes.get(self._widget_room_key(width, height))) is None:
            margin, pad, style = self._widget_margin, self.edges, self.style
            room_x = min(max(width - margin.across, self.min_width), self.max_width)
            room_y = min(max(height - margin.down, self.min_height), self.max_height)
            w, h = self.on_measure(max(room_x - pad.across, 0), max(room_y - pad.down, 0))
            w = min(max(w + pad.across, self.min_width, style.min_width), self.max_width)
            h = min(max(h + pad.down, self.min_height, style.min_height), self.max_height)
            if cells := self.context.cells:
                w, h = cells.size(w, ACROSS), cells.size(h, DOWN)
            size = math.ceil(w + margin.across), math.ceil(h + margin.down)
            if not sizes:
                self._widget_reads_room = self._widget_subtree_reads_room()
            sizes[self._widget_room_key(width, height)] = size
        return size

    @final
    def place(
        self, child: Widget, room: Rect, *, fill_x: bool = False, fill_y: bool = False
    ) -> None:
        """Anchors a child in a room, which is given left to right and mirrored here if need be."""
        rtl, margin = self.rtl, child._widget_margin
        across, down = read_anchor(child.anchor or self.align, rtl)
        across, down = "fill" if fill_x else across, "fill" if fill_y else down
        width = room.width if across == "fill" else child.measure(room.width, room.height)[0]
        width = min(width, room.width, child.max_width + margin.across)
        height = room.height if down == "fill" else child.measure(width, room.height)[1]
        height = min(height, room.height, child.max_height + margin.down)
        x = room.x + offset(across, room.width - width) + margin.start
        y = room.y + offset(down, room.height - height) + margin.top
        width, height = max(width - margin.across, 0), max(height - margin.down, 0)
        if cells := self.context.cells:
            x, y = cells.nearest(x, ACROSS), cells.nearest(y, DOWN)
            width, height = cells.size(width, ACROSS), cells.size(height, DOWN)
        child._widget_settle(self.width - x - width if rtl else x, y, width, height)

    @final
    def relayout(self) -> None:
        """Has it measured, arranged and painted again, once, at the end of this tick."""
        cast("Widget", self).repaint()
        box: Node2D | None = self
        while isinstance(box, Box):
            box._widget_sizes, box._widget_arranged = None, False
            if box._widget_is_root:
                cast("Root", box)._root_request_layout()
                return
            box = box.parent

    @property
    def widgets(self) -> list[Widget]:
        """The children that it lays out: the visible widgets."""
        return [
            cast("Widget", child)
            for child in self.children
            if isinstance(child, Box) and child.visible and not child._widget_is_root
        ]

    @property
    def ui(self) -> Root | None:
        """The Menu or Hud that it is in."""
        box: Node2D | None = self
        while isinstance(box, Box):
            if box._widget_is_root:
                return cast("Root", box)
            box = box.parent
        return None

    @property
    def context(self) -> Context:
        if self._widget_context is None:
            context = self._widget_outer_context()
            if theme := self.theme:
                loaded = theme if isinstance(theme, Theme) else self.load_asset("theme", theme)
                context = context.themed(loaded)
            if self.direction:
                context = replace(context, direction=self.direction)
            self._widget_context = context
        return self._widget_context

    @property
    def style(self) -> Style:
        role = self.role
        if not isinstance(role, Style):
            return self.context.theme[role]
        theme = self.context.theme if self.ui else None
        return theme.convert(role) if isinstance(theme, CellTheme) else role

    @property
    def rtl(self) -> bool:
        return self.context.direction == "rtl"

    @property
    def edges(self) -> Insets:
        """The padding in force."""
        style = self.style
        sides = Insets.of(style.padding if self.padding is None else self.padding)
        if not (isinstance(style.idle, CellLook) and (cells := self.context.cells)):
            return sides
        frame = (*cells, *cells) if style.idle.is_framed else Insets()
        return Insets(*map(max, cells.insets(sides), frame))

    @property
    def rect(self) -> Rect:
        """All of it, in its own coordinates."""
        return Rect(0, 0, self.width, self.height)

    @property
    def inner(self) -> Rect:
        """What the padding leaves, given left to right: see `mirrored`."""
        pad = self.edges
        width, height = max(self.width - pad.across, 0), max(self.height - pad.down, 0)
        return Rect(pad.start, pad.top, width, height)

    def mirrored(self, rect: Rect) -> Rect:
        """Where a rectangle that is given left to right lies in this widget's direction."""
        return rect._replace(x=self.width - rect.right) if self.rtl else rect

    def transform_to(self, ancestor: Node2D) -> Transform:
        """From its own coordinates to those of a node above it."""
        transform = Transform()
        node: Node2D | None = self
        while node is not None and node is not ancestor:
            transform, node = node.transform @ transform, node.parent
        return transform

    @final
    def on_children_changed(self) -> None:
        if isinstance(child := self.newest_child, Box) and not child.in_tree:
            child._widget_forget()
        self._widget_restructure()

    @final
    def on_restyled(self) -> None:
        if self.visible != self._widget_was_visible:
            self._widget_was_visible = self.visible
            self._widget_restructure()
            if self._widget_is_root and self.in_tree:
                cast("Root", self)._root_showing(self.visible)
        styling = (self.scale, self.opacity, self.z)
        if styling != self._widget_styling and (ui := self.ui):
            ui._root_painter.restack()
        self._widget_styling = styling

    @property
    def _widget_margin(self) -> Insets:
        sides, cells = Insets.of(self.margin), self.context.cells
        return sides if cells is None else cells.insets(sides)

    def _widget_outer_context(self) -> Context:
        parent = self.parent
        if not isinstance(parent, Box):
            raise RuntimeError(
                f"{self!r} must be inside a Menu or a Hud, with only widgets between them. "
                f"Write Menu({type(self).__name__}(...))."
            )
        return parent.context

    def _widget_own_reads_room(self) -> tuple[bool, bool]:
        """Whether a stock `on_measure` uses the width and the height, but to pass them down."""
        return False, False

    def _widget_subtree_reads_room(self) -> tuple[bool, bool]:
        if not getattr(self.on_measure, "__module__", "").startswith("tussock.ui."):
            return True, True
        below = [child._widget_reads_room for child in self.children if isinstance(child, Box)]
        across, down = map(any, zip(self._widget_own_reads_room(), *below, strict=True))
        return across, down

    def _widget_room_key(self, width: float, height: float) -> Size:
        """Containers try several rooms on each child, which would multiply at every level."""
        across, down = self._widget_reads_room
        return width if across else 0, height if down else 0

    def _widget_settle(self, x: float, y: float, width: float, height: float) -> None:
        if self._widget_sizes and len(self._widget_sizes) > MAX_KEPT_MEASURES:
            self._widget_sizes = None
        resized = (width, height) != (self.width, self.height)
        if resized or (x, y) != (self.x, self.y):
            self.width, self.height = width, height
            if (x, y) != (self.x, self.y):
                # Widgets are painted where they are, so what is drawn among them must not glide.
                self.teleport(x, y)
            if ui := self.ui:
                ui._root_painter.restack()
        if resized or not self._widget_arranged:
            self._widget_arranged = True
            self.on_arrange()

    def _widget_forget(self) -> None:
        """Drops all that the subtree worked out from its surroundings."""
        if self._widget_context is None:
            return
        for node in self.walk():
            if isinstance(node, Box):
                node._widget_context = node._widget_sizes = None
                node._widget_arranged = False
                cast("Widget", node).repaint()

    def _widget_restructure(self) -> None:
        if ui := self.ui:
            ui._root_restructure()
        self.relayout()
