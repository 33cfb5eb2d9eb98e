"""Palettes and display targets in a whole game."""

import numpy as np
import PIL.Image
import pytest
from click.testing import CliRunner

from tussock.cli import main
from tussock.draw import Console, Image
from tussock.game import ConfigError, Game, Target, target_faults
from tussock.scenegraph import Node2D
from tussock.testing import Harness
from tussock.values import Color, MouseMoved, Palette

TINY = Target((96, 48), depth=1)
ROLES = '[colors]\ntext = "#fff"\ntext_dim = "#888"\nfocus = "#fc0"\nbackground = "{}"\n'


def drawing(paint, **options):
    class Painter(Node2D):
        def on_draw(self, canvas, view):
            paint(canvas)

    return Game(Painter(), **options)


def lit(h):
    pixels = np.asarray(h.screenshot())
    assert set(np.unique(pixels.view("<u4"))) <= {0xFF000000, 0xFFFFFFFF}
    return pixels[..., 0] > 0


def test_a_palette_is_a_system_that_follows_its_file_and_survives_a_slip(tmp_path, caplog):
    file = tmp_path / "palette.toml"
    file.write_text(ROLES.format("#102030"))
    game = Game(Node2D(), width=8, height=8, media_root=tmp_path, palette="palette.toml")
    game.assets.hot_reload = True
    with Harness(game) as h:
        palette = game.root.system(Palette)
        for written in ("#456", "#45"):
            file.write_text(ROLES.format(written))
            h.step(60)
            assert h.screenshot().getpixel((0, 0)) == palette["background"] == Color.parse("#456")
    assert "palette.toml:5" in caplog.text


def test_a_picture_is_dithered_to_its_brightness(play):
    levels = [0, 80, 128, 190, 255, 255]
    ramp = Image.from_array(np.uint8(levels)[None, :, None].repeat(3, axis=2))
    h = play(drawing(lambda c: c.image(ramp, 0, 0, anchor=(0, 0), scale=(16, 48)), target=TINY))
    shares = lit(h).reshape(48, 6, 16).mean(axis=(0, 2))
    assert shares == pytest.approx([0, 0.22, 0.5, 0.86, 1, 1], abs=0.02)


def test_a_moving_area_does_not_flicker(play):
    at = [0]
    h = play(drawing(lambda c: c.rect(at[0], 0, 60, 48, color=Color(90, 140, 60)), target=TINY))
    before, at[0] = lit(h), 3
    after = lit(h)
    assert 0.2 < before[:, 3:60].mean() < 0.8
    assert (before[:, 3:60] == after[:, 3:60]).all()
    assert after[:, 60:63].any()


def test_palette_colours_become_their_patterns(play):
    palette = Palette({"soil": "#6b4a2f"}, {"soil": ["..#.", "####"]})

    def paint(canvas):
        canvas.rect(0, 0, 32, 48, color=palette["soil"])
        canvas.rect(32, 0, 32, 48, color=palette["focus"])

    soil, focus, background = np.hsplit(lit(play(drawing(paint, target=TINY, palette=palette))), 3)
    assert (soil == np.tile([[1, 1, 0, 1], [0, 0, 0, 0]], (24, 8))).all()
    assert focus.all()
    assert not background.any()


@pytest.mark.parametrize("in_console", [False, True])
def test_dim_text_over_a_pattern_has_the_shape_of_white_on_black(play, in_console):
    colors = [Color.BLACK, Color.WHITE]

    def paint(canvas):
        canvas.rect(0, 0, 96, 48, color=colors[0])
        if in_console:
            console = Console(4, 2)
            console.print(1, 1, "B", colors[1])
            canvas.console(console, 0, 0)
        else:
            canvas.text("B", 8, 16, size=16, color=colors[1])

    h = play(drawing(paint, target=TINY))
    plain = lit(h)
    colors[:] = Color(120, 120, 120), Color(90, 90, 110)
    ys, xs = plain.nonzero()
    box = np.s_[ys.min() - 1 : ys.max() + 2, xs.min() - 1 : xs.max() + 2]
    assert plain.sum() > 20
    assert (lit(h)[box] == plain[box]).all()
    assert lit(h)[:, 48:].any()


def test_a_picture_shows_through_a_consoles_blank_cells(play):
    console = Console(12, 3)
    console.picture(Image.solid(4, 4, Color.WHITE))
    console.print(0, 0, "a b")
    shown = lit(play(drawing(lambda canvas: canvas.console(console), target=TINY)))
    assert shown[16:].all()
    assert shown[:, 8:16].all()
    assert not shown[:16, :8].all()


def test_a_shrunk_console_keeps_its_upright_strokes(play):
    console = Console(12, 3)
    console.print(0, 0, "H")

    def paint(canvas):
        with canvas.scaled(5 / 8):
            canvas.console(console)

    assert (lit(play(drawing(paint, target=TINY))).sum(axis=0) >= 5).sum() >= 2


def test_a_larger_window_shows_whole_pixels_and_maps_the_mouse(play):
    def paint(canvas):
        canvas.circle(40, 20, 18, color=Color.GRAY)
        canvas.text("Hi", 60, 10)

    small = lit(play(drawing(paint, target=TINY)))
    h = play(drawing(paint, target=TINY, window_size=(200, 100)))
    assert (lit(h)[2:98, 4:196] == small.repeat(2, 0).repeat(2, 1)).all()
    assert h.render().texts[0].bounds[:2] == (124, 22)
    h.platform.send(MouseMoved(24, 12))
    h.step()
    assert h.app.mouse_position == (10, 5)


def test_a_game_declares_its_own_target(tmp_path):
    file = tmp_path / "config.toml"
    file.write_text('[window]\ntarget = "watch"\n[targets.watch]\nsize = [176, 170]\ndepth = 1\n')
    game = Game(Node2D(), config=file)
    assert (game.target, game.width, game.height) == (Target((176, 170), depth=1), 176, 170)


def test_a_console_game_keeps_its_size_in_the_targets_window():
    game = Game(Node2D(), console=(48, 14), target="one-bit")
    assert (game.width, game.height) == (384, 224)
    assert (game.window_settings.width, game.window_settings.height) == (400, 240)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('[window]\ntarget = "onebit"\n', ":2:.*Did you mean 'one-bit'"),
        ("\n[targets.watch]\nsize = [9, 9]\ndepth = 3\n", ":2:.*depth is 24"),
        ("[targets.watch]\nsize = [9, 9]\nmintext = 3\n", ":3:.*min_text"),
    ],
)
def test_a_bad_target_is_reported_with_its_line(tmp_path, text, told):
    (tmp_path / "config.toml").write_text(text)
    with pytest.raises(ConfigError, match=told):
        Game(Node2D(), config=tmp_path / "config.toml")


def test_faults_are_measured_on_the_target_whatever_the_window():
    def paint(canvas):
        canvas.text("fine", 0, 0, size=28)
        canvas.text("small", 0, 40, size=20)
        canvas.text("wide " * 20, 0, 80, size=30)

    with Harness(drawing(paint, width=800, height=480, window_size=(200, 120))) as h:
        frame = h.render()
        faults = target_faults(h.app, frame, "one-bit")
        assert [(fault.kind, fault.text[:5]) for fault in faults] == [
            ("frame too large", ""),
            ("text too small", "small"),
            ("text too large", "wide "),
        ]
        assert faults[1].fix == "Give it a size of at least 28."
        assert target_faults(h.app, frame, Target((800, 2000)))[0].kind == "frame too small"
        assert "no console" in str(*target_faults(h.app, frame, "terminal"))


@pytest.mark.parametrize(("columns", "kinds"), [(80, []), (81, ["frame too large"])])
def test_a_console_must_fit_a_terminal(columns, kinds):
    with Harness(drawing(lambda c: c.console(Console(columns, 24), 0, 0)), target="terminal") as h:
        assert [fault.kind for fault in target_faults(h.app, h.render())] == kinds


def test_shot_shows_a_game_as_a_target(tmp_path):
    game, out = tmp_path / "game.py", tmp_path / "out.png"
    game.write_text(
        "from tussock.game import App\nfrom tussock.values import Color\n"
        "def create(): return App(background=Color.GRAY)\n"
    )
    result = CliRunner().invoke(main, ["shot", str(game), str(out), "--target", "one-bit"])
    assert result.exit_code == 0, result.output
    with PIL.Image.open(out) as picture:
        assert picture.size == (400, 240)
        assert {color for _, color in picture.getcolors()} == {Color.BLACK, Color.WHITE}


def test_run_takes_the_target_from_a_flag(monkeypatch):
    monkeypatch.setattr("sys.argv", ["game.py", "--target", "handhold"])
    with pytest.raises(LookupError, match="Did you mean 'handheld'"):
        Game(Node2D()).run()
