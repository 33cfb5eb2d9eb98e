"""What an app can ask of its window and devices."""

import pytest

from tussock.game import App
from tussock.values import (
    Key,
    KeyPressed,
    KeyReleased,
    PadAxis,
    PadButton,
    PadConnected,
    PadDisconnected,
    PadMoved,
    PadPressed,
    UnknownNameError,
    WindowSettings,
)


def test_settings_hold_whether_made_before_or_after_the_window_opens(start):
    app = App(width=320, height=200, resizable=False, vsync=False)
    app.caption, app.fullscreen, app.cursor_visible = "Before", True, False
    platform = start(app).platform
    assert platform.settings == WindowSettings(320, 200, "Before", True, False, False)
    assert not platform.cursor_visible
    app.caption, app.fullscreen, app.cursor_visible, app.clipboard = "After", False, True, "é日"
    for each in (platform, app):
        assert (each.caption, each.fullscreen, each.cursor_visible) == ("After", False, True)
        assert each.clipboard == "é日"


def test_what_needs_a_window_says_when_to_ask(start):
    closed = App()
    start(closed).loop.__exit__()
    for app in (App(), closed):
        with pytest.raises(RuntimeError, match="on_start"):
            app.clipboard = "text"
        with pytest.raises(RuntimeError, match="on_start"):
            app.screenshot()


@pytest.mark.parametrize("width", [0, -640, 640.5, "640", 16385])
def test_an_impossible_size_is_refused(width):
    with pytest.raises(ValueError, match="from 1 to 16384"):
        App(width=width)


def test_a_background_must_be_a_color():
    with pytest.raises(TypeError, match="takes a Color"):
        App(background="#102030")


def test_a_key_is_labelled_by_the_layout_once_there_is_one(start):
    app = App()
    assert app.key_label("W") == "W"
    start(app)
    assert (app.key_label(Key.W), app.key_label("Pad.A")) == ("Z", "Pad.A")


def test_a_tap_between_ticks_is_down_in_one_update(start):
    class Reads(App):
        def on_update(self, dt):
            seen.append(self.is_down("Space"))

    seen = []
    rig = start(app := Reads())
    rig.frame(KeyPressed(Key.SPACE), after=0)
    assert app.is_down("Space")
    rig.frame(KeyReleased(Key.SPACE), after=3 / 60)
    assert seen == [True, False, False]


def test_pads_answer_by_slot_and_rest_when_gone(start):
    rig = start(app := App())
    rig.frame(PadConnected(2, "B"), PadConnected(1, "A"))
    rig.frame(PadPressed(1, PadButton.X), PadMoved(1, PadAxis.LEFT_X, 0.1))
    assert list(app.pads.items()) == [(1, "A"), (2, "B")]
    slots = (1, 2, -1, 99)
    assert [app.is_down("Pad.X", slot) for slot in slots] == [True, False, False, False]
    assert [app.axis("Pad.LeftX", slot) for slot in slots] == [0.1, 0, 0, 0]
    rig.frame(PadDisconnected(1))
    assert (app.is_down("Pad.X", 1), app.axis("Pad.LeftX", 1), app.pads) == (False, 0, {2: "B"})


def test_a_wrong_name_for_a_control_is_explained():
    with pytest.raises(UnknownNameError, match="Did you mean 'Space'"):
        App().is_down("Spcae")
    with pytest.raises(ValueError, match="is an axis"):
        App().is_down("Pad.LeftX")
    with pytest.raises(ValueError, match="Ask is_down"):
        App().axis("Pad.A")
