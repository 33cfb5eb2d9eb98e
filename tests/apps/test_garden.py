"""Garden: what happened is read from its view, and only its looks from its cells."""

from dataclasses import replace
from itertools import pairwise

import pytest
from click.testing import CliRunner

from tussock.cli import main
from tussock.draw import Console
from tussock.scenegraph import Easel
from tussock.testing import Harness
from tussock.values import Color, Palette
from tussock_garden import autoplay, create
from tussock_garden.screens import GardenScreen
from tussock_garden.skins import SPROUT_RISE, garden_glyphs
from tussock_garden.views import Plot


@pytest.fixture
def h():
    with Harness(create()) as h:
        yield h


def plant(h, *plots):
    for plot in plots:
        steps = plot - h.view().at
        h.keys("Right " * steps + "Left " * -steps + "Enter")


def test_enter_starts_a_garden_of_six_bare_plots_and_escape_leaves_and_then_quits(h):
    assert (h.stack, h.view().prompt) == (["title"], "Press Enter to start")
    h.keys("Enter")
    assert (h.view().plots, h.view().seeds) == ((Plot.SOIL,) * 6, "9 seeds left")
    h.keys("Escape")
    assert h.stack == ["title"]
    h.keys("Escape")
    assert not h.running


def test_planting_shows_in_the_view_and_a_sprout_takes_no_second_seed(h):
    h.keys("Enter Enter")
    view = h.screen(GardenScreen).view()
    assert (view.at, view.seeds, view.plots[:2]) == (0, "8 seeds left", (Plot.SPROUT, Plot.SOIL))
    h.keys("Enter Left")
    assert h.view() == view


def test_the_garden_looks_like_a_row_of_plots(h):
    h.keys("Enter")
    assert "│·│  ·   ·   ·   ·   ·" in h.snapshot()
    assert "9 seeds left" in h.snapshot()


def test_filling_every_plot_wins_and_enter_then_fades_to_a_new_garden(h):
    h.keys("Enter")
    plant(h, 0, 1, 2, 3, 0, 4, 0, 5)
    assert h.view().news == "The garden is full. You win!"
    assert h.view().seeds == "1 seed left"
    h.keys("Enter Enter")
    h.settle()
    assert h.view().seeds == "9 seeds left"


def test_running_out_of_seeds_loses(h):
    h.keys("Enter")
    plant(h, 0, 5, 0, 4, 0, 3, 0, 2, 1)
    assert (h.view().seeds, h.view().news) == ("0 seeds left", "No seeds are left. The crow wins.")


def test_the_crow_eats_the_furthest_sprout(h):
    autoplay(h)
    assert (h.view().crow, h.view().plots.count(Plot.SPROUT)) == (0, 3)


def test_a_sprout_rises_past_its_place_and_lands_in_exactly_one_frame():
    assert [SPROUT_RISE.value_at(ms) for ms in (0, 50, 200, 300, 5000)] == [8, 3, -1, 0, 0]
    frames = pairwise([0, 16, 33, 150, 290, 307, 323])
    assert [pair for pair in frames if SPROUT_RISE.finished_between(*pair)] == [(290, 307)]


def test_the_game_sleeps_but_for_the_time_that_a_sprout_takes_to_rise(h):
    h.keys("Enter")
    assert h.settle() <= 1
    h.keys("Enter")
    assert "│▴│" in h.snapshot() or "│.│" in h.snapshot()
    assert h.settle() == pytest.approx(0.3 * 60, abs=2)
    assert "│▲│" in h.snapshot()


def test_a_colour_comes_from_the_palette_by_name(h):
    h.keys("Enter Enter")
    view = replace(h.view(), planted=(0,) * 6)
    blue = Palette({**h.game.palette, "sprout": "#5a9bff"})
    for palette, color in ((h.game.palette, "#7ad07a"), (blue, "#5a9bff")):
        garden_glyphs(view, Easel(console := Console(), palette, ms=300))
        assert tuple(console.fg[console.glyphs == ord("▲")][0]) == Color.parse(color)


def test_a_second_skin_changes_the_picture_and_not_the_view(h):
    h.keys("Enter Enter")
    h.settle()
    view = h.view()
    h.keys("Tab")
    assert (h.game.skin, h.view(), "▲" in h.snapshot()) == ("shapes", view, False)
    assert Color.parse("#7ad07a") in [color for _, color in h.screenshot().getcolors(1 << 16)]


def test_the_plots_channel_boxes_each_plot_and_marks_the_gardeners(h):
    h.keys("Enter Right")
    off, on = h.gizmos(), h.gizmos("plots")
    assert (len(off.drawn), "plots" in off.offered) == (0, True)
    assert [each.role for each in on.drawn] == ["bounds"] * 2 + ["note"] + ["bounds"] * 4


def test_shot_takes_a_skin_and_names_those_there_are_if_it_is_unknown(tmp_path):
    def shoot(skin):
        out = tmp_path / f"{skin}.png"
        said = CliRunner().invoke(
            main, ["shot", "garden", str(out), "--keys=Enter", "--skin", skin]
        )
        return out.read_bytes() if out.exists() else None, said.output

    (glyphs, _), (shapes, _), (other, note) = map(shoot, ("glyphs", "shapes", "shaps"))
    assert len({shapes, glyphs, None}) == 3
    assert other is None
    assert "Did you mean 'shapes'" in note
