"""Hud: widgets that stay on the screen while the game is played."""

from __future__ import annotations

from tussock.scenegraph import Offer, Player

from .root import Root
from .widget import Widget


class Hud(Root):
    """It has no focus. Its widgets answer their hotkeys and the mouse, and take only those."""

    default_role = "hud"
    _hud_hovered: Widget | None = None
    _hud_mouse_holder: Player | None = None

    def _root_read(self, offer: Offer) -> None:
        if offer.mouse is not None:
            self._hud_mouse_holder = offer.player
        elif offer.player is self._hud_mouse_holder:
            self._root_hover(None)
        if not (offer.events or self._root_listeners) or not self.is_listening:
            return
        self.lay_out()
        self._root_hear(offer)
        if self._root_pointer.read(self, offer):
            offer.take_mouse()

    def _root_hover(self, widget: Widget | None) -> None:
        if self._hud_hovered is not None and self._hud_hovered is not widget:
            self._hud_hovered._widget_mark(focused=False)
        self._hud_hovered = widget
        if widget:
            widget._widget_mark(focused=True)
