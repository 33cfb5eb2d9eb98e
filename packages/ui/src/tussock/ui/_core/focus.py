"""The focus of one Menu, and a press of confirm on the widget that has it."""

from __future__ import annotations

from tussock.scenegraph import Offer, Player
from tussock.values import Rect, Signal

from .navigation import visible_rect
from .root import Root
from .widget import Widget


class Focus:
    """Keeps the focus on a usable widget as the menu changes, and keeps that widget in sight.

    Its methods are given the menu, since holding it would make a reference cycle.
    """

    def __init__(self) -> None:
        self.widget: Widget | None = None
        self.changed: Signal[Widget | None] = Signal()
        self.pressed_by: Player | None = None
        """The player who is holding confirm down on the widget."""
        self._last_rect: Rect | None = None
        """Where the focus last was, in the menu's coordinates."""
        self._checked: list[Widget] | None = None
        """The menu's list of controls that the widget was last found in."""
        self._needs_reveal = self._is_silent = False

    def move(self, menu: Root, widget: Widget | None, *, reveal: bool) -> None:
        """Gives a widget the focus. With `reveal`, the next layout scrolls it into view."""
        old = self.widget
        if reveal:
            self._needs_reveal, self._checked = True, None
            menu._root_request_layout()
        if widget is old:
            return
        self.cancel_press()
        self.widget = widget
        if widget and not self._is_silent:
            widget.play_ui_sound("move")
        for each in filter(None, (old, widget)):
            if each is old and each.focused and each.ui not in (menu, None):
                continue  # It has gone to another menu, and has the focus there.
            each.show_as(focused=each is widget)
            each.on_focus(each is widget)
        if widget and widget.ui is menu:
            self._last_rect = widget.transform_to(menu).bounds(widget.rect)
        if self.widget is widget:
            self.changed.emit(widget)

    def cycle(self, menu: Root, step: int) -> None:
        """Moves to the next control in tree order, or with -1 to the one before."""
        controls = menu._root_controls
        if self.widget in controls:
            at = controls.index(self.widget) + step
            self.move(menu, controls[at % len(controls)], reveal=True)

    def follow_layout(self, menu: Root, *, changed: bool, auto_focus: bool) -> None:
        """Passes the focus on if its widget is no longer a control, and scrolls to it if asked."""
        if changed and (widget := self.widget) and widget.ui is menu and widget.usable:
            self._last_rect = visible_rect(menu, widget)
        controls = menu._root_controls
        if controls is not self._checked:
            if self.widget not in controls:
                self._is_silent = True
                try:
                    self.move(menu, self._successor(menu) if auto_focus else None, reveal=True)
                finally:
                    self._is_silent = False
            self._checked = controls
            if self.widget:
                self.widget.show_as(focused=True)
        if self._needs_reveal and (widget := self.widget):
            self._needs_reveal = False
            widget.reveal()
            self._last_rect = widget.transform_to(menu).bounds(widget.rect)
            if window := menu._root_region.window:
                window.reveal(visible_rect(menu, widget))

    def follow_removal(self) -> None:
        """Clears the look of a widget that has left the menu, perhaps for another one."""
        if (widget := self.widget) and widget.ui is None:
            self.cancel_press()
            widget.show_as(focused=False)

    def press(self, player: Player) -> None:
        """Starts a press of confirm, which its release completes."""
        if self.widget is None or self.pressed_by:
            return
        if self.widget.activate_on == "press":
            self.widget.activate(flash=True)
        else:
            self.pressed_by = player
            self.widget.show_as(pressed=True)

    def finish_press(self, offer: Offer) -> None:
        """Activates the pressed widget if confirm has come up."""
        if self.widget and self.pressed_by is offer.player:
            released = offer.actions.released("ui_confirm")
            if released or not offer.actions.down("ui_confirm"):
                self.cancel_press()
                if released:
                    self.widget.activate()

    def cancel_press(self) -> None:
        if self.widget and self.pressed_by:
            self.widget.show_as(pressed=False)
        self.pressed_by = None

    def _successor(self, menu: Root) -> Widget | None:
        """Returns the control nearest to where the focus was lost, or else the first."""
        controls = menu._root_controls
        if not controls or self.widget is None or self._last_rect is None:
            return next(iter(controls), None)
        lost = self._last_rect.center
        return min(controls, key=lambda each: (visible_rect(menu, each).center - lost).length)
