"""An Emitter's simulation: when particles are born, where, and how they move."""

import gc
import inspect
import math
import weakref

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.draw import Canvas
from tussock.fx import Emitter
from tussock.scenegraph import Node2D, Stage, Swarm, WorldView
from tussock.values import UnknownNameError

DT = 1 / 60


def staged(*nodes, seed=1):
    stage = Stage(Node2D(), seed=seed)
    for node in nodes:
        stage.root.add_node(node)
    stage.start()
    return stage


def run(stage, ticks, dt=DT):
    for _ in range(ticks):
        stage.tick(dt)


def test_a_burst_lasts_its_lifetime_then_signals_once_and_frees_itself():
    emitter, calls = Emitter(burst=30, lifetime=1, auto_free=True), []
    emitter.finished.connect(lambda: calls.append(emitter.count))
    stage = staged(emitter)
    run(stage, 59)
    assert isinstance(emitter, Swarm)
    assert (emitter.count, emitter.emitting, calls) == (30, False, [])
    run(stage, 5)
    assert calls == [0]
    assert not stage.root.children


def test_a_freed_emitter_needs_no_collector():
    stage = staged(Emitter(burst=3, lifetime=0.05, auto_free=True))
    reference = weakref.ref(stage.root.children[0])
    gc.disable()
    try:
        for _ in range(5):
            stage.tick(DT, interpolate=True)
            stage.draw(Canvas(64, 64), 0.5)
        assert reference() is None
    finally:
        gc.enable()


def test_a_listener_that_restarts_it_keeps_it_from_being_freed():
    emitter = Emitter(burst=3, lifetime=0.1, auto_free=True)
    emitter.finished.connect(emitter.restart)
    run(staged(emitter), 20)
    assert emitter.in_tree
    assert emitter.count == 3


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    rate=st.sampled_from([0, 1, 7, 60, 250]),
    interval=st.sampled_from([None, 0.25, 0.01]),
    ticks=st.integers(1, 90),
)
def test_the_particles_ages_do_not_depend_on_the_length_of_a_tick(rate, interval, ticks):
    emitter = Emitter(rate=rate, burst=2, burst_interval=interval, duration=1, lifetime=9)
    run(staged(emitter), ticks, 1.5 / ticks)
    bursts = np.repeat(np.arange(0, 0.999, interval or 1), 2)
    born = np.concatenate([bursts, np.arange(1, rate + 1) / (rate or 1)])
    assert np.sort(emitter["ages"]) == pytest.approx(np.sort(1.5 - born), abs=1e-4)
    assert not emitter.emitting


@pytest.mark.parametrize("ticks", [1, 7, 60])
@pytest.mark.parametrize("count", [1, 20])
@pytest.mark.parametrize("drag", [0, 2])
def test_gravity_and_drag_follow_the_exact_path(ticks, count, drag):
    emitter = Emitter(burst=count, speed=100, spread=0, gravity=(0, 50), drag=drag, lifetime=2)
    run(staged(emitter), ticks, 1 / ticks)
    lost = 1 - math.exp(-2)
    expected = (50 * lost, 25 * (1 - lost / 2)) if drag else (100, 25)
    assert emitter.positions == pytest.approx(np.tile(expected, (count, 1)), abs=1e-3)


def test_particles_made_singly_match_those_made_together():
    options = {"radius": (2, 9), "area": (4, 5), "line": [(0, 0), (9, 3)], "radial": True}
    options |= {"size": (1, 2), "rotation": (0, 90), "color": ["#f00", "#00f"], "angle": 30}
    singly, together = Emitter(seed=4, **options), Emitter(seed=4, **options)
    for _ in range(20):
        singly.emit(1)
    together.emit(20)
    for name in ("positions", "velocities", "lifetimes", "scales", "angles", "colors"):
        assert singly[name] == pytest.approx(together[name], abs=1e-4)


def test_shapes_are_filled_evenly():
    def born(**shape):
        emitter = Emitter(x=100, **shape)
        emitter.emit(4000)
        return emitter.positions - (100, 0)

    disc, ring = (np.hypot(*born(radius=each).T) for each in (10, (8, 10)))
    assert disc.max() <= 10.001
    assert (disc < 5).mean() == pytest.approx(0.25, abs=0.03)
    assert ring.min() >= 7.999
    assert ring.max() <= 10.001
    assert abs(born(area=(40, 10))).max(axis=0) == pytest.approx((20, 5), abs=0.1)
    x, y = born(line=[(0, 0), (30, 0), (30, 10)]).T
    assert ((y == 0) | (x == 30)).all()
    assert (y > 0).mean() == pytest.approx(0.25, abs=0.03)


def test_directions_turn_with_the_node_and_radial_ones_point_outward():
    aimed = Emitter(angle=60, direction=30, spread=20, speed=(10, 20))
    outward = Emitter(radius=(5, 5), radial=True, spread=0, speed=10)
    aimed.emit(500)
    outward.emit(50)
    x, y = aimed["velocities"].T
    angles, speeds = np.degrees(np.arctan2(y, x)), np.hypot(x, y)
    assert (angles.min(), angles.max()) == pytest.approx((80, 100), abs=0.5)
    assert (speeds.min(), speeds.max()) == pytest.approx((10, 20), abs=0.2)
    assert outward["velocities"] == pytest.approx(outward.positions * 2, abs=1e-4)


@pytest.mark.parametrize("rate", [120, 1200])
def test_a_fast_emitter_leaves_an_even_trail(rate):
    class Rocket(Node2D):
        def on_update(self, dt):
            self.x += 6000 * dt

    rocket = Rocket()
    emitter = rocket.add_node(Emitter(rate=rate, speed=0, lifetime=5))
    run(staged(rocket), 10)
    trail = emitter.positions[rate // 60 :, 0]
    assert np.diff(trail) == pytest.approx(6000 / rate, abs=0.01)
    assert trail[-1] == pytest.approx(1000)


def test_particles_can_inherit_the_emitters_velocity():
    emitter = Emitter(rate=60, speed=0, inherit_velocity=0.5)
    stage = staged(emitter)
    run(stage, 1)
    emitter.x += 2
    run(stage, 1)
    assert emitter["velocities"][-1] == pytest.approx((60, 0))


@pytest.mark.parametrize("how", ["teleport", "pause"])
def test_a_jump_leaves_no_trail(how):
    emitter = Emitter(rate=600, speed=0)
    stage = staged(emitter)
    run(stage, 2)
    if how == "teleport":
        emitter.teleport(500, 0)
    else:
        emitter.paused, emitter.x = True, 500
        run(stage, 1)
        emitter.paused = False
    run(stage, 1)
    assert set(emitter.positions[:, 0]) == {0, 500}


def test_prewarming_fills_it_at_once_where_it_is_then_placed():
    stage = staged()
    emitter = stage.root.add_node(Emitter(rate=100, lifetime=2, speed=0, prewarm=1e6))
    assert emitter.count == 200
    emitter.x = 70
    run(stage, 1)
    assert set(emitter.positions[:, 0]) == {70}


def test_a_huge_rate_stops_at_the_limit():
    emitter = Emitter(rate=1e9, burst=10**7, burst_interval=0.001, max_particles=50, prewarm=1e9)
    run(staged(emitter), 3)
    emitter.emit(10**7)
    assert emitter.count == 50


def test_emit_takes_a_place_and_settings_for_those_particles_alone():
    emitter = Emitter(x=5, speed=0)
    emitter.emit(1, at=np.array([30, 40]), color="#ff0000", size=3)
    emitter.emit(1)
    assert emitter.positions.tolist() == [[30, 40], [5, 0]]
    assert emitter.colors.tolist() == [[255, 0, 0, 255], [255] * 4]
    assert emitter.scales.tolist() == [3, 1]
    with pytest.raises(UnknownNameError, match="gravity"):
        emitter.emit(1, gravity=(0, 1))


def test_what_is_emitted_before_entering_the_tree_starts_where_the_node_ends_up():
    emitter, parent = Emitter(speed=0, auto_free=True), Node2D(x=40)
    emitter.emit(2)
    parent.add_node(emitter)
    stage = staged(parent)
    assert emitter.positions.tolist() == [[40, 0]] * 2
    run(stage, 60)
    assert not parent.children


def test_emitters_repeat_with_the_games_seed_and_leave_its_numbers_alone():
    def play(game_seed, **options):
        first, second = Emitter(rate=100, **options), Emitter(rate=100, **options)
        stage = staged(first, second, seed=game_seed)
        before = stage.random.state
        run(stage, 10)
        assert stage.random.state == before
        return first.positions.tolist(), second.positions.tolist()

    assert play(1) == play(1) != play(2)
    assert play(1)[0] != play(1)[1]
    assert play(1, seed=9)[0] == play(2, seed=9)[1]


def test_it_keeps_the_loop_awake_only_while_it_has_work():
    emitter = Emitter(lifetime=0.1)
    stage = staged(emitter)
    for wake in (lambda: emitter.emit(3), lambda: setattr(emitter, "rate", 1)):
        run(stage, 10)
        assert not stage.busy
        wake()
        assert stage.busy
        run(stage, 3)
        assert stage.busy
    emitter.paused = True
    run(stage, 1)
    assert not stage.busy


def test_a_game_can_steer_and_drop_particles():
    emitter = Emitter(burst=10, lifetime=5, speed=0)
    stage = staged(emitter)
    run(stage, 1)
    emitter["velocities"] += (60, 0)
    emitter.keep(np.arange(10) < 4)
    emitter.spawn(1, positions=(9, 9), lifetimes=3)
    run(stage, 1)
    assert emitter.positions.tolist() == [[1, 0]] * 4 + [[9, 9]]
    with pytest.raises(ValueError, match="read-only"):
        emitter.scales[:] = 2


def test_a_one_shot_plays_again_each_time_that_it_is_added():
    emitter = Emitter(burst=5, auto_free=True)
    stage = staged()
    for _ in range(2):
        stage.root.add_node(emitter)
        run(stage, 1)
        assert emitter.count == 5
        run(stage, 60)


def test_a_subclass_keeps_the_emitters_hooks_and_runs_with_no_tree():
    class Own(Emitter):
        def on_late_update(self, dt):
            self.x += 1

    emitter = Own(rate=10)
    emitter.update(0.3)
    assert (emitter.count, emitter.x) == (3, 1)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("rate", -1),
        ("rate", math.nan),
        ("rate", True),
        ("burst", 1.5),
        ("lifetime", 0),
        ("speed", (1, 2, 3)),
        ("gravity", 900),
        ("color", "#12"),
        ("color", []),
        ("line", [(0, 0)]),
        ("blend", "screen"),
        ("local", "yes"),
        ("size_curve", 2),
        ("size_curve", [(0.5, 1), (0.2, 0)]),
        ("alpha_curve", [255, 0]),
        ("color_curve", {"from": 1, "to": 0}),
        ("image", 5),
    ],
)
def test_a_wrong_setting_is_named_and_changes_nothing(name, value):
    with pytest.raises(ValueError, match=f"emitter's {name} is wrong"):
        Emitter(**{name: value})
    emitter = Emitter()
    with pytest.raises(ValueError, match=name):
        setattr(emitter, name, value)
    assert getattr(emitter, name) == getattr(Emitter(), name)


def test_a_misspelt_setting_gets_the_nearest_name():
    with pytest.raises(UnknownNameError, match="Did you mean 'lifetime'"):
        Emitter(life_time=1)


def test_a_lingering_trail_moves_on_as_if_its_rocket_had_only_stopped():
    def fly(end):
        rocket = Node2D(x=50, angle=30, z=3)
        trail = Emitter(rate=300, gravity=(0, 90), color=["red", "white"], linger=True, seed=2)
        rocket.add_node(Node2D(x=-9)).add_node(trail)
        stage = staged(rocket)
        run(stage, 20)
        trail.emitting = False
        end(rocket)
        run(stage, 5)
        return stage, *stage.root.find_nodes(Emitter)

    (stage, left), (_, kept) = fly(Node2D.queue_free), fly(lambda rocket: None)
    assert stage.root.children == (left,)
    assert left.count > 50
    assert left.z == 3
    assert np.array_equal(left.positions, kept.positions)
    assert np.array_equal(left.colors, kept.colors)
    run(stage, 60)
    assert not stage.root.children


@pytest.mark.parametrize(
    ("parent", "options"),
    [
        (Node2D, {}),
        (Node2D, {"linger": True, "local": True}),
        (Node2D, {"linger": True, "visible": False}),
        (WorldView, {"linger": True}),
    ],
)
def test_other_particles_go_with_their_emitter(parent, options):
    node = parent()
    node.add_node(Emitter(burst=9, **options))
    stage = staged(node)
    run(stage, 2)
    node.queue_free()
    run(stage, 1)
    assert not stage.root.children


def test_type_checkers_know_every_setting():
    declared = {name for cls in Emitter.__mro__ for name in inspect.get_annotations(cls)}
    settings = {name for name, each in vars(Emitter).items() if isinstance(each, property)}
    assert settings - declared == {"emitting"}
