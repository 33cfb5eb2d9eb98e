from collections import Counter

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
    arranged = []

    class CountedRow(Row):
        def on_arrange(self):
            arranged.append(self)
            super().on_arrange()

    score, after = Label("10"), Label("after")
    row = CountedRow(score, after)
    rig = play(Hud(row))
    rig.step()
    x, width = after.x, row.measure()[0]
    arranged.clear()
    score.text = "01"
    rig.step()
    assert (rig.texts(), arranged, after.x) == (["01", "after"], [], x)

    score.text = "1000"
    assert row.measure()[0] > width
    assert not row.is_arranged
    rig.step()
    assert arranged == [row]
    assert after.x > x
