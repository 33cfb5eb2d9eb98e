"""ScrollList: any number of rows, of which only those in sight exist."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar, Unpack

from tussock.draw import Canvas
from tussock.scenegraph import Offer
from tussock.values import AnyText, Key, Rect, Signal, Translatable

from .._cells.grid import DOWN
from .._core.attributes import Measured
from .._core.context import Context
from .._core.layout import Size
from .._core.menu import Menu
from .._core.options import WidgetOptions
from .._core.widget import Widget
from .._theme.style import Insets, State
from .row_search import RowSearch
from .scroller import Scroller

T = TypeVar("T")

SAMPLE_ROWS = 50
"""How many rows of text decide the width, so that a long list opens as fast as a short one."""
_STEADY_REPEATS, _DOUBLING_REPEATS, _FASTEST_SHARE = 20, 4, 40
"""A held key goes row by row, then doubles its stride up to this fraction of the list."""


def _check_rows(rows: int) -> None:
    if rows < 1:
        raise ValueError(f"A list shows 1 row or more, not {rows}.")


def _as_text(item: object) -> AnyText:
    return item if isinstance(item, str | Translatable) else str(item)


class ScrollList(Scroller, Generic[T]):
    """A scrolling list of any number of items, which makes rows only for those in sight.

    One item is current. `callback` is connected to `activated`.

    A row shows `text(item)`, or else the widget that `build(item)` makes. All are equally high. It
    asks for the height of `rows` of them. The focus skips an item unless `allow(item)`.
    """

    default_role = "list"
    focusable = True
    measure_uses_room = False, True

    rows = Measured[int](_check_rows)
    """How many rows it asks room for."""

    def __init__(
        self,
        items: Sequence[T] = (),
        callback: Callable[[T], object] | None = None,
        *,
        text: Callable[[T], AnyText] = _as_text,
        build: Callable[[T], Widget] | None = None,
        allow: Callable[[T], bool] | None = None,
        rows: int = 8,
        **options: Unpack[WidgetOptions],
    ) -> None:
        self.changed: Signal[T] = Signal()
        """Emits the item that the player has made current."""
        self.activated: Signal[T] = Signal()
        """Emits the current item when the player confirms or clicks it."""
        if callback is not None:
            self.activated.connect(callback)
        self.rows = rows
        self._list_text, self._list_build, self._list_allow = text, build, allow
        self._list_built: dict[int, Widget] = {}
        self._list_measured: tuple[Context, float, int] | None = None
        self._list_index: int | None = None
        self._list_pressed: int | None = None
        self._list_needs_reveal, self._list_scrolled_by = False, 0
        super().__init__(**options)
        self.items = items

    @property
    def items(self) -> Sequence[T]:
        """Your sequence, not a copy. A new length is noticed; other changes need `refresh`."""
        return self._list_items

    @items.setter
    def items(self, items: Sequence[T]) -> None:
        if isinstance(items, str) or not isinstance(items, Sequence):
            raise TypeError(f"items is a sequence, such as a list, not a {type(items).__name__}.")
        self._list_items = items
        self.refresh()

    @property
    def index(self) -> int | None:
        """The index of the current row, or None if no row is allowed. Setting it scrolls there."""
        self._list_check_length()
        return self._list_index

    @index.setter
    def index(self, index: int) -> None:
        self._list_check_length()
        if not -self._list_count <= index < self._list_count:
            raise IndexError(f"There is no row {index} in a list of {self._list_count}.")
        self._list_select(index % self._list_count)
        self.set_focusable(True)

    @property
    def value(self) -> T | None:
        """The current item, or None."""
        return None if (index := self.index) is None else self.items[index]

    @property
    def caption(self) -> AnyText | None:
        """The current row's text, or None."""
        return None if (index := self.index) is None else self._list_text(self.items[index])

    @property
    def shown(self) -> range:
        """The indices of the rows that are wholly or partly in sight."""
        if ui := self.ui:
            ui.lay_out()
        return self._list_window()

    def refresh(self) -> None:
        """Reads the items again. The current row keeps its number, or the nearest that it can."""
        self._list_count, self._list_measured = len(self.items), None
        self._list_drop(range(0))
        was, self._list_search = self._list_index, RowSearch()
        self._list_index = self._list_nearest(was or 0, 1)
        self._list_needs_reveal |= self._list_index != was
        self.set_focusable(self._list_index is not None or self._list_search.is_paused)
        self.relayout()

    def row_text(self, index: int) -> str:
        """Returns a row's text in the list's language. A built row has one too, for `find`."""
        return self.translate(self._list_text(self.items[index]))

    def row_enabled(self, index: int) -> bool:
        """Returns whether `allow` lets a row be current."""
        return self._list_allow is None or bool(self._list_allow(self.items[index]))

    def row_rect(self, index: int) -> Rect:
        """Returns where a row lies, in the list's own coordinates."""
        view, high = self.clip_rect, self._scroll_line()
        return Rect(view.x, view.y + (index * high - self._scroll_offset[DOWN]), view.width, high)

    def find(self, text: AnyText) -> int | None:
        """Returns the index of the first row with this text, translated or not, or None."""
        wanted = self.translate(text)
        for index, item in enumerate(self.items):
            own = self._list_text(item)
            source = own if isinstance(own, str) else own.in_language(None)
            if wanted in (source, self.translate(own)):
                return index
        return None

    def on_update(self, dt: float) -> None:
        self._list_check_length()

    def on_measure(self, width: float, height: float) -> Size:
        wide, high = self._list_row_size()
        if self._list_count > 1:
            wide += self._scroll_gutter()
        return wide, min(self.rows * high, max(height, min(self.rows, 2) * high))

    def on_arrange(self) -> None:
        room, extent = self.inner, self._list_count * self._scroll_line()
        if extent > room.height:
            room = room._replace(width=max(room.width - self._scroll_gutter(), 0))
        resized = room.height != self._scroll_view.height
        self._scroll_set_sizes(room, 0, extent)
        if self._list_needs_reveal or resized:
            self._list_needs_reveal = False
            self._list_reveal()
        self._scroll_moved(0, 0)

    def on_paint(self, canvas: Canvas) -> None:
        theme, own = self.context.theme, self.state
        for index in self._list_window():
            current, rect = index == self._list_index, self.row_rect(index)
            state: State = own if current or own == "disabled" else "idle"
            if not self.row_enabled(index):
                state = "disabled"
            elif index == self._list_pressed and own == "focused":
                state = "pressed"
            style = theme["list_current" if current else "list_row"]
            look = style.look(state)
            look.draw(canvas, rect)
            if self._list_build is None:
                pad, text = Insets.of(style.padding), self._list_text(self.items[index])
                x = rect.x + (pad.end if self.rtl else pad.start)
                room = Rect(x, rect.y + pad.top, rect.width - pad.across, rect.height - pad.down)
                if room.width > 0:
                    self.paint_text(canvas, text, room, style=style, color=look.color)

    def on_activate(self) -> None:
        if (index := self.index) is not None and self.row_enabled(index):
            self._list_reveal()
            self.activated.emit(self.items[index])

    def on_step(self, dx: int, dy: int) -> bool:
        menu, index, search = self.ui, self.index, self._list_search
        if index is None and dy > 0 and search.is_paused:
            self._list_choose(search.resume(self.row_enabled))
            return True
        if not dy or index is None or not isinstance(menu, Menu):
            return False
        doublings = min(max(menu.repeats - _STEADY_REPEATS, 0) // _DOUBLING_REPEATS, 64)
        stride = max(min(1 << doublings, self._list_count // _FASTEST_SHARE), 1)
        found = self._list_nearest(index + dy * stride, dy)
        if found is not None and (found - index) * dy > 0:
            self._list_choose(found)
        elif search.is_paused:
            return True
        elif menu.repeats:
            self._scroll_by(DOWN, dy * self._scroll_line())
        elif menu.neighbor(self, dx, dy):
            return False
        elif menu.wrap:
            self._list_choose(self._list_nearest(-dy * self._list_count, dy))
        return True

    def on_page(self, pages: int) -> bool:
        if (index := self.index) is None:
            return False
        rows = pages * max(int(self._scroll_view.height // self._scroll_line()), 1)
        self._scroll_by(DOWN, rows * self._scroll_line())
        self._list_choose(self._list_nearest(index + rows, pages))
        return True

    def on_grab(self, offer: Offer) -> bool:
        if direction := offer.pressed(Key.END) - offer.pressed(Key.HOME):
            offer.take_control(Key.HOME, Key.END)
            self._list_check_length()
            self._scroll_by(DOWN, direction * self._scroll_extent[DOWN])
            self._list_choose(self._list_nearest(direction * self._list_count, -direction))
        return bool(direction)

    def on_pointer_down(self, x: float, y: float) -> bool:
        if not super().on_pointer_down(x, y):
            self._list_pressed = row = self._list_row_at(x, y)
            self.repaint()
            self._list_choose(row)
        return True

    def on_pointer_up(self, x: float, y: float) -> None:
        super().on_pointer_up(x, y)
        row, self._list_pressed = self._list_pressed, None
        # Pressing a row that was cut off scrolled it in, so it may have left the pointer.
        near = row is not None and self.row_rect(row).grown(self._list_scrolled_by).contains(x, y)
        if near and row == self.index:
            self.activate()

    def _list_row_at(self, x: float, y: float) -> int | None:
        self._list_check_length()
        if self.clip_rect.contains(x, y):
            for index in self._list_window():
                if self.row_rect(index).contains(x, y) and self.row_enabled(index):
                    return index
        return None

    def _list_choose(self, index: int | None) -> None:
        """Makes a row current for the player, with a sound and `changed`."""
        if index is not None:
            was, offset = self._list_index, self._scroll_offset[DOWN]
            self._list_select(index)
            self._list_scrolled_by = abs(self._scroll_offset[DOWN] - offset)
            if index != was:
                self.play_ui_sound("move")
                self.changed.emit(self.items[index])

    def _list_select(self, index: int) -> None:
        self._list_index = index
        self.repaint()
        if self.is_arranged:
            self._list_reveal()
        else:
            self._list_needs_reveal = True

    def _list_reveal(self) -> None:
        if (index := self._list_index) is not None:
            high = self._scroll_line()
            self._scroll_show(DOWN, index * high, (index + 1) * high)

    def _list_nearest(self, start: int, direction: int) -> int | None:
        return self._list_search.nearest(self.row_enabled, self._list_count, start, direction)

    def _list_check_length(self) -> None:
        if len(self.items) != self._list_count:
            self.refresh()

    def _list_window(self) -> range:
        high, top = self._scroll_line(), self._scroll_offset[DOWN]
        bottom = top + math.ceil(self._scroll_view.height)
        return range(top // high, min(-(-bottom // high), len(self.items)))

    def _list_row_size(self) -> tuple[float, int]:
        context = self.context
        if self._list_measured is None or self._list_measured[0] != context:
            style, count = context.theme["list_row"], len(self.items)
            if self._list_build:
                built = [self._list_row(i) for i in range(min(count, self.rows))]
                sizes = [row.measure() for row in built]
            else:
                texts = [self._list_text(self.items[i]) for i in range(min(count, SAMPLE_ROWS))]
                layouts = [self.lay_text(text, style=style) for text in texts]
                sizes = [(layout.width, layout.height) for layout in layouts]
            wide, high = map(max, zip((0, style.text_size), (0, 0), *sizes, strict=True))
            pad = Insets.of(style.padding)
            high = max(math.ceil(max(high + pad.down, style.min_height)), 1)
            self._list_measured = context, wide + pad.across, high
        return self._list_measured[1:]

    def _list_row(self, index: int) -> Widget:
        if index not in self._list_built:
            assert self._list_build
            row = self._list_build(self.items[index])
            if not isinstance(row, Widget):
                raise TypeError(f"build must return a widget, such as a Row, not {row!r}.")
            row.enabled, row.anchor = self.row_enabled(index), row.anchor or "fill"
            self._list_built[index] = self.add_node(row)
        return self._list_built[index]

    def _list_drop(self, kept: range) -> None:
        for index in [index for index in self._list_built if index not in kept]:
            self.remove_node(self._list_built.pop(index))

    def _scroll_line(self) -> int:
        return self._list_row_size()[1]

    def _scroll_moved(self, dx: int, dy: int) -> None:
        if self._list_build is None:
            return
        window, pad = self._list_window(), Insets.of(self.context.theme["list_row"].padding)
        self._list_drop(window)
        for index in window:
            row, (x, y, wide, high) = self._list_row(index), self.mirrored(self.row_rect(index))
            wide, high = max(wide - pad.across, 0), max(high - pad.down, 0)
            self.place(row, Rect(x + pad.start, y + pad.top, wide, high))
