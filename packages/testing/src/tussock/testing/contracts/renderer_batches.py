"""The renderer contract: recordings and particles."""

import numpy as np
import pytest
from numpy.typing import NDArray

from tussock.draw import QUAD, Blend, Canvas, Image, Particles, QuadKind, Quads, Renderer
from tussock.values import Color

from .renderer_support import BLUE, LEVELS, LIME, RED, WHITE, blank, expect, noise, shot


def _bars(*colors: Color, blend: Blend = Blend.ALPHA) -> Quads:
    """Solid shapes, 4 by 2, whose top-left is the particle's position."""
    rows = [(0, 4, 2j, 0, color, 0, QuadKind.SOLID, blend) for color in colors]
    return Quads(np.array(rows, QUAD))


def _floats(*values: object) -> NDArray[np.float32]:
    return np.array(values, np.float32)


class Batches:
    """Recordings and particles are drawn as their quads would be."""

    def test_a_recording_replays_many_times_and_in_later_frames(self, renderer: Renderer) -> None:
        with (baker := Canvas(0, 0)).record() as recording:
            baker.rect(0, 0, 2, 2)
            baker.image(Image.solid(1, 2, Color.YELLOW), 2, 0, anchor=(0, 0))
        for y in (0, 3):
            canvas = Canvas(16, 8)
            canvas.recording(recording, 1, y)
            with canvas.scaled(2), canvas.clipped(0, 0, 8, 1):
                canvas.recording(recording, 4, 0, color=Color.CYAN)
            expected = blank(canvas)
            expected[y : y + 2, 1:3], expected[y : y + 2, 3] = WHITE, Color.YELLOW
            expected[:2, 8:12], expected[:2, 12:14] = Color.CYAN, LIME
            expect(shot(renderer, canvas), expected)

    def test_a_replay_takes_the_opacity_and_blend_in_force_but_keeps_its_own(
        self, renderer: Renderer
    ) -> None:
        canvas = Canvas(2, 1)
        with canvas.record() as recording:
            canvas.point(0, 0, color=RED)
            with canvas.blended(Blend.MULTIPLY):
                canvas.point(1, 0, color=RED)
        with canvas.faded(0.4), canvas.blended(Blend.ADD):
            canvas.recording(recording)
        expected = [[(202, 100, 100, 255), (100, 60, 60, 255)]]
        expect(shot(renderer, canvas, Color(100, 100, 100)), expected, LEVELS)

    def test_the_visible_part_of_a_long_recording_is_drawn(self, renderer: Renderer) -> None:
        pixels = noise(40, 40)
        with (baker := Canvas(0, 0)).record() as tiles:
            for i, tile in enumerate(Image.from_array(pixels).tiles(2, 2)):
                baker.image(tile, i % 20 * 2, i // 20 * 2, anchor=(0, 0))
        for x, y in ((0, 0), (13, 27)):
            canvas = Canvas(11, 9)
            canvas.recording(tiles, -x, -y)
            expect(shot(renderer, canvas), pixels[y : y + 9, x : x + 11])

    def test_particles_need_only_positions_and_may_move_between_frames(
        self, renderer: Renderer
    ) -> None:
        particles = Particles(_bars(RED), _floats((1, 1), (-3, 5), (500, 0)))
        for x in (1, 3):
            canvas, particles.positions[0, 0] = Canvas(12, 8), x
            canvas.batch(particles)
            expected = blank(canvas)
            expected[1:3, x : x + 4] = expected[5:7, 0] = RED
            expect(shot(renderer, canvas), expected)

    def test_particles_turn_clockwise(self, renderer: Renderer) -> None:
        canvas = Canvas(12, 8)
        canvas.batch(Particles(_bars(RED), _floats((3, 1), (14, 7)), angles=_floats(90, -180)))
        expected = blank(canvas)
        expected[1:5, 1:3] = expected[5:7, 10:] = RED
        expect(shot(renderer, canvas), expected)

    def test_particles_scale(self, renderer: Renderer) -> None:
        canvas, positions = Canvas(12, 8), _floats((-35, -18), (6, 3), (0, 4), (12, 8))
        canvas.batch(Particles(_bars(RED), positions, scales=_floats(10, 0.5, 0, -1)))
        expected = blank(canvas)
        expected[:2, :5] = expected[3, 6:8] = expected[6:, 8:] = RED
        expect(shot(renderer, canvas), expected)

    def test_particle_colours_multiply_the_shapes_and_the_tint(self, renderer: Renderer) -> None:
        canvas, colors = Canvas(8, 2), np.array([WHITE, (100, 255, 255, 128)], np.uint8)
        particles = Particles(_bars(Color(255, 200, 255)), _floats((0, 0), (4, 0)), colors=colors)
        canvas.batch(particles, color=Color(255, 255, 50))
        expected = blank(canvas, Color(255, 200, 50))
        expected[:, 4:] = 50, 100, 25, 255
        expect(shot(renderer, canvas), expected, LEVELS)

    def test_particle_frames_wrap_around_the_shapes(self, renderer: Renderer) -> None:
        canvas, frames = Canvas(4, 2), np.array([2, 0, 4, -1], np.int32)
        positions = _floats((0, 0), (1, 0), (2, 0), (3, 0))
        canvas.batch(Particles(_bars(RED, LIME, BLUE), positions, frames=frames))
        expect(shot(renderer, canvas), [[BLUE, RED, LIME, BLUE]] * 2)

    def test_particles_show_images_under_a_transform_and_a_clip(self, renderer: Renderer) -> None:
        first, second = Image.from_array(noise(3, 2)), Image.from_array(noise(3, 2, 1))
        rows = [(0, 3, 2j, (0, 0, 3, 2), 255, i, QuadKind.NEAREST, 0) for i in (0, 1)]
        shapes = Quads(np.array(rows, QUAD), (first.texture, second.texture))
        canvas, frames = Canvas(12, 4), np.array([1, 0], np.int32)
        with canvas.clipped(0, 0, 11, 4), canvas.scaled(2), canvas.translated(-100, 0):
            canvas.batch(Particles(shapes, _floats((100, 0), (103, 0)), frames=frames))
        expected = np.hstack([second.pixels, first.pixels]).repeat(2, axis=0).repeat(2, axis=1)
        expected[:, 11] = Color.BLACK
        expect(shot(renderer, canvas), expected)


class LargeBatches:
    """Every instance of a large batch is drawn, in order."""

    @pytest.mark.parametrize("count", [50, 700])
    def test_a_pile_of_additive_particles_sums_and_stops_at_white(
        self, renderer: Renderer, count: int
    ) -> None:
        canvas, shapes = Canvas(4, 2), _bars(Color(1, 3, 200), blend=Blend.ADD)
        canvas.batch(Particles(shapes, np.zeros((count, 2), np.float32)))
        expect(shot(renderer, canvas), (min(count, 255), min(3 * count, 255), 255, 255))

    def test_a_pile_of_translucent_particles_is_blended_in_order(self, renderer: Renderer) -> None:
        canvas, colors = Canvas(12, 2), noise(300, 1)[0]
        colors[:, 3] = 160
        positions = np.zeros((300, 2), np.float32)
        positions[:, 0] = np.arange(300) * 5 % 9
        canvas.batch(Particles(_bars(WHITE), positions, colors=colors))
        expected = blank(canvas)
        for x, color in zip(positions[:, 0].astype(int), colors, strict=True):
            area = expected[:, x : x + 4, :3]
            area += (color[:3] - area) * (160 / 255)
        expect(shot(renderer, canvas), expected, LEVELS)

    def test_every_one_of_a_great_many_particles_is_drawn(self, renderer: Renderer) -> None:
        canvas, pixels = Canvas(300, 250), noise(300, 250)
        positions = np.indices((250, 300), np.float32)[::-1].reshape(2, -1).T.copy()
        canvas.batch(Particles(_bars(WHITE), positions, colors=pixels.reshape(-1, 4)))
        expect(shot(renderer, canvas), pixels)
