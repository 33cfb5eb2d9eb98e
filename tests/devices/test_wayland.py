"""Real Wayland windows. Every child process must also exit cleanly, which Wayland makes hard."""

from pathlib import Path

import pytest

from tussock.values import (
    BackendUnavailableError,
    Key,
    KeyPressed,
    MouseButton,
    MousePressed,
    PadConnected,
    Presentation,
    TextEntered,
    WheelMoved,
    WindowFocused,
    WindowResized,
    WindowSettings,
)

from .pictures import expect_on_screen, noise, present
from .processes import running, wait_until

OUTPUT = "--width=400", "--height=300"


def settle(platform, size):
    """Presents, as a Wayland window must to be mapped at all, until it has this size."""

    platform.set_cursor_visible(False)  # Weston draws it into the pictures that are compared.

    def has_size():
        present(platform, noise(*platform.size))
        return platform.size == size and platform.seen(WindowFocused)

    wait_until(has_size, lambda: f"{size}, with {platform.size} and {platform.events}")


@pytest.mark.parametrize("scale", [1, 2])
def test_a_window_shows_pixels_and_hears_input(desktop, start_weston, start_child, scale):
    desktop.set_layout("fr")
    env, output = start_weston("kiosk", *OUTPUT, f"--scale={scale}")
    platform = start_child(env).platform()
    platform.open(WindowSettings(321, 201, "🌱" * 5000, fullscreen=True), Presentation.PIXELS)
    assert platform.key_label(Key.W) == "W"
    platform.show()
    assert platform.key_label(Key.W) == "Z"
    size = 400 * scale, 300 * scale
    settle(platform, size)
    assert platform.content_scale == scale
    assert platform.seen(WindowResized)[-1] == WindowResized(*size)
    expect_on_screen(desktop, output, platform, noise(*size))

    desktop.point(output, 90, 50)
    desktop.point(output, 100, 60)
    desktop.xdotool("click", "--delay", 1, 1, "click", "--delay", 1, 5)
    assert wait_until(lambda: platform.seen(WheelMoved), "the wheel") == [WheelMoved(0, 1)]
    assert platform.seen(MousePressed) == [MousePressed(MouseButton.LEFT, 100, 60)]
    desktop.xdotool("key", 25)
    wait_until(lambda: platform.seen(TextEntered), "text")
    assert platform.seen(KeyPressed, TextEntered)[:2] == [KeyPressed(Key.W), TextEntered("z")]
    platform.set_clipboard("Grüße")
    assert platform.get_clipboard() == "Grüße"
    platform.close()


def test_fullscreen_at_opening_and_toggled(desktop, start_weston, start_child):
    env, output = start_weston("desktop", *OUTPUT, "--scale=2")
    platform = start_child(env).open(161, 101, fullscreen=True)
    for _ in range(2):
        settle(platform, (800, 600))
        expect_on_screen(desktop, output, platform, noise(800, 600))
        platform.set_fullscreen(False)
        settle(platform, (322, 202))
        platform.set_fullscreen(True)


def test_windows_reopen_and_close_in_any_order(desktop, start_weston, start_child, ports):
    env, output = start_weston("kiosk", *OUTPUT)
    child = start_child(env | ports.env, DISPLAY=desktop.env["DISPLAY"])
    first = child.open(presentation="surface")
    surface = first.surface()
    assert (surface.system, surface.window > 0, surface.display > 0) == ("wayland", True, True)
    first.close()
    first, second = child.open(fullscreen=True), child.open(fullscreen=True)
    settle(first, (400, 300))
    settle(second, (400, 300))
    picture = noise(400, 300)
    for _ in range(3):  # The first is now covered, which must not stall it.
        present(first, picture)
    expect_on_screen(desktop, output, second, noise(400, 300, seed=1))
    second.close()
    expect_on_screen(desktop, output, first, picture)
    ports.plug()
    wait_until(lambda: first.seen(PadConnected), "a pad")


def test_a_compositor_with_no_input_devices_is_refused(desktop, start_child):
    headless = "weston", "--backend=headless-backend.so", "--shell=kiosk-shell.so", "--socket=bare"
    with running(*headless, env=desktop.env):
        wait_until(Path(desktop.env["XDG_RUNTIME_DIR"], "bare").exists, "weston")
        with pytest.raises(BackendUnavailableError, match="no seat"):
            start_child(DISPLAY="", WAYLAND_DISPLAY="bare").open()
