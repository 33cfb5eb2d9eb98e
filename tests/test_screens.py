"""Screens and skins, in a whole game."""

from dataclasses import dataclass, field
from functools import partial

import numpy as np
import pytest

from tussock.game import Game
from tussock.i18n import _
from tussock.scenegraph import (
    Edge,
    Fresh,
    Node2D,
    NotFoundError,
    PlayerLayer,
    Pop,
    Push,
    SceneStack,
    Screen,
    Skins,
    WorldView,
)
from tussock.testing import Harness
from tussock.ui import Button, Menu
from tussock.values import (
    Color,
    Device,
    Key,
    KeyPressed,
    MouseButton,
    Palette,
    TussockError,
    Tween,
    UnknownNameError,
)

RED, BLUE = Color(255, 0, 0), Color(0, 0, 255)


def make(data=None, overlay=False, **skins):
    """A screen whose view is `data`. It counts its paintings, and keeps its input."""

    def counted(view, easel):
        screen.painted += 1
        easel.console.print(0, 0, f"painting {screen.painted}")

    class Shown(Screen):
        def on_input(self, actions):
            self.heard.append(actions)
            return self.answer

        def view(self):
            return self.data

    Shown.skins, Shown.overlay = skins or {"glyphs": counted}, overlay
    screen = Shown()
    screen.data, screen.painted, screen.heard, screen.answer = data, 0, [], None
    return screen


def play(first, harness=None, **options):
    game = Game(SceneStack(first), **{"console": (20, 4), **options})
    return Harness(game, **harness or {})


def saying(words):
    return lambda view, easel: easel.console.print(0, 0, words)


def test_the_console_sizes_the_game_and_its_window_unless_they_are_given(tmp_path):
    (config := tmp_path / "config.toml").write_text("[window]\nconsole = [80, 30]\ncell = [10, 20]")
    games = Game(make(), console=(48, 24)), Game(make(), config=config)
    sizes = [(g.width, g.height, g.window_settings.width) for g in games]
    assert sizes == [(384, 384, 768), (800, 600, 800)]
    assert Game(make(), console=(48, 24), window_size=(500, 400)).window_settings.width == 500
    with pytest.raises(ValueError, match="console takes two whole numbers"):
        Game(make(), console=(48, 0))


def test_with_no_console_option_a_screen_has_the_cells_that_fit_and_is_repainted_for_more():
    with Harness(Game(screen := make(), width=160, height=64, scale_mode="disabled")) as h:
        assert h.render().consoles[0].glyphs.shape == (4, 20)
        h.resize(325, 64)
        assert (h.render().consoles[0].glyphs.shape, screen.painted) == ((4, 40), 2)


@dataclass
class Record:
    items: list
    hidden: list = field(compare=False, default_factory=list)


class Incomparable:
    count = 0


class AlwaysEqual:
    count = 0

    def __eq__(self, other):
        return True


@pytest.mark.parametrize(
    "build",
    [
        lambda: Record([1, (2.0, "three", None, Key.A)], [{"a": {4}}]),
        lambda: np.arange(6),
        lambda: _("{n} seeds").format(n=3),
        lambda: ("a" * 2, b"b", RED),
    ],
)
def test_a_skin_is_not_run_again_for_a_view_that_holds_the_same(build):
    with play(screen := make(build())) as h:
        h.render()
        screen.data = build()
        h.step()
        assert h.texts() == ["painting 1"]


@pytest.mark.parametrize(
    ("data", "change"),
    [
        (Record([[1]]), lambda view: view.items[0].append(2)),
        (Record([]), lambda view: view.hidden.append(2)),
        (Record([1]), lambda view: setattr(view, "items", [True])),
        (Record([]), lambda view: setattr(view, "extra", 1)),
        ({"a": 1}, lambda view: view.update(a=2)),
        ((np.zeros(3),), lambda view: view[0].fill(1)),
        ([Incomparable()], lambda view: setattr(view[0], "count", 1)),
        (AlwaysEqual(), lambda view: setattr(view, "count", 1)),
        ([], lambda view: view.append(view)),
    ],
)
def test_a_view_that_is_changed_in_place_or_cannot_be_compared_is_never_stale(data, change):
    with play(make(data)) as h:
        h.render()
        change(data)
        assert h.texts() == ["painting 2"]


def test_a_new_language_or_palette_repaints():
    with play(screen := make()) as h:
        h.render()
        h.game.locale = "pseudo"
        assert h.texts() == ["painting 2"]
        vars(h.game.palette).update(vars(Palette({"text": RED})))  # As a reload does.
        assert tuple(h.render().consoles[0].fg[0, 0]) == RED
        assert screen.painted == 3


def test_a_skin_that_reads_the_time_runs_for_every_frame_and_keeps_the_game_awake():
    screen = make(clock=lambda view, easel: easel.console.print(0, 0, str(easel.ms)))
    with play(screen, pacing="turns") as h:
        h.wait(0.5)
        assert (h.texts(), screen.ms, h.asleep) == (["500"], 500, False)


@pytest.mark.parametrize(
    "read", [lambda e: e.tween(Tween(0, 100, 100), 0), lambda e: e.since(0, 100)]
)
def test_a_skin_rests_and_the_game_sleeps_when_its_motion_has_ended(read):
    values = []
    with play(make(moving=lambda view, easel: values.append(read(easel))), pacing="turns") as h:
        h.wait(1)
        h.render()
        assert (values[-3:], h.asleep) == ([67, 83, 100], True)


def test_a_kept_painting_shows_its_canvas_under_its_console_and_within_its_clip():
    def skin(view, easel):
        easel.canvas.rect(0, 0, 16, 16, color=RED)
        with easel.clipped(16, 0, 8, 16) as canvas:
            canvas.rect(0, 0, 99, 16, color=BLUE)
        easel.canvas.rect(32, 0, 8, 16, color=RED)
        easel.console.set(0, 0, " ", bg=Color.WHITE)

    with play(make(shapes=skin), window_size=(160, 64)) as h:
        h.render()
        row = [h.screenshot().getpixel((x, 8)) for x in range(4, 40, 8)]
        assert row == [Color.WHITE, RED, BLUE, h.game.palette["background"], RED]


def test_a_class_skin_is_made_on_each_entry_and_closed_on_each_exit_or_change_of_skin():
    log = []

    class Stateful:
        def __init__(self):
            log.append("made")

        def paint(self, view, easel): ...

        def close(self):
            log.append("closed")

    screen = make(stateful=Stateful, plain=saying("plain"))
    with play(screen) as h:
        for scene in (make(), screen):
            h.game.scenes.replace(scene)
            h.step()
        assert log == ["made", "closed", "made"]
        for h.game.skin in ("plain", "stateful"):
            h.render()
    assert log == ["made", "closed"] * 3


def test_the_skin_is_live_and_remembered_but_one_given_for_a_run_is_not(tmp_path):
    def run(skin=None):
        screen = make(a=saying("a"), b=saying("b"), c=saying("c"))
        return play(screen, {"home": tmp_path, "skin": skin}, name="Skins")

    with run() as h:
        h.game.skin = "one that it lacks"
        assert h.texts() == ["a"]
        h.game.skin = "b"
        assert h.texts() == ["b"]
    for skin, shown in (("c", "c"), (None, "b")):
        with run(skin) as h:
            assert h.texts() == [shown]


@pytest.mark.parametrize("given", [{"harness": {"skin": "woodcuts"}}, {"skin": "woodcuts"}])
def test_a_skin_that_no_screen_has_is_refused_with_the_nearest(given):
    with pytest.raises(UnknownNameError, match="Did you mean 'woodcut'"):
        play(make(woodcut=saying("a")), **given).__enter__()


class Etched(Screen):
    skins = Skins({"plain": saying("plain")}, etching=saying("etched"))


class Door(Screen):
    def on_input(self, actions):
        return self._enter()

    def _enter(self):
        return Push(Etched())


@pytest.mark.parametrize(
    "stack",
    [
        lambda: SceneStack(Door()),
        lambda: SceneStack("door", scenes={"door": Door}),
        lambda: SceneStack(make(), scenes={"later": lambda: Etched()}),
        lambda: SceneStack(make(), scenes={"later": Fresh(partial(Etched))}),
        lambda: SceneStack(Menu(Button("Go", lambda: Etched()))),
    ],
)
def test_a_skin_that_only_a_later_screen_has_is_accepted(stack):
    with Harness(Game(stack()), skin="etching") as h:
        h.game.scenes.push(Etched())
        h.step()
        assert h.texts() == ["etched"]


def test_the_skin_of_an_unrelated_class_or_of_another_game_is_refused():
    with (
        play(Etched(), {"skin": "etching"}),
        pytest.raises(UnknownNameError, match=r"Known: plain\.$"),
    ):
        play(make(plain=saying("first")), {"skin": "etching"}).__enter__()


@pytest.mark.parametrize("options", [{"console": (40, 20)}, {"width": 320, "height": 320}])
@pytest.mark.parametrize("frame", [PlayerLayer, lambda player: WorldView(input_owner=player)])
def test_a_screen_has_its_views_size_as_players_join_and_leave(options, frame):
    game = Game(root := Node2D(), seats=4, **options)
    screen = root.add_node(frame(game.players.primary)).add_node(make())
    with Harness(game) as h:
        sizes = [screen.console_size]
        for _pad in range(2):
            h.join()
            sizes.append(screen.console_size)
            assert h.render().consoles[0].glyphs.shape == screen.console_size[::-1]
        for player in game.players.active[1:]:
            game.players.unseat(player)
        assert [*sizes, screen.console_size] == [(40, 20), (40, 10), (20, 10), (40, 20)]


def test_a_screen_in_the_second_half_follows_a_resize_and_has_the_mouse_in_its_own_cells():
    game = Game(
        root := Node2D(), seats=2, device=None, width=160, height=128, scale_mode="disabled"
    )
    screen = root.add_node(PlayerLayer(game.players[1])).add_node(make())
    with Harness(game) as h:
        h.join()
        game.players.seat(Device.KEYBOARD)
        h.resize(160, 192)
        assert screen.console_size == (20, 6)
        for y in (96 + 17, 17):
            h.click(25, y)
        clicks = [(each.cell, each.point) for each in screen.heard if each.clicked is not None]
        assert clicks == [((3, 1), (25, 17)), (None, None)]


def test_a_screen_in_the_world_has_the_mouse_through_the_camera():
    screen = (world := WorldView()).add_node(make())
    with Harness(game := Game(world, width=320, height=320)) as h:
        game.players.primary.camera.zoom = 2
        game.players.primary.camera.center_on(8 * 5 + 1, 16 * 3 + 1)
        h.step()
        assert screen.cell_at(160, 160) == (5, 3)


def test_a_screen_hides_the_one_below_unless_it_is_an_overlay():
    with play(below := make()) as h:
        h.game.scenes.push(make(overlay=True, glyphs=saying("over")))
        h.step()
        assert h.texts() == ["painting 1", "over"]
        h.game.scenes.push(make(glyphs=saying("opaque")))
        below.data = "changed"
        h.step()
        assert (h.texts(), below.painted) == (["opaque"], 1)


def test_a_screen_leaves_by_an_edge_or_a_move_and_the_harness_follows():
    class Question(Screen):
        skins = Skins(glyphs=saying("?"))

        def on_enter(self, value):
            self.asked = value

        def on_input(self, actions):
            return Pop() if actions.pressed("ui_cancel") else None

        def view(self):
            return self.asked

    first = make("map")
    first.answer = Edge("ask", "Sure?")
    scenes, edges = {"map": first, "ask": Question}, {"map": {"ask": Push("ask")}}
    with Harness(Game(SceneStack("map", scenes=scenes, edges=edges))) as h:
        h.keys("X")
        assert (h.stack, h.view(), h.view(type(first))) == (["map", "ask"], "Sure?", "map")
        first.answer = None
        h.keys("Escape")
        with pytest.raises(NotFoundError, match="No Question"):
            h.screen(Question)


def test_a_screen_with_no_stack_can_only_quit():
    with Harness(Game(screen := make())) as h:
        with pytest.raises(TussockError, match="in no SceneStack"):
            screen.go("next")
        screen.answer = Pop()
        h.keys("X")
        assert not h.running


def test_on_input_runs_only_when_something_is_done_and_held_directions_repeat():
    with play(screen := make(), pacing="turns") as h:
        h.step(5)
        assert screen.heard == []
        h.press("Right")
        h.wait(0.2)
        assert [each.step for each in screen.heard] == [(1, 0)]
        h.wait(0.5)
        assert [each.step for each in screen.heard] == [(1, 0)] * 7
        assert [each.repeated("move_x") for each in screen.heard] == [True] * 7
        assert sum(each.pressed("ui_right") for each in screen.heard) == 1
        h.game.scenes.push(later := make())
        h.wait(1)
        assert later.heard == []


def test_a_stick_steps():
    with play(screen := make()) as h:
        pad = h.join()
        pad.stick(0, -1)
        h.step(2)
        assert [each.step for each in screen.heard if each.step] == [(0, -1)]


def test_raw_keys_their_repeats_and_typed_text_reach_a_screen():
    with play(screen := make()) as h:
        h.press("G")
        h.step()
        h.send(KeyPressed(Key.G, repeat=True))
        h.step()
        assert [each.key("G") for each in screen.heard] == [True, True]
        h.type_text(">é")
        assert "".join(each.text for each in screen.heard) == ">é"


def test_what_a_menu_takes_is_no_raw_key_either():
    (screen := make()).add_node(Menu(Button("OK")))
    with play(screen) as h:
        h.keys("Enter")
        assert [each.keys for each in screen.heard if each.keys] == []


def test_the_mouse_is_given_in_cells_in_a_window_of_any_size():
    with play(screen := make(), window_size=(800, 200)) as h:
        h.click(3 * 8 + 1, 2 * 16 + 1)
        assert [(each.cell, each.clicked) for each in screen.heard if each.clicked is not None] == [
            ((3, 2), MouseButton.LEFT)
        ]
        h.click(-1, 5)
        assert screen.heard[-1].cell is None
