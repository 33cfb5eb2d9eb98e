"""Pixel fonts whose outlines are not quite where a pixel's corners are."""

import struct
from pathlib import Path

import numpy as np
import pytest

from tussock.text import FontStack, Typeface

ROWS = (".###.", "#...#", "#....", "#.###", "#...#", ".##.#", "....#")
DOTS = np.array([[each == "#" for each in row] for row in ROWS])


def pixel_font(grid, left=0, bottom=0, wobble=0, em=1000):
    """A TrueType font with only a G, each of whose dots is a square of its own."""
    rng, pixel = np.random.default_rng(grid), em / grid
    corners = [
        (round(left + (x + dx) * pixel), round(bottom + (y + dy) * pixel))
        for y, x in np.argwhere(DOTS[::-1])
        for dx, dy in ((0, 0), (0, 1), (1, 1), (1, 0))
    ]
    points = np.array(corners) + rng.integers(0, wobble + 1, (len(corners), 2))
    box = (*points.min(axis=0), *points.max(axis=0))
    glyph = struct.pack(">5h", len(points) // 4, *box)
    glyph += np.arange(3, len(points), 4, dtype=">u2").tobytes() + bytes(2) + b"\1" * len(points)
    glyph += np.diff(points, axis=0, prepend=0).T.astype(">i2").tobytes()
    tables = {
        b"cmap": struct.pack(">4HI6H", 0, 1, 3, 1, 12, 6, 12, 0, ord("G"), 1, 1),
        b"glyf": glyph,
        b"head": struct.pack(">I8xI2xH30x2h", 1 << 16, 0x5F0F3CF5, em, 1, 0),
        b"hhea": struct.pack(">I2h26xH", 1 << 16, em, 0, 2),
        b"hmtx": struct.pack(">4h", em, 0, em, box[0]),
        b"loca": struct.pack(">3I", 0, 0, len(glyph)),
        b"maxp": struct.pack(">IH", 0x5000, 2),
    }
    head, body = struct.pack(">IH6x", 1 << 16, len(tables)), b""
    for tag, table in tables.items():
        head += struct.pack(">4s4x2I", tag, 12 + 16 * len(tables) + len(body), len(table))
        body += table + bytes(-len(table) % 4)
    return head + body


def cropped(alpha):
    ys, xs = np.nonzero(alpha)
    return alpha[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]


@pytest.mark.parametrize("grid", [8, 12, 13, 16, 24])
@pytest.mark.parametrize("wobble", [0, 1])
@pytest.mark.parametrize(
    ("left", "bottom"), [(0, 0), (0, -0.4), (0.5, 0.5), (0.4, -1.6), (0.25, 0)]
)
def test_a_grid_need_not_pass_through_the_origin(ink, grid, left, bottom, wobble):
    data = pixel_font(grid, left * 1000 / grid, bottom * 1000 / grid, wobble)
    for font in (Typeface(data), Typeface(data, pixels_per_em=grid)):
        assert font.pixel_size == grid
        for zoom in (1, 3):
            expected = DOTS.repeat(zoom, 0).repeat(zoom, 1) * 255
            assert np.array_equal(cropped(ink(font, "G", size=grid * zoom)), expected)


def test_corners_that_are_on_no_grid_make_no_pixel_font():
    assert Typeface(pixel_font(8, wobble=60)).pixel_size is None


@pytest.mark.parametrize(
    ("name", "package", "size"),
    [
        ("AtariSmall.ttf", "fonts-atarismall", 8),
        ("DotGothic16-Regular.ttf", "fonts-dotgothic16", 24),
    ],
)
def test_real_fonts(ink, name, package, size):
    if not (path := next(Path("/usr/share/fonts").rglob(name), None)):
        pytest.skip(f"needs system package: {package}")
    font = Typeface.load(path)
    assert font.pixel_size == size
    assert set(np.unique(ink(font, "Quick fox", size=size))) == {0, 255}


def test_a_locales_name_is_no_language():
    with pytest.raises(TypeError, match=r"language takes a Translator.*translator\('ja'\)"):
        FontStack().layout("a", language="ja")
