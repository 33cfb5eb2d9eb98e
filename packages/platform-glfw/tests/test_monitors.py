"""Fullscreen with two monitors, which no virtual X server offers, against a stand-in for GLFW."""

from types import SimpleNamespace

import pytest

from tussock.platform_glfw import GlfwPlatform
from tussock.values import Presentation, WindowSettings

PLACES = {"left": (0, 0), "right": (1920, -100)}
MODES = {
    "left": SimpleNamespace(size=(1920, 1080), refresh_rate=60),
    "right": SimpleNamespace(size=(2560, 1440), refresh_rate=144),
}
MOSTLY_RIGHT = 1800, 50, 640, 480


@pytest.fixture(autouse=True)
def monitors(glfw):
    glfw.get_monitors.return_value = list(PLACES)
    glfw.get_monitor_pos = PLACES.get
    glfw.get_video_mode = MODES.get
    glfw.get_window_pos.return_value = MOSTLY_RIGHT[:2]
    glfw.get_window_size.return_value = MOSTLY_RIGHT[2:]
    glfw.get_window_attrib.return_value = 0


def places_taken_by_toggling(glfw):
    platform = GlfwPlatform()
    platform.open(WindowSettings(640, 480), Presentation.SURFACE)
    platform.show()
    platform.set_fullscreen(True)
    platform.set_fullscreen(False)
    return platform.refresh_rate, [call.args[1:6] for call in glfw.set_window_monitor.mock_calls]


def test_fullscreen_takes_the_monitor_that_shows_most_of_the_window(glfw):
    expected = [("right", 1920, -100, 2560, 1440), (None, *MOSTLY_RIGHT)]
    assert places_taken_by_toggling(glfw) == (144, expected)


def test_fullscreen_on_windows_is_a_borderless_window(glfw):
    glfw.get_platform.return_value = glfw.PLATFORM_WIN32
    expected = [(None, 1920, -100, 2560, 1440), (None, *MOSTLY_RIGHT)]
    assert places_taken_by_toggling(glfw) == (144, expected)
    borders = [call.args[1:] for call in glfw.set_window_attrib.mock_calls]
    assert borders == [(glfw.DECORATED, False), (glfw.DECORATED, True)]


def test_with_no_monitor_fullscreen_does_nothing(glfw):
    glfw.get_monitors.return_value = []
    assert places_taken_by_toggling(glfw) == (None, [])
