"""Game: how a tree is wired to the loop, and the stats overlay."""

import pytest

from tussock.game import App, AssetError, Assets, Game
from tussock.scenegraph import Clock, InputMap, Node2D, Players, Random, Sprite, Viewports
from tussock.values import Device, Key, KeyPressed, KeyReleased, PadButton, PadConnected, PadPressed

F1 = (KeyPressed(Key.F1), KeyReleased(Key.F1))


class Logs(Game):
    def __init__(self, root):
        super().__init__(root)
        self.log = []

    def on_start(self):
        self.log.append("game starts")

    def on_update(self, dt):
        self.log.append(f"game sees {len(self.root.children)} children")

    def on_draw(self, canvas):
        self.log.append("game draws")

    def on_stop(self):
        self.log.append("game stops")


def test_the_tree_goes_first_in_each_phase_and_leaves_last(start):
    class Root(Node2D):
        def on_add(self):
            self.note = self.system(Logs).log.append
            self.note("add")

        def on_control(self, actions):
            self.note(f"fire {actions.pressed('fire')}")

        def on_update(self, dt):
            self.note("update")
            for child in self.children:
                child.queue_free()

        def on_draw(self, canvas, view):
            self.note("draw")

        def on_remove(self):
            self.note("remove")

    root = Root()
    root.add_node(Node2D())
    rig = start(Logs(root))
    assert rig.log[-2:] == ["add", "game starts"]
    assert rig.frame(KeyPressed(Key.SPACE), after=2 / 60) == [
        *("fire True", "update", "game sees 0 children"),
        *("fire False", "update", "game sees 0 children"),
        *("draw", "game draws", "render", "present"),
    ]
    rig.loop.__exit__()
    assert rig.log[-4:] == ["game stops", "remove", "close renderer", "close window"]


def test_a_tree_that_fails_to_start_still_runs_on_stop(start):
    game = Logs(Sprite("missing.png"))
    with pytest.raises(AssetError, match=r"missing\.png"):
        start(game)
    assert game.log == ["open for pixels", "show", "game stops", "close renderer", "close window"]


def test_nodes_find_the_games_systems_and_the_ones_it_was_given(start):
    root, score = Node2D(), {"points": 0}
    start(game := Game(root, systems=[score], seed=7))
    found = [root.system(kind) for kind in (App, Game, Assets, Players, Viewports, Clock, dict)]
    assert found == [game, game, game.assets, game.players, game.viewports, game.clock, score]
    assert root.system(Random).random() == Random(7).random()


def test_the_defaults_are_one_keyboard_seat_in_a_letterbox():
    game = Game(Node2D())
    assert (game.width, game.height, game.scale_mode) == (640, 480, "letterbox")
    assert [player.device for player in game.players] == [Device.KEYBOARD]


def test_seats_devices_and_the_input_map_reach_the_players(start):
    game = Game(Node2D(), seats=2, device=None, input_map=InputMap({"jump": "W"}))
    rig = start(game)
    rig.frame(PadConnected(0, "Pad"), PadPressed(0, PadButton.A))
    rig.frame(KeyPressed(Key.ENTER))
    assert [player.device for player in game.players] == [Device.PAD_0, Device.KEYBOARD]
    assert game.players[1].prompt("jump") == "Z"


def test_a_root_must_be_a_node_in_no_other_game(start):
    with pytest.raises(TypeError, match="instance of Node2D"):
        Game(Node2D)
    start(Game(root := Node2D()))
    with pytest.raises(ValueError, match="in another tree"):
        start(Game(root))
    assert root.in_tree


def test_without_interpolation_only_a_frame_with_a_tick_is_drawn(start):
    rig = start(Game(Node2D(), interpolate=False))
    drawn = ["present" in rig.frame(after=0.4 / 60) for _ in range(5)]
    assert drawn == [True, False, True, False, True]


def test_f1_shows_what_the_last_second_cost(start):
    class Slow(Node2D):
        def on_update(self, dt):
            rig.platform.time += 0.002

        def on_draw(self, canvas, view):
            rig.platform.time += 0.003

    root = Node2D()
    root.add_node(Slow())
    rig = start(Game(root, tick_rate=50))
    rig.frame(after=0.02)
    for _ in range(110):
        rig.frame(after=0.015)
    assert rig.texts() == []
    rig.frame(*F1)
    assert rig.texts() == [
        "50 fps",
        "tick 2.00 ms, draw 3.00 ms",
        "2 nodes, 1,234 quads, 3 draw calls",
        "a fake",
    ]


def test_the_overlay_is_drawn_while_it_shows_and_once_more_to_wipe_it(start):
    class Still(Game):
        def needs_redraw(self):
            return False

    rig = start(Still(Node2D()))
    rig.frame()
    drawn = ["present" in rig.frame(*events) for events in ((), F1, (), F1, ())]
    assert (drawn, rig.texts()) == ([False, True, True, True, False], [])


@pytest.mark.parametrize("scale", [1, 2])
def test_the_overlay_is_whole_and_its_own_size_over_a_tiny_game(start, scale):
    rig = start(Game(Node2D(), width=64, height=64), content_scale=scale)
    rig.platform.resize(1280, 720)
    rig.frame(*F1)
    texts = rig.renderer.frames[-1].texts
    assert [text.shown.height for text in texts] == [14 * scale] * 4
    assert all(text.shown == pytest.approx(text.bounds) for text in texts)


@pytest.mark.parametrize(("key", "shown"), [(None, False), (Key.F3, True), ("F3", True)])
def test_the_stats_key_can_be_moved_or_removed(start, key, shown):
    start(game := Game(Node2D(), stats_key=key)).frame(*F1, KeyPressed(Key.F3))
    assert game.show_stats is shown


def test_the_stats_key_is_not_a_button():
    with pytest.raises(ValueError, match="keyboard"):
        Game(Node2D(), stats_key="Pad.Back")


def test_every_stop_function_runs_though_an_earlier_one_raises(start):
    game, ran = Game(Node2D()), []
    game.on.stop(lambda: 1 / 0)
    game.on.stop(lambda: ran.append("saved"))
    rig = start(game)
    with pytest.raises(ZeroDivisionError):
        rig.loop.__exit__()
    assert ran == ["saved"]
