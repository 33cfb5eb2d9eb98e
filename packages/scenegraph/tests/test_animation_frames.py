import gc
import weakref

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tussock.draw import Animation, FrameInfo, Image, Slice, SpriteSheet, UserData
from tussock.scenegraph import AnimatedSprite, Gizmos, HitBox, Node2D, StateMachine
from tussock.values import Rect, TussockError, UnknownNameError

DT = 1 / 60


@pytest.fixture(scope="module")
def sheet():
    animations = {
        "idle": Animation([0, 1, 0], fps=10),
        "attack": Animation([2, 3, 4], loop=False, durations=[0.1, 0.05, 0.2]),
        "uneven": Animation([2, 3, 4], durations=[0.1, 0.05, 0.2]),
    }
    sheet = SpriteSheet(Image.solid(80, 16), 16, 16, animations)
    info = [FrameInfo()] * 5
    info[3] = FrameInfo(
        slices={"sword": Slice(Rect(10, 2, 6, 4))}, cel_data={"fx": UserData("swish, dust")}
    )
    sheet.frame_info = tuple(info)
    return sheet


def listening(sheet, name):
    sprite, heard = AnimatedSprite(sheet, name), []
    sprite.frame_changed.connect(lambda index: heard.append((sprite.animation, index)))
    return sprite, heard


@given(
    st.sampled_from(["idle", "uneven"]), st.lists(st.floats(0.001, 0.15), min_size=1, max_size=30)
)
def test_every_frame_of_a_loop_is_heard_once_and_in_order(sheet, name, ticks):
    sprite, heard = listening(sheet, name)
    for dt in ticks:
        sprite.update(dt)
        assert sprite.frame_index == heard[-1][1]
        assert sprite.image is sheet.frames[sheet.animation(name).frames[sprite.frame_index]]
    assert [index for _, index in heard] == [step % 3 for step in range(len(heard))]


def test_a_long_tick_skips_no_event_and_hears_at_most_one_loop(sheet):
    sprite, heard = listening(sheet, "attack")
    sprite.frame_event.connect(heard.append)
    sprite.finished.connect(heard.append)
    sprite.update(9)
    assert heard == [("attack", 0), ("attack", 1), "swish", "dust", ("attack", 2), "attack"]
    sprite, heard = listening(sheet, "idle")
    sprite.update(1e6)
    assert len(heard) == 3


@pytest.mark.parametrize("name", ["attack", "idle"])
def test_playing_backward_hears_the_frames_in_reverse(sheet, name):
    sprite, heard = listening(sheet, None)
    sprite.speed = -1
    sprite.play(name)
    for _ in range(17):
        sprite.update(DT)
    assert [index for _, index in heard] == [2, 1, 0]


def test_a_listener_that_plays_another_animation_ends_the_first(sheet):
    sprite, heard = listening(sheet, "attack")
    sprite.finished.connect(heard.append)
    sprite.at_frame("attack", 1).connect(lambda: sprite.play("idle"))
    sprite.update(9)
    assert heard == [("attack", 0), ("attack", 1)]
    assert (sprite.animation, sprite.playing, sprite.image) == ("idle", True, sheet.frames[0])


def test_setting_the_index_goes_to_the_start_of_that_frame(sheet):
    sprite, heard = listening(sheet, "attack")
    sprite.frame_index = 1
    assert sprite.image is sheet.frames[3]
    sprite.update(0.04)
    sprite.update(0.02)
    assert heard == [("attack", 1), ("attack", 2)]
    with pytest.raises(IndexError, match="0 to 2"):
        sprite.frame_index = 3
    with pytest.raises(IndexError, match="0 to 2"):
        sprite.at_frame("attack", 3)
    still = AnimatedSprite(sheet)
    still.frame_index = 4
    assert (still.image, still.frame_index) == (sheet.frames[4], 4)


@given(st.sampled_from([0.001, DT, 0.07, 0.77]))
def test_a_queue_plays_in_turn_and_loses_no_time(sheet, dt):
    sprite, heard = listening(sheet, "idle")
    sprite.queue("attack", "uneven")
    for _ in range(int(0.77 / dt)):
        sprite.update(dt)
    sprite.update(0.77 - int(0.77 / dt) * dt)
    whole = [(name, index) for name in ("idle", "attack") for index in range(3)]
    assert heard == [*whole, ("uneven", 0), ("uneven", 1)]


def test_playing_another_animation_empties_the_queue_and_an_idle_queue_starts(sheet):
    sprite = AnimatedSprite(sheet, "idle")
    sprite.queue("uneven")
    sprite.play("attack")
    sprite.update(1)
    assert (sprite.animation, sprite.playing) == ("attack", False)
    sprite.queue("attack")
    assert (sprite.frame_index, sprite.playing) == (0, True)
    with pytest.raises(UnknownNameError, match="attack"):
        sprite.queue("atack")


def test_a_hit_box_follows_its_slice_through_flips_and_a_parent(sheet):
    hero = Node2D(x=100)
    sprite = hero.add_node(AnimatedSprite(sheet, "attack", anchor=(0.5, 1), scale=2, y=-1))
    sword = hero.add_component(HitBox("sword"))
    hero.update(0.05)
    assert not sword.enabled
    hero.update(0.06)
    assert (sword.enabled, sword.bounds) == (True, (104, -29, 12, 8))
    sprite.flip_x = True
    hero.update(0.01)
    assert sword.bounds == (84, -29, 12, 8)
    sword.enabled = False
    hero.update(0.01)
    assert not sword.enabled
    sword.enabled = True
    hero.update(0.05)
    assert not sword.enabled


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("swrod",), "'sword'"),
        (("sword", "atack"), "'attack'"),
        (("sword", {"idle": [3]}), "0 to 2"),
    ],
)
def test_a_hit_box_that_could_never_be_on_is_an_error(sheet, arguments, words):
    sprite = AnimatedSprite(sheet)
    sprite.add_component(HitBox(*arguments))
    with pytest.raises((UnknownNameError, IndexError), match=words):
        sprite.update(DT)


def test_a_query_in_an_update_finds_the_hit_box_of_the_frame_that_shows(sheet, start):
    seen = set()

    class Fencer(AnimatedSprite):
        def on_update(self, dt):
            seen.add((self.frame_index, sword.enabled))

    fencer = Fencer(sheet, "attack")
    sword = fencer.add_component(HitBox("sword"))
    stage = start(fencer)
    for _ in range(20):
        stage.tick(DT)
    assert seen == {(0, False), (1, True), (2, False)}


class Guard(AnimatedSprite):
    def __init__(self, sheet):
        super().__init__(sheet)
        self.states = self.add_component(StateMachine(idle=self.idle, attack=None))

    def idle(self, dt):
        return "attack" if self.states.time >= 1 else None


def test_a_state_machine_plays_its_states_animation_and_shows_in_the_debug_view(sheet):
    guard, gizmos = Guard(sheet), Gizmos("states")
    guard.update(0.5)
    assert guard.animation == "idle"
    guard.update(0.5)
    guard.update(0.2)
    guard.states.on_debug_draw(gizmos)
    assert (guard.animation, gizmos.drawn[0].text) == ("attack", "attack 0.2 s (from idle)")


def test_a_state_machine_makes_no_reference_cycle(sheet):
    gc.disable()
    try:
        link = weakref.ref(Guard(sheet))
        assert link() is None
    finally:
        gc.enable()


def test_a_change_asked_for_during_another_comes_after_it():
    log, states = [], StateMachine(idle=None)
    node = Node2D()
    node.add_component(states)
    states.add("hurt", enter=lambda: states.go("dead"), exit=lambda: log.append("exit"))
    states.add("dead", enter=lambda: log.append("enter"))
    states.changed.connect(lambda *names: log.append(names))
    node.update(DT)
    states.go("idle")
    states.go("hurt")
    assert log == [(None, "idle"), ("idle", "hurt"), "exit", "enter", ("hurt", "dead")]
    with pytest.raises(UnknownNameError, match="'dead'"):
        states.go("daed")


def test_states_that_enter_one_another_for_ever_are_an_error():
    states = StateMachine()
    states.add("a", enter=lambda: states.go("b"))
    states.add("b", enter=lambda: states.go("a"))
    with pytest.raises(TussockError, match="without end"):
        states.go("a")
