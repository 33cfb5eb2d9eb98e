"""The component through which the scene graph's phases reach a Menu or Hud."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from tussock.draw import Canvas
from tussock.scenegraph import (
    Clock,
    Component,
    Gizmos,
    Input,
    Offer,
    View,
    Viewports,
    ancestry,
    is_drawn,
)
from tussock.values import Rect, WindowFocused

from .._cells.painter import CellPainter
from .painter import Painter

if TYPE_CHECKING:
    from .root import Root
    from .widget import Widget


class Driver(Component):
    """Holds the root's own phases, which leaves every hook to the game's subclasses."""

    _is_laid_out = False

    @property
    def _root(self) -> Root:
        return cast("Root", self.node)

    def on_attach(self) -> None:
        root = self._root
        self._clock = root.system(Clock)
        self._before_draw = root.system(Viewports).about_to_draw.connect(self._lay_out_for_frame)
        if all(node.band is None for node in ancestry(root)):
            root.band = root._root_band
        root._root_due = False
        root._root_request_layout()
        root._root_showing(root.visible)

    def on_detach(self) -> None:
        self._before_draw.disconnect()
        self._root._root_let_go()
        self._root._root_showing(False)
        self._root._root_painter = Painter()

    def on_intercept(self, offer: Offer) -> None:
        root = self._root
        if offer.events and root.visible:
            root._root_user = offer.player
            # Leaving the window releases what was held, which the player did not mean as a click.
            state = root.find_system(Input)
            if state and any(isinstance(e, WindowFocused) and not e.focused for e in state.events):
                root._root_let_go()
        root._root_keys.begin(self._clock.ticks)
        cues = root._root_cues
        cues.listening = root.visible
        try:
            root._root_read(offer)
        finally:
            cues.listening = False
        if root._root_is_pressed():
            offer.await_release()
        root._root_keys.hide(offer)
        cues.play()

    def on_update(self, dt: float) -> None:
        self._root._root_advance(dt)

    def on_assets_reloaded(self) -> None:
        self._root._widget_forget()

    def on_draw(self, canvas: Canvas, view: View) -> None:
        root = self._root
        drawn_at = root.transform
        if not (self._is_laid_out and root._widget_arranged):
            root.lay_out()
        self._is_laid_out = False
        with canvas.in_language(root.context.language or canvas.language):
            if root._root_window:
                self._draw_cells(canvas, view, root._root_window.rect)
                return
            if not isinstance(painter := root._root_painter, Painter):
                painter = root._root_painter = Painter()
            if root.transform == drawn_at or not drawn_at.determinant:
                painter.draw(root, canvas)
            else:
                with canvas.transformed(drawn_at.inverse() @ root.transform):
                    painter.draw(root, canvas)

    def _draw_cells(self, canvas: Canvas, view: View, window: Rect) -> None:
        """Cells cannot be scaled or turned, so only the root's place is kept."""
        root = self._root
        if not isinstance(painter := root._root_painter, CellPainter):
            painter = root._root_painter = CellPainter()
        if (in_force := view.transform @ root.world_transform).determinant:
            with canvas.transformed(in_force.inverse() @ root._root_placement(view)):
                painter.draw(root, canvas, window)

    def _lay_out_for_frame(self) -> None:
        """In `on_draw` it would be too late for the ordinary nodes inside."""
        self._is_laid_out = self._root.visible and is_drawn(self._root)
        if self._is_laid_out:
            self._root.lay_out()

    def on_debug_draw(self, gizmos: Gizmos) -> None:
        root = self._root
        if gizmos.on("ui") and root.visible:
            root.lay_out()
            _box_widgets(root, root, root.rect, gizmos)


def _box_widgets(root: Root, parent: Widget, clip: Rect, gizmos: Gizmos) -> None:
    """As much of each widget as is not scrolled out of sight. The focus is a trigger."""
    for widget in parent.widgets:
        to_root = widget.transform_to(root)
        if not (box := to_root.bounds(widget.rect).intersection(clip)).is_empty:
            gizmos.rect("ui", "trigger" if widget.focused else "bounds", *box)
        inner = widget.clip_rect
        inner = clip if inner is None else to_root.bounds(inner).intersection(clip)
        _box_widgets(root, widget, inner, gizmos)
