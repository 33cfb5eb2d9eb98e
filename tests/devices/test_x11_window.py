"""Opening, placing and drawing to real X11 windows."""

import sys

import numpy as np
import pytest

from tussock.values import (
    BackendUnavailableError,
    MouseButton,
    MousePressed,
    Presentation,
    WindowExposed,
    WindowMoved,
    WindowResized,
    WindowSettings,
    WindowVisible,
)

from .desktop import SCREEN, x_server
from .pictures import expect_on_screen, noise, present
from .processes import wait_until
from .remote import child_process

OPENGL_1 = {
    "MESA_GL_VERSION_OVERRIDE": "1.4",
    "MESA_EXTENSION_OVERRIDE": "-GL_ARB_framebuffer_object",
}


def wait_for_size(platform, size):
    wait_until(lambda: platform.seen(WindowResized)[-1:] == [WindowResized(*size)], size)
    assert platform.size == size


@pytest.mark.parametrize("fullscreen", [False, True])
def test_a_window_is_hidden_until_shown(desktop, child, fullscreen):
    platform = child.platform()
    platform.open(WindowSettings(320, 200, "Test", fullscreen), Presentation.SURFACE)
    surface = platform.surface()
    assert (surface.system, surface.display > 0) == ("x11", True)
    child.open(caption="Later")
    desktop.window("Later")
    assert not desktop.windows("Test")
    platform.show()
    assert int(desktop.window("Test")) == surface.window
    platform.close()
    wait_until(lambda: not desktop.windows("Test"), "the window to go")


def test_a_caption_can_be_any_string(desktop, child):
    platform = child.open(caption="Te\0st")
    window = desktop.window("Test")
    for caption, shown in (("Пчела \udc80", "Пчела \ufffd"), ("x" * 20_000_000, "x" * 500)):
        platform.set_caption(caption)
        wait_until(lambda s=shown: desktop.xdotool("getwindowname", window) == f"{s}\n", shown)


def test_moving_minimising_and_restoring_are_reported(desktop, child):
    platform = child.open()
    window = desktop.focus("Test")
    desktop.xdotool("windowmove", window, 40, 50)
    wait_until(lambda: desktop.area(window)[0] < 100, "the move")
    moved = [WindowMoved(*desktop.area(window)[:2])]
    wait_until(lambda: platform.seen(WindowMoved)[-1:] == moved, moved)
    desktop.xdotool("windowminimize", window)
    assert wait_until(lambda: platform.seen(WindowVisible), "minimising") == [WindowVisible(False)]
    platform.events.clear()
    desktop.activate(window)
    assert wait_until(lambda: platform.seen(WindowVisible), "restoring") == [WindowVisible(True)]
    wait_until(lambda: platform.seen(WindowExposed), "exposure")


@pytest.mark.parametrize("resizable", [True, False])
def test_fullscreen_covers_the_screen_and_gives_the_old_place_back(desktop, child, resizable):
    platform = child.open(resizable=resizable)
    window = desktop.focus("Test")
    desktop.xdotool("windowmove", window, 40, 50)
    wait_until(lambda: desktop.area(window)[0] < 100, "the move")
    before = desktop.area(window)
    for _ in range(2):
        platform.set_fullscreen(True)
        platform.set_fullscreen(True)
        wait_for_size(platform, SCREEN)
        expect_on_screen(desktop, None, platform, noise(*SCREEN))
        platform.set_fullscreen(False)
        wait_for_size(platform, (320, 200))
        wait_until(lambda: desktop.area(window) == before, lambda: (before, desktop.area(window)))
    assert ("maximum size" in desktop.run("xprop", "-id", window)) != resizable


def test_a_window_opened_fullscreen_stays_without_focus_and_leaves_to_its_size(desktop, child):
    platform = child.open(fullscreen=True)
    window = desktop.focus("Test")
    wait_for_size(platform, SCREEN)
    other = child.open(caption="Other")
    desktop.focus("Other")
    platform.poll()
    other.close()
    desktop.activate(window)
    platform.set_fullscreen(False)
    wait_for_size(platform, (320, 200))
    assert WindowVisible(False) not in platform.events


@pytest.mark.parametrize(("scale", "size"), [(1.25, (401, 250)), (2, (642, 400))])
def test_on_a_dense_display_pictures_are_whole_and_clicks_land(desktop, start_child, scale, size):
    desktop.set_scale(scale)
    child = start_child()
    platform = child.open(321, 200)
    window = desktop.focus("Test")
    assert (platform.size, platform.content_scale) == (size, scale)
    expect_on_screen(desktop, window, platform, noise(*size))
    desktop.point(window, 399, 240)
    desktop.xdotool("click", 1)
    clicks = wait_until(lambda: platform.seen(MousePressed), "the click")
    assert clicks == [MousePressed(MouseButton.LEFT, 399, 240)]
    with pytest.raises(ValueError, match=f"1 to {int(16384 / scale)}"):
        child.open(16000, 200)


@pytest.mark.parametrize("driver", [{}, OPENGL_1], ids=["current", "opengl-1"])
def test_pixels_reach_the_screen_exactly(desktop, start_child, driver):
    platform = start_child(**driver).open(333, 201)
    window = desktop.window("Test")
    expect_on_screen(desktop, window, platform, noise(333, 201))

    small = noise(111, 67)
    expect_on_screen(desktop, window, platform, small, small.repeat(3, 0).repeat(3, 1))

    desktop.xdotool("windowsize", window, 451, 303)
    wait_for_size(platform, (451, 303))
    picture = noise(451, 303)
    platform.present_pixels(bytearray(picture), 451, 303)
    wait_until(lambda: np.array_equal(desktop.grab(window), picture[..., :3]), "the first frame")


def test_a_picture_of_the_wrong_length_is_refused_and_odd_sizes_are_harmless(desktop, child):
    platform = child.open()
    with pytest.raises(ValueError, match="4 bytes a pixel"):
        platform.present_pixels(memoryview(bytes(320 * 200 * 3)), 320, 200)
    platform.present_pixels(memoryview(b""), 0, 0)
    present(platform, noise(40_000, 1))
    expect_on_screen(desktop, desktop.window("Test"), platform, noise(320, 200))


def test_a_window_presents_only_in_the_way_it_was_opened_for(child):
    assert child.open(presentation="pixels").surface() is None
    platform = child.open(presentation="surface")
    with pytest.raises(RuntimeError, match=r"Presentation\.PIXELS"):
        present(platform, noise(320, 200))
    with pytest.raises(RuntimeError, match="Close it"):
        platform.open(WindowSettings(320, 200), Presentation.PIXELS)


@pytest.mark.parametrize("closed_first", [0, 1])
def test_two_windows_show_their_own_pictures(desktop, child, closed_first):
    shown = []
    for index in range(2):
        platform = child.open(caption=f"Test {index}")
        window = desktop.window(f"Test {index}")
        desktop.xdotool("windowmove", window, 20 + 400 * index, 50)
        shown.append((window, platform))
    for index in (0, 1, 0):
        expect_on_screen(desktop, *shown[index], noise(320, 200, seed=index))
    shown.pop(closed_first)[1].close()
    expect_on_screen(desktop, *shown[0], noise(320, 200, seed=2))


def test_a_gpu_renderer_can_start_beside_a_window_that_shows_pixels(desktop):
    """wgpu aborts the process if it starts while an OpenGL context is current."""
    code = """
from contextlib import suppress
from tussock.platform_glfw import GlfwPlatform
from tussock.render_wgpu import WgpuRenderer
from tussock.values import BackendUnavailableError, Presentation, WindowSettings
platform = GlfwPlatform()
platform.open(WindowSettings(64, 64), Presentation.PIXELS)
platform.present_pixels(memoryview(bytes(4)), 1, 1)
with suppress(BackendUnavailableError):
    WgpuRenderer().close()
platform.close()
print("alive")
"""
    assert desktop.run(sys.executable, "-c", code) == "alive\n"


def test_without_opengl_the_error_says_what_to_install_and_a_surface_still_opens():
    with x_server("-extension", "GLX") as bare, child_process(bare.env) as child:
        with pytest.raises(BackendUnavailableError, match="libgl1-mesa-dri"):
            child.open(presentation="pixels")
        assert child.open(presentation="surface").surface().system == "x11"


@pytest.mark.parametrize("stale", [{"XDG_SESSION_TYPE": "wayland"}, {"WAYLAND_DISPLAY": "gone"}])
def test_x11_is_used_when_wayland_is_named_but_not_there(start_child, stale):
    assert start_child(**stale).open(presentation="surface").surface().system == "x11"
