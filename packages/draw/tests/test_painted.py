import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import basic_indices

from tussock.draw import Painted, PaintedBits, PaintedIndexed
from tussock.values import Color

COLORS = [Color.BLACK, Color.RED, Color.BLUE]
KEYS = basic_indices((5, 7), allow_newaxis=True) | st.just(([0, 4], [6, 1])) | st.just(True)


@given(st.lists(st.tuples(KEYS, st.integers(0, 2)), max_size=6))
def test_after_any_writes_it_shows_what_numpy_would_hold(writes):
    picture, model = PaintedIndexed(7, 5, COLORS), np.zeros((5, 7), int)
    for key, value in writes:
        before, revision = model.copy(), picture.revision
        picture[key] = model[key] = value
        assert (picture.pixels == np.array(COLORS)[model]).all()
        assert picture.revision == revision + (model != before).any()


def test_only_the_pixels_that_differ_count_as_changed():
    picture = Painted(20, 10, Color.RED)
    part = picture.subimage(4, 2, 2, 2)
    with picture.edit() as pixels:
        pixels[:] = Color.RED
        pixels[3, 5] = Color.BLUE
    assert picture.texture.changed_since(0) == (5, 3, 1, 1)
    assert tuple(part.pixels[1, 1]) == Color.BLUE


def test_a_colour_edit_recolours_everything_and_an_unused_one_changes_nothing():
    picture = PaintedIndexed(4, 4, COLORS)
    picture.set_color(2, Color.LIME)
    assert picture.revision == 0
    picture.set_color(0, Color.TEAL)
    assert (picture.pixels == Color.TEAL).all()
    picture[0, 0] = 2
    with pytest.raises(ValueError, match="Index 2 is in use"):
        picture.colors = COLORS[:2]


def test_bits_show_their_two_colours():
    picture = PaintedBits(2, 1, on=Color.RED, off=Color.TRANSPARENT)
    picture[0, 1] = True
    assert picture[:].tolist() == [[False, True]]
    assert picture.pixels.tolist() == [[[0, 0, 0, 0], [255, 0, 0, 255]]]


def test_no_array_that_it_hands_out_can_change_it_unnoticed():
    picture = Painted(4, 4)
    with picture.edit() as lent:
        view = lent[0]
    for array in (lent, picture[:], picture[[0, 1]], picture.pixels):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 9
    view[:] = 9
    assert not picture[:].any()
    assert not picture.pixels.any()


@pytest.mark.parametrize("value", [3, -1, 0.5, np.full((2, 2), 257), np.ones(3, int)])
def test_a_value_that_does_not_fit_is_refused_and_nothing_changes(value):
    picture = PaintedIndexed(2, 2, COLORS)
    with pytest.raises((ValueError, TypeError)):
        picture[:] = value
    assert not picture[:].any()


def test_a_plain_tuple_is_a_colour_for_pixels():
    picture = Painted(2, 1, (1, 2, 3))
    picture[0, 1] = (4, 5, 6)
    picture[0, 0, :3] = (7, 8, 9)
    assert picture.pixels.tolist() == [[[7, 8, 9, 255], [4, 5, 6, 255]]]
