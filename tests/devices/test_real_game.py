"""A real game, run as a script in a real window, played by xdotool and judged by the screen."""

import sys
from pathlib import Path

import numpy as np
import pytest

from .desktop import SCREEN
from .processes import TIMEOUT, running, skip_for, wait_until

GREEN = 0x7A, 0xD0, 0x7A
START = 150, 90, 16, 16
W_POSITION = 25
NO_VULKAN = dict.fromkeys(("VK_DRIVER_FILES", "VK_ICD_FILENAMES"), "/nonexistent.json")

each_renderer = pytest.mark.parametrize("renderer", ["wgpu", "soft"])


class Played:
    """A running walker.py, shown in the X window `window`."""

    def __init__(self, desktop, process, log):
        self.desktop, self.process, self._log = desktop, process, log
        self.window = None

    def hero(self):
        """x, y, width and height of the exactly green pixels, if they make a solid rectangle."""
        assert self.process.poll() is None, self._log.read_text()
        ys, xs = np.nonzero((self.desktop.grab(self.window) == GREEN).all(axis=2))
        if not len(xs):
            return None
        area = tuple(map(int, (xs.min(), ys.min(), np.ptp(xs) + 1, np.ptp(ys) + 1)))
        return area if area[2] * area[3] == len(xs) else None

    def expect_hero(self, *area):
        wait_until(lambda: self.hero() == area, lambda: f"the hero at {area}, not {self.hero()}")

    def expect_caption(self, pattern):
        def find():
            assert self.process.poll() is None, self._log.read_text()
            return self.desktop.windows(f"Walker {pattern}")

        return wait_until(find, pattern)[0]

    def attend(self, renderer):
        self.window = self.expect_caption(f"{renderer.title()}Renderer .*")
        self.desktop.activate(self.window)

    def walk(self, key, *to):
        """Holds a key until the hero stops at the edge of the screen."""
        self.desktop.xdotool("keydown", key)
        try:
            self.expect_hero(*to)
        finally:
            self.desktop.xdotool("keyup", key)

    def click(self, x, y):
        self.desktop.point(self.window, x, y)
        self.desktop.xdotool("click", 1)

    def ending(self):
        """The exit status, and all that was printed."""
        return self.process.wait(TIMEOUT), self._log.read_text()

    def close(self):
        self.desktop.close(self.window)
        return self.ending()


@pytest.fixture
def launch(desktop, cleanup, tmp_path):
    def launch(renderers, *arguments, env=desktop.env):
        if "wgpu" in renderers and not any(Path("/usr/share/vulkan/icd.d").glob("*.json")):
            skip_for("mesa-vulkan-drivers")
        log = tmp_path / "output.txt"
        output = cleanup.enter_context(log.open("wb"))
        command = sys.executable, Path(__file__).with_name("walker.py"), renderers, *arguments
        game = running(*command, env=env, stdout=output, stderr=output)
        return Played(desktop, cleanup.enter_context(game), log)

    return launch


@pytest.fixture
def play(launch):
    def play(renderer):
        game = launch(renderer)
        game.attend(renderer)
        return game

    return play


@each_renderer
def test_keys_move_the_hero_and_closing_the_window_ends_the_game(play, renderer):
    game = play(renderer)
    game.expect_hero(*START)
    game.walk("Right", 304, 90, 16, 16)
    game.walk("Down", 304, 184, 16, 16)
    assert game.close() == (0, "")


def test_with_no_vulkan_driver_the_game_is_drawn_in_software(desktop, launch):
    game = launch("any", env=desktop.env | NO_VULKAN)
    game.attend("soft")
    game.walk("Left", 0, 90, 16, 16)
    status, output = game.close()
    assert status == 0
    (line,) = output.splitlines()
    assert "mesa-vulkan-drivers" in line


def test_one_process_plays_a_game_on_each_renderer_in_turn(launch):
    renderers = "soft", "wgpu", "soft", "wgpu"
    game = launch(",".join(renderers))
    for renderer in renderers:
        game.attend(renderer)
        game.expect_hero(*START)
        game.desktop.close(game.window)
    assert game.ending() == (0, "")


def test_the_key_at_w_moves_up_on_any_layout(desktop, play):
    game = play("soft")
    for layout, label in (("fr", "Z"), ("ru", "Ц")):
        desktop.set_layout(layout)
        game.walk(W_POSITION, 150, 0, 16, 16)
        game.expect_caption(f"SoftRenderer {label} .*")
        game.walk("Down", 150, 184, 16, 16)


def test_a_key_held_as_focus_is_lost_does_not_stick(desktop, play, child, cleanup):
    game = play("soft")
    cleanup.callback(desktop.xdotool, "keyup", "Right")
    desktop.xdotool("keydown", "Right")
    game.expect_caption(".* focused walking")
    child.open(caption="Other")
    desktop.focus("Other")
    game.expect_caption(".* unfocused still")
    desktop.xdotool("keyup", "Right")
    desktop.activate(game.window)
    game.expect_caption(".* focused still")
    game.walk("Left", 0, 90, 16, 16)


@each_renderer
@pytest.mark.parametrize("scale", [1.25, 2])
def test_clicks_land_on_a_dense_display(desktop, play, renderer, scale):
    desktop.set_scale(scale)
    game = play(renderer)
    assert desktop.area(game.window)[2:] == (320 * scale, 200 * scale)
    game.click(300, 40)
    game.expect_hero(300, 40, 16 * scale, 16 * scale)


@each_renderer
def test_the_picture_follows_a_resize_and_fullscreen(desktop, play, renderer):
    game = play(renderer)
    desktop.xdotool("windowsize", game.window, 701, 400)
    resized = 30 + 300, 180, 32, 32
    game.expect_hero(*resized)
    assert not desktop.grab(game.window)[:, :30].any()

    desktop.xdotool("key", "f")
    wait_until(lambda: desktop.area(game.window) == (0, 0, *SCREEN), "fullscreen")
    game.expect_hero(480, 64 + 288, 51, 51)
    desktop.xdotool("key", "f")
    game.expect_hero(*resized)
    assert game.close() == (0, "")


@each_renderer
def test_an_exception_in_a_hook_comes_out_alone(desktop, play, renderer):
    game = play(renderer)
    game.expect_hero(*START)
    desktop.xdotool("key", "x")
    status, output = game.ending()
    assert (status, output.count("Traceback")) == (1, 1)
    assert output.startswith("Traceback")
    error, kept, _, command = output.splitlines()[-4:]
    assert error == "ZeroDivisionError: a fault in the game"
    assert Path(kept.removeprefix("A replay of this run is in ")).is_file()
    assert command.startswith("To play it: ")


@pytest.mark.parametrize("renderer", ["wgpu", "soft", "any"])
def test_a_game_plays_on_wayland_and_exits_cleanly(desktop, start_weston, launch, renderer):
    env, output = start_weston("desktop", "--width=320", "--height=200", "--scale=2")
    game = launch(renderer, "fullscreen", env=env | (NO_VULKAN if renderer == "any" else {}))
    game.window = output
    game.expect_hero(300, 180, 32, 32)
    game.walk("Right", 608, 180, 32, 32)
    desktop.point(output, 90, 50)  # GLFW hears where the pointer moves to, not where it enters.
    game.click(100, 60)
    game.expect_hero(100, 60, 32, 32)
    desktop.xdotool("key", "q")
    status, printed = game.ending()
    assert (status, len(printed.splitlines())) == (0, int(renderer == "any")), printed
