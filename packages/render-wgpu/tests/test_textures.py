import gc
import weakref

import numpy as np
import pytest
import wgpu

from tussock.draw import QUAD, Canvas, Image, QuadKind, Quads, RenderTarget
from tussock.values import Color


def showing(*images):
    """A canvas with the images' top-left 8x8 pixels side by side."""
    canvas = Canvas(8 * max(len(images), 1), 8)
    for i, image in enumerate(images):
        canvas.image(image.subimage(0, 0, 8, 8), 8 * i, 0, anchor=(0, 0))
    return canvas


def corners(*images):
    return np.hstack([image.pixels[:8, :8] for image in images])


def quarter_pages(count):
    return [Image.solid(1024, 1024, Color(i, 255 - i, 9)) for i in range(count)]


@pytest.mark.parametrize("width", [64, 1500])
def test_only_what_changed_is_uploaded_again(renderer, picture, noise, width):
    image = noise(width, 16)
    uploads = []
    for change in (None, None, noise(3, 2), None):
        if change:
            image.texture.write(4, 5, change.pixels)
        assert (picture(showing(image)) == corners(image)).all()
        uploads.append(renderer.stats.uploaded_bytes)
    assert uploads == [width * 16 * 4, 0, 24, 0]


def test_every_colour_is_premultiplied_to_the_nearest_value(picture):
    alpha, value = np.indices((256, 256))
    pixels = np.dstack([value, 255 - value, value ^ 85, alpha])
    canvas = Canvas(256, 256)
    canvas.image(Image.from_array(pixels.astype(np.uint8)), 128, 128)
    assert (picture(canvas)[..., :3] == (pixels[..., :3] * alpha[..., None] + 127) // 255).all()


@pytest.mark.parametrize("filter", ["nearest", "linear"])
@pytest.mark.parametrize("size", [(1023, 300), (8191, 70), (3, 8189)])
def test_an_image_at_its_own_size_is_reproduced_exactly(picture, noise, size, filter):
    image = noise(*size, filter)
    canvas = Canvas(*size)
    canvas.image(image, 0, 0, anchor=(0, 0))
    assert (picture(canvas) == image.pixels).all()


@pytest.mark.parametrize("kind", [QuadKind.NEAREST, QuadKind.LINEAR])
def test_a_source_beyond_its_texture_shows_no_neighbour(picture, noise, kind):
    before, green, after = noise(8, 8), Image.solid(8, 8, Color.LIME), noise(8, 8)
    picture(showing(before, green, after))
    array = np.array([(0, 32, 32j, (-8, -8, 24, 24), Color.WHITE, 0, kind, 0)], QUAD)
    canvas = Canvas(32, 32)
    canvas.batch(Quads(array, (green.texture,)))
    assert (picture(canvas) == Color.LIME).all()


def test_the_atlas_grows_and_keeps_what_it_held(renderer, picture, noise):
    first = noise(8, 8)
    picture(showing(first))
    images = [first, *quarter_pages(18)]
    assert (picture(showing(*images)) == corners(*images)).all()
    assert renderer.stats.draw_calls == 1
    assert renderer.stats.uploaded_bytes == 18 * 1024 * 1024 * 4


def test_images_beyond_a_full_atlas_are_still_drawn(renderer, picture):
    images = quarter_pages(66)
    assert (picture(showing(*images)) == corners(*images)).all()
    assert renderer.stats.draw_calls == 2


def test_a_recording_stays_right_when_an_emptied_atlas_is_repacked(renderer, picture, noise):
    crowd, image = quarter_pages(9), noise(8, 8)
    picture(showing(*crowd))
    canvas = Canvas(8, 8)
    with canvas.record() as recording:
        canvas.image(image, 4, 4)
    canvas.recording(recording)
    frame = canvas.finish()
    del crowd
    renderer.render(frame)
    grown, uploaded = renderer.stats.resources, 0
    for _ in range(400):
        renderer.render(frame)
        uploaded += renderer.stats.uploaded_bytes
    assert (renderer.read_pixels() == image.pixels).all()
    assert renderer.stats.resources < grown
    assert uploaded == image.pixels.nbytes


def test_images_that_come_and_go_reuse_space_and_never_overlap(renderer, picture):
    random = np.random.default_rng(1)
    alive, overheads = [], set()
    for step in range(600):
        size = random.integers(1, [900, 300] if step % 2 else [200, 900]).tolist()
        alive.append(Image.solid(*size, Color(step % 256, step // 256, 0)))
        if len(alive) > 20:
            del alive[random.integers(20)]
        canvas = Canvas(16 * len(alive), 16)
        for i, image in enumerate(alive):
            scale = 16 / image.width, 16 / image.height
            canvas.image(image, 16 * i, 0, anchor=(0, 0), scale=scale)
        expected = np.array([image.pixels[0, 0] for image in alive]).repeat(16, axis=0)
        assert (picture(canvas) == expected).all()
        overheads.add(renderer.stats.resources - len(alive))
    # Nine pages' worth of pixels went through an atlas that began with two and gained at most two.
    assert max(overheads) - min(overheads) <= 2


def test_the_renderer_keeps_no_image_alive(picture, noise):
    image = noise(8, 8)
    picture(showing(image))
    texture = weakref.ref(image.texture)
    del image
    assert texture() is None


def test_nothing_piles_up_over_thousands_of_frames(renderer, noise):
    def play(frames):
        for _ in range(frames):
            canvas, target = Canvas(8, 8), RenderTarget(8, 8)
            with canvas.record() as recording:
                canvas.image(noise(8, 8), 4, 4)
            with canvas.target(target):
                canvas.recording(recording)
            canvas.image(target, 4, 4)
            renderer.render(canvas.finish())
        renderer.read_pixels()
        counts = wgpu.diagnostics.object_counts.get_dict()
        return renderer.stats.resources, {name: row["count"] for name, row in counts.items()}

    gc.collect()
    gc.disable()
    try:
        before = play(20)
        gc.collect()
        assert play(2000) == before
        # The collector finds no cycles but those of the one readback.
        assert gc.collect() < 100
    finally:
        gc.enable()
