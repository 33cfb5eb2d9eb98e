"""Fade, the node that darkens the screen and takes all input between two scenes."""

from __future__ import annotations

from tussock.draw import Band, Canvas
from tussock.values import Color, Signal

from .._players.offer import Offer
from .._tree.node import Node2D
from .._views.view import View


class Fade(Node2D):
    """A black cover. It must be the last of its siblings, so that it is offered input first."""

    def __init__(self) -> None:
        super().__init__(band=Band.OVERLAY, z=float("inf"))
        self.time_mode = "real"
        self.went_black: Signal[()] = Signal()
        self._darkness = 0.0
        self._speed = 0.0
        """Darkness a second: negative while it lightens."""

    @property
    def darkening(self) -> bool:
        return self._speed > 0

    @property
    def running(self) -> bool:
        return self._speed != 0

    def darken(self, fade: float) -> None:
        self._speed = 2 / fade

    def lighten(self) -> None:
        self._speed = -abs(self._speed)

    def skip(self, dt: float) -> bool:
        """Advances for a skipped script, or returns False if it must wait for the sweep."""
        if not self.running or self._darkness == float(self.darkening):
            return False
        self.on_update(dt)
        return True

    def on_intercept(self, offer: Offer) -> None:
        offer.take_all()

    def on_update(self, dt: float) -> None:
        self._darkness = min(max(round(self._darkness + self._speed * dt, 9), 0.0), 1.0)
        if self.darkening and self._darkness == 1:
            self.went_black.emit()
        elif not self.darkening and self._darkness == 0:
            self.call_deferred(self._finish)
        self.stay_awake()

    def on_draw(self, canvas: Canvas, view: View) -> None:
        canvas.rect(*canvas.visible_rect, color=Color(0, 0, 0, round(self._darkness * 255)))

    def _finish(self) -> None:
        if not self.darkening:
            self._speed = 0.0
            if self.parent is not None:
                self.parent.remove_node(self)
