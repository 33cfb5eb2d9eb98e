"""What holds with no display. The tests with real windows are in the repository's tests/devices."""

import math
import os
import subprocess
import sys
from importlib import metadata

import pytest

from tussock.platform_glfw import GlfwPlatform
from tussock.values import BackendUnavailableError, Key, Presentation, WindowSettings

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's environment variables")

OPEN = """
from tussock.platform_glfw import GlfwPlatform
from tussock.values import BackendUnavailableError, Presentation, WindowSettings
for attempt in range(2):
    try:
        GlfwPlatform().open(WindowSettings(64, 64), Presentation.PIXELS)
    except BackendUnavailableError as error:
        print(error)
"""


@pytest.fixture(autouse=True)
def bare_environment(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("DISPLAY", "WAYLAND_", "XDG_", "PYGLFW_", "LANG", "LC_")):
            monkeypatch.delenv(name)


def run(code, **env):
    command = [sys.executable, "-W", "error", "-c", code]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_the_engine_finds_it_by_name():
    assert metadata.entry_points(group="tussock.platforms")["glfw"].load() is GlfwPlatform


def test_glfw_is_not_loaded_until_a_window_opens():
    code = """
import sys
from tussock.platform_glfw import GlfwPlatform
GlfwPlatform().preferred_locales()
print({"glfw", "numpy"} & set(sys.modules))
"""
    assert run(code) == "set()\n"


def test_with_no_window_every_query_has_a_neutral_answer():
    platform = GlfwPlatform()
    platform.show()
    platform.set_caption("caption")
    platform.set_fullscreen(True)
    platform.set_cursor_visible(False)
    platform.set_clipboard("text")
    platform.close()
    assert (platform.size, platform.content_scale, platform.refresh_rate) == ((0, 0), 1, None)
    assert (list(platform.poll()), platform.get_clipboard(), platform.surface()) == ([], "", None)
    assert platform.key_label(Key.PAGE_UP) == "PageUp"
    with pytest.raises(RuntimeError, match="no window"):
        platform.present_pixels(memoryview(bytes(4)), 1, 1)


@pytest.mark.parametrize("side", [0, -5, 16385, 2**40, 320.5, math.nan, "320", None])
def test_an_impossible_size_is_refused(side):
    for size in ((side, 200), (200, side)):
        with pytest.raises(ValueError, match="whole numbers from 1 to 16384"):
            GlfwPlatform().open(WindowSettings(*size), Presentation.SURFACE)


@on_linux
def test_with_no_display_the_error_says_how_to_get_one(monkeypatch, tmp_path):
    with pytest.raises(BackendUnavailableError, match=r"DISPLAY is not set.*xvfb-run"):
        GlfwPlatform().open(WindowSettings(64, 64), Presentation.SURFACE)
    monkeypatch.setenv("WAYLAND_DISPLAY", str(tmp_path / "gone"))
    with pytest.raises(BackendUnavailableError, match="nothing answers at WAYLAND_DISPLAY"):
        GlfwPlatform().open(WindowSettings(64, 64), Presentation.SURFACE)


@on_linux
def test_a_display_that_cannot_be_reached_gives_an_error_and_no_warning():
    assert run(OPEN, DISPLAY="malformed").count("Cannot reach the display (X11: ") == 2


def test_a_library_that_does_not_load_gives_an_error(tmp_path):
    output = run(OPEN, DISPLAY="malformed", PYGLFW_LIBRARY=str(tmp_path / "absent"))
    assert output.count("GLFW did not load") == 2


@pytest.mark.parametrize("seconds", [0.0001, 0.004, 0.02])
def test_sleep_is_never_short(seconds):
    platform = GlfwPlatform()
    before = platform.now()
    platform.sleep(seconds)
    assert platform.now() - before >= seconds


@on_linux
@pytest.mark.parametrize(
    ("env", "locales"),
    [
        ({}, ()),
        ({"LANG": "C.UTF-8"}, ()),
        ({"LANG": "POSIX", "LANGUAGE": "de"}, ()),
        ({"LANG": "de_AT.UTF-8"}, ("de-AT",)),
        ({"LANG": "de_DE.ISO-8859-15@euro"}, ("de-DE",)),
        ({"LANG": "sr_RS.UTF-8@latin"}, ("sr-Latn-RS",)),
        ({"LANG": "en_US", "LC_MESSAGES": "pl_PL"}, ("pl-PL",)),
        ({"LANG": "en_US", "LC_MESSAGES": "pl_PL", "LC_ALL": "fil_PH"}, ("fil-PH",)),
        ({"LANG": "pt_BR.UTF-8", "LC_ALL": "", "LANGUAGE": "fr::pt_BR:en"}, ("fr", "pt-BR", "en")),
        ({"LANGUAGE": "zh-hant-tw:es_419:?!:en_US_POSIX"}, ("zh-Hant-TW", "es-419", "en-US")),
    ],
)
def test_locales_come_from_the_environment_as_gettext_reads_it(monkeypatch, env, locales):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    assert GlfwPlatform().preferred_locales() == locales
