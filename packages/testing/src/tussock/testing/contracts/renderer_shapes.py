"""The renderer contract: shapes."""

import math

import numpy as np
import pytest

from tussock.draw import Canvas, Renderer
from tussock.values import Color

from .renderer_support import LEVELS, MARGIN, RED, Picture, blank, centres, expect, grey, shot

_HALF_WHITE = Color(255, 255, 255, 128)


def _box_distance(x: Picture, y: Picture, width: float, height: float, radius: float) -> Picture:
    """The signed distance from a rounded box about (0, 0)."""
    dx, dy = abs(x) - width / 2 + radius, abs(y) - height / 2 + radius
    distance: Picture = np.where((dx > 0) & (dy > 0), np.hypot(dx, dy), np.maximum(dx, dy))
    return distance - radius


def _covered(distance: Picture, outline: float = 0) -> Picture:
    hole = (0.5 - distance - outline).clip(0, 1) if outline else 0
    return grey((0.5 - distance).clip(0, 1) - hole)


class Shapes:
    """Each kind of shape is drawn in its place."""

    def test_a_rect_and_a_point_cover_exactly_their_pixels(self, renderer: Renderer) -> None:
        canvas, green = Canvas(16, 12), Color.parse("#7ad07a")
        canvas.rect(2, 3, 5, 4, color=green)
        canvas.rect(15, 11, -3, -2, color=RED)
        canvas.point(9, 1, color=RED)
        expected = blank(canvas)
        expected[3:7, 2:7], expected[9:11, 12:15], expected[1, 9] = green, RED, RED
        expect(shot(renderer, canvas), expected)

    def test_a_rects_outline_lies_inside_it_and_is_blended_once(self, renderer: Renderer) -> None:
        canvas = Canvas(16, 12)
        canvas.rect(1, 1, 12, 9, outline=2, color=_HALF_WHITE)
        coverage = np.zeros((12, 16))
        coverage[1:10, 1:13] = 128 / 255
        coverage[3:8, 3:11] = 0
        expect(shot(renderer, canvas), grey(coverage), LEVELS)

    def test_level_and_upright_lines_are_crisp(self, renderer: Renderer) -> None:
        canvas = Canvas(16, 12)
        canvas.line(1, 2, 9, 2, color=RED)
        canvas.line(12, 10, 12, 3, color=RED, thickness=2)
        expected = blank(canvas)
        expected[2, 1:9] = expected[3:10, 11:13] = RED
        expect(shot(renderer, canvas), expected)

    @pytest.mark.parametrize("outline", [0, 6])
    @pytest.mark.parametrize("radius", [0, 9, 20])
    def test_a_turned_box_is_right_away_from_its_edges(
        self, renderer: Renderer, radius: float, outline: float
    ) -> None:
        canvas = Canvas(96, 96)
        with canvas.translated(48, 48), canvas.rotated(30):
            canvas.rect(-35, -20, 70, 40, radius=radius, outline=outline)
        x, y = centres(canvas)
        point = (x - 48 + 1j * (y - 48)) * np.exp(-1j * math.radians(30))
        distance = _box_distance(point.real, point.imag, 70, 40, radius)
        away = (abs(distance) > MARGIN) & (abs(distance + outline) > MARGIN)
        expect(shot(renderer, canvas)[away], _covered(distance, outline)[away])

    def test_a_triangle_is_right_away_from_its_edges(self, renderer: Renderer) -> None:
        canvas = Canvas(56, 48)
        canvas.triangle((8, 8), (48, 8), (8, 38))
        x, y = centres(canvas)
        inward = np.minimum(np.minimum(x - 8, y - 8), (176 - 3 * x - 4 * y) / 5)
        away = abs(inward) > MARGIN
        expect(shot(renderer, canvas)[away], grey(inward > 0)[away])


class HardEdges:
    """A hard-edged quad covers exactly the pixels that the edge rule gives."""

    @pytest.mark.parametrize("size", [4, 80])
    @pytest.mark.parametrize(("start", "first"), [(2.4, 2), (2.5, 2), (2.53, 3), (-1.5, -2)])
    def test_an_edge_on_a_centre_is_in_at_the_top_left_and_out_at_the_bottom_right(
        self, renderer: Renderer, start: float, first: int, size: int
    ) -> None:
        canvas = Canvas(90, 90)
        canvas.rect(start, start, size, size, color=RED)
        expected, covered = blank(canvas), slice(max(first, 0), first + size)
        expected[covered, covered] = RED
        expect(shot(renderer, canvas), expected)

    @pytest.mark.parametrize("winding", [1, -1])
    def test_a_triangle_is_hard_edged_in_either_winding(
        self, renderer: Renderer, winding: int
    ) -> None:
        canvas = Canvas(24, 24)
        canvas.triangle(*[(2, 2), (22, 2), (2, 12)][::winding])
        x, y = centres(canvas)
        expect(shot(renderer, canvas), grey((x > 2) & (y > 2) & (x + 2 * y < 26)))

    def test_a_concave_polygon_and_a_quad_have_no_seams_or_overlaps(
        self, renderer: Renderer
    ) -> None:
        canvas = Canvas(40, 24)
        canvas.polygon([(2, 2), (20, 2), (20, 8), (8, 8), (8, 20), (2, 20)], color=_HALF_WHITE)
        canvas.quad((24, 4), (36, 4), (36, 16), (24, 16), color=_HALF_WHITE)
        coverage = np.zeros((24, 40))
        coverage[2:8, 2:20] = coverage[2:20, 2:8] = coverage[4:16, 24:36] = 128 / 255
        expect(shot(renderer, canvas), grey(coverage), LEVELS)

    def test_a_fan_of_triangles_covers_each_pixel_once(self, renderer: Renderer) -> None:
        canvas = Canvas(48, 48)
        rim = [(24.3 + 60 * math.cos(a), 23.1 + 60 * math.sin(a)) for a in np.arange(17) * 0.37]
        for i in range(len(rim)):
            canvas.triangle((24.3, 23.1), rim[i - 1], rim[i], color=_HALF_WHITE)
        expect(shot(renderer, canvas), (128, 128, 128, 255), LEVELS)

    def test_a_polygons_outline_is_centred_on_its_edges(self, renderer: Renderer) -> None:
        canvas = Canvas(24, 24)
        canvas.quad((4, 4), (20, 4), (20, 16), (4, 16), outline=4, color=_HALF_WHITE)
        coverage = np.zeros((24, 24))
        coverage[2:18, 2:22] = 128 / 255
        coverage[6:14, 6:18] = 0
        expect(shot(renderer, canvas), grey(coverage), LEVELS)

    def test_a_triangles_outline_leaves_its_middle_empty(self, renderer: Renderer) -> None:
        canvas = Canvas(56, 48)
        canvas.triangle((8, 8), (48, 8), (8, 38), outline=4)
        x, y = centres(canvas)
        inward = np.minimum(np.minimum(x - 8, y - 8), (176 - 3 * x - 4 * y) / 5)
        expect(shot(renderer, canvas), grey(abs(inward) < 2))


class SoftEdges:
    """A ROUNDED quad is antialiased by its distance from each pixel."""

    @pytest.mark.parametrize("outline", [0, 0.5, 3])
    @pytest.mark.parametrize(("radius", "scale"), [(4, 1), (40.3, 1), (5, 6)])
    def test_a_circle_has_an_edge_one_pixel_soft_at_any_scale(
        self, renderer: Renderer, radius: float, scale: float, outline: float
    ) -> None:
        canvas = Canvas(96, 80)
        with canvas.translated(47.25, 41), canvas.scaled(scale), canvas.rotated(25):
            canvas.circle(0, 0, radius, outline=outline)
        x, y = centres(canvas)
        distance = np.hypot(x - 47.25, y - 41) - radius * scale
        expect(shot(renderer, canvas), _covered(distance, outline * scale), LEVELS)

    def test_a_stretched_circle_is_as_soft_along_both_axes(self, renderer: Renderer) -> None:
        canvas = Canvas(96, 32)
        with canvas.translated(48.2, 16.3), canvas.scaled(4, 1):
            canvas.circle(0, 0, 10)
        x, y = centres(canvas)
        a, b = (x - 48.2) / 4, y - 16.3
        length = np.hypot(a, b)
        distance = (length - 10) / np.hypot(a / length / 4, b / length)
        expect(shot(renderer, canvas), _covered(distance), LEVELS)

    @pytest.mark.parametrize("outline", [0, 2])
    @pytest.mark.parametrize("angle", [0, 30, 90])
    def test_a_rounded_rect_follows_its_distance(
        self, renderer: Renderer, angle: float, outline: float
    ) -> None:
        canvas = Canvas(96, 96)
        with canvas.translated(48.3, 47.6), canvas.rotated(angle):
            canvas.rect(-35, -20, 70, 40, radius=9, outline=outline)
        x, y = centres(canvas)
        point = (x - 48.3 + 1j * (y - 47.6)) * np.exp(-1j * math.radians(angle))
        distance = _box_distance(point.real, point.imag, 70, 40, 9)
        expect(shot(renderer, canvas), _covered(distance, outline), LEVELS)

    @pytest.mark.parametrize("thickness", [0.25, 1, 5])
    def test_a_slanting_line_is_antialiased_and_fades_when_thin(
        self, renderer: Renderer, thickness: float
    ) -> None:
        canvas = Canvas(56, 48)
        canvas.line(8, 9, 48, 39, thickness=thickness)
        x, y = centres(canvas)
        point = (x - 28 + 1j * (y - 24)) / (0.8 + 0.6j)
        distance = _box_distance(point.real, point.imag, 50, thickness, 0)
        coverage = (0.5 - distance).clip(0, 1) * min(thickness, 1)
        expect(shot(renderer, canvas), grey(coverage), LEVELS)
