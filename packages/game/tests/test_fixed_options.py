import inspect

import pytest

from tussock.game import App, AppOptions, Assets, Game
from tussock.scenegraph import InputMap, Node2D
from tussock.values import Device, Palette, TussockError

FIXED = {
    "name": "other", "palette": Palette(), "debug": False, "crash_replay": False,
    "replay_files": ["a"], "config": "a.toml", "width": 1, "height": 1, "console": (1, 1),
    "cell": (1, 1), "window_size": (1, 1), "resizable": False, "vsync": False, "pacing": "turns",
    "tick_rate": 30, "platform": "a", "renderer": "a", "speaker": "a", "volumes": {"music": 0},
    "media_root": "a", "assets": Assets("."), "catalogs": "a", "seed": 5, "root": Node2D(),
    "input_map": InputMap.default(), "seats": 2, "device": Device.pad(0), "join_policy": "join",
    "systems": [object()],
}  # fmt: skip
LIVE = {
    "skin", "caption", "fullscreen", "scale_mode", "pixel_art", "target", "background", "max_fps",
    "interpolate", "locale", "font", "theme", "stats_key", "debug_key",
}  # fmt: skip


def test_every_option_is_either_live_or_fixed():
    names = {*AppOptions.__annotations__, *inspect.signature(Game).parameters} - {"app"}
    assert names == LIVE | set(FIXED)


def test_setting_a_fixed_option_names_the_way_out():
    game = Game(Node2D())
    for name, value in FIXED.items():
        with pytest.raises(TussockError, match=f"Pass {name}= to the constructor"):
            setattr(game, name, value)
    with pytest.raises(AttributeError, match="time_scale"):
        App().tick_rate = 30


def test_a_subclass_is_told_too():
    class Late(App):
        def on_start(self):
            self.tick_rate = 30

    class Early(App):
        tick_rate = 30

    for mistake in (Late().on_start, Early):
        with pytest.raises(TussockError, match="tick_rate"):
            mistake()
    assert Early(tick_rate=30).dt == 1 / 30


def test_a_game_keeps_attributes_of_its_own():
    class Mine(Game):
        def __init__(self):
            self.tick_rate = 30
            super().__init__(Node2D(), tick_rate=self.tick_rate)
            self.cell, self.seed, self.systems, self.seats = (3, 4), 7, [print], ["a", "b"]

    mine, plain = Mine(), App()
    plain.console = plain.score = "mine"
    assert (mine.tick_rate, mine.cell, mine.seed, mine.seats) == (30, (3, 4), 7, ["a", "b"])
    assert (plain.console, hasattr(plain, "cell")) == ("mine", False)
