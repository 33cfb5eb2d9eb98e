"""What the platform does with no display. tests/devices has the tests in real windows."""

import os
import subprocess
import sys

import pytest

from tussock.platform_sdl import SdlPlatform
from tussock.values import Key, Rect

OPEN = """
import sys
sys.modules.update(dict.fromkeys(sys.argv[1:]))
from tussock.platform_sdl import SdlPlatform
from tussock.values import BackendUnavailableError, Presentation, WindowSettings
print(SdlPlatform.missing_extra(), *SdlPlatform.diagnose())
try:
    SdlPlatform().open(WindowSettings(64, 64), Presentation.PIXELS)
except BackendUnavailableError as error:
    print("Refused:", error)
"""


def try_to_open(*hidden_modules):
    env = {k: v for k, v in os.environ.items() if not k.startswith(("DISPLAY", "WAYLAND", "SDL"))}
    return subprocess.check_output(
        [sys.executable, "-c", OPEN, *hidden_modules], env=env, text=True
    )


def test_with_no_window_calls_do_nothing():
    platform = SdlPlatform()
    platform.rumble(0, 1, 1, 1)
    platform.set_text_area(Rect(0, 0, 1, 1))
    assert (platform.size, platform.poll(), platform.key_label(Key.W)) == ((0, 0), (), "W")


def test_without_the_extra_everything_gives_the_install_command():
    assert try_to_open("sdl2").count("pip install pysdl2 pysdl2-dll") == 3


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a display.")
@pytest.mark.skipif(SdlPlatform.missing_extra() is not None, reason="It needs the extra `sdl`.")
def test_with_no_display_it_refuses_rather_than_open_an_unseen_window():
    assert "Refused: There is no display" in try_to_open()
