"""Calls are drawn by band, then layer, then z, then the order made. A quad's red is its number."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.draw import QUAD, Band, Blend, Canvas, Image, NineSlice, QuadKind, Quads
from tussock.draw.backend import NodeLayers
from tussock.values import Color

IMAGE = Image.solid(1, 1)
bands = st.sampled_from(Band)
zs = st.sampled_from([-math.inf, -1, -0.0, 0, 0.5, 2, math.inf])
ways = st.sampled_from(["rect", "image", "block", "batch", "clipped"])
calls = st.lists(st.tuples(ways, zs), max_size=3)
nodes = st.lists(st.tuples(bands, st.booleans(), calls), max_size=4)


def sprites(*numbers):
    array = np.zeros(len(numbers), QUAD)
    array["u"], array["v"], array["color"], array["kind"] = 1, 1j, 255, QuadKind.NEAREST
    array["color"][:, 0] = numbers
    return Quads(array, (IMAGE.texture,))


def mark(canvas, number, way="rect", z=0):
    style = {"color": Color(number, 255, 255), "z": z}
    if way == "rect":
        canvas.rect(0, 0, 1, 1, **style)
    elif way == "image":
        canvas.image(IMAGE, 0, 0, **style)
    elif way == "block":
        canvas.nine_slice(NineSlice(IMAGE, 0), 0, 0, 1, 1, **style)
    elif way == "batch":
        canvas.batch(sprites(255), **style)
    else:
        with canvas.clipped(0, 0, 5, 5):
            canvas.point(0, 0, **style)


def layers_of(rows, *, origin=0, opacity=1.0):
    """Each row is one layer: its band, its sprite's number or None, and its painter."""
    with_sprite = [i for i, row in enumerate(rows) if row[1] is not None]
    row_bands = np.array([row[0] for row in rows], np.uint8)
    return NodeLayers(
        count=len(rows),
        sprites=sprites(*(rows[i][1] for i in with_sprite)),
        sprite_layers=np.array(with_sprite, np.intp),
        sprite_bands=row_bands[with_sprite],
        painters=[row[2] for row in rows],
        painter_layers=np.arange(len(rows)),
        painter_bands=row_bands,
        transforms=np.tile([origin, 1, 1j], (len(rows), 1)),
        opacities=np.full(len(rows), opacity),
    )


@given(st.lists(st.tuples(st.lists(st.tuples(bands, ways, zs), max_size=3), nodes), max_size=3))
def test_any_mix_of_calls_and_layers_is_drawn_in_the_documented_order(shown, script):
    canvas, keys, layer = Canvas(10, 10), [], 0

    def number(band, layer, z):
        keys.append((band, layer, z, len(keys)))
        return len(keys) - 1

    def painter(marks):
        return lambda canvas, _: [mark(canvas, *each) for each in marks]

    for loose_calls, tree in script:
        for band, way, z in loose_calls:
            with canvas.in_band(band):
                mark(canvas, number(band, layer, z), way, z)
        rows = []
        for band, has_sprite, own_calls in tree:
            layer += 1
            sprite = number(band, layer, 0) if has_sprite else None
            marks = [(number(band, layer, z), way, z) for way, z in own_calls]
            rows.append((band, sprite, painter(marks)))
        canvas.layers(layers_of(rows), None)
        layer += 1
    assert [quad.color.r for quad in shown(canvas)] == [key[-1] for key in sorted(keys)]


def test_the_last_painter_may_draw_layers_between_its_own_calls(canvas, shown):
    def nest(canvas, context):
        mark(canvas, 2)
        canvas.layers(layers_of([(Band.WORLD, 3, lambda canvas, _: mark(canvas, 4))]), context)
        mark(canvas, 5)

    rows = [(Band.WORLD, None, mark), (Band.WORLD, 1, nest)]
    canvas.layers(layers_of(rows), 0)
    mark(canvas, 6, z=-1)
    assert [quad.color.r for quad in shown(canvas)] == [0, 1, 2, 3, 4, 5, 6]


def test_layers_take_on_the_scopes_around_them_and_leave_their_arrays_alone(canvas, shown):
    layers = layers_of([(Band.WORLD, 1, mark)], origin=3 + 4j, opacity=0.5)
    with canvas.scaled(2), canvas.clipped(0, 0, 9, 9), canvas.faded(0.4), canvas.blended(Blend.ADD):
        canvas.layers(layers, 2)
    assert [(quad.box, quad.color, quad.clip, quad.blend) for quad in shown(canvas)] == [
        ((0, 0, 2, 2), (1, 255, 255, 102), (0, 0, 18, 18), Blend.ADD),
        ((6, 8, 2, 2), (2, 255, 255, 51), (0, 0, 18, 18), Blend.ADD),
    ]
    assert layers.sprites.array.tobytes() == sprites(1).array.tobytes()


def test_a_painter_that_raises_leaves_the_canvas_as_it_was(canvas):
    with pytest.raises(ZeroDivisionError):
        canvas.layers(layers_of([(Band.HUD, None, lambda *_: 1 / 0)], origin=5), None)
    assert canvas.transform.apply(0, 0) == (0, 0)


def test_a_z_of_nan_disturbs_no_other_call(canvas, shown):
    for number, z in [(3, 1), (9, math.nan), (1, -1), (2, 0)]:
        mark(canvas, number, z=z)
    assert [quad.color.r for quad in shown(canvas) if quad.color.r != 9] == [1, 2, 3]
