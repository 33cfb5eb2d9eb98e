"""A camera's dead zone, look-ahead, smoothing for each axis, and angle."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.scenegraph import Camera, CameraFollow, Gizmos, Node2D, Sprite, WorldView
from tussock.values import Rect

DT = 1 / 60


class Runner(Node2D):
    vx = vy = 0

    def on_update(self, dt):
        self.x += self.vx * dt
        self.y += self.vy * dt


@pytest.fixture(scope="session")
def follow(start):
    def follow(**options):
        world = WorldView()
        hero = world.add_node(Runner(x=500, y=500))
        hero.add_component(CameraFollow(**options))
        stage = start(world)
        return stage, hero, stage.players.primary.camera

    return follow


def run(stage, seconds, dt=DT):
    for _ in range(round(seconds / dt)):
        stage.tick(dt)


def test_the_camera_moves_only_when_the_node_pushes_on_the_dead_zone(follow):
    stage, hero, camera = follow(dead_zone=(40, 20), offset=(0, -5))
    for position, center in [
        ((519, 491), (500, 495)),
        ((530, 480), (510, 485)),
        ((495, 499), (510, 485)),
        ((480, 499), (500, 485)),
    ]:
        hero.position = position
        stage.tick(DT)
        assert camera.center == center


def test_an_endless_dead_zone_locks_an_axis(follow):
    stage, hero, camera = follow(dead_zone=(0, math.inf), look_ahead=(0, 1))
    hero.position = 700, 9000
    run(stage, 0.1)
    assert camera.center == (700, 500)


def test_the_camera_leads_a_moving_node_and_comes_back_when_it_stops(follow):
    stage, hero, camera = follow(look_ahead=(0.5, 0))
    hero.vx = hero.vy = 80
    run(stage, 10)
    assert camera.center - hero.position == pytest.approx((40, 0), abs=0.001)
    hero.vx = hero.vy = 0
    stage.tick(DT)
    assert camera.moving
    assert camera.center.x - hero.x > 38
    run(stage, 8)
    assert not camera.moving
    assert camera.center == pytest.approx(hero.position, abs=0.02)


def test_a_teleport_or_a_snap_centres_the_node_and_is_not_taken_for_speed(follow):
    stage, hero, camera = follow(look_ahead=0.5, dead_zone=30, smoothing=0.2)
    for cut in (lambda: hero.teleport(2000, 0), camera.snap):
        hero.vx = 90
        run(stage, 1)
        hero.vx = 0
        cut()
        run(stage, 0.1)
        assert camera.center == hero.position


def test_the_camera_stays_where_it_was_when_the_node_goes(follow):
    stage, hero, camera = follow(look_ahead=0.5, dead_zone=30)
    hero.vx = 90
    run(stage, 1)
    center = camera.center
    stage.root.remove_node(hero)
    run(stage, 1)
    assert (camera.center, camera.moving) == (center, False)


def test_a_point_is_centred_whatever_the_dead_zone(follow):
    stage, _, camera = follow(look_ahead=0.5, dead_zone=30, offset=(3, 3))
    for x in (505, 510):
        camera.center_on(x, 500)
        stage.tick(DT)
        assert camera.center == (x, 500)


def test_each_axis_has_its_own_smoothing(follow):
    stage, hero, camera = follow(smoothing=(0, 0.5))
    hero.position = 600, 600
    assert camera.center == (600, 500)
    run(stage, 0.5)
    assert camera.center == pytest.approx((600, 600 - 100 / math.e))


@pytest.mark.parametrize("rate", [20, 144, 1000])
def test_the_camera_s_path_at_any_tick_rate_is_within_a_tick_of_its_path_at_60(follow, rate):
    paths = []
    for dt in (DT, 1 / rate):
        stage, hero, camera = follow(smoothing=(0.3, 0.1), dead_zone=20, look_ahead=0.4)
        paths.append([])
        for hero.vx, hero.vy in ((120, 0), (-80, 40), (0, 0), (0, -120)):
            run(stage, 0.5, dt)
            paths[-1].extend(camera.center)
    assert paths[1] == pytest.approx(paths[0], abs=120 * max(DT, dt))


def test_drawing_does_not_change_the_camera_s_path(follow, frame_of):
    centers = []
    for draws in (0, 3):
        stage, hero, camera = follow(smoothing=0.3, dead_zone=20, look_ahead=0.4)
        for tick in range(60):
            hero.vx = 100 if tick < 30 else -200
            stage.tick(DT, interpolate=bool(draws))
            for each in range(draws):
                frame_of(stage, each / 3)
        centers.append(camera.center)
    assert centers[0] == centers[1]


def test_a_camera_that_turns_clockwise_has_the_world_s_east_at_the_top(follow):
    stage, _, _ = follow(angle=90, zoom=2)
    (view,) = stage.viewports.views
    assert view.to_screen(510, 500) == pytest.approx((100, 30))
    assert view.to_world(0, 0) == pytest.approx((view.world_x, view.world_y)) == (525, 450)
    assert view.world_rect == pytest.approx((475, 450, 50, 100))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.floats(-720, 720), st.floats(0.5, 4), st.floats(-900, 1900), st.floats(-900, 1900))
def test_a_turned_view_stays_in_bounds_and_in_its_world_rect(follow, angle, zoom, x, y):
    stage, hero, camera = follow(angle=angle, zoom=zoom)
    camera.bounds, hero.position = Rect(0, 0, 1000, 1000), (x, y)
    stage.tick(DT)
    (view,) = stage.viewports.views
    assert view.to_world(100, 50) == pytest.approx(camera.center)
    for corner in ((0, 0), (200, 0), (0, 100), (200, 100)):
        point = view.to_world(*corner)
        assert camera.bounds.grown(1e-6).contains(*point)
        assert view.world_rect.grown(1e-6).contains(*point)
        assert view.to_screen(*point) == pytest.approx(corner, abs=1e-6)


@pytest.mark.parametrize("static", [False, True])
def test_culling_keeps_all_that_a_turned_view_shows(follow, look, image, static):
    stage, _, _ = follow(angle=60)
    props = stage.root.add_node(Node2D())
    points = [(x, y) for x in range(0, 1000, 25) for y in range(0, 1000, 25)]
    for x, y in points:
        props.add_node(Sprite(image, x=x, y=y))
    props.is_static = static
    (view,) = stage.viewports.views
    drawn = {(round(x), round(y)) for x, y in (view.to_world(*at) for at in look(stage).centres)}
    assert drawn >= {at for at in points if view.rect.contains(*view.to_screen(*at))}
    assert len(drawn) < 200 or not static


def test_the_angle_is_interpolated_the_short_way_round(follow, frame_of):
    class Compass(Node2D):
        def on_update(self, dt):
            camera.angle = 10

        def on_draw(self, canvas, view):
            self.seen = view.angle

    stage, _, camera = follow(angle=350)
    compass = stage.root.add_node(Compass())
    stage.tick(DT, interpolate=True)
    frame_of(stage, 0.25)
    assert compass.seen % 360 == pytest.approx(355)


def test_the_debug_view_shows_the_dead_zone_on_the_screen(follow):
    stage, _, camera = follow(dead_zone=(40, 20), zoom=2)
    stage.debug_draw(gizmos := Gizmos("cameras"))
    corners = {each.numbers[:2] for each in gizmos.drawn if each.role == "trigger"}
    assert corners == {(60, 30), (140, 30), (60, 70), (140, 70)}
    camera.dead_zone = 0
    stage.debug_draw(gizmos := Gizmos())
    assert gizmos.offered == ()


@pytest.mark.parametrize(
    "options",
    [
        {"dead_zone": (1, 2, 3)},
        {"dead_zone": None},
        {"smoothing": "slow"},
        {"smoothing": (0, math.nan)},
        {"look_ahead": math.inf},
        {"angle": math.nan},
    ],
)
def test_a_bad_setting_is_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Camera(**options)
