"""The mouse within one Menu or Hud: hovering, clicks, drags and the wheel."""

from __future__ import annotations

from typing import Protocol

from tussock.scenegraph import Offer
from tussock.values import MouseButton, MouseMoved, MousePressed, MouseReleased, Vec2, WheelMoved

from .root import Root, widget_under
from .widget import Widget


class PointerHandler(Protocol):
    """What differs between a Menu and a Hud. A control is a usable widget that can have focus."""

    def hover(self, control: Widget | None) -> None:
        """Called when the mouse moves with no button held."""

    def press(self, control: Widget | None, under: Widget | None) -> None:
        """Called when the left button goes down, before any widget's hook."""


class Pointer:
    """Follows the mouse's events in order, so a click between two ticks lands where it was made."""

    def __init__(self) -> None:
        self._clicking: Widget | None = None
        self._dragging: Widget | None = None

    @property
    def is_pressed(self) -> bool:
        """Whether a click or a drag is under way."""
        return bool(self._clicking or self._dragging)

    def cancel(self) -> None:
        if self._clicking:
            self._clicking.show_as(pressed=False)
        self._clicking = self._dragging = None

    def read(self, root: Root, offer: Offer, handler: PointerHandler) -> None:
        """Acts on this tick's events, and takes the mouse if it is busy with this root."""
        mouse = offer.mouse
        if mouse is None:
            return
        busy = self.is_pressed
        if self._dragging and not (self._dragging.ui is root and self._dragging.usable):
            self._dragging = None
        for event in offer.events:
            if not root.is_listening:
                break
            match event:
                case MouseMoved(x, y):
                    self._move(root, root.from_screen(x, y), handler)
                case MousePressed(button, x, y):
                    busy |= widget_under(root, root.from_screen(x, y)) is not None
                    if button is MouseButton.LEFT:
                        self._press(root, root.from_screen(x, y), handler)
                case MouseReleased(MouseButton.LEFT, x, y):
                    self._release(root, root.from_screen(x, y))
                case WheelMoved(dx, dy):
                    if under := widget_under(root, root.from_screen(*mouse.position)):
                        busy = True
                        any(each.usable and each.on_wheel(dx, dy) for each in under.lineage())
                case _:
                    continue
            root.lay_out()
        if self.is_pressed and not offer.down(MouseButton.LEFT):
            self.cancel()
        if busy:
            offer.take_mouse()

    def _move(self, root: Root, point: Vec2, handler: PointerHandler) -> None:
        if self._dragging:
            self._dragging.on_pointer_move(*_to_local(self._dragging, root, point))
            return
        under = widget_under(root, point)
        control = _control_around(under)
        if self._clicking:
            self._clicking.show_as(pressed=control is self._clicking)
            return
        handler.hover(control)
        for each in under.lineage() if under else ():
            if each.usable:
                each.on_hover(*_to_local(each, root, point))

    def _press(self, root: Root, point: Vec2, handler: PointerHandler) -> None:
        self.cancel()
        under = widget_under(root, point)
        control = _control_around(under)
        handler.press(control, under)
        for each in under.lineage() if under else ():
            if each.usable and each.on_pointer_down(*_to_local(each, root, point)):
                self._dragging = each
                return
            if each is control:
                if each.activate_on == "press":
                    each.activate(flash=True)
                else:
                    self._clicking = each
                    each.show_as(pressed=True)
                return

    def _release(self, root: Root, point: Vec2) -> None:
        clicking, dragging = self._clicking, self._dragging
        self.cancel()
        if dragging and dragging.ui is root:
            dragging.on_pointer_up(*_to_local(dragging, root, point))
        elif clicking and _control_around(widget_under(root, point)) is clicking:
            clicking.activate()


def _control_around(under: Widget | None) -> Widget | None:
    found = next((each for each in under.lineage() if each.focusable), None) if under else None
    return found if found and found.usable else None


def _to_local(widget: Widget, root: Root, point: Vec2) -> Vec2:
    return widget.transform_to(root).inverse().apply(*point)
