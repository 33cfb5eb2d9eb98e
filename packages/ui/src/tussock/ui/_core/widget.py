"""Widget: a node that is laid out, painted from a theme, and given one player's input."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Unpack, cast, final

from tussock.draw import Align, Canvas, Spans, TextLayout
from tussock.scenegraph import Node2D, Offer, Player
from tussock.values import AnyColor, AnyText, Color, Direction, Rect, Transform, Translatable, hook

from .._cells.theme import CellLook, CellTheme
from .._theme.style import Insets, Look, Sides, State, Style, Theme
from .anchors import check_anchor, read_anchor
from .attributes import Inherited, Measured
from .context import Context, resolve_theme
from .feedback import UiSound
from .invalidation import invalidate_containers, settle, unsettle
from .layout import MAX_KEPT_SIZES, MAX_SIZES, Box, LayoutCache, Size, anchored, check_length
from .options import WidgetOptions
from .painter import PaintState
from .spans import marked_text

if TYPE_CHECKING:
    from .root import Root


class Widget(Node2D):
    """The base of everything in a Menu or Hud. Override its hooks to make a new kind of widget.

    By default it lays its children over one another. Layout sets `x`, `y`, `width` and `height`:
    to ask for a size, set the limits. A hook that returns a bool is called on the widget first and
    then on each one around it, until one returns True to consume the input.
    """

    default_role: ClassVar[str] = "plain"
    """The theme role of this kind of widget, unless `role` is given."""
    default_align = "center"
    """The `align` of this kind of widget, unless one is given."""
    focusable = False
    """Whether it can have the focus and be activated. Change it with `set_focusable`."""
    holds_focus = False
    """Whether it keeps the focus when the mouse passes over others, as while it is typed in."""
    activate_on: Literal["release", "press"] = "release"
    """Whether confirm and the mouse activate it as they come up or as they go down."""

    enabled = Inherited[bool]()
    """Whether the subtree gets input. False also greys it out."""
    hotkey = Inherited[str | None]()
    """The name of an action that activates it, wherever the focus is."""
    role = Inherited[str | Style]()
    """The theme role that it is styled by, or a Style for this widget alone."""
    theme = Inherited[Theme | str | PathLike[str] | None]()
    """The subtree's Theme, or the asset path of one. None takes the parent's."""
    direction = Inherited[Direction | None]()
    """The subtree's reading direction, `ltr` or `rtl`. None follows the language."""
    grow = Measured[float](check_length)
    """Its share of the room that a Row or Column has to spare."""
    anchor = Measured[str | None](check_anchor)
    """Where it goes in its room, such as `top-end`. None takes its parent's `align`."""
    align = Measured[str](check_anchor)
    """The anchor of those children that have none."""
    margin = Measured[Sides](Insets.of)
    """The space around it in pixels: one number, (across, down) or (start, top, end, bottom)."""
    padding = Measured[Sides | None](lambda sides: sides is None or Insets.of(sides))
    """The space between its edges and its content, given like `margin`. None takes the style's."""
    min_width = Measured[float](check_length)
    """The least width that it asks for, in pixels."""
    max_width = Measured[float](check_length)
    """The greatest width that it is given, in pixels."""
    min_height = Measured[float](check_length)
    """The least height that it asks for, in pixels."""
    max_height = Measured[float](check_length)
    """The greatest height that it is given, in pixels."""

    replaceable_hooks: ClassVar[tuple[str, ...]] = ("on_measure", "on_arrange", "on_paint")
    """The hooks whose override replaces a stock widget's, where others add to it."""
    _widget_is_root: ClassVar[bool] = False
    _widget_context: Context | None = None
    # These two are cached only while there is a context, and are dropped with it.
    _widget_style: Style | None = None
    _widget_known_enabled = False
    _widget_focused = _widget_pressed = False
    _widget_spans: Spans | None = None
    """The spans that its caption is read with."""

    def __init__(self, *children: Node2D, **options: Unpack[WidgetOptions]) -> None:
        if unknown := options.keys() - WidgetOptions.__annotations__.keys():
            raise TypeError(f"{type(self).__name__} takes no keyword {min(unknown)!r}.")
        self._widget_layout, self._widget_paint = LayoutCache(), PaintState()
        name, visible = options.get("name", ""), options.get("visible", True)
        super().__init__(name=name, visible=visible, shader=options.get("shader"))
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

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        # An inherited `measure_uses_room` describes the inherited `on_measure`, and not a new one.
        names = {"on_measure", "measure_uses_room"}
        if "measure_uses_room" not in next(vars(b) for b in cls.__mro__ if names & vars(b).keys()):
            cls.measure_uses_room = True, True  # type: ignore[method-assign, assignment]

    # Hooks.

    @hook
    def on_measure(self, width: float, height: float) -> Size:
        """Returns the size in pixels that its content wants in this much room, without padding.

        It may be more than the room. With no room at all, it is the least that will do.
        """
        sizes = [child.measure(width, height) for child in self.widgets]
        return max((w for w, _ in sizes), default=0), max((h for _, h in sizes), default=0)

    @hook
    def on_arrange(self) -> None:
        """Positions the children by calling `place` for each, once its own size is settled."""
        for child in self.widgets:
            self.place(child, self.inner)

    @hook
    def on_paint(self, canvas: Canvas) -> None:
        """Draws its content over its background. The drawing is kept until `repaint`.

        Calls go in order: pass no z, and clip with `clip_rect`. `on_draw` works as on any node,
        each frame, over all that its Menu or Hud paints.
        """

    @hook
    def on_paint_over(self, canvas: Canvas) -> None:
        """Draws over its children, unclipped by `clip_rect`. It is kept until `repaint`."""

    @hook
    def on_activate(self) -> None:
        """Called when confirm, a click or its hotkey activates it."""

    @hook
    def on_focus(self, focused: bool) -> None:
        """Called when it gains or loses the focus."""

    @hook
    def on_grab(self, offer: Offer) -> bool:
        """Reads a player's input before its menu does, in each tick that the focus is in it.

        Returns True to consume this tick's keyboard and pad input. The menu still reads the mouse.
        """
        return False

    @hook
    def on_listen(self, offer: Offer) -> bool:
        """Reads a player's input in each tick that it is shown and enabled, focused or not.

        Returns True to keep this tick's input from later hotkeys, confirm and cancel.
        """
        return False

    @hook
    def on_step(self, dx: int, dy: int) -> bool:
        """Handles a direction, as on the screen. Returns True to keep the focus from moving."""
        return False

    @hook
    def on_page(self, pages: int) -> bool:
        """Handles `ui_page_up` (-1) or `ui_page_down` (1). Returns True to consume it."""
        return False

    @hook
    def on_cancel(self) -> bool:
        """Handles `ui_cancel`. Returns True to keep it from cancelling the menu."""
        return False

    @hook
    def on_wheel(self, dx: float, dy: float) -> bool:
        """Handles a turn of the mouse wheel over it, in notches. Returns True to consume it."""
        return False

    @hook
    def on_hover(self, x: float, y: float) -> None:
        """Called when the mouse moves over it with no button held, in its own coordinates."""

    @hook
    def on_pointer_down(self, x: float, y: float) -> bool:
        """Handles a press of the left mouse button. Returns True to start a drag, not a click."""
        return False

    @hook
    def on_pointer_move(self, x: float, y: float) -> None:
        """Called when the mouse moves during its drag, in its own coordinates."""

    @hook
    def on_pointer_up(self, x: float, y: float) -> None:
        """Called when the mouse button is released to end its drag, in its own coordinates."""

    @hook
    def on_reveal(self, rect: Rect) -> None:
        """Called to have it scroll this rectangle of its own coordinates into view."""

    @property
    def caption(self) -> AnyText | None:
        """The text that a player knows it by, and that a test finds it by."""
        return None

    @property
    def clip_rect(self) -> Rect | None:
        """The rectangle that confines `on_paint`, the children and the mouse, or None for none."""
        return None

    @property
    def measure_uses_room(self) -> tuple[bool, bool]:
        """Whether `on_measure` uses the room's width, and its height, except to measure children.

        A class that overrides `on_measure` starts with (True, True). False saves measuring it
        again in each room that its containers try.
        """
        return False, False

    # Its place in the tree.

    @property
    def widgets(self) -> list[Widget]:
        """The children that it lays out: the visible widgets."""
        return [
            child
            for child in self.children
            if isinstance(child, Widget) and child.visible and not child._widget_is_root
        ]

    @property
    def ui(self) -> Root | None:
        """The Menu or Hud that it is in, or None."""
        node: Node2D | None = self
        while isinstance(node, Widget):
            if node._widget_is_root:
                return cast("Root", node)
            node = node.parent
        return None

    @property
    def player(self) -> Player | None:
        """The player who owns its Menu or Hud, or in a shared one, who last used it."""
        ui = self.ui
        return ui._root_player() if ui else None

    @final
    def lineage(self) -> Iterator[Widget]:
        """Yields this widget and then those around it, as far as its Menu or Hud."""
        node: Node2D | None = self
        while isinstance(node, Widget):
            yield node
            node = None if node._widget_is_root else node.parent

    def transform_to(self, ancestor: Node2D) -> Transform:
        """Returns the transform from its own coordinates to those of a node above it."""
        transform = Transform()
        node: Node2D | None = self
        while node is not None and node is not ancestor:
            transform, node = node.transform @ transform, node.parent
        return transform

    # Layout.

    @property
    def rect(self) -> Rect:
        """Its whole rectangle, in its own coordinates."""
        return Rect(0, 0, self.width, self.height)

    @property
    def inner(self) -> Rect:
        """The rectangle inside its padding, as if it read left to right: see `mirrored`."""
        start, top, end, bottom = self.edges
        width, height = self.width - (start + end), self.height - (top + bottom)
        return Rect(start, top, width if width > 0 else 0, height if height > 0 else 0)

    @property
    def edges(self) -> Insets:
        """The padding in force, in pixels: its own `padding`, or else its style's."""
        style, layout = self.style, self._widget_layout
        if layout.edges_style is not style:
            sides = Insets.of(style.padding if self.padding is None else self.padding)
            if isinstance(style.idle, CellLook) and (cells := self.context.cells):
                sides = style.idle.padding_for(sides, cells)
            layout.edges, layout.edges_style = sides, style
        return layout.edges

    @property
    def is_arranged(self) -> bool:
        """Whether its size and its children's places are up to date, with no `on_arrange` due."""
        if self._widget_layout.unsettled:
            settle(self)
        return self._widget_layout.arranged

    def mirrored(self, rect: Rect) -> Rect:
        """Returns the rectangle flipped to the other side if the widget reads right to left."""
        return rect._replace(x=self.width - rect.right) if self.rtl else rect

    @final
    def measure(self, width: float = math.inf, height: float = math.inf) -> Size:
        """Returns the size in pixels that it wants in this much room, with padding and margin."""
        layout = self._widget_layout
        if layout.unsettled:
            settle(self)
        sizes = layout.sizes
        if (size := sizes.get(layout.key(width, height))) is None:
            context, style = self.context, self.style
            limits = self.min_width, self.max_width, self.min_height, self.max_height
            box = Box(context.insets(self.margin), self.edges, *limits)
            content = self.on_measure(*box.content_room(width, height))
            size = box.outer_size(content, style, context.cells)
            if not sizes:
                layout.uses_room = self._widget_subtree_uses_room()
            elif len(sizes) > MAX_SIZES:
                sizes.clear()
            sizes[layout.key(width, height)] = size
        return size

    @final
    def place(
        self, child: Widget, room: Rect, *, fill_x: bool = False, fill_y: bool = False
    ) -> None:
        """Sizes and anchors a child in a room, which is given left to right and mirrored here."""
        rtl, layout = self.rtl, child._widget_layout
        if layout.unsettled:
            settle(child)
        places, key = layout.places, (room, fill_x, fill_y, self.align)
        if (box := places.get(key)) is None:
            across, down = read_anchor(child.anchor or self.align, rtl)
            anchor = "fill" if fill_x else across, "fill" if fill_y else down
            limits, margin = (child.max_width, child.max_height), child.context.insets(child.margin)
            places.clear()
            box = places[key] = anchored(
                child.measure, limits, margin, anchor, room, self.context.cells
            )
        x, y, width, height = box
        child._widget_set_rect(self.width - x - width if rtl else x, y, width, height)

    @final
    def relayout(self) -> None:
        """Asks for it to be measured, arranged and painted again, once, at the end of this tick."""
        self.repaint()
        self._widget_layout.invalidate()
        invalidate_containers(self)

    @final
    def reveal(self, rect: Rect | None = None) -> None:
        """Scrolls it into view, or only this rectangle of its own coordinates."""
        for outer in list(self.lineage())[1:]:
            outer.on_reveal(self.transform_to(outer).bounds(rect or self.rect))

    # Focus and activation.

    @property
    def focused(self) -> bool:
        """Whether it has its Menu's focus, or in a Hud, is under the mouse."""
        return self._widget_focused

    @property
    def usable(self) -> bool:
        """Whether it and all the widgets around it are enabled and visible."""
        return all(each.enabled and each.visible for each in self.lineage())

    @property
    def state(self) -> State:
        """The state that it is painted in: `idle`, `focused`, `pressed` or `disabled`."""
        if not self._widget_known_enabled:
            for each in self.lineage():
                if not each.enabled:
                    return "disabled"
            self._widget_known_enabled = self._widget_context is not None
        return "pressed" if self._widget_pressed else "focused" if self._widget_focused else "idle"

    @final
    def grab_focus(self) -> None:
        """Takes its menu's focus, and scrolls into view."""
        ui = self.ui
        if ui is None or not self.focusable:
            why = "is in no Menu yet" if self.focusable else "is not focusable"
            raise ValueError(f"{self!r} {why}, so it cannot have the focus.")
        ui._root_grab_focus(self)

    def set_focusable(self, focusable: bool) -> None:
        """Changes `focusable`, and tells its menu."""
        if focusable != self.focusable:
            self.focusable = focusable
            if ui := self.ui:
                ui._root_restructure()

    @final
    def activate(self, *, flash: bool = False) -> None:
        """Runs `on_activate` if it is usable. With `flash` it looks pressed for a moment too."""
        if flash and (ui := self.ui) and ui._root_feedback:
            ui._root_feedback.flash(self)
        if self.usable:
            self.play_ui_sound("activate")
            self.on_activate()

    def show_as(self, *, focused: bool | None = None, pressed: bool | None = None) -> None:
        """Sets whether it looks focused, or pressed, without moving the menu's focus."""
        was = self._widget_focused, self._widget_pressed
        now = was[0] if focused is None else focused, was[1] if pressed is None else pressed
        if now != was:
            self._widget_focused, self._widget_pressed = now
            for node in self.walk():
                if isinstance(node, Widget):
                    node.repaint()
            # The new look may have a background where the old one had none.
            self._widget_restack()

    def play_ui_sound(self, sound: UiSound) -> None:
        """Plays the theme's `move`, `adjust`, `cancel` or `activate` sound for a player's input.

        A menu plays one at most for each input, and none for what the game does from code.
        """
        if (ui := self.ui) and (feedback := ui._root_feedback) and feedback.is_reading_input:
            feedback.request_sound(sound, self.context.theme.sounds, self)

    # Style and painting.

    @property
    def context(self) -> Context:
        """The theme, font, language and reading direction that are in force for it."""
        if self._widget_context is None:
            context = self._widget_outer_context()
            if theme := self.theme:
                context = context.themed(resolve_theme(theme, self, context.font))
            if self.direction:
                context = replace(context, direction=self.direction)
            self._widget_context = context
        return self._widget_context

    @property
    def rtl(self) -> bool:
        """Whether it reads right to left."""
        return (self._widget_context or self.context).direction == "rtl"

    @property
    def style(self) -> Style:
        """The Style of its role in the theme in force."""
        if style := self._widget_style:
            return style
        role = self.role
        if not isinstance(role, Style):
            style = self._widget_style = self.context.theme[role]
            return style
        theme = self.context.theme if self.ui else None
        return theme.convert(role) if isinstance(theme, CellTheme) else role

    @property
    def look(self) -> Look:
        """The Look that its style gives to its current state."""
        style = self.style
        varies = style.focused or style.pressed or style.disabled
        return style.look(self.state) if varies else style.idle

    @property
    def color(self) -> Color:
        """The colour of its content: its look's, or else that of the nearest widget around it."""
        node: Node2D | None = self
        while isinstance(node, Widget):
            if color := node.look.color:
                return color
            node = None if node._widget_is_root else node.parent
        return Color.WHITE

    @final
    def repaint(self) -> None:
        """Asks for `on_paint` to be called again, because it would now draw something else."""
        paint = self._widget_paint
        paint.changed = True
        if not paint.live:
            self._widget_restack()

    def translate(self, text: AnyText) -> str:
        """Returns the text in the widget's language."""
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
        if spans and isinstance(text, str | Translatable):
            marked = marked_text(self, text, spans, style.font or context.font)
            text, spans = marked.text, marked.layout_spans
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
        color: AnyColor | None = None,
        spans: Spans | None = None,
    ) -> None:
        """Draws text across the middle of `rect`, wrapped, and cut to the lines that fit."""
        style, context = style or self.style, self.context
        x, y, width, height = rect
        line_height = style.text_size if context.cells is None else context.cells.height
        if align in ("start", "end"):
            align = "right" if (align == "start") == self.rtl else "left"
        if spans and isinstance(text, str | Translatable):
            marked = marked_text(self, text, spans, style.font or context.font)
            text, spans = marked.text, marked.spans
            if marked.motions:
                self.repaint()
        canvas.text(
            text,
            x,
            y + height / 2,
            size=style.text_size,
            color=color or self.color,
            align=align,
            valign="center",
            width=width,
            max_lines=max(int(height / line_height + 0.01), 1),
            spans=spans,
            font=style.font or context.font,
        )

    # Following the scene graph.

    def on_add(self) -> None:
        """Raises RuntimeError unless it is inside a Menu or a Hud."""
        if self.ui is None:
            self._widget_outer_context()

    @final
    def on_children_changed(self) -> None:
        """Asks for a new layout, since a child came or went."""
        if isinstance(child := self.newest_child, Widget) and not child.in_tree:
            child._widget_invalidate()
        self._widget_restructure()

    @final
    def on_restyled(self) -> None:
        """Follows a change of `visible`, `scale`, `opacity`, `z` or `shader`."""
        if self.visible != self._widget_was_visible:
            self._widget_was_visible = self.visible
            self._widget_restructure()
            if self._widget_is_root and self.in_tree:
                cast("Root", self)._root_shown(self.visible)
        styling = (self.scale, self.opacity, self.z, self.shader)
        if styling != self._widget_paint.styling:
            self._widget_paint.styling = styling
            self._widget_restack()

    def __repr__(self) -> str:
        caption = self.caption if "enabled" in self.__dict__ else None
        if self.name or caption is None:
            return super().__repr__()
        text = caption if isinstance(caption, str) else caption.in_language(None)
        return f"<{type(self).__name__} {text[:40]!r}>"

    def _widget_outer_context(self) -> Context:
        parent = self.parent
        if not isinstance(parent, Widget):
            raise RuntimeError(
                f"{self!r} must be inside a Menu or a Hud, with only widgets between them. "
                f"Write Menu({type(self).__name__}(...))."
            )
        return parent.context

    def _widget_subtree_uses_room(self) -> tuple[bool, bool]:
        if "on_measure" in self.__dict__:
            return True, True
        across, down = self.measure_uses_room
        for child in self.children:
            if isinstance(child, Widget):
                below = child._widget_layout.uses_room
                across, down = across or below[0], down or below[1]
        return across, down

    def _widget_remeasure(self) -> None:
        unsettle(self)

    def _widget_set_rect(self, x: float, y: float, width: float, height: float) -> None:
        layout = self._widget_layout
        if len(layout.sizes) > MAX_KEPT_SIZES:
            layout.sizes = {}
        resized = width != self.width or height != self.height
        moved = x != self.x or y != self.y
        if resized or moved:
            self.width, self.height = width, height
            if moved:
                # Widgets are painted without interpolation, so the nodes among them must be too.
                self.teleport(x, y)
            self._widget_restack()
        if resized or not layout.arranged:
            layout.arranged = True
            self.on_arrange()

    def _widget_invalidate(self) -> None:
        """Drops the subtree's contexts, and the layout and painting that came from them."""
        if self._widget_context is None:
            return
        for node in self.walk():
            if isinstance(node, Widget):
                node._widget_context = node._widget_style = None
                node._widget_known_enabled = False
                node._widget_layout.invalidate()
                node.repaint()

    def _widget_restack(self) -> None:
        """Has its root list its paint calls again."""
        if ui := self.ui:
            ui._root_drawing.painter.invalidate()

    def _widget_restructure(self) -> None:
        """Follows a change in which widgets are there, shown or enabled."""
        if ui := self.ui:
            ui._root_restructure()
        self.relayout()

    def _widget_restyle(self) -> None:
        self._widget_invalidate()
        self._widget_restructure()
