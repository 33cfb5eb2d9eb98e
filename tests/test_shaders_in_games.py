"""Shader files, screenshots that have shaders, and the commands that meet them."""

import os
import traceback
from itertools import count

import numpy as np
import PIL.Image
import pytest
from click.testing import CliRunner

from tussock.cli import main
from tussock.draw import Blend, Console, Image, RenderTarget, Shader, ShaderError
from tussock.game import App, Assets, Game, Loop, load_backend
from tussock.render_soft import SoftRenderer
from tussock.scenegraph import Sprite
from tussock.testing import Harness, VirtualPlatform
from tussock.testing.contracts.renderer_support import expect, noise
from tussock.values import BackendUnavailableError, Color


def wgsl(color):
    return f"// A test.\nfn shade(pixel: Pixel) -> vec4f {{\n    return {color};\n}}\n"


GREEN, SAME = wgsl("vec4f(0.0, u.gain, 0.0, 1.0)"), wgsl("pixel.color")


@pytest.fixture(scope="session")
def gpu():
    try:
        load_backend("renderer", "wgpu")().close()
    except BackendUnavailableError as error:
        pytest.skip(f"needs system package: mesa-vulkan-drivers ({error})")


@pytest.fixture
def no_gpu(monkeypatch):
    def refuse(self, platform=None):
        raise BackendUnavailableError("No graphics adapter was found.")

    monkeypatch.setattr(load_backend("renderer", "wgpu"), "__init__", refuse)


def green_game(**options):
    sprite = Sprite(Image.solid(4, 4), anchor=(0, 0), shader=Shader(GREEN, gain=1.0))
    return Game(sprite, width=4, height=4, **options)


def pixel(h):
    return h.screenshot().getpixel((1, 1))


def test_a_file_is_loaded_once_and_each_shader_has_its_own_uniforms(tmp_path):
    (tmp_path / "a.wgsl").write_text(GREEN, "utf-8-sig", newline="\r\n")
    assets = Assets(tmp_path)
    with assets.group() as group:
        group.preload(shaders="a.wgsl").wait()
        assert assets.loaded == ["a.wgsl"]
        one, other = group.shader("a.wgsl", gain=0.5), group.shader("./a.wgsl", gain=1.0)
    assert one.source is other.source
    assert (one.source.text, one["gain"], other["gain"]) == (GREEN, 0.5, 1.0)
    assert assets.loaded == []


def test_a_saved_file_shows_and_a_faulty_one_keeps_the_last(gpu, tmp_path, caplog):
    seconds = count(1)

    def save(text):
        (tmp_path / "a.wgsl").write_text(text)
        os.utime(tmp_path / "a.wgsl", (next(seconds),) * 2)

    save(GREEN)
    game = green_game(media_root=tmp_path)
    game.assets.hot_reload = True
    game.root.shader = game.assets.shader("a.wgsl", gain=1.0, picture=Image.solid(1, 1))
    with Harness(game) as h:
        assert pixel(h) == Color.LIME
        save(wgsl("vec4f(u.gian)"))
        h.step(60)
        assert pixel(h) == Color.LIME
        assert len(caplog.messages) == 1
        assert "a.wgsl, line 3" in caplog.text
        save(wgsl("vec4f(u.gain, 0.0, 0.0, 1.0)"))
        h.step(60)
        assert pixel(h) == Color.RED


def test_a_fault_stops_a_run_with_its_message_and_none_of_the_renderer_s_calls(gpu, monkeypatch):
    def backends(installed, settings, *names):
        kind = load_backend("renderer", "wgpu")
        (platform := VirtualPlatform()).open(settings, kind.presentation)
        return platform, kind(None)

    monkeypatch.setattr("tussock.game._launch.open_backends", backends)
    game = green_game()
    game.effects = [Shader("fn shade(pixel: Pixel) -> vec4f { return nothing; }")]
    with pytest.raises(ShaderError, match=r"test_shaders_in_games\.py, line .*nothing") as caught:
        game.run(speaker="silent")
    assert len(traceback.extract_tb(caught.tb)) <= 2


def test_the_harness_takes_wgpu_for_a_shader_and_keeps_what_targets_hold(gpu):
    app, target = App(width=8, height=8, background=(40, 80, 120)), RenderTarget(8, 8)
    pictures = [Image.from_array(noise(8, 4, opaque=False))]

    @app.on.draw
    def draw(canvas):
        while pictures:
            with canvas.target(target):
                canvas.image(pictures.pop(), 4, 2)
                with canvas.blended(Blend.ADD):
                    canvas.rect(0, 3, 8, 3, color=(90, 10, 0))
        canvas.image(target, 4, 4)

    with Harness(app) as h:
        before = np.asarray(h.screenshot())
        assert "NumPy" in app.renderer.description
        app.effects = [Shader(wgsl("pixel.color.bgra"))]
        expect(np.asarray(h.screenshot()), before[..., [2, 1, 0, 3]], 1)


def test_with_no_gpu_a_frame_can_be_read_and_a_screenshot_names_its_shaders(no_gpu):
    with Harness(green_game()) as h:
        assert h.render().shaders[0].shader is h.game.root.shader
        with pytest.raises(BackendUnavailableError, match=r"in_games\.py, line .*No graphics"):
            h.screenshot()
        h.game.root.shader = None
        assert pixel(h) == Color.WHITE


def test_soft_by_name_warns_even_of_a_shader_that_once_drew_into_a_target():
    app, target, shaders = App(width=4, height=4), RenderTarget(4, 4), [Shader(SAME)]

    @app.on.draw
    def draw(canvas):
        while shaders:
            with canvas.target(target, Color.RED), canvas.shaded(shaders.pop()):
                canvas.rect(0, 0, 1, 1)
        canvas.image(target, 2, 2)

    with Harness(app, renderer="soft") as h:
        h.render()
        with pytest.warns(UserWarning, match="lacks these shaders: Shader in test_shaders_in"):
            assert pixel(h) == Color.RED


def test_a_window_on_soft_says_so_once_and_for_each_screenshot(caplog):
    game, platform = green_game(), VirtualPlatform()
    platform.open(game.window_settings, SoftRenderer.presentation)
    game.open_storage()
    with Loop(game, platform, SoftRenderer(platform)) as loop:
        for _ in range(3):
            loop.render(loop.compose())
        assert len(caplog.messages) == 1
        assert game.screenshot().getpixel((1, 1)) == Color.WHITE
    assert "without them" in caplog.messages[0]
    assert "lacks these shaders" in caplog.messages[1]


def test_a_one_bit_target_dithers_the_shaded_picture(gpu):
    game = Game(Sprite(Image.solid(900, 900, Color.BLACK)), width=400, height=240)
    game.on.draw(lambda canvas: canvas.text("Hello", 4, 4))
    game.effects = [Shader(wgsl("vec4f(0.5, 0.5, 0.5, 1.0)"))]
    with Harness(game, target="one-bit") as h:
        picture = np.asarray(h.screenshot())[..., :3]
    assert set(np.unique(picture)) == {0, 255}
    assert 100 < picture.mean() < 155


def test_a_terminal_shows_a_shaded_frame_as_a_plain_one():
    from tussock.platform_terminal._flatten import flatten

    app, console = App(width=32, height=32), Console(2, 1)
    console.print(0, 0, "ab", fg=Color.RED)

    @app.on.draw
    def draw(canvas):
        with canvas.shaded(app.effects[0] if app.effects else None):
            canvas.console(console)

    with Harness(app, renderer="soft") as h:
        plain = flatten(h.render())
        app.effects = [Shader(SAME)]
        shaded = flatten(h.render())
    assert all(np.array_equal(a, b) for a, b in zip(plain[:3], shaded[:3], strict=True))


GAME = '''\
from tussock.draw import Shader
from tussock.game import App

LATER = """
fn shade(pixel: Pixel) -> vec4f {{
    return {later};
}}"""
idle = Shader("fn shade(pixel: Pixel) -> vec4f {{ return " + "{idle}; }}", gain=0.5)

def never(app, picture):
    app.assets.shader("named.wgsl", gain=0.5)
    app.assets.shader("unknown.wgsl", picture=picture)
    return Shader(LATER, gain=0.5)

def create():
    app = App(width=8, height=8)
    app.effects = [app.assets.shader("drawn.wgsl", gain=1.0)]
    return app
'''


@pytest.fixture
def command(tmp_path, monkeypatch):
    def run(*arguments, color="vec4f(u.gain)", end=";"):
        (tmp_path / "media").mkdir(exist_ok=True)
        files = {"named": wgsl(color), "drawn": wgsl(color), "unknown": wgsl("picture(pixel.uv)")}
        for name, text in {**files, "unused": GREEN.replace(";", end)}.items():
            (tmp_path / "media" / f"{name}.wgsl").write_text(f"{text}// {name}\n")
        (tmp_path / "shaded.py").write_text(GAME.format(later=color, idle=color))
        return CliRunner().invoke(main, [arguments[0], "shaded.py", *arguments[1:]])

    monkeypatch.chdir(tmp_path)
    return run


def test_check_passes_good_shaders(gpu, command):
    result = command("check")
    assert "6 shaders compiled, 2 for syntax only" in result.output
    assert "0 errors, 0 warnings" in result.output


def test_check_finds_faults_in_shaders_that_play_never_draws(gpu, command):
    result = command("check", color="vec4f(u.gian)", end=" +;")
    places = [line.split(": ")[0] for line in result.output.splitlines() if ": error: " in line]
    files = [f"media{os.sep}{name}.wgsl:3" for name in ("drawn", "named", "unused")]
    assert places == [*files, "shaded.py:6", "shaded.py:8"]
    assert result.exit_code == 1


def test_check_says_when_it_had_no_driver(no_gpu, command):
    assert "6 shaders not compiled, as there is no GPU driver" in command("check").output


def test_a_shot_has_its_shaders(gpu, command):
    assert "lacks" not in command("shot", "a.png").output
    with PIL.Image.open("a.png") as picture:
        assert picture.getpixel((1, 1)) == Color.WHITE


def test_a_shot_with_no_gpu_names_them(no_gpu, command):
    assert "lacks these shaders: Shader in drawn.wgsl. No gr" in command("shot", "a.png").output
