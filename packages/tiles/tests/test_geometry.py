import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.tiles import CellBlock, Geometry
from tussock.values import Rect

geometries = st.builds(
    Geometry,
    st.sampled_from(["orthogonal", "isometric", "staggered", "hexagonal"]),
    st.integers(1, 40),
    st.integers(1, 40),
    st.integers(10, 65),
    st.integers(10, 65),
    st.sampled_from(["x", "y"]),
    st.sampled_from(["odd", "even"]),
    st.sampled_from([0, 2, 6, 10]),
)
whole = st.integers(-500, 500)
pixels = st.integers(-80_000, 80_000).map(lambda n: n / 16 + 0.01)


def holds(geometry, cell, x, y):
    """Whether a cell's square, diamond or hexagon holds a point."""
    box = geometry.cell_bounds(*cell)
    across, down = abs(x - box.center.x) / box.width * 2, abs(y - box.center.y) / box.height * 2
    if geometry.orientation == "orthogonal":
        return max(across, down) <= 1
    side = geometry.hex_side if geometry.orientation == "hexagonal" else 0
    if geometry.stagger_axis == "y":
        return across <= 1 and down <= 1 - across * (1 - side / box.height) + 1e-9
    return down <= 1 and across <= 1 - down * (1 - side / box.width) + 1e-9


@given(geometries, whole, whole)
def test_a_cells_centre_is_in_that_cell(geometry, x, y):
    assert geometry.cell_at(*geometry.cell_center(x, y)) == (x, y)


@given(geometries, pixels, pixels)
def test_a_pixel_is_inside_the_shape_of_its_cell(geometry, x, y):
    cell = geometry.cell_at(x, y)
    assert holds(geometry, cell, x, y)
    assert [each[0] for each in geometry.cells_at(np.array([x]), np.array([y]))] == [*cell]


@given(geometries, pixels, pixels, st.integers(1, 150), st.integers(1, 150))
def test_the_block_around_a_rectangle_misses_no_cell(geometry, x, y, width, height):
    left, top, right, bottom = geometry.block_around(Rect(x, y, width, height))
    xs, ys = geometry.cells_at(*np.meshgrid(x + np.arange(width), y + np.arange(height)))
    assert left <= xs.min() <= xs.max() < right
    assert top <= ys.min() <= ys.max() < bottom


@pytest.mark.parametrize(
    ("geometry", "cell", "bounds", "size"),
    [
        (Geometry("orthogonal", 4, 3, 16, 8), (-1, 2), (-16, 16, 16, 8), (64, 24)),
        (Geometry("isometric", 4, 3, 32, 16), (0, 0), (32, 0, 32, 16), (112, 56)),
        (Geometry("staggered", 4, 3, 32, 16), (0, 1), (16, 8, 32, 16), (144, 32)),
        (Geometry("staggered", 4, 3, 32, 16, "x", "even"), (0, 0), (0, 8, 32, 16), (80, 56)),
        (Geometry("hexagonal", 4, 3, 14, 12, "y", "odd", 6), (1, -1), (21, -9, 14, 12), (63, 30)),
    ],
)
def test_cells_lie_where_tiled_puts_them(geometry, cell, bounds, size):
    assert geometry.cell_bounds(*cell) == bounds
    assert geometry.block_bounds(CellBlock(0, 0, 4, 3)) == (0, 0, *size)
