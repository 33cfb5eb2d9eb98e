"""Hud: widgets that stay on the screen while the game is played."""

from __future__ import annotations

from typing import Unpack, cast

from tussock.scenegraph import Node2D, Offer, Player

from .options import RootOptions
from .root import Root
from .root_input import RootInput
from .widget import Widget


class Hud(Root):
    """A layer of widgets with no focus, which takes only their hotkeys and the clicks on them."""

    default_role = "hud"

    def __init__(self, *children: Node2D, **options: Unpack[RootOptions]) -> None:
        super().__init__(*children, **options)
        self.add_component(_HudInput(self))


class _HudInput(RootInput):
    _hovered: Widget | None = None
    _mouse_holder: Player | None = None

    def read(self, offer: Offer) -> None:
        hud = cast(Hud, self.node)
        if offer.mouse is not None:
            self._mouse_holder = offer.player
        elif offer.player is self._mouse_holder:
            self.hover(None)
        if (offer.events or hud._root_listeners) and hud.is_listening:
            hud.lay_out()
            self.read_hotkeys(offer)
            self.pointer.read(hud, offer, self)

    def hover(self, control: Widget | None) -> None:
        if self._hovered is not None and self._hovered is not control:
            self._hovered.show_as(focused=False)
        self._hovered = control
        if control:
            control.show_as(focused=True)

    def press(self, control: Widget | None, under: Widget | None) -> None:
        """Does nothing, as there is no focus to move."""
