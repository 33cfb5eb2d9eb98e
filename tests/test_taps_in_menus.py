"""Taps that arrive in one slow frame do what they do in many quick ones."""

from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.game import Game
from tussock.scenegraph import InputMap, Node2D, Pop, Push, SceneStack, Screen
from tussock.testing import Harness
from tussock.ui import (
    Button,
    Column,
    Dialog,
    DialogueBox,
    DialogueChoice,
    DialogueLine,
    Hud,
    Menu,
    OnScreenKeyboard,
    OptionPicker,
    RadialMenu,
    Rebinder,
    ScrollList,
    Slider,
    Tabs,
    TextEntry,
    Toggle,
)
from tussock.values import PadAxis, PadMoved, TextEntered

CONTROLS = InputMap.default().merge({"pause": ["Escape", "Pad.Start"], "heal": ["H", "Pad.Y"]})
KEYS = ["Enter", "Space", "Escape", "Up", "Down", "Left", "Right", "Tab", "E", "H", "Backspace"]
PAD = [f"Pad.{name}" for name in ("A", "B", "X", "Start", "Up", "Down", "Left", "Right", "Y")]
CLICKS = [(320, 200), (320, 240), (320, 280), (580, 330)]


def settings_menu(log):
    def ask():
        Dialog.ask(menu, "Sure?", ["yes", "no"], log.append)

    first = Column(
        Button("Ask", ask),
        Toggle("Sound", log.append, hotkey="heal"),
        Slider("Speed", log.append, value=0.5),
        OptionPicker("Level", "abc".partition("b"), log.append),
        Button("Resume", lambda: menu.close()),
    )
    second = Column(TextEntry("ab", log.append), ScrollList(range(9), log.append, rows=3))
    menu = Menu(Tabs({"One": first, "Two": second}, log.append), toggle="pause", visible=True)
    menu.opened.connect(lambda: log.append("opened"))
    menu.closed.connect(lambda: log.append("closed"))
    return menu


def dialogue(log, speed=None):
    box = DialogueBox(speed=speed)
    box.line_started.connect(lambda line: log.append(line.text))
    choices = [DialogueChoice(name, then=f"after {name}") for name in ("a", "b", "c")]
    box.say("one", DialogueLine("two", choices=choices), "three", "four")
    return box


def typewriter(log):
    return dialogue(log, speed=0.01)


def keyboard(log):
    return OnScreenKeyboard("ab", log.append)


def rebinder(log):
    screen = Rebinder({"heal": "Heal", "fire": "Fire"}, CONTROLS, timeout=60)
    screen.changed.connect(lambda player: log.append(player.input_map.to_data(CONTROLS)))
    return Menu(screen)


def hud(log):
    return Hud(Button("Heal", lambda: log.append("healed"), hotkey="heal"))


def screens(log):
    class Room(Screen):
        def on_input(self, actions):
            if actions.step or actions.clicked:
                log.append((actions.step, actions.clicked and actions.cell))
            if actions.pressed("ui_confirm"):
                return Push(Room())
            return Pop() if actions.pressed("ui_cancel") and len(stack.scenes) > 1 else None

    node, stack = Node2D(), SceneStack(Room())
    stack.changed.connect(lambda top: log.append(len(stack.scenes)))
    node.add_component(stack)
    return node


def outcome(build, taps, *, slow):
    log, root = [], Node2D()
    root.add_node(build(log))
    with Harness(Game(root, input_map=CONTROLS)) as h:
        if taps[0] in PAD:
            h.game.players.policy = "takeover"
            h.keys("Pad.A")
        h.step(2)
        for tap in taps:
            if isinstance(tap, tuple):
                h.move_mouse(*tap)
            for act in (h.press, h.release):
                act("Mouse.Left" if isinstance(tap, tuple) else tap)
                h.step(0 if slow else 2)
        h.frame(0.5)
        h.step(40)
        texts = [text for text in h.texts() if "cancel" not in text]  # That one counts down.
        return log, texts, repr(h.focused()) if any(m.visible for m in h.find_all(Menu)) else ""


def scripts(*taps):
    def is_unmashed(script):
        buttons = Counter("click" if isinstance(each, tuple) else each for each in script)
        return max(buttons.values()) <= 3

    return st.lists(st.sampled_from(taps), min_size=2, max_size=8).filter(is_unmashed)


@pytest.mark.parametrize(
    "build", [settings_menu, dialogue, typewriter, keyboard, rebinder, hud, screens]
)
@settings(max_examples=15, deadline=None, derandomize=True)
@given(taps=scripts("Enter", *KEYS, *CLICKS) | scripts("Pad.A", *PAD))
def test_taps_in_one_frame_do_what_they_do_apart(build, taps):
    assert outcome(build, taps, slow=True) == outcome(build, taps, slow=False)


@pytest.mark.parametrize(
    ("build", "taps", "last"),
    [
        (dialogue, "Enter Enter", "after a"),
        (dialogue, "Enter Down Down Space Enter", "three"),
        (typewriter, "Enter Space Enter", "two"),
        (settings_menu, "Down Enter Right Enter", "no"),
        (settings_menu, "Down Down Enter Down", True),
        (settings_menu, "Escape Escape", "opened"),
        (settings_menu, "Up Enter Escape", "opened"),
        (screens, "Right Up", ((0, -1), None)),
    ],
)
def test_the_last_of_several_taps_is_answered(build, taps, last):
    assert outcome(build, taps.split(), slow=True)[0][-1] == last


def test_taps_that_overlap_keep_their_order_and_one_inside_another_is_a_chord():
    log = []
    with Harness(Game(screens(log))) as h:
        h.step()
        log.clear()
        h.press("Right+Up")
        h.release("Right+Up")
        h.step(3)
        assert log == [((1, 0), None), ((0, -1), None)]
        h.press("LeftShift+Z")
        h.release("Z+LeftShift")
        h.step()
        assert all(map(h.game.input.pressed, ("LeftShift", "Z")))


@pytest.mark.parametrize("hotkey_first", [True, False])
def test_confirm_released_in_the_tick_of_a_hotkey_still_activates(hotkey_first):
    log = []
    heal = Button("Heal", lambda: log.append("heal"), hotkey="heal")
    menu = Menu(Column(Button("Go", lambda: log.append("go")), heal))
    with Harness(Game(menu, input_map=CONTROLS)) as h:
        h.press("Enter")
        h.step()
        for act, key in [(h.release, "Enter"), (h.press, "H")][:: -1 if hotkey_first else 1]:
            act(key)
        h.step(2)
    assert log == (["heal", "go"] if hotkey_first else ["go", "heal"])


def test_a_hotkey_on_the_key_of_confirm_activates_only_its_own_widget():
    log = []
    shoot = Button("Shoot", lambda: log.append("shoot"), hotkey="fire")
    with Harness(Game(Menu(Column(Button("Go", lambda: log.append("go")), shoot)))) as h:
        h.keys("Space")
    assert log == ["shoot"]


@pytest.mark.parametrize("trigger", ["heal", None])
def test_a_radial_menu_takes_two_choices_in_one_frame(trigger):
    log, root = [], Node2D()
    items = [Button(name, lambda name=name: log.append(name)) for name in "NESW"]
    root.add_node(RadialMenu(*items, trigger=trigger))
    with Harness(Game(root, input_map=CONTROLS)) as h:
        for way in ("Right", "Down"):
            outer, inner = ("H", way) if trigger else (way, "Enter")
            h.press(f"{outer}+{inner}")
            h.release(f"{inner}+{outer}")
        h.step(6)
    assert log == ["E", "S"]


def test_text_goes_to_the_field_that_had_the_focus_when_it_was_typed():
    first, second = TextEntry(), TextEntry()
    with Harness(Game(Menu(Column(first, second)))) as h:
        h.step()
        for text, key in [("abcdefg", None), *[("", "Backspace")] * 5, ("", "Tab"), ("z", None)]:
            h.send(TextEntered(text))
            if key:
                h.press(key)
                h.release(key)
        h.step(8)
    assert (first.value, second.value) == ("ab", "z")


def test_two_pulls_of_a_trigger_in_one_frame_turn_two_pages():
    rows = ScrollList(range(50), rows=5)
    with Harness(Game(Menu(rows))) as h:
        pad = h.join()
        for value in (1.0, 0.0, 1.0, 0.0):
            h.send(PadMoved(pad.slot, PadAxis.RIGHT_TRIGGER, value))
        h.step(5)
        assert rows.index == 10


def test_one_players_taps_do_not_delay_anothers():
    with Harness(Game(Node2D(), seats=2)) as h:
        pad = h.join()
        for key in ("Z", "X", "C"):
            h.press(key)
            h.release(key)
        pad.press("A")
        h.step()
        assert h.game.players[1].actions.pressed("fire")


class Walker(Node2D):
    def on_control(self, actions):
        self.x += actions.axis("move_x") + actions.pressed("move_x") * 10
        self.y += actions.pressed("fire") + actions.axis("move_y")


def test_a_replay_from_before_taps_kept_their_order_plays_as_it_was_recorded():
    replay = Path(__file__).with_name("fixtures") / "taps-format-1.replay"
    with Harness.replay(lambda: Game(Walker()), replay) as h:
        assert h.game.root.position != (0, 0)
