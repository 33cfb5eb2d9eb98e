"""Which monitor a window is on, and covering that monitor."""

from dataclasses import dataclass

import glfw

from tussock.values import Event

from ._listener import Handle

_Area = tuple[int, int, int, int]


@dataclass(frozen=True, slots=True)
class Screen:
    """A monitor in its current video mode. `area` is x, y, width and height on the desktop."""

    monitor: Handle
    area: _Area
    refresh_rate: int


def screen_of(window: Handle) -> Screen | None:
    """Returns the monitor that shows most of the window, or None if there is none.

    Wayland does not give a window's position, so there it is the primary monitor.
    """
    screens = [screen for screen in map(_describe, glfw.get_monitors()) if screen]
    if len(screens) < 2 or glfw.get_platform() == glfw.PLATFORM_WAYLAND:
        return screens[0] if screens else None
    area = _area_of(window)
    return max(screens, key=lambda screen: _overlap(screen.area, area))


def _describe(monitor: Handle) -> Screen | None:
    try:
        mode = glfw.get_video_mode(monitor)
    except ValueError:  # A null pointer: the monitor has just been unplugged.
        return None
    return Screen(monitor, (*glfw.get_monitor_pos(monitor), *mode.size), mode.refresh_rate)


def _area_of(window: Handle) -> _Area:
    return (*glfw.get_window_pos(window), *glfw.get_window_size(window))


def _overlap(a: _Area, b: _Area) -> int:
    width = min(a[0] + a[2], b[0] + b[2]) - max(a[0], b[0])
    height = min(a[1] + a[3], b[1] + b[3]) - max(a[1], b[1])
    return max(width, 0) * max(height, 0)


class Fullscreen:
    """Takes a shown window over its monitor with no change of video mode, and back.

    On Windows, GLFW's own fullscreen stays above every other program even after Alt+Tab. A
    borderless window of the monitor's size does not, and the taskbar makes way for it too.
    """

    def __init__(self, window: Handle) -> None:
        self._window = window
        self._borderless = glfw.get_platform() == glfw.PLATFORM_WIN32
        self._windowed_area: _Area | None = None
        self._was_maximized = False

    def enter(self) -> None:
        window = self._window
        if self._windowed_area or (screen := screen_of(window)) is None:
            return
        if self._borderless:
            self._was_maximized = bool(glfw.get_window_attrib(window, glfw.MAXIMIZED))
            glfw.restore_window(window)
            self._windowed_area = _area_of(window)
            glfw.set_window_attrib(window, glfw.DECORATED, False)
            self._place(None, screen.area)
        else:
            self._windowed_area = _area_of(window)
            self._place(screen.monitor, screen.area, screen.refresh_rate or glfw.DONT_CARE)

    def leave(self) -> None:
        area, self._windowed_area = self._windowed_area, None
        if area is None:
            return
        if self._borderless:
            glfw.set_window_attrib(self._window, glfw.DECORATED, True)
        self._place(None, area)
        if self._was_maximized:
            glfw.maximize_window(self._window)

    def poll(self) -> list[Event]:
        """Returns no events, as on these systems only the game changes fullscreen."""
        return []

    def _place(self, monitor: Handle, area: _Area, refresh_rate: int = glfw.DONT_CARE) -> None:
        glfw.set_window_monitor(self._window, monitor, *area, refresh_rate)
