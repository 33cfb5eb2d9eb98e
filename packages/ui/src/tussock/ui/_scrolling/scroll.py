"""Scroll: a column that shows as much of itself as there is room for."""

from __future__ import annotations

import math
from typing import Unpack

from tussock.scenegraph import Node2D, Offer
from tussock.values import Key, Rect

from .._cells.grid import ACROSS, DOWN
from .._core.attributes import Measured
from .._core.layout import Size
from .._core.menu import Menu
from .._core.widget import Widget
from .._layout.lines import Column, RowOptions
from .scroller import Scroller

MIN_LINES = 4
_STEP_LINES = 2
_CLIP_MARGIN = 2
"""Content may draw this far into the padding, as a button's shadow does."""


class Scroll(Scroller, Column):
    """A Column that scrolls when it is short of room.

    It follows the focus. If it holds nothing that can have the focus, it takes the focus itself.
    """

    default_role = "scroll"

    horizontal = Measured[bool]()
    """Whether it also scrolls sideways."""

    def __init__(
        self, *children: Node2D, horizontal: bool = False, **options: Unpack[RowOptions]
    ) -> None:
        self.horizontal = horizontal
        super().__init__(*children, **options)

    @property
    def offset(self) -> tuple[int, int]:
        """How far it has scrolled in pixels, across from the reading start and down."""
        return self._scroll_offset

    @property
    def max_offset(self) -> tuple[int, int]:
        """The greatest `offset` that its content allows."""
        self._scroll_lay_out()
        return self._scroll_max(ACROSS), self._scroll_max(DOWN)

    def scroll_to(self, *, x: float | None = None, y: float | None = None) -> None:
        """Sets the offset in pixels, once it is in a Menu or Hud. `y=math.inf` is the end."""
        for axis, (to, max_scroll) in enumerate(zip((x, y), self.max_offset, strict=True)):
            if to is not None:
                self._scroll_to(axis, round(min(max(to, 0), max_scroll)))

    @property
    def clip_rect(self) -> Rect:
        return super().clip_rect.grown(_CLIP_MARGIN).intersection(self.rect)

    @property
    def inner(self) -> Rect:
        """The rectangle of all the content, where it has scrolled to."""
        view, (x, y) = self._scroll_view, self._scroll_offset
        return Rect(view.x - x, view.y - y, *map(max, self._scroll_extent, view.size))

    @property
    def measure_uses_room(self) -> tuple[bool, bool]:
        return self.horizontal, True

    def on_measure(self, width: float, height: float) -> Size:
        least = MIN_LINES * self._scroll_line()
        width, height = max(width, least if self.horizontal else 0), max(height, least)
        (wide, high), (beside, below) = self._scroll_fit(width, height)
        wide = min(wide + beside, width) if self.horizontal else wide + beside
        return wide, min(high + below, height)

    def on_arrange(self) -> None:
        room = super().inner
        (wide, high), (beside, below) = self._scroll_fit(*room.size)
        view = room._replace(width=max(room.width - beside, 0), height=max(room.height - below, 0))
        was = self._scroll_offset
        self._scroll_set_sizes(view, math.ceil(wide) if self.horizontal else 0, math.ceil(high))
        self._scroll_moved(self._scroll_offset[0] - was[0], self._scroll_offset[1] - was[1])
        self.set_focusable(bool(beside or below) and not _holds_control(self))

    def on_reveal(self, rect: Rect) -> None:
        rect, line = self.mirrored(rect).moved(-self.inner.x, -self.inner.y), self._scroll_line()
        for axis in (ACROSS, DOWN):
            start, length = rect.position[axis], rect.size[axis]
            spare = max(self._scroll_view.size[axis] - length, 0)
            # A glimpse of what is next shows that there is more. Near an end, it goes all the way.
            peek, reach = min(line, spare / 2), min(3 * line, spare)
            beyond = self._scroll_extent[axis] - start - length
            before = start if start <= reach else peek
            after = min(beyond if beyond <= reach else peek, spare - before)
            self._scroll_show(axis, round(start - before), round(start + length + after))

    def on_step(self, dx: int, dy: int) -> bool:
        """Scrolls through what has no control, such as long text, before the focus moves on."""
        menu, axis = self.ui, DOWN if dy else ACROSS
        if not isinstance(menu, Menu) or (focus := menu.focus) is None:
            return False
        direction = dy or (-dx if self.rtl else dx)
        if self._scroll_offset[axis] == (self._scroll_max(axis) if direction > 0 else 0):
            return focus is self and menu.repeats > 0
        found = None if focus is self else menu.neighbor(focus, dx, dy, wrap=False)
        if found and self in found.lineage():
            view, rect = self.clip_rect, self._scroll_rect_of(found)
            ahead = (rect.center[axis] - view.center[axis]) * (dx + dy) - rect.size[axis] / 2
            if ahead <= view.size[axis]:
                return False
        return self._scroll_by(axis, direction * _STEP_LINES * self._scroll_line())

    def on_page(self, pages: int) -> bool:
        axis = DOWN if self._scroll_max(DOWN) else ACROSS
        page = max(round(self._scroll_view.size[axis]) - self._scroll_line(), 1)
        return self._scroll_with_focus(axis, pages * page)

    def on_grab(self, offer: Offer) -> bool:
        if direction := offer.pressed(Key.END) - offer.pressed(Key.HOME):
            axis = DOWN if self._scroll_max(DOWN) else ACROSS
            if self._scroll_with_focus(axis, direction * self._scroll_extent[axis]):
                offer.take_control(Key.HOME, Key.END)
                return True
        return False

    def _scroll_with_focus(self, axis: int, distance: int) -> bool:
        """Scrolls, and takes the focus along to the nearest control that is then in sight."""
        menu = self.ui
        if not self._scroll_max(axis) or not isinstance(menu, Menu) or not (focus := menu.focus):
            return False
        self._scroll_by(axis, distance)
        shift = (0, distance) if axis else (-distance if self.rtl else distance, 0)
        aim, view = self._scroll_rect_of(focus).moved(*shift).center, self.clip_rect
        places = {
            each: self._scroll_rect_of(each).center
            for each in menu.controls
            if each is not self and self in each.lineage()
        }
        if shown := [each for each, place in places.items() if view.contains(*place)]:
            min(shown, key=lambda each: (places[each] - aim).length).grab_focus()
        return True

    def _scroll_fit(self, width: float, height: float) -> tuple[Size, Size]:
        """The content's size in this room, and what its bars take beside and below it."""
        gutter, beside, below = self._scroll_gutter(), 0, 0
        while True:
            room = math.inf if self.horizontal else max(width - beside, 0)
            wide, high = super().on_measure(room, math.inf)
            bars = (
                gutter if beside or high > height - below else 0,
                gutter if self.horizontal and wide > width - beside else 0,
            )
            if bars == (beside, below):
                return (wide, high), bars
            beside, below = bars

    def _scroll_moved(self, dx: int, dy: int) -> None:
        for child in self.children:
            if (dx or dy) and not isinstance(child, Widget):
                child.teleport(child.x + (dx if self.rtl else -dx), child.y - dy)
        super().on_arrange()

    def _scroll_rect_of(self, widget: Widget) -> Rect:
        return widget.transform_to(self).bounds(widget.rect)

    def _scroll_lay_out(self) -> None:
        if ui := self.ui:
            ui.lay_out()


def _holds_control(widget: Widget) -> bool:
    return any(each.enabled and (each.focusable or _holds_control(each)) for each in widget.widgets)
