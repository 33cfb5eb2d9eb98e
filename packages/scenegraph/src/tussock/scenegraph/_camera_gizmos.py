"""Shows a camera's dead zone, goal and bounds in the debug view."""

from tussock.values import Rect, Transform, Vec2

from ._camera import Camera
from ._gizmos import GizmoRole, Gizmos

_CHANNEL = "cameras"
_FAR = 1e6
"""Stands for an endless side of a dead zone."""


def draw_camera(gizmos: Gizmos, camera: Camera, to_screen: Transform, center: Vec2) -> None:
    """Adds the shapes of a camera whose view is centred on this point of the screen.

    A camera that only follows does not offer the channel.
    """
    tracker = camera._tracker
    is_plain = not (tracker.dead_zone or tracker.look_ahead or camera._angle)
    if (is_plain and not isinstance(camera.smoothing, tuple)) or not gizmos.on(_CHANNEL):
        return
    gizmos.cross(_CHANNEL, "note", *center)
    if camera.bounds:
        _outline(gizmos, "bounds", camera.bounds, to_screen)
    goal, focus = tracker.goal(), tracker.focus
    if goal is not None and focus is not None:
        width, height = (min(side, _FAR) for side in tracker.dead_zone)
        _outline(gizmos, "trigger", Rect.from_center(*focus, width, height), to_screen)
        gizmos.line(_CHANNEL, "path", *to_screen.apply(*focus), *to_screen.apply(*goal))
        gizmos.cross(_CHANNEL, "path", *to_screen.apply(*goal))


def _outline(gizmos: Gizmos, role: GizmoRole, rect: Rect, to_screen: Transform) -> None:
    x, y, right, bottom = rect.x, rect.y, rect.right, rect.bottom
    corners = [to_screen.apply(*at) for at in ((x, y), (right, y), (right, bottom), (x, bottom))]
    for index, corner in enumerate(corners):
        gizmos.line(_CHANNEL, role, *corners[index - 1], *corner)
