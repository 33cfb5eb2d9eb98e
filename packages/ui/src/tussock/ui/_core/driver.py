"""The component through which the scene graph's phases reach a Menu or Hud."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

from tussock.draw import Band, Canvas
from tussock.scenegraph import Component, Input, Node2D, Offer, View
from tussock.values import WindowFocused

from .painter import Painter

if TYPE_CHECKING:
    from .root import Root


class Driver(Component):
    """Holds the root's own phases, which leaves every hook to the game's subclasses."""

    @property
    def _root(self) -> Root:
        return cast("Root", self.node)

    def on_attach(self) -> None:
        root = self._root
        if all(node.band is None for node in ancestry(root)):
            root.band = Band.HUD
        root._root_due = False
        root._root_request_layout()

    def on_detach(self) -> None:
        self._root._root_let_go()
        self._root._root_painter = Painter()

    def on_intercept(self, offer: Offer) -> None:
        root = self._root
        if offer.events and root.visible:
            root._root_user = offer.player
            # Leaving the window releases what was held, which the player did not mean as a click.
            state = root.find_system(Input)
            if state and any(isinstance(e, WindowFocused) and not e.focused for e in state.events):
                root._root_let_go()
        cues = root._root_cues
        cues.listening = root.visible
        try:
            root._root_read(offer)
        finally:
            cues.listening = False
        cues.play()

    def on_update(self, dt: float) -> None:
        self._root._root_advance(dt)

    def on_assets_reloaded(self) -> None:
        self._root._widget_forget()

    def on_draw(self, canvas: Canvas, view: View) -> None:
        root = self._root
        drawn_at = root.transform
        root.lay_out()
        with canvas.in_language(root.context.language or canvas.language):
            if root.transform == drawn_at or not drawn_at.determinant:
                root._root_painter.draw(root, canvas)
            else:
                with canvas.transformed(drawn_at.inverse() @ root.transform):
                    root._root_painter.draw(root, canvas)


def ancestry(node: Node2D | None) -> Iterator[Node2D]:
    while node is not None:
        yield node
        node = node.parent
