"""Time scales, hit-stop and the input buffer in whole games."""

import pytest

from tussock.fx import Emitter
from tussock.game import App, Game
from tussock.scenegraph import (
    BoxCollider,
    CameraFollow,
    CollisionWorld,
    InputMap,
    Node2D,
    PlatformerBody,
    SceneStack,
    Screen,
    WorldView,
    animate,
)
from tussock.testing import Harness
from tussock.ui import Button, Hud, Label, Menu
from tussock.values import Ease, Tween

CONTROLS = InputMap.default().merge({"hit": ["X", "Pad.X"], "stop": "Z"})


class Log(Node2D):
    def __init__(self, **options):
        super().__init__(**options)
        self.edges, self.updates = [], 0

    def on_control(self, actions):
        if actions.pressed("hit"):
            assert actions.down("hit")
            self.edges.append("press")
        if actions.released("hit"):
            self.edges.append("release")
        if actions.pressed("stop"):
            self.system(Game).clock.freeze(0.2)

    def on_update(self, dt):
        self.updates += 1
        self.x += dt * (1 + len(self.edges))


def logged(*extra, **options):
    root = Log()
    for each in extra:
        root.add_node(each)
    return Game(root, input_map=CONTROLS, **options)


@pytest.mark.parametrize("with_hud", [False, True])
@pytest.mark.parametrize("taps", [0, 1, 2])
@pytest.mark.parametrize("holds", [False, True])
def test_hit_stop_keeps_taps_and_holds(with_hud, taps, holds):
    with Harness(logged(*[Hud(Label("a"))] * with_hud)) as h:
        log = h.game.root
        h.game.clock.freeze(0.2)
        for _ in range(taps):
            h.hold("X", 1)
            h.step()
        if holds:
            h.press("X")
        h.step(12 - h.game.clock.ticks)
        assert (log.edges, log.updates, h.game.clock.seconds) == ([], 0, 0)
        h.step()
        assert log.edges == ["press"] * bool(taps or holds)
        assert h.game.is_pressed("X") == bool(taps or holds)
        h.step(10)
        assert log.edges == ["press", "release"] * taps + ["press"] * holds
        assert (h.game.actions.down("hit"), h.game.is_pressed("X")) == (holds, False)


def test_each_player_keeps_their_own_and_real_time_sees_a_press_once():
    with Harness(logged(seats=2)) as h:
        pad = h.join()
        second, real = (h.game.root.add_node(Log(input_owner=h.game.players[1])) for _ in "ab")
        real.time_mode = "real"
        h.step()
        h.game.clock.freeze(0.2)
        pad.press("Pad.X")
        h.step(2)
        pad.release("Pad.X")
        h.step(2)
        assert (second.edges, real.edges) == ([], ["press", "release"])
        h.step(20)
        assert (h.game.root.edges, second.edges) == ([], ["press", "release"])
        assert real.edges == ["press", "release"]


def test_menus_and_fades_go_on():
    chosen, stack = [], SceneStack(first := Node2D())
    button = Button("Go")
    button.activated.connect(lambda *_: chosen.append(True))
    first.add_node(Menu(button))
    with Harness(Game(stack)) as h:
        h.game.clock.time_scale = 0
        h.game.clock.freeze(5)
        h.keys("Enter")
        assert chosen
        stack.replace(Log(), fade=0.2)
        h.step(20)
        assert not first.in_tree


def test_an_app_with_no_nodes_is_scaled_and_frozen():
    app, seen = App(), []
    app.on.update(lambda dt: seen.append((dt, app.is_pressed("X"))))
    with Harness(app) as h:
        app.clock.time_scale = 0.5
        app.clock.freeze(0.1)
        h.hold("X", 1)
        h.step(8 - app.clock.ticks)
    assert seen == [(1 / 120, True), (1 / 120, False)]


def test_hit_stop_replays_and_wakes_a_sleeping_loop():
    with Harness(logged(pacing="turns"), record=True) as h:
        h.keys("Z X")
        h.settle()
        assert h.game.root.edges == ["press", "release"]
        replay, x = h.recording(), h.game.root.x
    with Harness.replay(logged(pacing="turns"), replay) as h:
        assert h.game.root.x == x


def test_frozen_frames_are_all_the_same():
    class Dot(Node2D):
        def on_update(self, dt):
            self.x += 600 * dt

        def on_draw(self, canvas, view):
            canvas.rect(0, 0, 4, 4)

    root = Node2D()
    root.add_node(Dot()).add_node(Emitter(y=20, rate=200, speed=300))
    with Harness(Game(root, width=96, height=48)) as h:
        for _ in range(9):
            h.frame(1 / 144)
        h.game.clock.freeze(0.1)
        h.frame(1 / 60)
        pictures = set()
        for _ in range(6):
            h.frame(1 / 144)
            pictures.add((h.game.screenshot().tobytes(), h.game.clock.seconds))
        assert len(pictures) == 1


@pytest.mark.parametrize("of_clock", [False, True])
def test_a_tween_of_a_scale_does_not_slow_itself(of_clock):
    with Harness(logged()) as h:
        of = h.game.clock if of_clock else None
        for start, end in ((1, 0), (0, 1)):
            animate(h.game.root, "time_scale", Tween(start, end, 0.5, ease=Ease.OUT_BACK), of=of)
            h.step(30)
            assert (of or h.game.root).time_scale == end


@pytest.mark.parametrize("scale", [0, 1e-4, 0.25])
def test_a_jump_is_not_lost_or_changed_by_a_scale(scale):
    root = Node2D()
    root.add_component(CollisionWorld())
    root.add_node(Node2D(y=20)).add_component(BoxCollider(200, 20, layer="solid"))
    hero = root.add_node(Node2D())
    hero.add_component(BoxCollider(10, 10))
    body = hero.add_component(PlatformerBody(90, jump_height=50, blocked_by=["solid"]))
    with Harness(Game(root)) as h:
        h.until(lambda: body.is_on_floor)
        floor, h.game.clock.time_scale = hero.y, scale
        body.jump()
        h.step(20)
        h.game.clock.time_scale = 1
        h.step()
        h.until(lambda: body.vy >= 0)
        assert floor - hero.y == pytest.approx(50, abs=1)


def test_a_camera_keeps_up_with_an_unscaled_hero():
    root = Node2D()
    hero = root.add_node(WorldView()).add_node(Node2D())
    follow = hero.add_component(CameraFollow(smoothing=0.1))
    hero.time_mode = "unscaled"
    with Harness(Game(root)) as h:
        h.step()
        h.game.clock.time_scale, hero.x = 0, 100
        h.step(60)
        assert follow.camera.center.x == pytest.approx(100, abs=1)


@pytest.mark.parametrize("make", [logged, lambda: App(input_map=CONTROLS)])
def test_the_buffer_holds_a_press_until_it_is_old_or_consumed(make):
    with Harness(app := make()) as h:
        for consumes in (False, True):
            h.press("X")
            h.step()
            app.clock.freeze(0.5)
            h.step(30 + 6)
            assert app.actions.buffered("hit", 0.1)
            assert not app.actions.buffered("hit", 0.09)
            if consumes:
                assert app.actions.consume("hit")
            else:
                h.step()
            assert not app.actions.consume("hit")
            h.release("X")
            h.step(2)


def test_a_screen_consumes_a_press_once():
    got = []

    class Board(Screen):
        def on_input(self, actions):
            got.append(actions.consume("hit", 1))

    with Harness(Game(Board(), input_map=CONTROLS)) as h:
        h.keys("X Z Z")
    assert len(got) > 1
    assert sum(got) == 1
