import numpy as np
import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.draw import MAX_TEXTURE_SIZE, Image, ImageError, RenderTarget
from tussock.values import Color, UnknownNameError

NOISE = np.random.default_rng(1).integers(0, 256, (24, 32, 4), np.uint8)


@pytest.fixture
def reloaded(tmp_path):
    def reloaded(picture, name, **options):
        picture.save(tmp_path / name, **options)
        return Image.load(tmp_path / name)

    return reloaded


@pytest.mark.parametrize("name", ["a.png", "a.tga", "a.tiff", "ёж 蜂.PNG"])
def test_a_lossless_file_comes_back_exactly(reloaded, name):
    assert (reloaded(PIL.Image.fromarray(NOISE), name).pixels == NOISE).all()


@pytest.mark.parametrize(
    ("mode", "value", "name", "options", "expected"),
    [
        ("1", 1, "a.png", {}, (255, 255, 255, 255)),
        ("L", 90, "a.png", {}, (90, 90, 90, 255)),
        ("LA", (90, 40), "a.png", {}, (90, 90, 90, 40)),
        ("RGB", (1, 2, 3), "a.bmp", {}, (1, 2, 3, 255)),
        ("RGB", (255, 0, 255), "a.png", {"transparency": (255, 0, 255)}, (255, 0, 255, 0)),
        ("I;16", 0x8040, "a.png", {}, (128, 128, 128, 255)),
        ("I;16", 0x8040, "a.png", {"transparency": 0x8040}, (128, 128, 128, 0)),
        ("I;16B", 0x8080, "a.tiff", {}, (128, 128, 128, 255)),
        ("CMYK", (0, 255, 255, 0), "a.jpg", {}, (255, 0, 0, 255)),
        ("RGB", (0, 0, 255), "a.jpg", {"progressive": True}, (0, 0, 255, 255)),
    ],
)
def test_every_colour_mode_becomes_rgba(reloaded, mode, value, name, options, expected):
    image = reloaded(PIL.Image.new(mode, (8, 8), value), name, **options)
    assert image.pixels[3, 3].tolist() == pytest.approx(expected, abs=2 if "jpg" in name else 0)


@pytest.mark.parametrize(
    ("name", "transparency", "alphas"),
    [("a.png", 0, [0, 255]), ("a.png", b"\x40\x80", [64, 128]), ("a.gif", 1, [255, 0])],
)
def test_a_palette_keeps_its_transparency(reloaded, name, transparency, alphas):
    picture = PIL.Image.frombytes("P", (2, 1), b"\0\1")
    picture.putpalette([10, 20, 30, 40, 50, 60])
    pixels = reloaded(picture, name, transparency=transparency).pixels
    assert pixels.tolist() == [[[10, 20, 30, alphas[0]], [40, 50, 60, alphas[1]]]]


def test_a_photo_is_turned_as_its_camera_asks(reloaded):
    picture, exif = PIL.Image.new("L", (32, 16)), PIL.Image.Exif()
    picture.paste(255, (0, 0, 8, 8))
    exif[0x0112] = 6
    image = reloaded(picture, "photo.jpg", exif=exif)
    assert image.size == (16, 32)
    assert image.pixels[2, 13, 0] > 250


@pytest.mark.parametrize("name", ["a.png", "a.tiff"])
def test_a_picture_with_alpha_is_turned_too_and_can_be_painted_on(reloaded, name):
    exif = PIL.Image.Exif()
    exif[0x0112] = 3
    image = reloaded(PIL.Image.fromarray(NOISE), name, exif=exif)
    assert np.array_equal(image.pixels, NOISE[::-1, ::-1])
    image.texture.write(0, 0, NOISE)
    assert np.array_equal(image.pixels, NOISE)


def test_an_animation_gives_its_first_frame(reloaded):
    red, blue = (PIL.Image.new("RGB", (2, 2), name) for name in ("red", "blue"))
    image = reloaded(red, "a.gif", save_all=True, append_images=[blue])
    assert tuple(image.pixels[0, 0]) == Color.RED


def test_a_missing_file_is_named_with_its_nearest_neighbour(tmp_path):
    (tmp_path / "bee.png").touch()
    with pytest.raises(
        ImageError, match=r"bea\.png: There is no image file.*Did you mean 'bee\.png'"
    ):
        Image.load(tmp_path / "bea.png")


@pytest.mark.parametrize("name", [".", "absent/bee.png", "a\0b.png"])
def test_a_path_that_leads_to_no_file_is_refused(name, tmp_path):
    with pytest.raises(ImageError, match="no image file"):
        Image.load(tmp_path / name)


@pytest.mark.parametrize("suffix", ["png", "jpg", "gif", "bmp", "webp"])
@pytest.mark.parametrize("part", [0, 0.02, 0.5, 0.9])
def test_an_empty_or_truncated_file_is_refused_by_name(suffix, part, tmp_path):
    path = tmp_path / f"cut.{suffix}"
    PIL.Image.fromarray(NOISE[..., :3]).save(path)
    data = path.read_bytes()
    path.write_bytes(data[: int(len(data) * part)])
    with pytest.raises(ImageError, match=rf"cut\.{suffix}: It cannot be read"):
        Image.load(path)


def test_the_longest_side_loads_and_one_more_is_refused_by_name(reloaded):
    assert reloaded(PIL.Image.new("1", (MAX_TEXTURE_SIZE, 1)), "a.png").width == MAX_TEXTURE_SIZE
    with pytest.raises(ImageError, match=r"b\.png: It is 1x8193.* 8192 pixels"):
        reloaded(PIL.Image.new("1", (1, MAX_TEXTURE_SIZE + 1)), "b.png")


@pytest.mark.parametrize("make", [Image.solid, RenderTarget])
@pytest.mark.parametrize("size", [(0, 1), (1, -1), (10**6, 10**6)])
def test_an_impossible_size_is_refused_before_memory_is_taken(make, size):
    with pytest.raises(ImageError, match="each side must be from 1 to"):
        make(*size)


@pytest.mark.parametrize("pixels", [NOISE / 255, NOISE[..., 0], NOISE[..., :2]])
def test_an_array_of_the_wrong_type_or_shape_is_refused(pixels):
    with pytest.raises(ValueError, match="uint8 array of shape"):
        Image.from_array(pixels)


def test_an_image_copies_its_array_and_cannot_be_changed_behind_a_renderers_back():
    source = NOISE.copy()
    image = Image.from_array(source[::-1, :, :3])
    source[:] = 0
    assert (image.pixels[::-1, :, :3] == NOISE[..., :3]).all()
    assert (image.pixels[..., 3] == 255).all()
    with pytest.raises(ValueError, match="read-only"):
        image.pixels[0, 0] = 0


def test_a_path_given_to_the_constructor_is_answered_with_load():
    with pytest.raises(TypeError, match=r"Image\.load"):
        Image("bee.png")


def test_a_filter_is_checked_inherited_and_fixed():
    with pytest.raises(UnknownNameError, match="Did you mean 'linear'"):
        Image.from_array(NOISE, filter="bilinear")
    part = Image.from_pil(PIL.Image.fromarray(NOISE), filter="linear").subimage(0, 0, 1, 1)
    assert part.filter == "linear"
    with pytest.raises(AttributeError):
        part.filter = "nearest"


@given(*[st.integers(-2, 12)] * 4)
def test_a_subimage_shares_its_parents_pixels_and_cannot_leave_it(x, y, width, height):
    parent = Image.from_array(NOISE).subimage(3, 5, 10, 9)
    if min(x, y, width - 1, height - 1, 10 - x - width, 9 - y - height) >= 0:
        part = parent.subimage(x, y, width, height)
        assert part.texture is parent.texture
        assert np.array_equal(part.pixels, NOISE[5 + y :, 3 + x :][:height, :width])
    else:
        with pytest.raises(ValueError, match="is empty or leaves the 10x9 image"):
            parent.subimage(x, y, width, height)


@given(st.lists(st.tuples(st.integers(0, 29), st.integers(0, 21)), max_size=8), st.integers(0, 8))
def test_a_stale_copy_is_made_whole_by_the_rectangle_that_changed(writes, copied_after):
    texture = Image.from_array(NOISE).texture
    copy, revision = NOISE.copy(), 0
    for number, (x, y) in enumerate(writes, 1):
        texture.write(x, y, np.full((3, 3, 4), number, np.uint8))
        if number == copied_after:
            copy, revision = texture.pixels.copy(), texture.revision
    x, y, width, height = texture.changed_since(revision)
    copy[y : y + height, x : x + width] = texture.pixels[y : y + height, x : x + width]
    assert (copy == texture.pixels).all()


def test_a_renderer_far_behind_is_told_that_everything_changed():
    texture = Image.from_array(NOISE).texture
    for _ in range(1000):
        texture.write(4, 5, NOISE[:1, :2])
    assert texture.changed_since(1000) == (0, 0, 0, 0)
    assert texture.changed_since(990) == (4, 5, 2, 1)
    assert texture.changed_since(0) == (0, 0, 32, 24)


def test_a_write_must_fit_and_a_render_target_has_no_pixels():
    with pytest.raises(ValueError, match="do not fit"):
        Image.solid(4, 4).texture.write(-1, 0, NOISE[:1, :1])
    with pytest.raises(TypeError, match="screenshot"):
        _ = RenderTarget(4, 4).pixels
