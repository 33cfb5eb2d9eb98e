import gc
import weakref

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.draw import Canvas, Image, RenderTarget
from tussock.fx import Lighting, Occluder, PointLight
from tussock.scenegraph import Node2D, Stage, WorldView
from tussock.values import Color, Rect, TussockError

WALL = [(120, 90), (130, 90), (130, 110), (120, 110)]
ORANGE = Color(255, 140, 40)


def lit(*nodes, started=True, **options):
    world = WorldView()
    lighting = world.add_component(Lighting(**options))
    for node in nodes:
        world.add_node(node)
    lighting.kept = Stage(world)
    if started:
        lighting.kept.start()
    return lighting


def lamp(**options):
    return PointLight(**{"x": 100, "y": 100, "radius": 80, "shadows": True} | options)


@pytest.mark.parametrize("started", [True, False])
@pytest.mark.parametrize("points", [WALL, WALL[::-1]])
def test_a_wall_has_a_lit_face_and_a_shadow(points, started):
    lighting = lit(lamp(), Occluder(points), started=started)
    assert lighting.light_at(100, 100) == Color.WHITE
    assert lighting.brightness_at(100, 140) == pytest.approx(0.75**2, abs=0.01)
    assert lighting.brightness_at(121, 100) > 0.8
    assert lighting.light_at(131, 100) == lighting.light_at(100, 181) == Color.BLACK


def test_a_shadows_side_is_as_soft_as_asked():
    def across(softness):
        lighting = lit(lamp(falloff=0), Occluder(WALL), softness=softness)
        return [lighting.brightness_at(160, 100 + y) for y in range(20, 40)]

    assert set(across(0)) == {0, 1}
    assert across(10) == sorted(across(10))
    assert sum(0 < each < 1 for each in across(10)) > 8


def test_a_light_shines_out_of_the_occluder_that_it_is_in():
    lighting = lit(lamp(x=125), Occluder(WALL), Occluder([(140, 80), (140, 120)]))
    assert lighting.brightness_at(110, 100) > 0.8
    assert lighting.brightness_at(138, 100) > 0.8
    assert lighting.brightness_at(142, 100) == 0


def test_a_light_on_a_walls_face_stays_outside_it():
    lighting = lit(lamp(x=120), Occluder(WALL))
    assert lighting.brightness_at(110, 100) > 0.8
    assert lighting.brightness_at(140, 100) == 0


def test_a_cone_points_along_its_angle():
    lighting = lit(lamp(cone=60, angle=90))
    assert lighting.brightness_at(100, 120) > 0.8
    assert lighting.brightness_at(120, 100) == lighting.brightness_at(100, 80) == 0


def test_an_image_keeps_its_proportions_and_follows_writes():
    pixels = np.array([[(255, 0, 0), (0, 0, 0), (0, 0, 128), (0, 255, 0)]], np.uint8)
    lighting = lit(lamp(image=(image := Image.from_array(pixels))))
    found = [lighting.light_at(x, 100) for x in (40, 80, 120, 160)]
    assert found == [Color(*each) for each in pixels[0].tolist()]
    assert lighting.light_at(40, 125) == Color.BLACK
    image.texture.write(1, 0, np.full((1, 1, 4), 255, np.uint8))
    assert lighting.light_at(80, 100) == Color.WHITE


def test_overlapping_lights_keep_their_hue_and_pure_ones_add():
    one, many = lit(lamp(color=ORANGE)), lit(*[lamp(color=ORANGE) for _ in range(9)])
    assert many.light_at(100, 100) == many.light_at(120, 100) == ORANGE
    assert many.brightness_at(160, 100) > 3 * one.brightness_at(160, 100)
    pure = lit(lamp(color=(255, 0, 0)), lamp(color=(0, 255, 0)))
    assert pure.light_at(100, 100) == Color(255, 255, 0)
    blue = Color(61, 140, 254)
    mixed = [lit(lamp(color=a), lamp(color=b)) for a, b in [(ORANGE, blue), (blue, ORANGE)]]
    assert mixed[0].light_at(110, 100) == mixed[1].light_at(110, 100)


def test_lights_and_occluders_obey_their_ancestors():
    holder, wall = Node2D(x=100, y=100, angle=90, scale=2), Occluder(WALL)
    holder.add_node(lamp(x=0, y=0, radius=40, falloff=0))
    lighting = lit(holder, wall)
    assert (lighting.brightness_at(100, 175), lighting.brightness_at(150, 100)) == (1, 0)
    wall.visible, holder.opacity = False, 0.4
    assert lighting.brightness_at(150, 100) == pytest.approx(0.4)
    holder.visible = False
    assert lighting.brightness_at(150, 100) == 0


def test_a_light_belongs_to_the_nearest_lighting_as_they_come_and_go():
    room = Node2D(x=10)
    light = room.add_node(lamp(x=90))
    outer = lit(room)
    inner = room.add_component(Lighting(area=Rect(0, 0, 200, 200)))
    assert (outer.brightness_at(100, 100), inner.brightness_at(100, 100)) == (0, 1)
    assert (inner.light_at(205, 5), inner.light_at(5, 5)) == (Color.BLACK, Color.WHITE)
    room.remove_component(inner)
    assert outer.brightness_at(100, 100) == 1
    outer.kept.draw(Canvas(64, 64))
    gone = weakref.ref(room.remove_node(light))
    del light
    gc.collect()
    assert (outer.brightness_at(100, 100), gone()) == (0, None)


def test_a_subclass_has_its_own_on_add_and_on_remove():
    class Hooked:
        def on_add(self):
            pass

        def on_remove(self):
            pass

    class Torch(Hooked, PointLight):
        pass

    class Crate(Hooked, Occluder):
        pass

    lighting = lit(Torch(x=100, y=100, falloff=0, shadows=True), crate := Crate(WALL))
    assert (lighting.brightness_at(50, 100), lighting.brightness_at(150, 100)) == (1, 0)
    lighting.node.remove_node(crate)
    assert lighting.brightness_at(150, 100) == 1


@pytest.mark.parametrize("radius", [80, 100_000])
@pytest.mark.parametrize("angle", [0, 30, 90])
def test_a_hard_shadow_is_exact_however_far_the_light_reaches(radius, angle):
    light = lamp(radius=radius, falloff=0, angle=angle)
    lighting = lit(light, Occluder([(120, 90), (120, 110)]), softness=0)
    spots = (160, 129.99), (160, 130.01), (120.01, 100), (119.99, 100)
    assert [lighting.brightness_at(*each) for each in spots] == [0, 1, 0, 1]


def test_a_lighting_above_the_world_view_is_refused():
    root = Node2D()
    root.add_component(Lighting())
    root.add_node(WorldView()).add_node(lamp())
    with pytest.raises(TussockError, match="Add the Lighting to <WorldView>"):
        Stage(root).start()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: PointLight(radius=-1), "radius"),
        (lambda: PointLight(image=RenderTarget(4, 4)), "Image with pixels"),
        (lambda: Occluder([(1, 2)]), "two or more"),
        (lambda: Occluder([1, 2, 3, 4]), r"points as \(x, y\)"),
        (lambda: Lighting(softness=float("nan")), "softness"),
        (lambda: Lighting().normal_map("a.png"), "assets.image"),
    ],
)
def test_bad_arguments_are_named(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()


@pytest.mark.parametrize("name", ["x", "radius", "scale", "intensity", "cone", "falloff", "angle"])
@pytest.mark.parametrize("value", [0, -5, 1e-30, 1e30, float("inf"), float("nan")])
def test_an_odd_light_spoils_no_other(name, value):
    lighting = lit(odd := lamp(), lamp(x=400, y=300), Occluder(WALL))
    setattr(odd, name, value)
    lighting.kept.draw(canvas := Canvas(640, 480))
    canvas.finish()
    assert lighting.light_at(400, 300) == Color.WHITE


_PLACES = st.floats(-60, 60)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(_PLACES, _PLACES, st.floats(0, 360), st.sampled_from([1, -1]), _PLACES, _PLACES)
def test_a_point_is_dark_just_when_a_wall_is_between(x, y, angle, mirror, px, py):
    wall = Occluder([(-20, 0), (20, 0)], x=x, y=y, angle=angle, scale=(mirror, 1))
    light = lamp(x=0, y=0, radius=100, falloff=0, angle=angle / 3, scale=(1, mirror))
    (ax, ay), (bx, by) = wall.to_local(0, 0), wall.to_local(px, py)
    if min(abs(ay), abs(by)) < 3:
        return
    crossing = abs(ax + (bx - ax) * ay / (ay - by)) if ay * by < 0 else 99
    if abs(crossing - 20) > 6:
        assert lit(light, wall, softness=0).brightness_at(px, py) == (crossing > 20)
