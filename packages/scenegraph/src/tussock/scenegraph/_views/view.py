"""View, which is a part of the screen and the part of the world that it shows."""

from __future__ import annotations

from dataclasses import dataclass

from tussock.values import Rect, Transform, Vec2

from .._camera import Camera
from .._players.player import Player


@dataclass(frozen=True, slots=True)
class View:
    """A rectangle of the screen, in the game's own units, as it is at one moment.

    Lay things out by `width` and `height`: the canvas is already moved to `x` and `y`.
    """

    x: float
    """The left edge on the screen."""
    y: float
    """The top edge on the screen."""
    width: float
    """The width on the screen."""
    height: float
    """The height on the screen."""
    player: Player | None = None
    """The player whose view it is, or None for the whole screen or a solo camera."""
    camera: Camera | None = None
    """The camera that it looks through, or None outside a WorldView."""
    world_x: float = 0.0
    """The x of the point of the world at the view's top-left."""
    world_y: float = 0.0
    """The y of the point of the world at the view's top-left."""
    zoom: float = 1.0
    """The screen units for each unit of the world."""
    interpolation: float = 1.0
    """How far the picture is from the tick before last to the last one, from 0 to 1."""
    angle: float = 0.0
    """The degrees that the camera is turned clockwise."""

    @property
    def rect(self) -> Rect:
        """The view's rectangle on the screen."""
        return Rect(self.x, self.y, self.width, self.height)

    @property
    def world_rect(self) -> Rect:
        """The part of the world that shows, or the box around it if the camera is turned."""
        if self.angle:
            return self.transform.inverse().bounds(self.rect)
        return Rect(self.world_x, self.world_y, self.width / self.zoom, self.height / self.zoom)

    @property
    def transform(self) -> Transform:
        """The transform from world coordinates to the screen's."""
        zoom = self.zoom
        if self.angle:
            turned = Transform.of(self.x, self.y, -self.angle, (zoom, zoom))
            return turned @ Transform(-self.world_x, -self.world_y)
        return Transform(
            self.x - self.world_x * zoom, self.y - self.world_y * zoom, zoom, 0, 0, zoom
        )

    def to_world(self, x: float, y: float) -> Vec2:
        """Converts a point of the screen, such as the mouse's, to the world's coordinates."""
        return self.transform.inverse().apply(x, y)

    def to_screen(self, x: float, y: float) -> Vec2:
        """Converts a point of the world to the screen's coordinates."""
        return self.transform.apply(x, y)
