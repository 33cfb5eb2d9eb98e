"""SdlPlatform in real windows, with SDL's virtual joysticks for pads."""

import sys
from pathlib import Path

import pytest

from tussock.platform_sdl import SdlPlatform
from tussock.testing.contracts.platform import PlatformContract
from tussock.values import (
    BackendLostError,
    FileDropped,
    Key,
    MouseButton,
    MousePressed,
    PadButton,
    PadConnected,
    PadDisconnected,
    PadPressed,
    PadReleased,
    Presentation,
    Rect,
    TextDropped,
    TextEdited,
    TextEntered,
    WindowSettings,
    WindowVisible,
)

from .desktop import SCREEN
from .pictures import expect_on_screen, noise, present
from .processes import running, skip_for, wait_until
from .remote import child_process
from .test_contract_on_x11 import XdotoolDriver

GAME = """
import sys
from tussock.game import App
from tussock.values import Color

app = App(width=400, height=200, caption="SDL game", platform="sdl", background=Color(255, 0, 0))
app.on.draw(lambda canvas: canvas.rect(0, 0, 100, 50, color=Color(0, 0, 255)))
app.on.key_pressed(lambda key: app.close())
app.run(renderer=sys.argv[1], speaker="silent")
"""


@pytest.fixture(scope="module", autouse=True)
def _needs_sdl():
    if SdlPlatform.missing_extra():
        skip_for("pysdl2 and pysdl2-dll")


@pytest.fixture(scope="module")
def sdl_child(shared_desktop):
    with child_process(shared_desktop.env, "sdl") as child:
        yield child


@pytest.fixture
def platform(desktop, sdl_child):
    platform = sdl_child.open(caption="SDL")
    platform.window = desktop.focus("SDL")
    yield platform
    platform.unplug_all()
    platform.close()


class SdlDriver(XdotoolDriver):
    def focus(self, platform, caption):
        super().focus(platform, caption)
        self._platform = platform

    def plug_pad(self, plugged):
        (self._platform.plug if plugged else self._platform.unplug)()

    def pad_button(self, button, down):
        self._platform.push(button, down)

    def pad_axis(self, axis, value):
        self._platform.move(axis, value)


@pytest.fixture
def driver(desktop, sdl_child):
    return SdlDriver(desktop, sdl_child, None)


class TestSdlForPixels(PlatformContract):
    pass


class TestSdlForSurfaces(PlatformContract):
    presentation = Presentation.SURFACE


@pytest.mark.parametrize("system", ["x11", "wayland"])
@pytest.mark.parametrize("renderer", ["soft", "wgpu"])
def test_a_game_is_drawn_and_hears_keys(desktop, start_weston, system, renderer):
    env, window = desktop.env, None
    if system == "wayland":
        env, window = start_weston("kiosk", "--width=400", "--height=200")
    with running(sys.executable, "-W", "error", "-c", GAME, renderer, env=env) as game:
        window = window or desktop.focus("SDL game")

        def colors():
            picture = desktop.grab(window)
            return picture[10, 10].tolist(), picture[90, 190].tolist()

        wait_until(lambda: colors() == ([0, 0, 255], [255, 0, 0]), colors)
        desktop.xdotool("key", "q")
        assert game.wait(30) == 0


def test_rumble_reaches_the_right_pad_and_ends(platform):
    for name in ("One", "Two"):
        platform.plug(name)
    assert platform.seen(PadConnected) == [PadConnected(0, "One"), PadConnected(1, "Two")]
    platform.rumble(5, 1, 1, 1)
    platform.rumble(1, 1, 0.2, 0.02)
    wait_until(lambda: (platform.poll(), len(platform.motors()) > 1)[1], "the end of the rumble")
    platform.rumble(0, 0, 1, 60)
    platform.rumble(0, 1, 1, 0)
    assert platform.motors() == [
        ("Two", 65535, 13107),
        ("Two", 0, 0),
        ("One", 0, 65535),
        ("One", 0, 0),
    ]


def test_a_pad_keeps_taps_lets_go_when_pulled_and_gets_its_slot_back(platform):
    for name in ("One", "Two"):
        platform.plug(name)
    platform.poll()
    for down in (True, False, True):
        platform.push(PadButton.UP, down, "Two")
    platform.unplug_all()
    assert (
        platform.seen(PadPressed, PadReleased)
        == [PadPressed(1, PadButton.UP), PadReleased(1, PadButton.UP)] * 2
    )
    assert platform.seen(PadDisconnected) == [PadDisconnected(0), PadDisconnected(1)]
    platform.plug("Two")
    assert platform.seen(PadConnected)[-1] == PadConnected(1, "Two")


def test_compositions_arrive_whole_and_typing_ends_them(desktop, platform):
    wait_until(lambda: platform.poll(), "the focus")
    edits = [("に", 1, 0), ("にほんご" * 5, 2, 3)]
    for edit in edits:
        platform.compose(*edit)
    desktop.xdotool("key", "a")
    wait_until(lambda: platform.seen(TextEntered), "the text")
    assert platform.seen(TextEdited) == [*(TextEdited(*edit) for edit in edits), TextEdited("")]


def test_the_text_area_is_passed_on_when_it_changes(platform):
    platform.text_areas()
    for x in (10, 10.2, 1e30):
        platform.set_text_area(Rect(x, 20, 100, 16))
    assert platform.text_areas() == [(10, 20, 100, 16), (32767, 20, 100, 16)]


@pytest.mark.parametrize(
    ("arguments", "event"),
    [
        ([Path("/levels/Höhle 日本.tmx").as_uri()], FileDropped("/levels/Höhle 日本.tmx")),
        (["--text", "Grüße", "日本"], TextDropped("Grüße\n日本")),
    ],
)
def test_drops_arrive(desktop, platform, arguments, event):
    drag = sys.executable, Path(__file__).with_name("drag.py"), platform.window
    with running(*drag, *arguments, env=desktop.env):
        assert wait_until(lambda: platform.seen(FileDropped, TextDropped), "the drop") == [event]


def test_fullscreen_and_back_and_minimising(desktop, platform):
    for fullscreen, size in ((True, SCREEN), (False, (320, 200))):
        platform.set_fullscreen(fullscreen)
        wait_until(lambda size=size: (platform.poll(), platform.size == size)[1], "the size")
    expect_on_screen(desktop, platform.window, platform, noise(320, 200))
    desktop.xdotool("windowminimize", platform.window)
    wait_until(lambda: platform.seen(WindowVisible), "it to hide")
    desktop.activate(platform.window)
    wait_until(lambda: WindowVisible(True) in platform.seen(WindowVisible), "it to show")


def test_labels_follow_the_layout(desktop, platform):
    for layout, label in (("fr", "Z"), ("ru", "Ц"), ("us", "W")):
        desktop.set_layout(layout)
        desktop.xdotool("key", "shift")
        wait_until(
            lambda label=label: (platform.poll(), platform.key_label(Key.W) == label)[1], label
        )


def test_a_dense_x11_desktop_and_then_a_destroyed_window(desktop):
    desktop.set_scale(2)
    with child_process(desktop.env, "sdl") as child:
        platform = child.open(caption="Dense")
        window = desktop.focus("Dense")
        assert (platform.size, platform.content_scale) == ((640, 400), 2)
        expect_on_screen(desktop, window, platform, noise(640, 400))
        desktop.xdotool("windowclose", window)
        with pytest.raises(BackendLostError, match="destroyed"):
            wait_until(lambda: platform.poll() is None, "the loss")
        platform.set_caption("Gone")
        platform.close()


def test_a_dense_wayland_desktop(desktop, start_weston):
    env, output = start_weston("kiosk", "--width=400", "--height=300", "--scale=2")
    with child_process(env, "sdl") as child:
        platform = child.platform()
        platform.open(WindowSettings(400, 300), Presentation.PIXELS)
        platform.show()

        def is_dense():
            present(platform, noise(*platform.size))
            platform.poll()
            return (platform.size, platform.content_scale) == ((800, 600), 2)

        wait_until(is_dense, lambda: platform.size)
        desktop.point(output, 90, 50)
        desktop.point(output, 100, 60)
        desktop.xdotool("click", 1)
        clicks = wait_until(lambda: platform.seen(MousePressed), "the click")
        assert clicks == [MousePressed(MouseButton.LEFT, 100, 60)]
        platform.text_areas()
        for system in ("linux", "win32"):  # SDL takes points on one, and pixels on the other.
            platform.set_text_area_on(system, Rect(10, 20, 100, 16))
        assert platform.text_areas() == [(5, 10, 50, 8), (10, 20, 100, 16)]
        platform.close()
