"""The four scale modes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.game import App, Game, fit_screen
from tussock.scenegraph import Node2D
from tussock.values import MouseMoved, Rect, Transform, UnknownNameError

sizes = st.tuples(st.integers(1, 4000), st.integers(1, 4000))


@pytest.mark.parametrize(
    ("mode", "window", "scale", "area"),
    [
        ("letterbox", (1920, 1080), (2.25, 2.25), (240, 0, 1440, 1080)),
        ("letterbox", (1600, 900), (1.875, 1.875), (200, 0, 1200, 900)),
        ("letterbox", (320, 1001), (0.5, 0.5), (0, 380, 320, 240)),
        ("integer", (1920, 1080), (2, 2), (320, 60, 1280, 960)),
        ("integer", (1600, 900), (1, 1), (480, 210, 640, 480)),
        ("integer", (601, 400), (1, 1), (-20, -40, 640, 480)),
        ("stretch", (1920, 1080), (3, 2.25), (0, 0, 1920, 1080)),
    ],
)
def test_640_by_480_lands_where_it_should(mode, window, scale, area):
    transform = Transform.of(*area[:2], scale=scale)
    assert fit_screen(mode, (640, 480), window) == (640, 480, transform, area)


@given(sizes, sizes)
def test_letterbox_is_centred_inside_the_window_and_fills_one_side(size, window):
    _, _, transform, area = fit_screen("letterbox", size, window)
    assert transform.ux == transform.vy
    assert area.width == window[0] or area.height == window[1]
    for before, after in ((area.x, window[0] - area.right), (area.y, window[1] - area.bottom)):
        assert 0 <= before <= after <= before + 2
    assert area == pytest.approx(transform.bounds(Rect(0, 0, *size)), abs=0.501)


@given(sizes, sizes)
def test_integer_takes_the_largest_whole_scale_that_fits_and_at_least_one(size, window):
    _, _, transform, area = fit_screen("integer", size, window)
    fitting = [n for n in range(1, 4001) if n * size[0] <= window[0] and n * size[1] <= window[1]]
    assert transform.ux == transform.vy == max(fitting, default=1)
    assert area == transform.bounds(Rect(0, 0, *size))
    assert area.position == ((window[0] - area.width) // 2, (window[1] - area.height) // 2)


@given(sizes, sizes)
def test_stretch_takes_corner_to_corner(size, window):
    fit = fit_screen("stretch", size, window)
    assert fit.transform.bounds(Rect(0, 0, *size)) == pytest.approx((0, 0, *window))


@given(sizes, st.sampled_from([1, 1.1, 1.25, 1.5, 2]))
def test_disabled_is_the_fewest_points_that_cover_the_window(window, scale):
    fit = fit_screen("disabled", (640, 480), window, scale)
    for points, pixels in zip(fit[:2], window, strict=True):
        assert (points - 1) * scale < pixels - 1e-4 < points * scale
    assert fit.transform == Transform.of(scale=(scale, scale))


def test_an_unknown_mode_or_an_empty_size_is_refused_and_changes_nothing():
    app = App()
    with pytest.raises(UnknownNameError, match="Did you mean 'letterbox'"):
        app.scale_mode = "leterbox"
    assert app.scale_mode == "disabled"
    with pytest.raises(UnknownNameError, match="scale mode"):
        App(scale_mode="fit")
    with pytest.raises(ValueError, match="positive"):
        fit_screen("stretch", (640, 480), (0, 10))


def test_a_live_switch_resizes_the_views_and_is_announced_and_drawn(start):
    class Still(Game):
        def needs_redraw(self):
            return False

        def on_window_resized(self, width, height):
            sizes.append((width, height))

    sizes = []
    rig = start(game := Still(Node2D()))
    rig.platform.resize(1600, 900)
    rig.frame()
    assert game.viewports.views[0].rect == (0, 0, 640, 480)
    game.scale_mode = "disabled"
    assert game.viewports.views[0].rect == (0, 0, 1600, 900)
    assert "present" in rig.frame()
    assert "present" not in rig.frame()
    assert sizes == [(640, 480), (1600, 900)]


def test_drawing_and_the_mouse_are_in_the_games_units(start):
    class Mine(App):
        def on_draw(self, canvas):
            canvas.text("here", 100, 40)

        def on_event(self, event):
            self.last = event

    rig = start(app := Mine(scale_mode="integer"))
    rig.platform.resize(1920, 1080)
    rig.frame(MouseMoved(520, 140))
    (text,) = rig.renderer.frames[-1].texts
    assert (text.bounds.position, text.clip) == ((520, 140), (320, 60, 1280, 960))
    assert (app.last, app.mouse_position) == (MouseMoved(100, 40), (100, 40))
