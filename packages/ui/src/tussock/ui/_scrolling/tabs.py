"""Tabs: a bar of titles, and the page of the current one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import accumulate
from typing import TypeVar, Unpack
from weakref import WeakValueDictionary

from tussock.draw import Canvas
from tussock.scenegraph import Offer
from tussock.values import AnyText, Rect, Signal, Vec2

from .._cells.grid import DOWN
from .._core.layout import Size
from .._core.menu import Menu
from .._core.options import WidgetOptions
from .._core.widget import Widget
from .._theme.pixel_shapes import draw_pixel_arrow
from .._theme.style import State
from .._widgets.text import Label

Title = TypeVar("Title", bound=AnyText)


class Tabs(Widget):
    """A container that shows one of several pages, under a bar of their titles.

    `pages` maps each title to a widget, and `callback` is connected to `changed`. It is as large as
    its largest page. The tabs of pages that are not `enabled` are skipped.
    """

    default_role = "tabs"
    default_align = "fill"
    measure_uses_room = False, False

    def __init__(
        self,
        pages: Mapping[Title, Widget] | None = None,
        callback: Callable[[int], object] | None = None,
        **options: Unpack[WidgetOptions],
    ) -> None:
        self.changed: Signal[int] = Signal()
        """Emits the index of the page that the player has turned to."""
        if callback is not None:
            self.changed.connect(callback)
        self._tabs_current: Widget | None = None
        self._tabs_focus: WeakValueDictionary[Widget, Widget] = WeakValueDictionary()
        self._tabs_titles: dict[Widget, _Tab] = {}
        super().__init__(**options)
        self._tabs_bar = self.add_node(_Bar())
        for title, page in (pages or {}).items():
            self.add_page(title, page)

    @property
    def bar(self) -> Widget:
        """The bar of titles, which has the focus while left and right turn the pages."""
        return self._tabs_bar

    @property
    def pages(self) -> list[Widget]:
        """The pages, in the order of their tabs."""
        return [page for page in self._tabs_titles if page.parent is self]

    @property
    def titles(self) -> list[AnyText]:
        """The pages' titles, in order."""
        return [self._tabs_titles[page].text for page in self.pages]

    @property
    def page(self) -> Widget | None:
        """The page that is shown, or None if there are none."""
        self._tabs_prune()
        return self._tabs_current

    @property
    def index(self) -> int | None:
        """The index of the page that is shown, or None. Setting it emits nothing."""
        return None if (page := self.page) is None else self.pages.index(page)

    @index.setter
    def index(self, index: int) -> None:
        pages = self.pages
        if not -len(pages) <= index < len(pages):
            raise IndexError(f"There is no page {index} among {len(pages)}.")
        self._tabs_show(pages[index])

    def add_page(self, title: AnyText, page: Widget) -> None:
        """Adds a page at the end. To take one out, free it or call `remove_node`."""
        if not isinstance(page, Widget):
            raise TypeError(f"A page is a widget, such as a Column, not {page!r}.")
        current = self._tabs_current
        if page in self._tabs_titles or current is None or current.parent is not self:
            self._tabs_prune()
        tab = _Tab(title, text_align="center")
        self.add_node(page).visible = False
        self._tabs_titles[page] = self._tabs_bar.add_node(tab)
        if self._tabs_current is None:
            self._tabs_show(page)

    def on_measure(self, width: float, height: float) -> Size:
        self._tabs_prune()
        wide, high = self._tabs_bar.measure(width, height)
        high += self.context.space(self.style.gap, DOWN)
        sizes = [page.measure(width, max(height - high, 0)) for page in self.pages]
        widest, highest = map(max, zip((wide, 0), (0, 0), *sizes, strict=True))
        return widest, high + highest

    def on_arrange(self) -> None:
        x, y, width, height = self.inner
        high = min(self._tabs_bar.measure(width, height)[1], height)
        self.place(self._tabs_bar, Rect(x, y, width, high), fill_x=True)
        high = min(high + self.context.space(self.style.gap, DOWN), height)
        if self._tabs_current:
            self.place(self._tabs_current, Rect(x, y + high, width, height - high))

    def on_grab(self, offer: Offer) -> bool:
        self._tabs_remember_focus()
        return False

    def on_listen(self, offer: Offer) -> bool:
        """Changes page on `ui_tab_*`, if it is the innermost Tabs around the focus or the first."""
        pressed, menu = offer.actions.pressed, self.ui
        direction = pressed("ui_tab_next") - pressed("ui_tab_previous")
        if not direction or not isinstance(menu, Menu):
            return False
        around = (menu.focus or self).lineage()
        if next((each for each in around if isinstance(each, Tabs)), self) is not self:
            return False
        self._tabs_step(-direction if self.rtl else direction, wrap=True)
        return True

    def _tabs_step(self, direction: int, *, wrap: bool = False) -> bool:
        if (index := self.index) is None:
            return False
        pages = self.pages
        before, after = pages[:index][::direction], pages[index + 1 :][::direction]
        ahead, behind = (after, before) if direction > 0 else (before, after)
        found = next((page for page in ahead + behind * wrap if page.enabled), None)
        if found:
            self._tabs_choose(found)
        return found is not None

    def _tabs_choose(self, page: Widget) -> None:
        """Shows a page for the player, with a sound and `changed`."""
        if page is not self._tabs_current and page.enabled:
            self._tabs_show(page)
            self.play_ui_sound("move")
            self.changed.emit(self.pages.index(page))

    def _tabs_show(self, page: Widget) -> None:
        had_focus, old = self._tabs_remember_focus(), self._tabs_current
        if old and old.parent is self:
            old.visible = False
        page.visible, self._tabs_current = True, page
        for each, tab in self._tabs_titles.items():
            tab.role = "tab_current" if each is page else "tab"
        if had_focus:
            self._tabs_focus_page()

    def _tabs_remember_focus(self) -> bool:
        """Notes the focus if it is on the page, and says whether it is."""
        menu, page = self.ui, self._tabs_current
        focus = menu.peek_focus() if isinstance(menu, Menu) else None
        if page is None or focus is None or page not in focus.lineage():
            return False
        if focus is not page:
            self._tabs_focus[page] = focus
        return True

    def _tabs_focus_page(self) -> None:
        """Moves the focus to where it last was on the page, or to its first control or the bar."""
        menu, page = self.ui, self._tabs_current
        if not isinstance(menu, Menu) or page is None:
            return
        last = self._tabs_focus.get(page)
        # Parked on the bar, the focus is not lost with the old page while the new one is laid out.
        menu.focus = self._tabs_bar
        controls = [each for each in menu.controls if page in each.lineage()]
        (last if last and last in controls else next(iter(controls), self._tabs_bar)).grab_focus()

    def _tabs_prune(self) -> None:
        """Drops the tabs of pages that were removed, and greys those of disabled ones."""
        known = list(self._tabs_titles)
        for page in known:
            if page.parent is self:
                self._tabs_titles[page].enabled = page.enabled
            else:
                self._tabs_bar.remove_node(self._tabs_titles.pop(page))
                self._tabs_focus.pop(page, None)
        lost = self._tabs_current
        if lost and lost.parent is not self:
            self._tabs_current = None
            if pages := self.pages:
                self._tabs_show(pages[min(known.index(lost), len(pages) - 1)])
        self._tabs_bar.set_focusable(bool(self._tabs_titles))


class _Tab(Label):
    default_role = "tab"

    @property
    def state(self) -> State:
        own, bar = super().state, self.parent
        lit = self.role == "tab_current" and isinstance(bar, Widget) and bar.focused
        return "focused" if lit and own == "idle" else own


class _Bar(Widget):
    """The row of titles. When they do not fit, it keeps the current one between two arrows."""

    default_role = "tab_bar"
    focusable = True
    measure_uses_room = True, False

    _bar_offset = _bar_arrow = 0.0

    @property
    def _tabs(self) -> Tabs:
        assert isinstance(self.parent, Tabs)
        return self.parent

    @property
    def clip_rect(self) -> Rect | None:
        arrow = self._bar_arrow
        return Rect(arrow, 0, max(self.width - 2 * arrow, 0), self.height) if arrow else None

    def on_measure(self, width: float, height: float) -> Size:
        sizes = [tab.measure() for tab in self.widgets]
        widest, high = map(max, zip((0, 0), *sizes, (0, 0), strict=True))
        whole = sum(w for w, _ in sizes) + self.style.gap * max(len(sizes) - 1, 0)
        return min(whole, max(width, widest + 2 * self.style.text_size)), high

    def on_arrange(self) -> None:
        inner, gap, tabs = self.inner, self.style.gap, self.widgets
        widths = [tab.measure()[0] for tab in tabs]
        whole = sum(widths) + gap * (len(tabs) - 1)
        crowded = whole > inner.width and len(tabs) > 1
        self._bar_arrow = arrow = round(self.style.text_size) if crowded else 0
        room, offset = max(inner.width - 2 * arrow, 0), self._bar_offset
        widths = [min(width, room) for width in widths]
        starts = list(accumulate((width + gap for width in widths), initial=0.0))[:-1]
        for tab, start, width in zip(tabs, starts, widths, strict=True):
            if tab.role == "tab_current":
                offset = min(max(offset, start + width - room), start)
        self._bar_offset = offset = max(min(offset, whole - room), 0)
        for tab, start, width in zip(tabs, starts, widths, strict=True):
            x = inner.x + arrow + start - offset
            self.place(tab, Rect(x, inner.y, width, inner.height), fill_x=True, fill_y=True)

    def on_paint_over(self, canvas: Canvas) -> None:
        if not self._bar_arrow:
            return
        tabs, half, y = self._tabs, self._bar_arrow / 5, self.height / 2
        for direction, x in ((-1, self._bar_arrow / 2), (1, self.width - self._bar_arrow / 2)):
            more = tabs.page is not tabs.pages[-1 if (direction > 0) != self.rtl else 0]
            color = self.color if more else self.style.look("disabled").color or self.color
            if self.style.pixelated:
                draw_pixel_arrow(canvas, Vec2(x, y), Vec2(direction, 0), color)
                continue
            tip, base = x + direction * half, x - direction * half
            canvas.polygon([(tip, y), (base, y - 1.5 * half), (base, y + 1.5 * half)], color=color)

    def on_step(self, dx: int, dy: int) -> bool:
        tabs, menu = self._tabs, self.ui
        if dx and tabs._tabs_step(-dx if self.rtl else dx):
            return True
        found = menu.neighbor(self, dx, dy) if isinstance(menu, Menu) else None
        onto_page = found is not None and tabs in found.lineage()
        if onto_page and dy > 0:
            tabs._tabs_focus_page()
        return onto_page and dy >= 0

    def on_activate(self) -> None:
        self._tabs._tabs_focus_page()

    def on_wheel(self, dx: float, dy: float) -> bool:
        direction = (-dx if self.rtl else dx) + dy
        return bool(self._bar_arrow and direction) and self._tabs._tabs_step(
            1 if direction > 0 else -1
        )

    def on_pointer_down(self, x: float, y: float) -> bool:
        tabs, clip = self._tabs, self.clip_rect
        if clip is not None and not clip.x <= x < clip.right:
            tabs._tabs_step(1 if (x > clip.x) != self.rtl else -1)
            return True
        for page, tab in list(tabs._tabs_titles.items()):
            if tab.x <= x < tab.x + tab.width:
                tabs._tabs_choose(page)
                break
        return True
