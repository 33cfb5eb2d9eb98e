import numpy as np
import pytest

from tussock.draw import QUAD, Blend, Canvas, Draw, Frame, Pass, QuadKind, Quads, RenderTarget
from tussock.values import Color, Transform

GREY = Color(100, 100, 100)


def row_of(count, **fields):
    """Unit squares from left to right."""
    array = np.zeros(count, QUAD)
    array["origin"], array["u"], array["v"], array["color"] = np.arange(count), 1, 1j, 255
    for name, values in fields.items():
        array[name] = values
    return array


def test_fifty_images_among_shapes_and_added_light_are_one_draw_call(renderer, picture, noise):
    images = [noise(4 + i % 5, 4 + i % 3) for i in range(50)]
    canvas = Canvas(500, 30)
    for i, image in enumerate(images):
        canvas.image(image, 10 * i, 0, anchor=(0, 0))
        canvas.circle(10 * i, 20, 3)
        canvas.triangle((i, 25), (i + 4, 25), (i, 29))
        with canvas.blended(Blend.ADD):
            canvas.image(image, 10 * i, 20, filter="linear")
    pixels = picture(canvas)
    assert (renderer.stats.draw_calls, renderer.stats.quads) == (1, 200)
    for i, image in enumerate(images):
        assert (pixels[: image.height, 10 * i : 10 * i + image.width] == image.pixels).all()


@pytest.mark.parametrize(
    ("order", "calls"), [("AsAsrA", 1), ("sAAsBBs", 2), ("ABAB", 4), ("rAsrsBrA", 3)]
)
def test_only_a_change_between_large_images_breaks_a_batch(renderer, picture, noise, order, calls):
    images = {"A": noise(1500, 1), "B": noise(1500, 1), "s": noise(1, 1)}
    canvas = Canvas(len(order), 1)
    for x, name in enumerate(order):
        if name == "r":
            canvas.point(x, 0, color=GREY)
        else:
            canvas.image(images[name].subimage(0, 0, 1, 1), x, 0, anchor=(0, 0))
    expected = [images[name].pixels[0, 0] if name in images else GREY for name in order]
    assert (picture(canvas)[0] == expected).all()
    assert renderer.stats.draw_calls == calls


@pytest.mark.parametrize("retained", [False, True])
def test_each_quad_blends_its_own_way_or_else_its_draws(renderer, retained):
    blends = [Blend.ALPHA, Blend.ADD, Blend.MULTIPLY, Blend.MULTIPLY, Blend.ALPHA]
    batch = Quads(row_of(5, blend=blends, color=(51, 51, 51, 255)), retained=retained)
    draws = [Draw(batch, 0, 5, Transform(0, int(b)), (0, 0, 5, 3), blend=b) for b in Blend]
    renderer.render(Frame(5, 3, (Pass(None, GREY, tuple(draws)),)))
    assert renderer.read_pixels()[..., 0].tolist() == [
        [51, 151, 20, 20, 51],
        [151, 151, 20, 20, 151],
        [20, 151, 20, 20, 20],
    ]
    assert renderer.stats.draw_calls == 9


def test_a_draw_covers_only_its_own_rows(renderer):
    array = row_of(6, blend=[2, 0, 0, 2, 0, 0])
    array["texture"][5], array["kind"][5] = 999, QuadKind.LINEAR
    draw = Draw(Quads(array), 2, 4, Transform(), (0, 0, 6, 1), Color(51, 51, 51))
    renderer.render(Frame(6, 1, (Pass(None, GREY, (draw,)),)))
    assert renderer.read_pixels()[0, :, 0].tolist() == [100, 100, 51, 20, 100, 100]
    assert (renderer.stats.draw_calls, renderer.stats.quads) == (2, 2)


def test_one_batch_can_fill_a_target_and_then_show_it(renderer):
    target = RenderTarget(1, 1).texture
    array = row_of(2, kind=[QuadKind.SOLID, QuadKind.NEAREST], source=(0, 0, 1, 1))
    batch = Quads(array, (target,))
    fill = Pass(target, None, (Draw(batch, 0, 1, Transform(), (0, 0, 1, 1), GREY),))
    show = Pass(None, Color.BLACK, (Draw(batch, 1, 2, Transform(), (0, 0, 2, 1)),))
    renderer.render(Frame(2, 1, (fill, show)))
    assert renderer.read_pixels()[0, :, 0].tolist() == [0, 100]


def test_a_retained_batch_is_uploaded_once(renderer, picture):
    batch = Quads(row_of(100), retained=True)
    uploads = []
    for _ in range(3):
        canvas = Canvas(100, 2)
        canvas.batch(batch)
        with canvas.translated(0, 1):
            canvas.batch(batch)
        assert (picture(canvas) == 255).all()
        uploads.append(renderer.stats.uploaded_bytes)
    assert uploads == [batch.array.nbytes, 0, 0]


def test_a_batch_shared_by_four_views_is_sent_once(picture, writes):
    batch = Quads(row_of(1000))
    canvas = Canvas(1000, 4)
    for y in range(4):
        with canvas.translated(0, y):
            canvas.batch(batch)
    assert (picture(canvas) == 255).all()
    assert batch.array.nbytes <= sum(size for _, size in writes) < 2 * batch.array.nbytes


def test_thousands_of_draws_outgrow_the_first_buffers(renderer):
    batch = Quads(row_of(3000))
    for count in (1, 3000, 2):
        draws = tuple(
            Draw(batch, i, i + 1, Transform(), (i, 0, 1, 1), Color(i % 256, 0, 0))
            for i in range(count)
        )
        renderer.render(Frame(count, 1, (Pass(None, Color.BLACK, draws),)))
        assert (renderer.read_pixels()[0, :, 0] == np.arange(count) % 256).all()
