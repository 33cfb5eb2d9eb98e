"""RadialMenu: a ring of buttons, chosen by pointing."""

from __future__ import annotations

import math
from typing import Unpack

from tussock.draw import Canvas
from tussock.scenegraph import Node2D, Offer, Player
from tussock.values import (
    Key,
    MouseButton,
    MouseMoved,
    MousePressed,
    MouseReleased,
    Rect,
    Vec2,
)

from .._core.box import Size
from .._core.menu import Menu, MenuOptions
from .._core.settings import Shown
from .._core.widget import Widget
from .._layout.ring import Ring
from .._theme.style import Insets
from .picture import IconButton

_GRACE_SECONDS = 0.15
"""A thumb leaves the stick a moment before a finger leaves the trigger."""


class RadialMenu(Menu):
    """The stick or keys of `ui_radial_*`, or the mouse, point at one of `items`, kept in `ring`.

    Within `dead_zone` of the middle, or at a disabled item, nothing has the focus. With a
    `trigger` action it is open while that is held, and the release activates what is focused.
    """

    def __init__(
        self,
        *items: Node2D,
        trigger: str | None = None,
        radius: float | None = None,
        dead_zone: float = 0.5,
        **options: Unpack[MenuOptions],
    ) -> None:
        if not 0 <= dead_zone < 1:
            raise ValueError(f"dead_zone is a share of the radius, below 1, not {dead_zone}.")
        if trigger and options.get("toggle"):
            raise ValueError("A RadialMenu takes a trigger or a toggle, not both.")
        self.trigger = trigger
        self._radial_wheel = _Wheel(*items, radius=radius)
        self._radial_wheel.dead_zone = dead_zone
        self._radial_holder: Player | None = None
        self._radial_pointing: Player | None = None
        self._radial_clicking: Widget | None = None
        self._radial_grace = 0.0
        if trigger:
            options["visible"] = False
            options.setdefault("closable", True)
        super().__init__(self._radial_wheel, **options)

    @property
    def ring(self) -> Ring:
        """Add and remove items here."""
        return self._radial_wheel

    def open(self) -> None:
        if self.trigger:
            raise RuntimeError(f"This RadialMenu opens only while {self.trigger!r} is held.")
        super().open()

    def direction_of(self, widget: Widget) -> Vec2:
        """The way to point at an item, with a length of 1."""
        self.lay_out()
        wheel = self._radial_wheel
        away = widget.transform_to(wheel).bounds(widget.rect).center - wheel.middle
        return away / away.length if away.length else Vec2(0, -1)

    def _root_read(self, offer: Offer) -> None:
        trigger, actions, holder = self.trigger, offer.actions, self._radial_holder
        if trigger and not self.visible and actions.pressed(trigger) and self._radial_may_open():
            self._root_user = self._radial_holder = holder = offer.player
            super().open()
        if not self.visible:
            super()._root_read(offer)
            return
        if holder and not (holder.active and self.is_listening):
            self.close()
        if not self.is_listening or holder not in (None, offer.player):
            return
        self.lay_out()
        try:
            self._menu_read_buttons(offer)
            self._radial_read_mouse(offer)
            if trigger and not actions.down(trigger):
                self._radial_choose(self._menu_focus if actions.released(trigger) else None)
        finally:
            self._menu_take(offer)
            offer.take(*filter(None, [trigger]))

    def _radial_may_open(self) -> bool:
        node = self.parent
        while node is not None and node.visible:
            node = node.parent
        return self.enabled and node is None

    def _radial_choose(self, item: Widget | None) -> None:
        if item:
            item.activate()
        if self.trigger:
            self.close()

    def _menu_navigate(self, offer: Offer) -> None:
        # The direction may come up in the same tick as confirm, and would take the focus away.
        self._menu_release(offer)
        if not self.visible:
            return
        aim = offer.actions.vector("ui_radial_x", "ui_radial_y")
        if aim.length > self._radial_wheel.dead_zone:
            self._radial_pointing = offer.player
            self._radial_grace = _GRACE_SECONDS if self.trigger else 0
            self._radial_point(aim)
        elif self._radial_pointing is offer.player:
            self._radial_grace -= offer.dt
            self._widget_stay_awake()
            if self._radial_grace < -1e-9:
                self._radial_pointing = None
                self._radial_point(aim)
        # Keys point only eight ways, so this is how they reach every item of a larger ring.
        if offer.actions.pressed("ui_focus_next") and self._root_controls:
            back = offer.down(Key.LEFT_SHIFT) or offer.down(Key.RIGHT_SHIFT)
            if self._menu_focus:
                self._menu_tab(back)
            else:
                self._root_focus_on(self._root_controls[-1 if back else 0], reveal=False)
            self._radial_pointing, self._radial_wheel.aim = None, Vec2()

    def _menu_confirm(self, offer: Offer) -> None:
        if not self.trigger:
            super()._menu_confirm(offer)

    def _radial_read_mouse(self, offer: Offer) -> None:
        wheel = self._radial_wheel
        for event in offer.events:
            if not (self.visible and isinstance(event, MouseMoved | MousePressed | MouseReleased)):
                continue
            button = None if isinstance(event, MouseMoved) else event.button
            held = offer.player.input_map[self.trigger].buttons if self.trigger else ()
            if button not in (None, MouseButton.LEFT) or button in held:
                continue
            at = wheel.transform_to(self).inverse().apply(*self.from_screen(event.x, event.y))
            self._radial_pointing = None
            self._radial_point((at - wheel.middle) / (wheel._ring_settled_radius() or 1))
            if isinstance(event, MousePressed):
                self._radial_clicking = self._menu_focus
                offer.take_mouse()
            if item := self._radial_clicking:
                on_it, up = item is self._menu_focus, isinstance(event, MouseReleased)
                item._widget_mark(pressed=on_it and not up)
                if up:
                    self._radial_clicking = None
                    if on_it:
                        self._radial_choose(item)

    def _radial_point(self, aim: Vec2) -> None:
        wheel, item = self._radial_wheel, None
        if aim.length > wheel.dead_zone and (items := [w for w in wheel.widgets if w.focusable]):
            item = max(items, key=lambda each: round(self.direction_of(each).dot(aim), 6))
        wheel.aim = aim / max(aim.length, 1)
        self._root_focus_on(item if item and item.usable else None, reveal=False)

    def _root_focus_on(self, widget: Widget | None, *, reveal: bool) -> None:
        if widget is not self._menu_focus:
            self._radial_wheel.repaint()
        super()._root_focus_on(widget, reveal=reveal)

    def _root_is_pressed(self) -> bool:
        return bool(self._radial_holder or self._radial_clicking) or super()._root_is_pressed()

    def _root_let_go(self) -> None:
        super()._root_let_go()
        if self._radial_clicking:
            self._radial_clicking._widget_mark(pressed=False)
        self._radial_holder = self._radial_pointing = self._radial_clicking = None
        self._radial_point(Vec2())

    def _menu_successor(self, controls: list[Widget]) -> Widget | None:
        return None


class RadialItem(IconButton):
    """A round icon. Its `text` is shown only in the middle of the menu, while it has the focus."""

    default_role = "radial_item"
    _icon_shows_text = False

    def on_measure(self, width: float, height: float) -> Size:
        size = super().on_measure(width, height)
        return size if self.context.cells else (max(size), max(size))


class _Wheel(Ring):
    """The ring with its backdrop, its pointer, and the focused item's caption on the dead zone."""

    default_role = "radial"
    dead_zone = 0.5
    aim = Shown[Vec2]()

    def __init__(self, *items: Node2D, radius: float | None) -> None:
        self.aim = Vec2()
        super().__init__(*items, radius=radius)

    @property
    def middle(self) -> Vec2:
        return self.mirrored(self.inner).center

    def on_measure(self, width: float, height: float) -> Size:
        """A square, so that the backdrop is a disc, and holds the corners of every item."""
        if self.context.cells:
            return super().on_measure(width, height)
        across = 2 * self._ring_radius() + math.hypot(*self._ring_slot())
        return across, across

    def on_paint(self, canvas: Canvas) -> None:
        theme, middle, radius = self.context.theme, self.middle, self._ring_settled_radius()
        hub, style = radius * self.dead_zone, theme["radial_center"]
        focus = next((each for each in self.widgets if each.focused), None)
        look = style.look("focused" if focus else "idle")
        if not self.context.cells:
            look.draw(canvas, Rect.from_center(*middle, 2 * hub, 2 * hub))
        if self.aim.length > self.dead_zone:
            pointer = theme["radial_pointer"]
            side = pointer.min_width
            # It stops at the inside of the ring, where no item can hide it.
            reach = max(radius - (max(self._ring_slot()) + side) / 2, hub)
            tip = middle + (self.aim * radius).limited(reach)
            pointer.idle.draw(canvas, Rect.from_center(*tip, side, side))
        if focus and focus.caption and not self.context.cells:
            wide = max(2 * hub, radius) - Insets.of(style.padding).across
            words = self.translate(focus.caption).split() or [""]
            longest = max(self.lay_text(each, style=style).width for each in words)
            # Smaller rather than broken in the middle of a word, while it can still be read.
            size = style.text_size * min(max(wide / (longest + 1), 0.65), 1)
            room = Rect.from_center(*middle, wide, 3 * size)
            style = style.but(text_size=size)
            self.paint_text(canvas, focus.caption, room, "center", style=style, color=look.color)

    def _ring_radius(self) -> float:
        if self.radius is not None:
            return self.radius
        if cells := self.context.cells:
            return max(super()._ring_radius(), 2 * cells.height)
        hub = self.context.theme["radial_center"].min_width / 2
        clear = max(self._ring_slot()) / 2 + self.style.gap
        return max(super()._ring_radius(), 2 * hub, math.ceil(2 * clear))
