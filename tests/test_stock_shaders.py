"""The real pixels of the stock shaders, on the GPU renderer."""

from contextlib import closing

import numpy as np
import pytest

from tussock.draw import Canvas, Image
from tussock.fx import (
    Bloom,
    Blur,
    ColorGrade,
    Crt,
    Dissolve,
    Outline,
    PaletteSwap,
    Shockwave,
    Vignette,
    Wave,
)
from tussock.game import Game, Loop
from tussock.render_soft import SoftRenderer
from tussock.render_wgpu import WgpuRenderer
from tussock.scenegraph import Sprite, WorldView
from tussock.testing import Harness, VirtualPlatform
from tussock.testing.contracts.renderer_support import expect, noise, shot
from tussock.values import BackendUnavailableError, Color, MouseMoved

RED, BLUE, WHITE, CLEAR = Color.RED, Color.BLUE, Color.WHITE, Color.TRANSPARENT


@pytest.fixture(scope="module")
def gpu():
    try:
        renderer = WgpuRenderer()
    except BackendUnavailableError as error:
        pytest.skip(f"needs system package: mesa-vulkan-drivers ({error})")
    with closing(renderer):
        yield renderer


@pytest.fixture
def over(gpu):
    """Returns the pixels of a picture under an effect, in a window that is `zoom` times as big."""

    def over(effect, pixels, zoom=1, time=0):
        canvas = Canvas(pixels.shape[1] * zoom, pixels.shape[0] * zoom)
        canvas.time = time
        with canvas.scaled(zoom):
            canvas.image(Image.from_array(pixels), 0, 0, anchor=(0, 0))
            canvas.apply_effects([effect])
        return shot(gpu, canvas, CLEAR).astype(int)

    return over


@pytest.fixture
def on(gpu):
    """Returns the pixels of a sprite with a shader, in the middle of a clear square."""

    def on(shader, image, side=48, **options):
        canvas = Canvas(side, side)
        with canvas.shaded(shader):
            canvas.image(image, side / 2, side / 2, **options)
        return shot(gpu, canvas, CLEAR).astype(int)

    return on


def square(side, inner, color, ground=Color.BLACK):
    pixels, start = np.full((side, side, 4), ground, np.uint8), (side - inner) // 2
    pixels[start : start + inner, start : start + inner] = color
    return pixels


def shrunk(picture, zoom):
    return picture.reshape(len(picture) // zoom, zoom, -1, zoom, 4).mean(axis=(1, 3))


NEUTRAL = [
    Outline(0),
    Dissolve(0),
    PaletteSwap([RED], [RED]),
    Wave(0),
    Blur(0),
    Vignette(0),
    ColorGrade(),
    Crt(curvature=0, scanlines=0, mask=0, fringe=0, vignette=0),
    Shockwave((8, 8), 0),
    Shockwave((8, 8), 1, radius=4),
]


@pytest.mark.parametrize("shader", NEUTRAL, ids=lambda each: type(each).__name__)
def test_at_rest_it_changes_neither_a_sprite_nor_the_screen(on, over, shader):
    pixels = noise(16, 16)
    options = {"scale": 2, "flip_x": True, "color": (255, 128, 200, 255)}
    image = Image.from_array(pixels)
    expect(on(shader, image, **options), on(None, image, **options), 1)
    expect(over(shader, pixels, 2), pixels.repeat(2, 0).repeat(2, 1), 1)


@pytest.mark.parametrize(
    "effect",
    [Blur(3), Blur(12), Bloom(), Wave(3), Shockwave((32, 32), 0.1), Dissolve(0.5), Vignette()],
    ids=lambda each: type(each).__name__,
)
def test_it_looks_the_same_in_a_larger_window(over, effect):
    pixels = square(64, 20, WHITE)
    small, large = over(effect, pixels), shrunk(over(effect, pixels, 3), 3)
    change = abs(small - pixels).mean()
    assert abs(small - large).mean() <= change / 5


def test_effects_are_right_after_each_change_of_size(over):
    for side in [16, 48, 32, 8, 40, 24] * 3:
        pixels = square(side, side // 2, WHITE)
        expect(over(Bloom(strength=0), pixels), pixels)


@pytest.mark.parametrize("options", [{}, {"scale": 3}, {"flip_x": True, "scale": (2, -2)}])
def test_an_outline_surrounds_a_frame_that_is_trimmed_to_its_edges(on, options):
    sheet = np.full((8, 8, 4), BLUE, np.uint8)
    sheet[2:6, 2:6] = RED
    sheet[2:4, 4:6] = CLEAR
    solid = np.pad(sheet[2:6, 2:6, 3] > 0, 1)
    expected = np.zeros((6, 6, 4), np.uint8)
    for axis in (0, 1):
        expected[np.roll(solid, 1, axis) | np.roll(solid, -1, axis)] = WHITE
    expected[solid] = RED
    frame = Image.from_array(sheet).subimage(2, 2, 4, 4)
    expect(on(Outline(), frame, **options), on(None, Image.from_array(expected), **options))


def test_an_outline_grows_while_running_and_misses_no_speck(on):
    outline = Outline(color=(0, 0, 255))
    outline["width"] = 10
    covered = on(outline, Image.solid(1, 1, RED), side=49)[..., 3] == 255
    distance = np.hypot(*(np.indices((49, 49)) - 24))
    assert covered[distance <= 10].all()
    assert not covered[distance > 10.5].any()


def test_a_dissolve_goes_evenly_and_nothing_comes_back(on):
    image, dissolve, last = Image.solid(96, 96, BLUE), Dissolve(), True
    for amount in (0.25, 0.5, 0.75):
        dissolve["amount"] = amount
        pixels = on(dissolve, image, side=96)
        left = pixels[..., 3] > 0
        assert left.mean() == pytest.approx(1 - amount, abs=0.15)
        assert {tuple(each) for each in pixels[left].tolist()} == {BLUE, Color.ORANGE}
        assert not (left > last).any()
        last = left
    assert not on(Dissolve(1), image).any()


def test_an_opaque_screen_dissolves_to_black(over):
    expect(over(Dissolve(1), noise(16, 16)), Color.BLACK)


@pytest.mark.parametrize("filter", ["nearest", "linear"])
def test_a_swap_is_as_if_the_image_had_been_painted_again(on, filter):
    old = np.array([RED, BLUE, (254, 0, 3, 255), (0, 0, 255, 128), CLEAR], np.uint8)
    new = np.array([Color.LIME, Color.YELLOW, old[2], (255, 255, 0, 128), CLEAR], np.uint8)
    cells = np.random.default_rng(1).integers(0, 5, (8, 8))
    swap = PaletteSwap(Image.from_array(old[None, :2]), [WHITE, WHITE])
    swap["replacements"] = [(0, 255, 0), Color.YELLOW]
    options = {"scale": 4, "filter": filter, "color": (200, 255, 255)}
    actual, expected = (
        on(shader, Image.from_array(colors[cells]), **options)
        for shader, colors in [(swap, old), (None, new)]
    )
    expect(actual * actual[..., 3:] / 255, expected * expected[..., 3:] / 255, 3)


def test_a_wave_moves_rows_by_its_amplitude_as_time_passes(over, on):
    pixels = np.full((32, 32, 4), Color.BLACK, np.uint8)
    pixels[:, 16:] = WHITE
    first, later = (
        over(Wave(4, length=32), pixels, time=time)[..., 0].sum(1) / 255 - 16 for time in (0, 0.25)
    )
    assert (first.min(), first.max()) == pytest.approx((-4, 4), abs=0.1)
    assert later == pytest.approx(np.roll(first, 8), abs=0.05)
    assert on(Wave(4, length=16), Image.solid(8, 16))[..., 3].any(0).sum() == 16


def test_a_shockwave_bends_only_its_ring(over):
    pixels = noise(64, 64)
    moved = abs(over(Shockwave((20, 30), 0.5, radius=40, width=10), pixels) - pixels).max(2) > 1
    y, x = np.indices((64, 64)) + 0.5
    off_ring = abs(np.hypot(x - 20, y - 30) - 20)
    assert not moved[off_ring > 5].any()
    assert moved[off_ring < 4].mean() > 0.9


@pytest.mark.parametrize("radius", [2, 7, 40])
def test_a_blur_keeps_its_colour_and_its_amount_and_has_no_steps(on, over, radius):
    color = 255, 200, 40, 255
    for pixels in (
        over(Blur(radius), square(160, 64, color, CLEAR)),
        on(Blur(radius), Image.solid(64, 64, color), side=160),
    ):
        alpha = pixels[..., 3]
        assert abs(pixels[alpha > 80][:, :3] - color[:3]).max() <= 6
        assert alpha.sum() / 255 == pytest.approx(64 * 64, rel=0.02)
        slope = np.diff(alpha[80, :72])
        assert slope.min() >= 0
        assert abs(np.diff(slope)).max() <= 2 + 500 / radius**2
        assert alpha[80, 48 - radius // 2] > 0
        assert alpha[80, 46 - radius] <= 2


@pytest.mark.parametrize("chain", [[Blur(12)], [Blur(12), Blur(2)], [Bloom(), Blur(12)]])
def test_a_blur_takes_nothing_from_the_next_view(gpu, chain):
    canvas = Canvas(64, 32)
    canvas.rect(0, 0, 31, 32, color=RED)
    for view in (0, 0, 31, 32), (31, 0, 33, 32):
        with canvas.clipped(*view):
            canvas.apply_effects(chain)
    pixels = shot(gpu, canvas, BLUE)
    expect(pixels[:, :31], RED)
    expect(pixels[:, 31:], BLUE)


@pytest.mark.usefixtures("gpu")
@pytest.mark.parametrize("pixel_art", [False, True])
def test_sizes_follow_the_window_and_the_zoom_of_a_game(harness, pixel_art):
    def lit(window, zoom):
        world = WorldView(effects=[Blur(6)])
        world.add_node(Sprite(Image.solid(8, 8), x=48, y=48)).shader = Outline(2)
        options = {"background": Color.BLACK, "pixel_art": pixel_art}
        h = harness(Game(world, width=96, height=96, window_size=(96 * window,) * 2, **options))
        h.game.players.primary.camera.zoom = zoom
        h.game.players.primary.camera.center_on(48, 48)
        h.step(2)
        return (np.array(h.screenshot())[..., 0] > 40).any(axis=0).sum() / window / zoom

    assert [lit(1, 1), lit(3, 1), lit(2, 2)] == pytest.approx([17] * 3, abs=1)


def test_only_what_is_over_the_threshold_blooms(over):
    dim, bloom = square(64, 8, (0, 140, 0, 255)), Bloom()
    expect(over(bloom, dim), dim)
    bloom["threshold"] = 0
    glow = over(bloom, dim)[32, 36:]
    assert glow[0, 1] > 30
    assert (np.diff(glow[:, 1]) <= 0).all()
    assert not glow[:, [0, 2]].any()
    assert glow[-1, 1] <= 1


def test_bloom_does_not_wash_out_a_bright_scene(over):
    pixels = square(64, 6, (40, 40, 40, 255), (150, 210, 250, 255))
    bloomed = over(Bloom(), pixels)
    expect(bloomed[:8], pixels[:8], 15)
    assert bloomed[32, 32, :3].max() < 120


def test_a_spark_of_one_pixel_glows_alike_wherever_it_is(over):
    glows = []
    for x in range(30, 35):
        pixels = square(67, 0, WHITE)
        pixels[33, x] = WHITE
        glows.append(over(Bloom(), pixels)[..., 0].sum() - 255)
    assert min(glows) > max(glows) * 0.85 > 1000


def test_a_vignette_colours_the_corners_and_leaves_the_middle(over):
    pixels = over(Vignette(1, color=RED), square(64, 64, BLUE))
    expect(pixels[24:40, 24:40], BLUE)
    expect(pixels[::63, ::63], RED, 2)


@pytest.mark.parametrize("zoom", [2, 3, 5])
def test_a_crt_has_a_line_for_each_row_and_stays_about_as_bright(over, zoom):
    pixels = over(Crt(), square(60, 60, (128, 128, 128, 255)), zoom)
    column = pixels[:, 30 * zoom, 1]
    assert abs(np.fft.rfft(column))[10:].argmax() + 10 == 60
    assert np.ptp(column[25 * zoom : 35 * zoom]) > 25
    assert pixels[15 * zoom : -15 * zoom, 15 * zoom : -15 * zoom, :3].mean() > 110
    expect(pixels[:1, :1], Color.BLACK)


def test_a_grade_by_numbers(over):
    pixels = square(2, 2, (200, 100, 0, 255))
    expect(over(ColorGrade(saturation=0), pixels), (118, 118, 118, 255), 1)
    expect(over(ColorGrade(brightness=2, tint=(128, 255, 255)), pixels), (201, 200, 0, 255), 1)
    expect(over(ColorGrade(contrast=0), pixels), (128, 128, 128, 255), 1)


LAYOUTS = {
    "strip": (None, np.hstack),
    "strip with green upward": ("tiles_green_up", lambda cube: np.hstack(cube)[::-1]),
    "column": (None, np.vstack),
    "grid": ("tiles", lambda cube: np.vstack([*map(np.hstack, cube.reshape(4, 4, 16, 16, 3))])),
    "hald": ("hald", lambda cube: cube.reshape(64, 64, 3)),
}


@pytest.mark.parametrize(("layout", "arrange"), LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize(
    "grade", [lambda rgb: abs(rgb - (0, 255, 0)), lambda rgb: rgb[..., [1, 2, 0]] * (1, 0.8, 0.6)]
)
def test_a_lut_is_read_in_each_layout(over, layout, arrange, grade):
    cube = grade(np.stack(np.indices((16, 16, 16))[::-1], axis=-1) * 17).round().astype(np.uint8)
    pixels = noise(16, 16)
    shader = ColorGrade(lut=Image.from_array(arrange(cube)), lut_layout=layout)
    expect(over(shader, pixels)[..., :3], grade(pixels[..., :3]), 1)
    shader["lut"] = None
    expect(over(shader, pixels), pixels)


def test_the_mouse_lands_on_what_a_crt_shows_under_it(gpu):
    def create():
        game = Game(Sprite(Image.solid(4, 4, WHITE), x=600, y=40), width=640, height=480)
        game.effects = [Crt(curvature=1, scanlines=0, mask=0, fringe=0, vignette=0)]
        return game

    with Harness(create(), renderer="wgpu") as h:
        y, x = np.argwhere(np.array(h.screenshot())[..., 0] > 200).mean(axis=0) + 0.5
        h.click(600, 40)
        assert h.game.input.mouse.position == pytest.approx((600, 40))
    assert x < 590

    for renderer, wanted in (WgpuRenderer(), (600, 40)), (SoftRenderer(None), (x, y)):
        game, platform = create(), VirtualPlatform()
        platform.open(game.window_settings, renderer.presentation)
        game.open_storage()
        with Loop(game, platform, renderer) as loop:
            platform.send(MouseMoved(x, y))
            loop.step(1)
            assert game.input.mouse.position == pytest.approx(wanted, abs=1)
