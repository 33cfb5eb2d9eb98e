"""RadialMenu: a ring of buttons, chosen by pointing."""

from __future__ import annotations

import math
from typing import Unpack

from tussock.draw import Canvas
from tussock.scenegraph import Node2D, Offer, Player, ancestry
from tussock.values import (
    Key,
    MouseButton,
    MouseMoved,
    MousePressed,
    MouseReleased,
    Rect,
    Vec2,
)

from .._core.attributes import Shown
from .._core.layout import Size
from .._core.menu import Menu
from .._core.options import MenuOptions
from .._core.widget import Widget
from .._layout.ring import Ring
from .._theme.style import Insets
from .picture import IconButton

GRACE_SECONDS = 0.15
"""How long the focus outlasts the stick, which comes back just before the trigger does."""


class RadialMenu(Menu):
    """A menu whose `items` lie in a ring, and are chosen by pointing a stick, keys or the mouse.

    Within `dead_zone` of the middle, or at a disabled item, nothing has the focus. With a `trigger`
    action it is open while that is held, and the release activates what is focused.
    """

    auto_focus = False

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
        """The name of the action that holds the menu open, or None."""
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
        self.focus_changed.connect(self._radial_wheel.show_focus)

    @property
    def ring(self) -> Ring:
        """The Ring that holds the items. Add and remove them there."""
        return self._radial_wheel

    def open(self) -> None:
        """Shows the menu. Raises RuntimeError if it has a `trigger`, which alone opens it."""
        if self.trigger:
            raise RuntimeError(f"This RadialMenu opens only while {self.trigger!r} is held.")
        super().open()

    def direction_of(self, widget: Widget) -> Vec2:
        """Returns the unit vector that points at an item."""
        self.lay_out()
        wheel = self._radial_wheel
        away = widget.transform_to(wheel).bounds(widget.rect).center - wheel.middle
        return away / away.length if away.length else Vec2(0, -1)

    def on_menu_input(self, offer: Offer) -> None:
        trigger, actions = self.trigger, offer.actions
        if trigger and not self.visible and actions.pressed(trigger) and self._radial_may_open():
            self.last_used_by = self._radial_holder = offer.player
            super().open()
        holder = self._radial_holder
        if holder and not (holder.active and self.is_listening):
            self.close()
        if holder in (None, offer.player):
            is_held_open = trigger and self.is_listening
            super().on_menu_input(offer)
            if trigger and is_held_open:
                offer.take(trigger)
                if not actions.down(trigger):
                    self._radial_choose(self.peek_focus() if actions.released(trigger) else None)
        if self._radial_holder or self._radial_clicking:
            offer.await_release()

    def on_navigate(self, offer: Offer) -> None:
        aim = offer.actions.vector("ui_radial_x", "ui_radial_y")
        if aim.length > self._radial_wheel.dead_zone:
            self._radial_pointing = offer.player
            self._radial_grace = GRACE_SECONDS if self.trigger else 0
            self._radial_point(aim)
        elif self._radial_pointing is offer.player:
            self._radial_grace -= offer.dt
            self.stay_awake()
            if self._radial_grace < -1e-9:
                self._radial_pointing = None
                self._radial_point(aim)
        # Keys point only eight ways, so this is how they reach every item of a larger ring.
        if offer.actions.pressed("ui_focus_next") and (controls := self.controls):
            back = offer.down(Key.LEFT_SHIFT) or offer.down(Key.RIGHT_SHIFT)
            if self.peek_focus():
                self.send_tab(back=back)
            else:
                self.focus = controls[-1 if back else 0]
            self._radial_pointing, self._radial_wheel.aim = None, Vec2()

    def on_confirm_down(self, offer: Offer) -> None:
        if not self.trigger:
            super().on_confirm_down(offer)

    def on_mouse_input(self, offer: Offer) -> None:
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
            self._radial_point((at - wheel.middle) / (wheel.placed_radius or 1))
            if isinstance(event, MousePressed):
                self._radial_clicking = self.peek_focus()
                offer.take_mouse()
            if item := self._radial_clicking:
                on_it, up = item is self.peek_focus(), isinstance(event, MouseReleased)
                item.show_as(pressed=on_it and not up)
                if up:
                    self._radial_clicking = None
                    if on_it:
                        self._radial_choose(item)

    def on_input_reset(self) -> None:
        if self._radial_clicking:
            self._radial_clicking.show_as(pressed=False)
        self._radial_holder = self._radial_pointing = self._radial_clicking = None
        self._radial_point(Vec2())

    def _radial_may_open(self) -> bool:
        return self.enabled and all(node.visible for node in ancestry(self.parent))

    def _radial_choose(self, item: Widget | None) -> None:
        if item:
            item.activate()
        if self.trigger:
            self.close()

    def _radial_point(self, aim: Vec2) -> None:
        wheel, item = self._radial_wheel, None
        if aim.length > wheel.dead_zone and (items := [w for w in wheel.widgets if w.focusable]):
            item = max(items, key=lambda each: round(self.direction_of(each).dot(aim), 6))
        wheel.aim = aim / max(aim.length, 1)
        self.focus = item if item and item.usable else None


class RadialItem(IconButton):
    """A round icon for a RadialMenu, whose `text` shows in the middle while it has the focus."""

    default_role = "radial_item"
    measure_uses_room = False, False
    _icon_shows_text = False

    def on_measure(self, width: float, height: float) -> Size:
        size = super().on_measure(width, height)
        return size if self.context.cells else (max(size), max(size))


class _Wheel(Ring):
    """The ring with its backdrop, its pointer, and the focused item's caption on the dead zone."""

    default_role = "radial"
    measure_uses_room = False, False
    dead_zone = 0.5
    aim = Shown[Vec2]()

    def __init__(self, *items: Node2D, radius: float | None) -> None:
        self.aim = Vec2()
        super().__init__(*items, radius=radius)

    @property
    def middle(self) -> Vec2:
        return self.mirrored(self.inner).center

    def show_focus(self, focus: Widget | None) -> None:
        self.repaint()

    def on_measure(self, width: float, height: float) -> Size:
        """Asks for a square that holds every item, so that the backdrop is a disc."""
        if self.context.cells:
            return super().on_measure(width, height)
        across = 2 * self.wanted_radius + math.hypot(*self.slot_size)
        return across, across

    def on_paint(self, canvas: Canvas) -> None:
        theme, middle, radius = self.context.theme, self.middle, self.placed_radius
        hub, style = radius * self.dead_zone, theme["radial_center"]
        focus = next((each for each in self.widgets if each.focused), None)
        look = style.look("focused" if focus else "idle")
        if not self.context.cells:
            look.draw(canvas, Rect.from_center(*middle, 2 * hub, 2 * hub))
        if self.aim.length > self.dead_zone:
            pointer = theme["radial_pointer"]
            side = pointer.min_width
            # It stops at the inside of the ring, where no item can hide it.
            reach = max(radius - (max(self.slot_size) + side) / 2, hub)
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

    @property
    def wanted_radius(self) -> float:
        if self.radius is not None:
            return self.radius
        if cells := self.context.cells:
            return max(super().wanted_radius, 2 * cells.height)
        hub = self.context.theme["radial_center"].min_width / 2
        clear = max(self.slot_size) / 2 + self.style.gap
        return max(super().wanted_radius, 2 * hub, math.ceil(2 * clear))
