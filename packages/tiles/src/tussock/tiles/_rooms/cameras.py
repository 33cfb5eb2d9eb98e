"""RoomCamera, which keeps one player's camera to a room and pans it to the next."""

from tussock.scenegraph import Camera
from tussock.values import Rect


class RoomCamera:
    """Pans by moving the camera's bounds from what it showed to the new room."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._start: Rect | None = None
        self._elapsed = 0.0
        self._given: Rect | None = None

    def pan_from(self, shown: Rect | None) -> None:
        """Starts a pan from this view, or with None, cuts."""
        self._start, self._elapsed = shown, 0.0

    def advance(self, room: Rect, dt: float, seconds: float) -> bool:
        """Sets the camera's bounds for this tick, and returns whether it is still panning."""
        self._elapsed += dt
        if self._start is not None and self._elapsed < seconds:
            part = self._elapsed / seconds
            part *= part * (3 - 2 * part)
            room = Rect(*(a + (b - a) * part for a, b in zip(self._start, room, strict=True)))
        else:
            self._start = None
        self._camera.bounds = self._given = room
        return self._start is not None

    def release(self) -> None:
        """Frees the camera, unless something else has given it other bounds."""
        if self._given is not None and self._camera.bounds == self._given:
            self._camera.bounds = None
        self._start = self._given = None
