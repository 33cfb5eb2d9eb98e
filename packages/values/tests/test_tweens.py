import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.values import Color, Ease, Palette, Steps, TomlError, Tween, Vec2, load_tweens

ONE = 65536
RISE = Tween(8, 0, 300, ease=Ease.OUT_BACK)


def test_a_rise_overshoots_and_settles():
    assert [RISE.value_at(t) for t in (-5, 0, 50, 200, 300, 5000)] == [8, 8, 3, -1, 0, 0]
    assert (Ease.OUT_BACK.whole(10922), Ease.OUT_BACK.whole(43690)) == (40515, 71369)
    changes = [t for t in range(1, 301) if RISE.value_at(t) != RISE.value_at(t - 1)]
    assert changes == [5, 13, 23, 33, 45, 58, 75, 97, 134, 227]


def test_halves_round_toward_plus_infinity():
    assert (Tween(0, 1, 2).value_at(1), Tween(0, -1, 2).value_at(1)) == (1, 0)


@pytest.mark.parametrize(
    ("tween", "frames", "at"),
    [
        (RISE, [0, 16, 33, 150, 290, 307, 323], [(290, 307)]),
        (Tween(0, 1, 0), [0, 0, 16, 33], [(0, 16)]),
        (Tween(0.0, 1.0, 0.25), [0, 0.2, 0.4, 1.5], [(0.2, 0.4)]),
        (Tween(0, 1, 10, repeat="loop"), [0, 10, 20], []),
    ],
)
def test_it_finishes_in_exactly_one_frame_unless_it_loops(tween, frames, at):
    assert [pair for pair in pairwise(frames) if tween.finished_between(*pair)] == at


def test_delay_repeat_and_yoyo():
    tween = Tween(0, 10, 10, delay=5, repeat=2, yoyo=True)
    assert [tween.value_at(t) for t in (0, 5, 9, 15, 18, 25, 99)] == [0, 0, 4, 10, 7, 0, 0]
    assert tween.done_at == 25
    assert Tween(0, 10, 10, repeat="loop").value_at(1003) == 3
    assert [Tween(1, 2, 0, delay=3).value_at(t) for t in (2, 3)] == [1, 2]


def test_floats_pairs_and_colours_keep_their_type():
    assert Tween(0.0, 1, 4).value_at(1) == 0.25
    assert Tween((0, 10), (3, 0), 2).value_at(1) == (2, 5)
    assert repr(Tween(Vec2(0, 0), Vec2(1.0, 3), 2).value_at(1)) == repr(Vec2(0.5, 1.5))
    assert Tween(Color.BLACK, Color.WHITE, 300, ease=Ease.OUT_BACK).value_at(200) == Color.WHITE


def test_steps_jump_at_their_ends():
    assert [Tween(0, 9, 9, ease=Steps(3)).value_at(t) for t in (2, 4, 8, 9)] == [0, 3, 6, 9]
    assert [Steps(0)(x) for x in (0.99, 1)] == [0, 1]


@pytest.mark.parametrize(
    ("ease", "x", "expected"),
    [
        (Ease.SMOOTH, 0.25, 0.15625),
        (Ease.IN_SINE, 0.5, 1 - math.sqrt(0.5)),
        (Ease.OUT_QUAD, 0.25, 0.4375),
        (Ease.IN_OUT_CUBIC, 0.75, 0.9375),
        (Ease.OUT_IN_QUART, 0.25, 0.46875),
        (Ease.IN_QUINT, 0.5, 1 / 32),
        (Ease.OUT_EXPO, 0.3, 0.875),
        (Ease.IN_CIRC, 0.6, 0.2),
        (Ease.IN_OUT_BACK, 0.25, -0.09968184),
        (Ease.OUT_ELASTIC, 0.15, 1 + 2**-1.5),
        (Ease.IN_OUT_ELASTIC, 0.4, -(2**-2) * math.sin(-3.125 * math.tau / 4.5) / 2),
        (Ease.OUT_BOUNCE, 0.2, 0.3025),
        (Ease.OUT_BOUNCE, 0.5, 0.765625),
        (Ease.OUT_BOUNCE, 0.8, 0.94),
        (Ease.OUT_BOUNCE, 0.95, 0.98453125),
    ],
)
def test_curves_have_penners_values(ease, x, expected):
    assert ease(x) == pytest.approx(expected)


@pytest.mark.parametrize("ease", Ease)
def test_the_ends_are_exact_and_input_is_clamped(ease):
    assert [ease(x) for x in (-1, 0, 1, 2)] == [0, 0, 1, 1]
    assert [ease.whole(p) for p in (-1, 0, ONE, ONE + 1)] == [0, 0, ONE, ONE]


@given(st.integers(0, ONE) | st.just(ONE // 2))
def test_whole_numbers_are_the_nearest_to_the_curve(progress):
    for ease in Ease:
        assert abs(ease.whole(progress) - ease(progress / ONE) * ONE) <= 0.5001, ease


@pytest.mark.parametrize(
    "arguments",
    [
        (0, (1, 2), 1),
        (0, 1, -1),
        (0, math.nan, 1),
        ("a", "b", 1),
        (Color.RED, (1, 2), 1),
        (Decimal(1), 2.0, 1),
        ({1}, {2}, 1),
        (True, 2, 1),
    ],
)
def test_a_tween_that_makes_no_sense_is_refused(arguments):
    with pytest.raises(ValueError, match="tween"):
        Tween(*arguments)


def test_tweens_load_from_a_file(tmp_path):
    path = tmp_path / "tweens.toml"
    path.write_text(
        'glow = { from = "#000000", to = "#ffffff", duration = 2, ease = "Steps(4)" }\n'
        '[rise]\nfrom = 8\nto = 0\nduration = 300\nease = "easeOutBack"\n'
    )
    glow = Tween(Color.BLACK, Color.WHITE, 2, ease=Steps(4))
    assert load_tweens(path) == {"glow": glow, "rise": RISE}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('ease = "out_bakc"', "'out_back'"),
        ("dealy = 1", "'delay'"),
        ("repeat = 0", "at least 1 or 'loop'"),
    ],
)
def test_a_fault_in_a_file_gives_its_line(tmp_path, line, said):
    path = tmp_path / "tweens.toml"
    path.write_text(f"[rise]\nfrom = 8\nto = 0\nduration = 300\n{line}\n")
    with pytest.raises(TomlError, match=said) as error:
        load_tweens(path)
    assert error.value.line == 5


def test_a_file_of_a_later_version_is_refused(tmp_path):
    path = tmp_path / "tweens.toml"
    path.write_text("version = 1\n")
    assert load_tweens(path) == {}
    path.write_text("version = 2\n")
    with pytest.raises(TomlError, match="reads version 1, not 2"):
        load_tweens(path)


def test_a_whole_float_is_a_whole_number(tmp_path):
    path = tmp_path / "file.toml"
    path.write_text(
        'version = 1.0\na = { from = 0, to = 8, duration = 4.0, repeat = 2.0, ease = "steps(2.0)" }'
    )
    tween = load_tweens(path)["a"]
    assert tween == Tween(0, 8, 4, repeat=2, ease=Steps(2))
    assert (tween.value_at(7), type(tween.repeat), Steps(2.0).value) == (4, int, "steps(2)")
    colors = "".join(f'{role} = "#123"\n' for role in Palette.ROLES)
    path.write_text(f"version = 1.0\n[colors]\n{colors}")
    assert Palette.load(path)["text"].hex == "#112233"


@dataclass(frozen=True)
class Metres:
    length: float

    def __add__(self, other):
        return Metres(self.length + other.length)

    def __sub__(self, other):
        return Metres(self.length - other.length)

    def __mul__(self, factor):
        return Metres(self.length * factor)


@pytest.mark.parametrize(
    ("start", "end", "quarter"),
    [
        (Fraction(0), Fraction(1, 3), Fraction(1, 12)),
        (0, Decimal("0.1"), Decimal("0.025")),
        (Metres(2.0), Metres(10.0), Metres(4.0)),
        (0j, 4 + 8j, 1 + 2j),
        ((0, Fraction(1)), (2, Fraction(2)), (0.5, Fraction(5, 4))),
        (Color.BLACK, (200, 100, 0), Color(50, 25, 0)),
    ],
    ids=repr,
)
def test_an_end_of_the_users_own_type_keeps_its_type(start, end, quarter):
    assert repr(Tween(start, end, 4).value_at(1)) == repr(quarter)


def test_time_may_be_any_kind_of_number():
    tween = Tween(0, 30, Decimal("1.5"), delay=Fraction(1, 2))
    assert (tween.value_at(Decimal(1)), tween.done_at) == (10, 2)
    assert Tween(Fraction(0), Fraction(1), 3).value_at(1) == Fraction(1, 3)


def test_ends_that_do_not_match_are_reported_on_the_line_of_to(tmp_path):
    path = tmp_path / "tweens.toml"
    path.write_text("[slide]\nduration = 1\nfrom = 0\nto = [1, 2]\n")
    with pytest.raises(TomlError, match=r":4: slide\.to: A tween cannot go from 0 to \(1, 2\)"):
        load_tweens(path)
