import math

import numpy as np
import pytest

from tussock.draw import QUAD, Canvas, Image, Particles, QuadKind, Quads
from tussock.values import Color, UnknownNameError

SHEET = Image.solid(40, 40)
IMAGE = SHEET.subimage(4, 6, 20, 10)


@pytest.mark.parametrize(
    ("options", "box"),
    [
        ({}, (40, 25, 20, 10)),
        ({"anchor": (0, 1)}, (50, 20, 20, 10)),
        ({"scale": 2}, (30, 20, 40, 20)),
        ({"scale": (1, 3)}, (40, 15, 20, 30)),
        ({"anchor": (0, 0), "flip_x": True}, (70, 30, -20, 10)),
        ({"anchor": (0, 0), "flip_y": True}, (50, 40, 20, -10)),
        ({"anchor": (0, 0), "scale": (-1, 1)}, (70, 30, -20, 10)),
        ({"anchor": (0, 0), "scale": (-1, 1), "flip_x": True}, (50, 30, 20, 10)),
    ],
)
def test_an_image_is_placed_by_its_anchor_and_mirrored_in_place(canvas, shown, options, box):
    canvas.image(IMAGE, 50, 30, **options)
    (quad,) = shown(canvas)
    assert (quad.box, quad.source, quad.texture) == (box, (4, 6, 20, 10), SHEET.texture)


def test_an_image_turns_clockwise_about_its_anchor(canvas, shown):
    canvas.image(IMAGE, 50, 30, angle=90, anchor=(0, 0.5))
    (quad,) = shown(canvas)
    assert (quad.transform.apply(0, 0.5), quad.transform.apply(1, 0.5)) == ((50, 30), (50, 50))


def test_a_call_may_override_an_images_filter(canvas, shown):
    canvas.image(IMAGE, 0, 0)
    canvas.image(IMAGE, 0, 0, filter="linear")
    assert [quad.kind for quad in shown(canvas)] == [QuadKind.NEAREST, QuadKind.LINEAR]


def test_a_path_is_looked_up_in_the_canvass_assets(shown):
    class Assets:
        image = {"bee.png": IMAGE}.__getitem__

    canvas = Canvas(10, 10, images=Assets())
    canvas.image("bee.png", 0, 0)
    assert shown(canvas)[0].texture is SHEET.texture


def test_shapes_images_and_text_share_one_draw_and_keep_their_own_textures(canvas, shown):
    other = Image.solid(1, 1)
    canvas.image(IMAGE, 0, 0)
    canvas.text("a", 0, 0)
    with canvas.rotated(30), canvas.faded(0.5):
        canvas.circle(0, 0, 5)
    canvas.image(other, 0, 0)
    (screen,) = canvas.finish().passes
    assert len(screen.draws) == 1
    textures = [SHEET.texture, canvas.font.texture, None, other.texture]
    assert [quad.texture for quad in shown(screen)] == textures


@pytest.mark.parametrize(("align", "left"), [("left", 100), ("center", 80), ("right", 60)])
def test_text_is_aligned_and_can_be_read_back(canvas, shown, align, left):
    canvas.text("Four", 100, 10, size=20, align=align, color=Color.RED)
    frame = canvas.finish()
    (text,) = frame.texts
    assert (text.text, text.color, text.bounds) == ("Four", Color.RED, (left, 10, 40, 20))
    assert shown(frame.passes[0])[0].box == (left, 10, 10, 20)
    assert canvas.layout("Four", size=20).width == 40


def test_scaled_text_is_rasterised_at_its_final_size_on_a_whole_pixel(canvas, shown):
    with canvas.scaled(2):
        canvas.text("a", 10.2, 10.4, size=10)
    (quad,) = shown(canvas)
    assert quad.box == pytest.approx((20, 21, 10, 20))
    assert quad.source[3] == 20


def test_text_that_nobody_could_see_is_not_reported_as_visible(canvas):
    canvas.text("seen", 195, 95)
    canvas.text("off screen", 200, 0)
    canvas.text("clear", 0, 0, color=Color.TRANSPARENT)
    canvas.text("nowhere", math.nan, 0)
    with canvas.faded(0):
        canvas.text("faded", 0, 0)
    with canvas.scaled(0):
        canvas.text("flat", 0, 0)
    with canvas.clipped(100, 0, 10, 10):
        canvas.text("clipped", 0, 0)
    assert [text.text for text in canvas.finish().texts if text.visible] == ["seen"]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda c: c.text(42, 0, 0), TypeError, r"Write str\(value\)"),
        (lambda c: c.text("a", 0, 0, align="centre"), UnknownNameError, "mean 'center'"),
        (lambda c: Canvas(1, 1).text("a", 0, 0), RuntimeError, "no font"),
        (lambda c: c.image(None, 0, 0), TypeError, "an Image or an asset path"),
        (lambda c: c.image("bee.png", 0, 0), RuntimeError, "no assets"),
        (lambda c: c.image(IMAGE, 0, 0, filter="smooth"), UnknownNameError, "nearest, linear"),
        (lambda c: c.finish("black"), TypeError, "takes a Color"),
    ],
)
def test_a_mistake_is_answered_with_the_way_out(canvas, call, error, message):
    with pytest.raises(error, match=message):
        call(canvas)


def test_a_canvas_kept_past_its_frame_refuses_to_draw(canvas):
    canvas.finish()
    with pytest.raises(RuntimeError, match="frame is finished"):
        canvas.rect(0, 0, 1, 1)
    with pytest.raises(RuntimeError, match="frame is finished"), canvas.record():
        pass


def test_an_empty_frame_only_clears():
    frame = Canvas(3, 2).finish(Color.NAVY)
    assert (frame.width, frame.height, frame.passes) == (3, 2, ((None, Color.NAVY, (), None),))


def test_a_canvas_with_no_size_takes_calls_and_draws_nothing(shown):
    canvas = Canvas(0, 0)
    canvas.rect(0, 0, 5, 5)
    assert canvas.visible_rect.is_empty
    assert shown(canvas) == []


def test_particles_are_scaled_turned_moved_and_tinted_by_their_columns(canvas, shown):
    shapes = np.zeros(2, QUAD)
    shapes["u"], shapes["v"], shapes["color"] = [2, 6], 1j, 255
    particles = Particles(
        Quads(shapes),
        positions=np.float32([[10, 20], [30, 40]]),
        angles=np.float32([0, 90]),
        scales=np.float32([1, 2]),
        colors=np.uint8([Color.RED, Color.CYAN]),
        frames=np.int32([2, -1]),
    )
    with canvas.translated(100, 0):
        canvas.batch(particles, color=Color.YELLOW)
    first, second = shown(canvas)
    assert (first.box, first.color) == ((110, 20, 2, 1), Color.RED)
    assert second.transform == pytest.approx((130, 40, 0, 12, -2, 0), abs=1e-5)
    assert second.color == Color.LIME
