"""The mouse, within one Menu or Hud."""

from __future__ import annotations

from operator import attrgetter
from typing import TYPE_CHECKING

from tussock.scenegraph import Offer
from tussock.values import MouseButton, MouseMoved, MousePressed, MouseReleased, Vec2, WheelMoved

from .widget import Widget

if TYPE_CHECKING:
    from .root import Root


def widget_under(widget: Widget, point: Vec2) -> Widget | None:
    """The frontmost widget that a player could mean by a point in this one's coordinates."""
    clip = widget.clip_rect
    if clip is None or clip.contains(*point):
        for child in sorted(widget.widgets, key=attrgetter("z"))[::-1]:
            transform = child.transform
            if transform.determinant and (
                found := widget_under(child, transform.inverse().apply(*point))
            ):
                return found
    solid = widget.focusable or clip is not None or widget.look.back is not None
    return widget if solid and widget.rect.contains(*point) else None


class Pointer:
    """It follows the events in order, so a click between two ticks lands where it was made."""

    def __init__(self) -> None:
        self._clicking: Widget | None = None
        self._dragging: Widget | None = None

    @property
    def is_pressed(self) -> bool:
        """Whether a click or a drag is under way."""
        return bool(self._clicking or self._dragging)

    def drop(self) -> None:
        if self._clicking:
            self._clicking._widget_mark(pressed=False)
        self._clicking = self._dragging = None

    def read(self, root: Root, offer: Offer) -> bool:
        """Whether the mouse is busy with this root, and so should reach nothing behind it."""
        mouse = offer.mouse
        if mouse is None:
            return False
        busy = self.is_pressed
        if self._dragging and not (self._dragging.ui is root and self._dragging.usable):
            self._dragging = None
        for event in offer.events:
            if not root.is_listening:
                break
            match event:
                case MouseMoved(x, y):
                    self._move(root, root.from_screen(x, y))
                case MousePressed(button, x, y):
                    busy |= widget_under(root, root.from_screen(x, y)) is not None
                    if button is MouseButton.LEFT:
                        self._press(root, root.from_screen(x, y))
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
            self.drop()
        return busy

    def _move(self, root: Root, point: Vec2) -> None:
        if self._dragging:
            self._dragging.on_pointer_move(*_within(self._dragging, root, point))
            return
        under = widget_under(root, point)
        target = _control(under)
        if self._clicking:
            self._clicking._widget_mark(pressed=target is self._clicking)
            return
        root._root_hover(target)
        for each in under.lineage() if under else ():
            if each.usable:
                each.on_hover(*_within(each, root, point))

    def _press(self, root: Root, point: Vec2) -> None:
        self.drop()
        under = widget_under(root, point)
        target = _control(under)
        if target:
            root._root_focus_on(target, reveal=False)
        else:
            root._root_clicked_away(under)
        for each in under.lineage() if under else ():
            if each.usable and each.on_pointer_down(*_within(each, root, point)):
                self._dragging = each
                return
            if each is target:
                if each.activate_on == "press":
                    root._root_strike(each)
                else:
                    self._clicking = each
                    each._widget_mark(pressed=True)
                return

    def _release(self, root: Root, point: Vec2) -> None:
        clicking, dragging = self._clicking, self._dragging
        self.drop()
        if dragging and dragging.ui is root:
            dragging.on_pointer_up(*_within(dragging, root, point))
        elif clicking and _control(widget_under(root, point)) is clicking:
            clicking.activate()


def _control(under: Widget | None) -> Widget | None:
    found = next((each for each in under.lineage() if each.focusable), None) if under else None
    return found if found and found.usable else None


def _within(widget: Widget, root: Root, point: Vec2) -> Vec2:
    return widget.transform_to(root).inverse().apply(*point)
