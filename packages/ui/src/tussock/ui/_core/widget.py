"""Widget: a node that is laid out, painted from a theme, and given one player's input."""

from __future__ import annotations

import math
from collections.abc import Iterator
from os import PathLike
from typing import Literal, TypedDict, Unpack, final

from tussock.draw import Align, Canvas, Spans, TextLayout
from tussock.scenegraph import Host, Node2D, Offer, Player
from tussock.values import AnyText, Color, Direction, Rect, hook

from .._theme.style import Look, Sides, State, Style, Theme
from .box import Box
from .cues import Cue
from .settings import Inherited


class WidgetOptions(TypedDict, total=False):
    """The keywords that every widget takes. `width` and `height` set both of their limits."""

    name: str
    visible: bool
    enabled: bool
    hotkey: str | None
    role: str | Style
    theme: Theme | str | PathLike[str] | None
    direction: Direction | None
    grow: float
    anchor: str | None
    align: str
    margin: Sides
    padding: Sides | None
    width: float
    height: float
    min_width: float
    max_width: float
    min_height: float
    max_height: float


class Widget(Box):
    """By default it lays its children over one another. Override hooks to make a new kind.

    A hook that returns a bool is asked of the widget first and then of each one around it, until
    one says True.
    """

    default_align = "center"
    focusable = False
    """Whether it can have the focus, and so be pressed and activated."""
    holds_focus = False
    """While True, as when it is being typed in, a passing mouse does not take the focus away."""
    activate_on: Literal["release", "press"] = "release"

    enabled = Inherited[bool]()
    """False greys the subtree out, and it gets no input."""
    hotkey = Inherited[str | None]()
    """An action that activates it, wherever the focus is."""

    _widget_focused = _widget_pressed = False
    _widget_changed = _widget_live = False

    def __init__(self, *children: Node2D, **options: Unpack[WidgetOptions]) -> None:
        if unknown := options.keys() - WidgetOptions.__annotations__.keys():
            raise TypeError(f"{type(self).__name__} takes no keyword {min(unknown)!r}.")
        super().__init__(name=options.get("name", ""), visible=options.get("visible", True))
        self._widget_was_visible = self.visible
        self.enabled, self.hotkey = options.get("enabled", True), options.get("hotkey")
        self.role, self.theme = options.get("role", self.default_role), options.get("theme")
        self.direction, self.grow = options.get("direction"), options.get("grow", 0)
        self.anchor, self.align = options.get("anchor"), options.get("align", self.default_align)
        self.margin, self.padding = options.get("margin", 0), options.get("padding")
        self.min_width = options.get("min_width", options.get("width", 0))
        self.max_width = options.get("max_width", options.get("width", math.inf))
        self.min_height = options.get("min_height", options.get("height", 0))
        self.max_height = options.get("max_height", options.get("height", math.inf))
        for child in children:
            self.add_node(child)

    def on_add(self) -> None:
        if self.ui is None:
            self._widget_outer_context()

    @hook
    def on_paint(self, canvas: Canvas) -> None:
        """Draws its content, over its back. The drawing is kept until `repaint`.

        Calls go in order: pass no z, and clip with `clip_rect`. `on_draw` works as on any node,
        each frame, over all that its Menu or Hud paints.
        """

    @hook
    def on_paint_over(self, canvas: Canvas) -> None:
        """As `on_paint`, but over the children and outside `clip_rect`."""

    @hook
    def on_activate(self) -> None:
        """Confirm, a click or its hotkey."""

    @hook
    def on_focus(self, focused: bool) -> None:
        """It gained or lost the focus."""

    @hook
    def on_grab(self, offer: Offer) -> bool:
        """First, each tick that it has the focus. True leaves the menu only the mouse."""
        return False

    @hook
    def on_listen(self, offer: Offer) -> bool:
        """Each tick while it is shown and enabled, focused or not. True ends the tick's input."""
        return False

    @hook
    def on_step(self, dx: int, dy: int) -> bool:
        """A direction, as on the screen. Unless someone says True, the focus moves that way."""
        return False

    @hook
    def on_page(self, pages: int) -> bool:
        """`ui_page_up` is -1 and `ui_page_down` is 1."""
        return False

    @hook
    def on_cancel(self) -> bool:
        return False

    @hook
    def on_wheel(self, dx: float, dy: float) -> bool:
        return False

    @hook
    def on_hover(self, x: float, y: float) -> None:
        """The mouse moved over it, with no button held. Positions are in its own coordinates."""

    @hook
    def on_pointer_down(self, x: float, y: float) -> bool:
        """True takes the drag that follows, in place of an ordinary click."""
        return False

    @hook
    def on_pointer_move(self, x: float, y: float) -> None: ...

    @hook
    def on_pointer_up(self, x: float, y: float) -> None: ...

    @hook
    def on_reveal(self, rect: Rect) -> None:
        """Something inside, at this place in its own coordinates, should be scrolled into view."""

    @property
    def caption(self) -> AnyText | None:
        """What a player would call it. A test finds it by this."""
        return None

    @property
    def clip_rect(self) -> Rect | None:
        """Override it to confine `on_paint`, the children and the mouse to a rectangle."""
        return None

    @property
    def focused(self) -> bool:
        return self._widget_focused

    @property
    def usable(self) -> bool:
        """Whether it and all the widgets around it are enabled and visible."""
        return all(each.enabled and each.visible for each in self.lineage())

    @property
    def state(self) -> State:
        if not all(each.enabled for each in self.lineage()):
            return "disabled"
        return "pressed" if self._widget_pressed else "focused" if self._widget_focused else "idle"

    @property
    def look(self) -> Look:
        return self.style.look(self.state)

    @property
    def color(self) -> Color:
        """For its content: its look's, or else that of the nearest widget around it."""
        return next(filter(None, (each.look.color for each in self.lineage())), Color.WHITE)

    @property
    def player(self) -> Player | None:
        """Whose it is. In a menu that is everyone's, who last used that."""
        ui = self.ui
        return ui._root_player() if ui else None

    @final
    def lineage(self) -> Iterator[Widget]:
        """This widget, then those around it, as far as its Menu or Hud."""
        node: Node2D | None = self
        while isinstance(node, Widget):
            yield node
            node = None if node._widget_is_root else node.parent

    @final
    def repaint(self) -> None:
        """Call it when `on_paint` would draw something else."""
        self._widget_changed = True
        if not self._widget_live and (ui := self.ui):
            ui._root_painter.restack()

    @final
    def activate(self) -> None:
        """Does what confirm would, if it is usable."""
        if self.usable:
            self._widget_cue("activate")
            self.on_activate()

    @final
    def grab_focus(self) -> None:
        """Takes its menu's focus, and scrolls into view."""
        ui = self.ui
        if ui is None or not self.focusable:
            why = "is in no Menu yet" if self.focusable else "is not focusable"
            raise ValueError(f"{self!r} {why}, so it cannot have the focus.")
        ui._root_focus_on(self, reveal=True)

    @final
    def reveal(self, rect: Rect | None = None) -> None:
        """Scrolls this part of it, or all of it, into view."""
        for outer in list(self.lineage())[1:]:
            outer.on_reveal(self.transform_to(outer).bounds(rect or self.rect))

    def translate(self, text: AnyText) -> str:
        return text if isinstance(text, str) else text.in_language(self.context.language)

    def lay_text(
        self,
        text: AnyText,
        width: float | None = None,
        *,
        style: Style | None = None,
        spans: Spans | None = None,
    ) -> TextLayout:
        """Measures text in its style, or another, wrapped if there is a `width`."""
        style, context = style or self.style, self.context
        return (style.font or context.font).layout(
            text, size=style.text_size, width=width, spans=spans, language=context.language
        )

    def paint_text(
        self,
        canvas: Canvas,
        text: AnyText,
        rect: Rect,
        align: Align = "start",
        *,
        style: Style | None = None,
        color: Color | None = None,
        spans: Spans | None = None,
    ) -> None:
        """Draws text across the middle of `rect`, wrapped, and cut to the lines that fit."""
        style, cells = style or self.style, self.context.cells
        line_height = style.text_size if cells is None else cells.height
        if align in ("start", "end"):
            align = "right" if (align == "start") == self.rtl else "left"
        canvas.text(
            text,
            rect.x,
            rect.y + rect.height / 2,
            size=style.text_size,
            color=color or self.color,
            align=align,
            valign="center",
            width=rect.width,
            max_lines=max(int(rect.height / line_height + 0.01), 1),
            spans=spans,
            font=style.font or self.context.font,
        )

    def __repr__(self) -> str:
        caption = self.caption if "enabled" in self.__dict__ else None
        if self.name or caption is None:
            return super().__repr__()
        said = caption if isinstance(caption, str) else caption.in_language(None)
        return f"<{type(self).__name__} {said[:40]!r}>"

    def _widget_cue(self, cue: Cue) -> None:
        if ui := self.ui:
            ui._root_cues.add(self, cue)

    def _widget_stay_awake(self) -> None:
        if host := self.find_system(Host):
            host.stay_awake()

    def _widget_mark(self, *, focused: bool | None = None, pressed: bool | None = None) -> None:
        was = self._widget_focused, self._widget_pressed
        now = was[0] if focused is None else focused, was[1] if pressed is None else pressed
        if now != was:
            self._widget_focused, self._widget_pressed = now
            for node in self.walk():
                if isinstance(node, Widget):
                    node.repaint()
            # The new look may have a back where the old one had none.
            if ui := self.ui:
                ui._root_painter.restack()
