import sys
from unittest import mock

import pytest


@pytest.fixture
def glfw(monkeypatch):
    """A stand-in for the library, which has no pads and accepts every call."""
    glfw = mock.MagicMock(library=mock.Mock())
    glfw.get_version.return_value = 3, 4, 0
    glfw.get_monitor_content_scale.return_value = 1, 1
    glfw.get_joystick_guid.return_value = None
    glfw.get_win32_window.return_value = 7
    glfw.JOYSTICK_LAST = 15
    monkeypatch.setenv("PYGLFW_LIBRARY_VARIANT", "x11")
    # Leaving the block also forgets the modules that imported the stand-in.
    with mock.patch.dict(sys.modules, glfw=glfw), mock.patch("ctypes.CFUNCTYPE"):
        yield glfw
