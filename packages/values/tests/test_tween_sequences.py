import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.values import FileError, Tween, TweenGroup, TweenSequence, load_tweens

UP, DOWN = Tween(0.0, 8.0, 2), Tween(8.0, 0.0, 1)


@given(st.lists(st.integers(0, 5), min_size=1, max_size=8), st.integers(1, 3), st.integers(0, 999))
def test_a_line_cut_into_steps_is_the_same_line(lengths, repeat, quarters):
    ends = [sum(lengths[:at]) for at in range(len(lengths) + 1)]
    steps = [
        Tween(float(start), float(start + n), n) for start, n in zip(ends, lengths, strict=False)
    ]
    whole, time = Tween(0.0, float(ends[-1]), ends[-1], repeat=repeat), quarters / 4
    plain = TweenSequence(*steps, repeat=repeat)
    named = TweenSequence(*[{"x": step} for step in steps], repeat=repeat)
    assert plain.done_at == named.done_at == whole.done_at
    assert plain.value_at(time) == named.value_at(time)["x"] == pytest.approx(whole.value_at(time))


def test_a_pause_holds_the_value_before_it_or_else_the_first():
    sequence = TweenSequence(1, UP, 1, DOWN)
    assert [sequence.value_at(time) for time in (0.5, 2, 3.5, 4.5, 9)] == [0, 4, 8, 4, 0]


def test_groups_and_sequences_nest():
    both = TweenGroup(TweenSequence(1, {"a": DOWN}, {"b": UP}), c=TweenSequence(DOWN, UP))
    assert (both.done_at, both.attributes) == (4, {"a", "b", "c"})
    assert both.value_at(0.5) == {"c": 4}
    assert both.value_at(3) == {"a": 0, "b": 4, "c": 8}


def test_a_last_step_may_loop():
    sequence = TweenSequence(DOWN, Tween(0.0, 8.0, 2, repeat="loop"))
    assert (sequence.done_at, sequence.value_at(102)) == (None, 4)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: TweenSequence(), "steps"),
        (lambda: TweenSequence(UP, {"x": UP}), "all groups"),
        (lambda: TweenSequence(UP, -1), "pause"),
        (lambda: TweenSequence([UP]), "Expected a Tween"),
        (lambda: TweenSequence(Tween(0, 1, 1, repeat="loop"), UP), "last step"),
        (lambda: TweenSequence(Tween(0, 1, 0), repeat="loop"), "no time"),
        (lambda: TweenGroup(UP), "need names"),
        (lambda: TweenGroup(x=TweenGroup(y=UP)), "one value"),
        (lambda: TweenGroup(TweenGroup(x=UP), x=DOWN), "both set x"),
    ],
)
def test_one_that_has_no_meaning_is_refused(make, words):
    with pytest.raises((TypeError, ValueError), match=words):
        make()


def test_a_file_holds_sequences_and_groups_and_names_a_faults_line(tmp_path):
    up, path = "{ from = 0.0, to = 8.0, duration = 2 }", tmp_path / "tweens.toml"
    path.write_text(f'a = [{up}, 1]\n[b]\nrepeat = "loop"\nsteps = [{{ x = {up}, y = [1, {up}] }}]')
    assert load_tweens(path) == {
        "a": TweenSequence(UP, 1),
        "b": TweenSequence({"x": UP, "y": TweenSequence(1, UP)}, repeat="loop"),
    }
    for fault in (f"[{up}, {{ x = {up} }}]", "[{ from = 0, to = 1 }]", '["up"]', "[]"):
        path.write_text(f"a = {up}\nb = {fault}")
        with pytest.raises(FileError, match="toml:2"):
            load_tweens(path)
