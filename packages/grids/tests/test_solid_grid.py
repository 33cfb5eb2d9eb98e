import numpy as np
import pytest

from tussock.grids import SolidGrid


def test_an_array_is_copied_and_indexed_y_then_x():
    source = np.array([[0, 0, 7], [0, 0, 0]])
    grid = SolidGrid.from_array(source)
    source[0, 0] = 1
    assert (grid.width, grid.height) == (3, 2)
    assert grid.is_solid(2, 0)
    assert grid.array.tolist() == [[False, False, True], [False, False, False]]


def test_nothing_outside_is_solid():
    grid = SolidGrid.from_array(np.ones((2, 2)))
    assert not any(grid.is_solid(*cell) for cell in [(-1, 0), (0, -1), (2, 0), (0, 2)])


def test_the_array_is_live_and_cannot_be_made_writable():
    grid = SolidGrid(3, 3)
    view = grid.array
    grid.set(1, 2)
    assert view[2, 1]
    with pytest.raises(ValueError, match="read-only"):
        view[0, 0] = True
    with pytest.raises(ValueError, match="WRITEABLE"):
        view.flags.writeable = True


def test_only_a_write_that_changes_something_is_a_revision():
    grid = SolidGrid(4, 3)
    grid.set(0, 0, False)
    grid.fill(0, 0, 4, 3, False)
    assert grid.revision == 0
    grid.fill(1, 1, 3, 2)
    grid.write(1, 2, [[1, 0]])
    grid.write(1, 2, [[1, 0]])
    assert grid.revision == 2
    assert grid.array.astype(int).tolist() == [[0, 0, 0, 0], [0, 1, 1, 1], [0, 1, 0, 1]]


def test_small_numpy_integers_do_not_overflow():
    grid = SolidGrid(200, 200)
    grid.set(np.uint8(199), np.uint8(199))
    assert grid.array[199, 199]
    assert grid.is_solid(np.uint8(199), np.uint8(199))


@pytest.mark.parametrize(
    "write",
    [
        lambda grid: grid.set(-1, 0),
        lambda grid: grid.set(4, 0),
        lambda grid: grid.fill(2, 2, 3, 1),
        lambda grid: grid.write(0, 0, np.ones((4, 3))),
    ],
)
def test_a_write_outside_is_refused_whole(write):
    grid = SolidGrid(4, 3)
    with pytest.raises(IndexError, match="not inside a grid of 4 by 3"):
        write(grid)
    assert not grid.array.any()


@pytest.mark.parametrize("solid", [[1, 0], ["#.", ".#"], [["#", "."]], np.zeros((2, 2, 2))])
def test_what_is_not_a_table_of_numbers_is_refused(solid):
    with pytest.raises(ValueError, match="2D array"):
        SolidGrid.from_array(solid)
