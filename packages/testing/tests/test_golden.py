"""Golden images."""

import PIL.Image
import pytest

from tussock.game import App
from tussock.testing import Harness, assert_matches_golden
from tussock.values import Color

GREY = (100, 100, 100, 255)


def picture(odd_pixel=GREY, size=(10, 10)):
    made = PIL.Image.new("RGBA", size, GREY)
    made.putpixel((3, 4), odd_pixel)
    return made


def files_beside(path):
    return sorted(each.name for each in path.parent.iterdir())


@pytest.fixture
def golden(tmp_path, monkeypatch):
    monkeypatch.delenv("TUSSOCK_UPDATE_GOLDEN", raising=False)
    picture().save(tmp_path / "title.png")
    return tmp_path / "title.png"


def test_a_difference_fails_with_a_diff_that_the_next_pass_clears(golden):
    odd = (100, 103, 100, 255)
    with pytest.raises(AssertionError, match=r"1 of 100 pixels, by up to 3.*title\.diff\.png"):
        assert_matches_golden(picture(odd), golden)
    assert files_beside(golden) == ["title.actual.png", "title.diff.png", "title.png"]
    with PIL.Image.open(golden.with_name("title.diff.png")) as diff:
        shown = [diff.getpixel((x, 4)) for x in (3, 13, 23, 24)]
    assert shown == [GREY, odd, Color.RED, (25, 25, 25, 255)]
    assert_matches_golden(picture((102, 98, 100, 255)), golden)
    assert files_beside(golden) == ["title.png"]


@pytest.mark.parametrize(
    ("passing", "failing"),
    [({"tolerance": 55}, {"tolerance": 54}), ({"allowed": 0.01}, {"allowed": 0.009})],
)
def test_both_margins_are_exact_and_alpha_counts(golden, passing, failing):
    faded = picture((100, 100, 100, 200))
    assert_matches_golden(faded, golden, **passing)
    with pytest.raises(AssertionError, match="by up to 55"):
        assert_matches_golden(faded, golden, **failing)


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda path: path.unlink(), "does not exist yet"),
        (lambda path: path.write_text("a pointer to large file storage"), "cannot be read"),
        (lambda path: picture(size=(10, 9)).save(path), "is 10x9, not 10x10"),
        (lambda path: picture(Color.RED).save(path), "differs"),
    ],
)
def test_a_wrong_golden_fails_until_an_update_is_asked_for(golden, monkeypatch, spoil, problem):
    spoil(golden)
    for _ in range(2):
        with pytest.raises(AssertionError, match=f"{problem}.*TUSSOCK_UPDATE_GOLDEN=1"):
            assert_matches_golden(picture(), golden)
    monkeypatch.setenv("TUSSOCK_UPDATE_GOLDEN", "1")
    assert_matches_golden(picture(), golden)
    monkeypatch.delenv("TUSSOCK_UPDATE_GOLDEN")
    assert_matches_golden(picture(), golden, tolerance=0)


def test_an_update_leaves_a_golden_that_passes_alone(golden, monkeypatch):
    before = golden.read_bytes()
    monkeypatch.setenv("TUSSOCK_UPDATE_GOLDEN", "1")
    assert_matches_golden(picture((101, 100, 100, 255)), golden)
    assert golden.read_bytes() == before


def test_the_harness_checks_its_screen(golden):
    with Harness(App(width=10, height=10, background=Color(*GREY))) as h:
        h.assert_golden(golden)
        h.app.background = Color(109, 100, 100)
        h.assert_golden(golden, tolerance=9)
        with pytest.raises(AssertionError, match="100 of 100"):
            h.assert_golden(golden)
        with pytest.raises(AssertionError, match="does not exist"):
            h.assert_golden(golden.parent / "new" / "folder.png")
