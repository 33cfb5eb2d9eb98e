from functools import partial
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.scenegraph import InputMap
from tussock.ui import Button, Hud, RadialItem, RadialMenu, Ring, Widget
from tussock.values import Device, PadAxis, PadMoved, Rect, Vec2

CONTROLS = InputMap.default().merge({"wheel": ["G", "Pad.Y"], "quick": "1"})


@pytest.fixture
def wheel(play):
    def start(count=4, rig=None, **options):
        done = []
        items = [RadialItem(None, f"Item {n}", partial(done.append, n)) for n in range(count)]
        menu = RadialMenu(*items, **options)
        return play(menu, input_map=CONTROLS, **(rig or {})), menu, items, done

    return start


@pytest.mark.parametrize(("locale", "way"), [("en", 1), ("ar", -1)])
def test_a_ring_starts_at_the_top_and_goes_round_in_reading_order(play, locale, way):
    ring = Ring(*(Widget(width=20, height=10) for _ in range(4)), radius=50)
    hud = play(Hud(ring), locale=locale).root.children[0]
    middle = hud.to_screen(ring).center
    places = [hud.to_screen(each).center - middle for each in ring.widgets]
    assert places == [(0, -50), (50 * way, 0), (0, 50), (-50 * way, 0)]
    assert (ring.width, ring.height) == (120, 110)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 60), st.integers(1, 60)), max_size=14))
def test_a_ring_with_no_radius_holds_its_children_apart(play, sizes):
    ring = Ring(*(Widget(width=w, height=h) for w, h in sizes))
    play(Hud(ring), width=2000, height=2000).step()
    rects = [Rect(each.x, each.y, each.width, each.height) for each in ring.widgets]
    assert [each.size for each in rects] == sizes
    assert not any(a.overlaps(b) for a, b in combinations(rects, 2))
    assert all(ring.rect.grown(1).intersection(each) == each for each in rects)


def test_keys_point_and_confirm_activates(wheel):
    rig, menu, items, done = wheel(8)
    rig.keys("Enter")
    assert (menu.focus, done, rig.texts()) == (None, [], [])
    rig.press("Down")
    rig.press("Left")
    rig.keys("Enter")
    assert (menu.focus, done, rig.texts()) == (items[5], [5], ["Item 5"])
    rig.release("Down")
    rig.release("Left")
    rig.step()
    assert menu.focus is None


@pytest.mark.parametrize(("x", "y", "at"), [(0.5, 0, None), (0.7, 0, 1), (0.5, 0.55, 2)])
def test_the_dead_zone_is_on_the_sticks_length(wheel, x, y, at):
    rig, menu, items, _ = wheel()
    rig.keys("Pad.A")
    rig.send(PadMoved(0, PadAxis.LEFT_X, x), PadMoved(0, PadAxis.LEFT_Y, y))
    rig.step()
    assert menu.focus is (None if at is None else items[at])


@pytest.mark.parametrize(("ticks", "expected"), [(8, [1]), (10, [])])
def test_a_trigger_let_go_just_after_the_stick_still_activates(wheel, ticks, expected):
    rig, menu, _, done = wheel(trigger="wheel")
    rig.press("G")
    rig.keys("Right+Enter")
    assert (menu.is_open, done) == (True, [])
    rig.step(ticks - 1)
    rig.release("G")
    rig.step()
    assert (menu.is_open, menu.focus, done) == (False, None, expected)


def test_a_trigger_menu_is_cancelled_by_closing_and_cannot_be_opened_by_hand(wheel):
    rig, menu, _, done = wheel(trigger="wheel")
    rig.press("G")
    rig.press("Up")
    rig.keys("Escape")
    rig.release("G")
    rig.step()
    assert (menu.is_open, done) == (False, [])
    with pytest.raises(RuntimeError, match="'wheel' is held"):
        menu.open()


def test_only_the_player_who_holds_it_open_is_heard(wheel):
    rig, menu, _, done = wheel(trigger="wheel", rig={"seats": 2})
    second = rig.players.seat(Device.pad(0))
    rig.step()
    rig.press("Pad.Y")
    rig.step()
    rig.keys("Right+G")
    assert (menu.is_open, menu.focus, done) == (True, None, [])
    rig.players.unseat(second)
    rig.step()
    assert not menu.is_open


def test_the_mouse_points_from_the_middle_and_clicks(wheel):
    rig, menu, items, done = wheel()
    items[0].enabled = False
    rig.click((20, 260))
    rig.step(20)
    assert (menu.focus, done) == (items[3], [3])
    for nowhere in ((325, 245), items[0]):
        rig.click(nowhere)
        assert (menu.focus, done) == (None, [3])


def test_tab_reaches_every_item_of_a_large_ring_and_hotkeys_work(wheel):
    rig, menu, items, done = wheel(12)
    items[7].hotkey = "quick"
    rig.keys("Tab Tab Enter 1")
    assert (menu.focus, done) == (items[1], [1, 7])


@pytest.mark.parametrize("count", [0, 1, 8])
def test_it_fits_a_quarter_of_the_screen_unscaled(wheel, count):
    rig, menu, _, done = wheel(count, trigger="wheel", rig={"width": 320, "height": 240})
    rig.keys("G+Up*3")
    assert (done, menu.scale) == ([0][:count], Vec2(1, 1))


def test_removing_the_focused_item_is_harmless(wheel):
    rig, menu, items, done = wheel(1)
    rig.keys("Tab")
    items[0].queue_free()
    rig.keys("Up Enter")
    assert (menu.focus, done, rig.texts()) == (None, [], [])
    added = menu.ring.add_node(Button("New"))
    rig.point(added)
    assert menu.focus is added
