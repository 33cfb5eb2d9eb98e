"""What an Emitter draws: curves, images, spaces and the time between ticks."""

import numpy as np
import pytest

from tussock.draw import Animation, Blend, Canvas, Image, Particles, SpriteSheet
from tussock.fx import Emitter
from tussock.scenegraph import Node2D, Stage
from tussock.values import Color, Ease, Tween, UnknownNameError

SHEET = SpriteSheet(
    Image.solid(16, 4),
    4,
    4,
    {
        "loop": Animation([3, 1], fps=4),
        "once": Animation([2, 0], durations=[0.1, 0.2], loop=False),
    },
)
COUNTS = pytest.mark.parametrize("count", [1, 300], ids=["among quads", "as a batch"])


def staged(*nodes):
    stage = Stage(Node2D(), seed=1)
    for node in nodes:
        stage.root.add_node(node)
    stage.start()
    return stage


def drawn(stage, interpolation=1.0):
    """Returns the quads that have a size, placed on the screen."""
    canvas, found = Canvas(640, 480), []
    stage.draw(canvas, interpolation)
    for batch, start, stop, (x, y, ux, uy, vx, vy), *_ in canvas.finish().passes[-1].draws:
        quads = (
            (batch.to_quads() if isinstance(batch, Particles) else batch).array[start:stop].copy()
        )
        for field in ("origin", "u", "v"):
            quads[field] = quads[field].real * complex(ux, uy) + quads[field].imag * complex(vx, vy)
        quads["origin"] += complex(x, y)
        found.append(quads[quads["u"] != 0])
    return np.concatenate(found)


def centers(quads):
    return quads["origin"] + (quads["u"] + quads["v"]) / 2


def aged(seconds, **settings):
    emitter = Emitter(burst=1, lifetime=1, **settings)
    emitter.update(seconds)
    return emitter


@pytest.mark.parametrize(
    ("curve", "size"),
    [
        ([0, 4, 0], 2),
        ([(0, 0), (0.5, 1), (1, 9)], 0.5),
        ({0.5: 3, 1: 0}, 3),
        (Tween(0, 1, 1, ease=Ease.IN_QUAD), 0.0625),
        ({"from": 0, "to": 1, "ease": "out_quad"}, 0.4375),
        (Tween(0, 1, 0.2, repeat="loop", yoyo=True), 0.75),
    ],
)
def test_a_size_curve_multiplies_the_size(curve, size):
    emitter = aged(0.25, size=2, size_curve=curve)
    assert emitter.scales[0] == pytest.approx(2 * size, abs=0.02)
    emitter.size_curve = emitter.size_curve
    assert emitter.scales[0] == pytest.approx(2 * size, abs=0.02)


@pytest.mark.parametrize(
    ("settings", "color"),
    [
        ({}, (255, 255, 255, 128)),
        ({"color_curve": ["#ff0000", (0, 0, 255)]}, (64, 0, 191, 255)),
        ({"color_curve": Tween(Color.BLACK, Color.WHITE, 1)}, (191, 191, 191, 255)),
        ({"color": "#ff8000", "alpha_curve": [0, 1]}, (255, 128, 0, 191)),
    ],
)
def test_particles_fade_unless_they_have_a_curve_of_colour(settings, color):
    assert aged(0.75, **settings).colors[0].tolist() == pytest.approx(color, abs=1)


def test_particles_spin_and_face_their_velocity():
    assert aged(0.5, rotation=10, spin=100, angle=5).angles[0] == pytest.approx(65, abs=0.01)
    falling = aged(0.5, face_velocity=True, spread=0, speed=50, gravity=(0, 100), rotation=90)
    assert falling.angles[0] == pytest.approx(135, abs=0.01)
    assert aged(0.5, scale=(-1, 1)).angles[0] == 0


@pytest.mark.parametrize(
    ("animation", "frames"), [(None, [0, 1, 2, 3]), ("loop", [3, 1, 3, 1]), ("once", [2, 0, 0, 0])]
)
def test_a_sheet_plays_over_a_life_or_at_its_own_speed(animation, frames):
    stage = staged(Emitter(burst=1, lifetime=1, sheet=SHEET, animation=animation))
    for dt, frame in zip((0.05, 0.25, 0.25, 0.25), frames, strict=True):
        stage.tick(dt)
        assert drawn(stage)["source"][0, 0] == 4 * frame


def test_each_particle_keeps_one_of_several_images():
    emitter = Emitter(burst=100, image=SHEET.frames[:3], lifetime=1)
    emitter.update(0.1)
    first = emitter.frames.tolist()
    emitter.update(0.5)
    assert emitter.frames.tolist() == first
    assert set(first) == {0, 1, 2}


def test_an_unknown_animation_is_refused_and_the_old_one_stays():
    emitter = Emitter(burst=1, sheet=SHEET, animation="loop")
    stage = staged(emitter)
    with pytest.raises(UnknownNameError):
        emitter.animation = "lop"
    stage.tick(0.01)
    assert emitter.animation == "loop"
    assert drawn(stage)["source"][0, 0] == 12


def test_a_reloaded_sheet_that_lacks_the_animation_leaves_the_old_look(caplog):
    sheet = SpriteSheet(SHEET.image, 4, 4, SHEET.animations)
    stage = staged(Emitter(burst=1, sheet=sheet, animation="loop"))
    sheet.animations = {}
    stage.assets_reloaded()
    stage.tick(0.01)
    assert drawn(stage)["source"][0, 0] == 12
    assert "'loop'" in caplog.text


@COUNTS
def test_the_default_image_is_a_dot_and_the_blend_can_change(count):
    emitter = Emitter(burst=count)
    stage = staged(emitter)
    stage.tick(0.01)
    emitter.blend = Blend.ADD
    quads = drawn(stage)
    assert len(quads) == count
    assert set(quads["u"]) == {8}
    assert set(quads["blend"]) == {Blend.ADD}


@COUNTS
@pytest.mark.parametrize("interpolation", [0.25, 1])
@pytest.mark.parametrize("turn", [0, 40])
def test_world_particles_stay_put_and_local_ones_follow(count, interpolation, turn):
    parent = Node2D(x=100, y=100)
    world = parent.add_node(Emitter(burst=count, speed=0, x=10))
    parent.add_node(Emitter(burst=count, speed=0, local=True))
    stage = staged(parent)
    stage.tick(0.01)
    parent.call_deferred(lambda: (setattr(parent, "x", 140), setattr(parent, "angle", turn)))
    world.scale = 1 + turn / 40
    stage.tick(0.01, interpolate=True)
    quads = drawn(stage, interpolation)
    assert centers(quads[:count]) == pytest.approx(110 + 100j, abs=0.01)
    assert quads["u"][:count] == pytest.approx(8, abs=0.01)
    assert centers(quads[count:]) == pytest.approx(100 + 40 * interpolation + 100j, abs=0.01)


@COUNTS
def test_a_frame_between_ticks_looks_like_a_tick_that_ends_there(count):
    def make():
        motion = {"gravity": (0, 900), "drag": 3, "spin": 200, "size_curve": [1, 5], "lifetime": 1}
        return staged(Emitter(x=300, y=200, rate=45, burst=count, **motion))

    between, exact = make(), make()
    between.tick(0.1)
    between.tick(0.1, interpolate=True)
    exact.tick(0.1)
    exact.tick(0.03)
    shown, expected = drawn(between, 0.3), drawn(exact)
    assert len(shown) == len(expected) == count + 5
    assert shown["origin"] == pytest.approx(expected["origin"], abs=0.01)
    assert shown["u"] == pytest.approx(expected["u"], abs=0.01)


def test_a_paused_emitter_is_drawn_still():
    emitter = Emitter(burst=5)
    stage = staged(emitter)
    stage.tick(0.1, interpolate=True)
    before = drawn(stage).tobytes()
    emitter.paused = True
    stage.tick(0.1, interpolate=True)
    assert drawn(stage, 0.2).tobytes() == before


def test_small_emitters_share_a_draw_and_keep_their_order_and_looks():
    colors = [Color(255, 0, 0), Color.WHITE, Color(0, 0, 255)] * 20
    stage = staged(
        *(Emitter(x=x, burst=2, speed=0, color=color, z=-x) for x, color in enumerate(colors))
    )
    stage.tick(0.01)
    canvas = Canvas(640, 480)
    stage.draw(canvas)
    assert len(canvas.finish().passes[-1].draws) == 1
    quads = drawn(stage)[::-2]
    assert centers(quads) == pytest.approx(np.arange(60))
    assert quads["color"].tolist() == [list(each) for each in colors]


def test_drawing_changes_nothing():
    watched, unseen = (Emitter(rate=200, drag=2, gravity=(0, 90)) for _ in range(2))
    first, second = staged(watched), staged(unseen)
    for _ in range(40):
        first.tick(0.02, interpolate=True)
        drawn(first, 0.5)
        second.tick(0.02)
    assert watched.positions.tobytes() == unseen.positions.tobytes()
