"""A View: the part of the screen being drawn, and the part of the world that it shows."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tussock.values import Rect, Transform, Vec2

if TYPE_CHECKING:
    from .._players.player import Player
    from .camera import Camera


@dataclass(frozen=True, slots=True)
class View:
    """A rectangle of the screen, in the game's own units, as it is at one moment.

    Lay things out by `width` and `height`: the canvas is already moved to `x` and `y`.
    """

    x: float
    y: float
    width: float
    height: float
    player: Player | None = None
    camera: Camera | None = None
    world_x: float = 0.0
    world_y: float = 0.0
    """The point of the world at the view's top-left."""
    zoom: float = 1.0
    interpolation: float = 1.0
    """How far the picture is from the tick before last to the last one, from 0 to 1."""

    @property
    def rect(self) -> Rect:
        """On the screen."""
        return Rect(self.x, self.y, self.width, self.height)

    @property
    def world_rect(self) -> Rect:
        """The part of the world that shows."""
        return Rect(self.world_x, self.world_y, self.width / self.zoom, self.height / self.zoom)

    @property
    def transform(self) -> Transform:
        """From the world to the screen."""
        zoom = self.zoom
        return Transform(
            self.x - self.world_x * zoom, self.y - self.world_y * zoom, zoom, 0, 0, zoom
        )

    def to_world(self, x: float, y: float) -> Vec2:
        """The point of the world under a point of the screen, such as the mouse's."""
        return self.transform.inverse().apply(x, y)

    def to_screen(self, x: float, y: float) -> Vec2:
        return self.transform.apply(x, y)
