"""The curtain: the node that darkens the screen, and holds off input, during a fade."""

from __future__ import annotations

from tussock.draw import Band, Canvas
from tussock.values import Color, Signal

from .._players.offer import Offer
from .._systems import Host
from .._tree.node import Node2D
from .._views.view import View


class Curtain(Node2D):
    """It must be the last of its siblings, so as to be the first that is offered input."""

    def __init__(self) -> None:
        super().__init__(band=Band.OVERLAY, z=float("inf"))
        self.closed: Signal[()] = Signal()
        self._darkness = 0.0
        self._speed = 0.0
        """Darkness a second: negative while it opens."""

    @property
    def closing(self) -> bool:
        return self._speed > 0

    @property
    def moving(self) -> bool:
        return self._speed != 0

    def close(self, fade: float) -> None:
        self._speed = 2 / fade

    def open(self) -> None:
        self._speed = -abs(self._speed)

    def on_intercept(self, offer: Offer) -> None:
        offer.take_all()

    def on_update(self, dt: float) -> None:
        self._darkness = min(max(round(self._darkness + self._speed * dt, 9), 0.0), 1.0)
        if self.closing and self._darkness == 1:
            self.closed.emit()
        elif not self.closing and self._darkness == 0:
            self.call_deferred(self._finish)
        if host := self.find_system(Host):
            host.stay_awake()

    def on_draw(self, canvas: Canvas, view: View) -> None:
        canvas.rect(*canvas.visible_rect, color=Color(0, 0, 0, round(self._darkness * 255)))

    def _finish(self) -> None:
        if not self.closing:
            self._speed = 0.0
            if self.parent is not None:
                self.parent.remove_node(self)
