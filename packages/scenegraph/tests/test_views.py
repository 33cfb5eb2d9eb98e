"""Split screen and cameras."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.scenegraph import Camera, Node2D, PlayerLayer, Sprite, WorldView, split_layout
from tussock.values import Color, Device, Rect


@pytest.fixture
def split(start):
    stage = start(seats=3)
    stage.players.seat(Device.pad(0))
    stage.tick(1)
    return stage


@pytest.fixture
def camera(stage):
    return stage.players.primary.camera


def test_two_views_are_rows_and_three_are_a_grid_with_a_gap():
    assert split_layout(0, 8, 5) == []
    assert split_layout(2, 8, 5) == [(0, 0, 8, 2), (0, 2, 8, 3)]
    assert split_layout(3, 9, 4) == [(0, 0, 4, 2), (4, 0, 5, 2), (0, 2, 4, 2)]


@given(st.sampled_from([1, 2, 4, 6]), st.integers(3, 4000), st.integers(3, 4000))
def test_a_full_layout_has_no_gap_and_no_overlap(count, width, height):
    rects = split_layout(count, width, height)
    assert sum(rect.width * rect.height for rect in rects) == width * height
    assert all(a.intersection(b).is_empty for a in rects for b in rects if a is not b)
    assert (rects[-1].right, rects[-1].bottom) == (width, height)


def test_only_seated_players_have_a_region_and_resizing_is_at_once(split):
    viewports, (first, second, empty) = split.viewports, split.players
    viewports.resize(300, 101)
    assert [view.player for view in viewports.views] == [first, second]
    assert viewports.screen_for(second).rect == viewports.view_for(second).rect == (0, 50, 300, 51)
    assert viewports.screen_for(second).camera is None
    assert viewports.screen_for(empty) is viewports.screen_for(None) is None


def test_solo_and_split_land_after_the_tick_and_the_last_wins(split):
    viewports, camera = split.viewports, Camera()
    viewports.solo(Camera())
    viewports.solo(camera)
    assert not viewports.is_solo
    split.tick(1)
    assert [(view.rect, view.camera) for view in viewports.views] == [((0, 0, 200, 100), camera)]
    assert viewports.screen_for(split.players[0]) is None
    viewports.split()
    assert viewports.is_solo
    split.tick(1)
    assert len(viewports.views) == 2
    with pytest.raises(TypeError, match="Camera"):
        viewports.solo(None)


def test_the_world_runs_once_and_is_drawn_through_each_camera(split, look, log, image):
    world = split.root.add_node(WorldView())
    world.add_node(log.node("a")).add_node(Sprite(image, x=500, y=500))
    split.root.add_node(Sprite(image, x=1, y=2))
    split.players[0].camera.center_on(500, 500)
    split.players[1].camera.center_on(490, 500)
    split.players[1].camera.zoom = 2
    split.tick(1)
    seen = look(split)
    assert log.take("update", "draw") == "a.update a.draw a.draw"
    assert seen.boxes == [(96, 23, 8, 4), (112, 71, 16, 8), (-3, 0, 8, 4)]
    assert seen.clips == [(0, 0, 200, 50), (0, 50, 200, 50), (0, 0, 200, 100)]
    view = split.viewports.views[1]
    assert (view.to_screen(500, 500), view.to_world(120, 75)) == ((120, 75), (500, 500))
    assert view.world_rect == (440, 487.5, 100, 25)


def test_a_hud_is_drawn_over_the_world_in_its_players_region_only(split, look, image):
    for player in split.players:
        layer = split.root.add_node(PlayerLayer(player))
        layer.add_node(Sprite(image, x=5, y=5, color=Color(player.index, 0, 0)))
    split.root.add_node(WorldView()).add_node(Sprite(image))
    seen = look(split)
    assert (seen.reds, seen.centres[2:]) == ([255, 255, 0, 1], [(5, 5), (5, 55)])
    assert seen.clips[3] == (0, 50, 200, 50)
    split.viewports.solo(Camera())
    split.tick(1)
    assert look(split).reds == [255]


def test_layers_draw_with_no_stage(stage, look, image):
    for layer in (WorldView(), PlayerLayer(stage.players[0])):
        layer.add_node(Sprite(image, x=5, y=6))
        assert look(layer).centres == [(5, 6)]


@pytest.mark.parametrize(
    ("point", "bounds", "corner"),
    [
        ((0, 0), None, (-50, -25)),
        ((0, 0), Rect(10, 0, 400, 400), (10, 0)),
        ((999, 999), Rect(10, 0, 400, 400), (310, 350)),
        ((999, 100), Rect(0, 0, 60, 400), (-20, 75)),
        ((math.nan, 0), None, (0, 0)),
    ],
)
def test_a_camera_stays_in_bounds_and_centres_a_small_world(point, bounds, corner):
    camera = Camera(bounds=bounds)
    camera.center_on(*point)
    assert camera.resolve(100, 50) == (*corner, 100, 50)


@pytest.mark.parametrize("rate", [59.94, 75, 144])
def test_a_followed_sprite_stands_still_and_scenery_moves_evenly(stage, camera, look, image, rate):
    class Runner(Sprite):
        def on_update(self, dt):
            self.x += 120 * dt

    world = stage.root.add_node(WorldView())
    camera.follow(world.add_node(Runner(image)))
    world.add_node(Sprite(image))
    for frame in range(3, 40):
        ticks = frame * 60 / rate
        while stage.clock.ticks < int(ticks):
            stage.tick(1 / 60, interpolate=stage.clock.ticks == int(ticks) - 1)
        runner, tree = look(stage, ticks % 1).centres
        assert runner == (100, 50)
        assert tree[0] == pytest.approx(100 - 2 * (ticks - 1), abs=0.01)


@pytest.mark.parametrize("smoothing", [0, 0.5])
def test_a_teleport_cuts_the_camera_too(stage, camera, look, image, smoothing):
    world = stage.root.add_node(WorldView())
    cart = world.add_node(Node2D())
    camera.smoothing = smoothing
    camera.follow(cart.add_node(Sprite(image)))
    world.add_node(Sprite(image, x=1010))
    stage.tick(0.1, interpolate=True)
    stage.tick(0.1, interpolate=True)
    cart.teleport(1000, 0)
    assert look(stage, 0.5).centres == [(100, 50), (110, 50)]


@pytest.mark.parametrize("ticks", [1, 30])
def test_smoothing_does_not_depend_on_the_tick_rate(stage, camera, ticks):
    camera.smoothing = 0.5
    camera.teleport(0, 0)
    stage.tick(1)
    camera.center_on(100, 0)
    for _ in range(ticks):
        stage.tick(0.5 / ticks)
    assert camera.center == pytest.approx((100 - 100 / math.e, 0))
    camera.snap()
    assert camera.center == (100, 0)


def test_a_camera_stays_where_its_node_was_last_seen(stage, camera):
    node = stage.root.add_node(Node2D(x=7))
    camera.follow(node, offset=(0, -3))
    stage.tick(1)
    node.x = math.nan
    assert camera.center == (7, -3)
    stage.root.remove_node(node).x = 50
    stage.tick(1)
    assert camera.center == (7, -3)


def test_a_shake_is_bounded_outlasts_weaker_ones_and_dies_away(stage, camera):
    camera.shake(10, 1)
    camera.shake(1, 0.01)
    reach = []
    for _ in range(22):
        stage.tick(0.05)
        reach.append(max(map(abs, camera.resolve(1, 1)[:2])))
    assert 3 < max(reach) <= 10
    assert reach[-1] == 0


@pytest.mark.parametrize("bad", [math.nan, math.inf])
def test_numbers_that_are_not_finite_never_lose_the_picture(stage, camera, bad):
    camera.shake(bad)
    camera.shake(1, bad)
    camera.follow(stage.root, offset=(bad, 0))
    stage.tick(0.01)
    assert camera.resolve(2, 2) == (0, 0, 2, 2)
    with pytest.raises(ValueError, match="zoom"):
        camera.zoom = bad


def test_a_camera_follows_only_a_node(camera):
    with pytest.raises(TypeError, match="center_on"):
        camera.follow((1, 2))


def test_bounds_may_be_a_plain_tuple():
    camera = Camera()
    camera.bounds = 0, 0, 1000, 1000
    camera.center_on(2000, 0)
    assert camera.resolve(200, 100) == (800, 0, 200, 100)


@pytest.fixture
def bounded(start):
    """A 200 by 100 view in a world of 1,000 by 1,000."""
    stage = start(WorldView())
    stage.players.primary.camera.bounds = (0, 0, 1000, 1000)
    return stage, stage.players.primary.camera


def test_a_camera_panned_against_its_bounds_comes_back_at_once(bounded):
    stage, camera = bounded
    camera.zoom = 2
    camera.center_on(500, 500)
    for _ in range(100):
        camera.center_on(camera.center.x + 10, 500)
        stage.tick(1 / 60)
    camera.center_on(camera.center.x - 10, 500)
    assert stage.viewports.views[0].world_rect.right == 990


def test_a_smoothed_camera_rests_at_its_bounds_and_leaves_them_at_once(bounded):
    stage, camera = bounded
    hero = stage.root.add_node(Node2D(x=5000, y=500))
    camera.smoothing = 0.5
    camera.follow(hero)
    for _ in range(5):
        stage.tick(1 / 60)
    assert (camera.center, stage.busy) == ((900, 500), False)
    hero.x = 500
    stage.tick(1 / 60)
    assert stage.viewports.views[0].world_rect.right < 990


def test_a_shake_in_a_corner_moves_the_view_only_inwards(bounded):
    stage, camera = bounded
    camera.shake(20, 1)
    corners = [stage.tick(1 / 60) or stage.viewports.views[0].world_rect[:2] for _ in range(60)]
    assert min(map(min, corners)) == 0
    assert max(map(max, corners)) > 10
