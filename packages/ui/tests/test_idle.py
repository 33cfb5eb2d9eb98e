from collections import Counter
from functools import partial

import pytest

from tussock.ui import Button, Column, Hud, Label, Menu, Row, Scroll, ScrollList, Tabs


def test_an_idle_menu_is_neither_laid_out_nor_painted(play):
    calls = Counter()

    def counted(kind):
        class Counted(kind):
            def on_measure(self, width, height):
                calls["measure"] += 1
                return super().on_measure(width, height)

            def on_arrange(self):
                calls["arrange"] += 1
                super().on_arrange()

            def on_paint(self, canvas):
                calls["paint"] += 1
                super().on_paint(canvas)

        return Counted

    button = counted(Button)
    scroll = counted(Scroll)(*[button(str(n)) for n in range(20)])
    tabs = counted(Tabs)({"A": counted(ScrollList)(range(100), build=lambda n: Column())})
    rig = play(counted(Menu)(Column(scroll, tabs)))

    def run(frames):
        calls.clear()
        for _ in range(frames):
            rig.step()
            rig.frame()
        return set(calls)

    assert "paint" in run(1)
    assert run(5) == set()
    rig.keys("PageDown")
    assert "paint" in run(100)
    assert run(50) == set()


def test_new_text_lays_the_containers_out_again_only_if_its_size_differs(play):
    score, after = Label("10"), Label("after")
    row = Row(score, after)
    rig = play(Hud(row))
    rig.step()
    x, width = after.x, row.measure()[0]
    score.text = "01"
    assert row.is_arranged
    rig.step()
    assert (rig.texts(), after.x) == (["01", "after"], x)

    score.text = "1000"
    assert row.measure()[0] > width
    assert not row.is_arranged
    rig.step()
    assert after.x > x


@pytest.mark.parametrize("hook", ["on_arrange", "on_measure"])
@pytest.mark.parametrize("is_on_instance", [False, True])
def test_a_games_own_layout_hook_hears_of_new_text_of_the_same_size(play, hook, is_on_instance):
    score, heard = Label("10"), []

    def listen(self, *room):
        heard.append(score.text)
        return getattr(Row, hook)(self, *room)

    row = (Row if is_on_instance else type("Own", (Row,), {hook: listen}))(Column(score))
    if is_on_instance:
        setattr(row, hook, partial(listen, row))
    rig = play(Hud(Column(row)))
    rig.step()
    score.text = "01"
    rig.step()
    assert (heard[-1], rig.texts()) == ("01", ["01"])


def test_a_label_may_leave_in_the_tick_in_which_its_text_changes(play):
    score = Label("10")
    row = Row(score, Label("after"))
    rig = play(Hud(row))
    rig.step()
    score.text = "01"
    row.remove_node(score)
    rig.step()
    assert rig.texts() == ["after"]
