import math
import runpy
from contextlib import suppress
from dataclasses import dataclass, field

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.game import App, ConfigError, Game
from tussock.scenegraph import Node2D
from tussock.values import Color, UnknownNameError, WindowSettings

WHOLE = """\
version = 1
name = "Żółw"
[window]
width = 320
height = 180
window_size = [960, 540]
fullscreen = true
resizable = false
vsync = false
scale_mode = "integer"
background = "#102030"
[loop]
tick_rate = 30
max_fps = inf
interpolate = false
[audio]
volumes.music = 0.5
[hero]
speed = 90
[[waves]]
size = 3
[[waves]]
size = 5
"""


@dataclass
class Hero:
    speed: float = 1.0
    tint: Color = Color.WHITE
    bag: list[str] = field(default_factory=list)


@dataclass
class Wave:
    size: int


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    path = tmp_path_factory.mktemp("żółw [1]") / "config.toml"

    def write(text, encoding="utf-8", newline="\n"):
        path.write_text(text, encoding, newline=newline)
        return path

    return write


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_the_file_supplies_every_default(write, encoding, newline):
    game = Game(Node2D(), config=write(WHOLE, encoding, newline))
    assert game.window_settings == WindowSettings(960, 540, "Żółw", True, False, False)
    assert (game.name, game.width, game.height, game.scale_mode) == ("Żółw", 320, 180, "integer")
    assert (game.dt, game.max_fps, game.interpolate) == (1 / 30, math.inf, False)
    assert (game.background, game.speaker.player_volumes) == (Color(16, 32, 48), {"music": 0.5})


def test_an_argument_beats_the_file_even_when_it_equals_the_engines_default(write):
    app = App(config=write(WHOLE), tick_rate=60, fullscreen=False, caption="", max_fps=None)
    assert (app.dt, app.fullscreen, app.caption, app.max_fps) == (1 / 60, False, "", math.inf)


@pytest.mark.parametrize("name", ["config.toml", "Config.TOML"])
def test_the_file_is_found_beside_the_script_from_any_working_directory(
    tmp_path, monkeypatch, name
):
    (home := tmp_path / "game [2]").mkdir()
    (home / name).write_text("window.width = 111")
    (home / "other.toml").write_text("window.width = 222")
    (tmp_path / "config.toml").write_text("window.width = 333")
    (home / "main.py").write_text(
        "from tussock.game import App\nwidths = App().width, App(config='other.toml').width"
    )
    monkeypatch.chdir(tmp_path)
    assert runpy.run_path(str(home / "main.py"))["widths"] == (111, 222)
    assert (App().width, App().config.path) == (640, None)


def test_a_file_that_was_named_must_exist():
    with pytest.raises(ConfigError, match=r"lost\.toml"):
        App(config="lost.toml")


def test_a_misspelt_keyword_offers_the_nearest():
    with pytest.raises(TypeError, match=r"'widht'\. Did you mean 'width'"):
        Game(Node2D(), widht=3)


def test_the_games_own_sections_are_data_or_dataclasses(write):
    config = App(config=write(WHOLE)).config
    assert config == {"hero": {"speed": 90}, "waves": [{"size": 3}, {"size": 5}]}
    assert config.section("hero", Hero) == Hero(90.0)
    assert config.section("waves", list[Wave]) == [Wave(3), Wave(5)]
    assert (config.section("rival", Hero), config.section("raids", list[Wave])) == (Hero(), [])


@pytest.mark.parametrize("name", ["loot", "wind", "radio", "backgrounds", "level1"])
def test_a_section_that_only_resembles_another_is_the_games(write, name):
    config = App(config=write(f"[{name}]\nspeed = 2")).config
    assert (config.section(name, Hero), config.section("level2", Hero)) == (Hero(2), Hero())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[window]\nwidht = 3", "2: window.widht: .*Did you mean 'width'"),
        ("\nnmae = 'a'", "2: nmae: .*Did you mean 'name'"),
        ("\n[windw]\ntitle = 'a'", r"2: windw: Did you mean \[window\]"),
        ("[Audio]", r"1: Audio: Did you mean \[audio\]"),
        ("[lopo]\ntick_rate = 3", r"1: lopo: Did you mean \[loop\]"),
        ("width = 3", r"1: width: This belongs under \[window\]"),
        ("[window]\nname = 'a'", "2: window.name: This belongs above every section"),
        ("[window]\nlocale = 'a'", "2: window.locale: .*in code only"),
        ("window = 3", "1: window: Expected a table.* Write .window."),
        ("[window]\nwidth = 0", "2: window.width: .*from 1 to 16384, not 0"),
        ("[window]\nheight = true", "2: window.height: .*not true"),
        ("[window]\nvsync = 'no'", "2: window.vsync: .*true or false"),
        ("[window]\nscale_mode = 'intger'", "2: window.scale_mode: .*Did you mean 'integer'"),
        ("[loop]\ntick_rate = nan", "2: loop.tick_rate: .*above 0"),
        ("[audio]\nvolumes.music = 50", "2: audio.volumes.music: .*0 to 1, not 50"),
        ("\nname = 'a/b'", "2: name: .*cannot name a folder"),
        ("version = 2", "1: version: .*reads version 1"),
        ("[hero]\n\nsped = 1", "3: hero.sped: .*Did you mean 'speed'"),
        ("[hero]\nbag = ['a', 2]", r"2: hero.bag\[1\]: Expected text"),
        ("[heor]\n[heros]", r"2: heros: Did you mean \[hero\]"),
    ],
)
def test_a_fault_names_the_file_the_line_the_key_and_the_near_match(write, text, message):
    with pytest.raises(ConfigError, match=f"config.toml:{message}"):
        App(config=write(text)).config.section("hero", Hero)


def test_a_backend_comes_from_the_environment_then_the_argument_then_the_file(
    write, backends, monkeypatch
):
    class Once(App):
        def on_start(self):
            self.used = type(self.renderer).__name__
            self.close()

    backends.register("platform", "glfw")
    for name in ("filed", "given", "asked"):
        backends.register("renderer", name)
    with pytest.raises(ConfigError, match=r":2: backends\.renderer: .*Did you mean 'filed'"):
        Once(config=write("[backends]\nrenderer = 'filde'")).run()
    with pytest.raises(ConfigError, match=r":1: backends\.speaker: .*Did you mean 'silent'"):
        Once(config=write("backends.speaker = 'silnt'")).run()
    path = write("backends.renderer = 'filed'")
    with pytest.raises(UnknownNameError):
        Once(config=path, renderer="gvien").run()
    assert Once(config=path).run().used == "filed"
    assert Once(config=path, renderer="given").run().used == "given"
    monkeypatch.setenv("TUSSOCK_RENDERER", "asked")
    assert Once(config=path, renderer="given").run().used == "asked"


@given(
    st.sampled_from(
        "name window window.width window.window_size window.caption window.scale_mode "  # noqa: SIM905
        "window.background loop.tick_rate loop.max_fps audio.volumes audio.volumes.a".split()
    ),
    st.sampled_from(
        ["1", "-1", "inf", "9" * 400, "true", '"red"', "[]", "[1, 2]", "[{}]", "{}", "10:00:00"]
    ),
)
def test_any_value_anywhere_is_refused_with_its_line_or_makes_an_app(write, key, value):
    with suppress(ConfigError):
        assert App(config=write(f"{key} = {value}")).dt > 0


def test_a_real_run_stores_the_players_change_but_not_a_flag(request, monkeypatch, tmp_path):
    class Flip(App):
        def on_update(self, dt):
            self.began = self.fullscreen, self.locale
            self.fullscreen = True
            self.close()

    App(locale="en-GB")  # Imports Babel, before `backends` hides the installed packages.
    backends = request.getfixturevalue("backends")
    backends.register("platform", "glfw", set_fullscreen=lambda self, on: None)
    backends.register("renderer", "soft")
    monkeypatch.setenv("TUSSOCK_HOME", str(tmp_path))
    monkeypatch.setattr("sys.argv", ["game.py", "--locale", "en-GB"])
    assert Flip(name="Flip").run().began == (False, "en-GB")
    monkeypatch.setattr("sys.argv", ["game.py"])
    assert Flip(name="Flip").run().began == (True, "en")


def test_a_whole_float_is_a_whole_number(tmp_path):
    text = "version = 1.0\n[window]\nwidth = 320.0\nwindow_size = [640.0, 480]\n[own]\nsize = 3.0"
    (path := tmp_path / "config.toml").write_text(text)
    app = Game(Node2D(), config=path)
    found = app.width, app.window_settings.width, app.config.section("own", dict[str, int])
    assert repr(found) == "(320, 640, {'size': 3})"
    assert repr(Game(Node2D(), console=(40.0, 10)).width) == "320"
