"""Scroller: a window onto larger content, with its bars and the mouse."""

from __future__ import annotations

import math
from collections.abc import Callable

from tussock.draw import Canvas
from tussock.scenegraph import View
from tussock.values import Rect

from .._cells.grid import ACROSS, DOWN
from .._core.widget import Widget

_WHEEL_LINES = 3
_BAR_HIT_MARGIN = 4
"""A bar is thin, so a press this near to it counts."""


class Scroller(Widget):
    """The base of Scroll and ScrollList, which clips and scrolls their content and draws bars.

    Lengths are Python's integers, so they are exact however long the content is.

    Rectangles here are given left to right, and offsets count from the reading start.
    """

    _scroll_view = Rect(0, 0, 0, 0)
    _scroll_extent = (0, 0)
    _scroll_offset = (0, 0)
    _scroll_drag: tuple[int, float] | None = None
    """The bar being dragged, and how far along its thumb it is held."""

    @property
    def clip_rect(self) -> Rect:
        return self.mirrored(self._scroll_view)

    def on_draw_children(
        self, canvas: Canvas, view: View, draw: Callable[[Canvas, View], None]
    ) -> None:
        with canvas.clipped(*self.clip_rect):
            draw(canvas, view)

    def on_paint_over(self, canvas: Canvas) -> None:
        theme = self.context.theme
        for axis in (ACROSS, DOWN):
            if self._scroll_max(axis):
                held = self._scroll_drag is not None and self._scroll_drag[0] == axis
                state = "pressed" if held else "idle" if self.state == "pressed" else self.state
                track, thumb = self._scroll_bar(axis)
                theme["scroll_track"].look(state).draw(canvas, self.mirrored(track))
                theme["scroll_thumb"].look(state).draw(canvas, self.mirrored(thumb))

    def on_wheel(self, dx: float, dy: float) -> bool:
        dx, notch = -dx if self.rtl else dx, _WHEEL_LINES * self._scroll_line()
        if not self._scroll_max(DOWN):
            dx += dy
        moved = self._scroll_by(ACROSS, round(dx * notch))
        return self._scroll_by(DOWN, round(dy * notch)) or moved

    def on_pointer_down(self, x: float, y: float) -> bool:
        point = self.width - x if self.rtl else x, y
        for axis in (DOWN, ACROSS):
            if not self._scroll_max(axis):
                continue
            track, thumb = self._scroll_bar(axis)
            if track.grown(_BAR_HIT_MARGIN).contains(*point):
                along, length = point[axis] - thumb.position[axis], thumb.size[axis]
                self._scroll_drag = axis, along if 0 <= along <= length else length / 2
                if not 0 <= along <= length:
                    self.on_pointer_move(x, y)
                self.repaint()
                return True
        return False

    def on_pointer_move(self, x: float, y: float) -> None:
        if self._scroll_drag is None:
            return
        axis, held_at = self._scroll_drag
        track, thumb = self._scroll_bar(axis)
        along = (self.width - x if self.rtl else x, y)[axis] - held_at - track.position[axis]
        if (travel := track.size[axis] - thumb.size[axis]) > 0:
            max_scroll = self._scroll_max(axis)
            self._scroll_to(
                axis, max_scroll if along >= travel else round(max_scroll * along / travel)
            )

    def on_pointer_up(self, x: float, y: float) -> None:
        self._scroll_drag = None
        self.repaint()

    def _scroll_moved(self, dx: int, dy: int) -> None:
        """Moves the content, after the offset grew by this much."""

    def _scroll_line(self) -> int:
        return round(self.style.text_size)

    def _scroll_gutter(self) -> int:
        """The room that a bar takes from the content."""
        track = self.context.theme["scroll_track"]
        return math.ceil(track.min_width + track.gap)

    def _scroll_max(self, axis: int) -> int:
        return max(self._scroll_extent[axis] - math.ceil(self._scroll_view.size[axis]), 0)

    def _scroll_set_sizes(self, view: Rect, width: int, height: int) -> None:
        """Sets the window and the content's size, keeping the offset within them."""
        self._scroll_view, self._scroll_extent = view, (width, height)
        x, y = self._scroll_offset
        self._scroll_offset = min(x, self._scroll_max(ACROSS)), min(y, self._scroll_max(DOWN))

    def _scroll_by(self, axis: int, distance: int) -> bool:
        return self._scroll_to(axis, self._scroll_offset[axis] + distance)

    def _scroll_to(self, axis: int, offset: int) -> bool:
        """Sets the offset along an axis, within its range. Returns whether that moved."""
        x, y = self._scroll_offset
        if self._scroll_max(axis) and (cells := self.context.cells):
            offset = cells.nearest(offset, axis)
        distance = min(max(offset, 0), self._scroll_max(axis)) - (x, y)[axis]
        if distance:
            dx, dy = (0, distance) if axis else (distance, 0)
            self._scroll_offset = x + dx, y + dy
            self._scroll_moved(dx, dy)
            self.repaint()
        return bool(distance)

    def _scroll_show(self, axis: int, start: int, end: int) -> None:
        """Moves as little as will show this stretch of the content, or fill the window with it."""
        last = end - math.ceil(self._scroll_view.size[axis])
        low, high = sorted((start, last))
        self._scroll_to(axis, min(max(self._scroll_offset[axis], low), high))

    def _scroll_bar(self, axis: int) -> tuple[Rect, Rect]:
        """The track and the thumb."""
        theme, view = self.context.theme, self._scroll_view
        thick, gap = theme["scroll_track"].min_width, theme["scroll_track"].gap
        whole = view.size[axis]
        length = whole * whole / self._scroll_extent[axis]
        length = round(max(length, min(theme["scroll_thumb"].min_height, whole / 2)))
        along = round((whole - length) * (self._scroll_offset[axis] / self._scroll_max(axis)))
        if axis == DOWN:
            track = Rect(view.right + gap, view.y, thick, whole)
            return track, track._replace(y=track.y + along, height=length)
        track = Rect(view.x, view.bottom + gap, whole, thick)
        return track, track._replace(x=track.x + along, width=length)
