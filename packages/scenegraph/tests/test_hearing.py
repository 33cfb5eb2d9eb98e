import gc
import itertools
import weakref
from types import SimpleNamespace

import pytest

from tussock.scenegraph import Input, Listener, Node2D, Players, SceneStack, Stage, WorldView
from tussock.values import ChangeVoice, Device, Speaker

SOUND = SimpleNamespace(duration=1.0, path=None)


class Rig:
    def __init__(self, seats=1):
        self.commands = []
        self.speaker = Speaker(SimpleNamespace(submit=self.commands.extend))
        players = Players(Input(), seats)
        for slot in range(1, seats):
            players.seat(Device.pad(slot))
        self.root = Node2D()
        self.world = self.root.add_node(WorldView())
        self.stage = Stage(self.root, 800, 600, players=players, systems=[self.speaker])
        self.stage.start()
        for number, player in enumerate(players):
            player.camera.teleport(10_000 * number, 0)
        self.step()

    def step(self, ticks=1):
        for _ in range(ticks):
            self.stage.tick(0.05)
            self.speaker.advance(0.05)

    def heard(self, at, **settings):
        start = self.speaker.play(SOUND, at=at, **settings).start
        return round(start.volume, 2), round(start.pan, 2)


def test_a_camera_hears_what_it_shows_on_the_side_where_it_shows():
    rig = Rig()
    heard = [rig.heard((x, 0)) for x in (0, -200, 400, 1000)]
    assert heard == [(1, 0), (1, -0.4), (0.64, 0.8), (0, 0)]
    assert rig.heard((1000, 0), reach=4000, volume=0.5) == (0.5, 0.8)


def test_a_turned_camera_hears_a_sound_on_the_side_where_it_shows():
    rig = Rig()
    rig.stage.players[0].camera.angle = 90
    rig.step()
    assert [rig.heard(at) for at in ((200, 0), (0, 200), (0, -200))] == [
        (1, 0),
        (1, 0.4),
        (1, -0.4),
    ]


def test_in_split_screen_a_sound_comes_from_the_view_that_has_it():
    rig = Rig(seats=4)
    assert [rig.heard((10_000 * n, 0)) for n in range(4)] == [(1, -0.4), (1, 0.4)] * 2


def test_a_sound_passes_between_two_listeners_with_no_jump():
    rig = Rig()
    for x in (-300, 300):
        rig.world.add_node(Node2D(x=x)).add_component(Listener())
    node = rig.world.add_node(Node2D(x=-300))
    rig.speaker.play(SOUND, at=node, loop=True, reach=500)
    for _ in range(300):
        node.x += 2
        rig.step()
    changes = [each for each in rig.commands if isinstance(each, ChangeVoice)]
    assert min(each.volume for each in changes) == pytest.approx(0.28, abs=0.01)
    assert {each.fade for each in changes} == {0.05}
    assert max(abs(a.pan - b.pan) for a, b in itertools.pairwise(changes)) < 0.1


def test_a_sound_starts_as_it_is_heard_once_the_tick_has_moved_the_camera():
    rig = Rig()
    rig.speaker.play(SOUND, at=(0, 0))
    rig.stage.players[0].camera.teleport(5000, 0)
    rig.step()
    assert [each.volume for each in rig.commands] == [0]


def test_a_listener_takes_over_from_the_cameras_while_it_is_there():
    rig = Rig()
    ear = rig.world.add_node(Node2D(x=5000))
    ear.add_component(Listener())
    assert (rig.heard((0, 0)), rig.heard((5000, 0))) == ((0, 0), (1, 0))
    assert rig.heard(rig.root.add_node(Node2D(x=600, y=300))) == (1, 0.4)
    rig.world.remove_node(ear)
    assert rig.heard((0, 0)) == (1, 0)


def test_a_freed_node_ends_its_loop_lets_its_boom_play_out_and_is_not_kept():
    rig = Rig()
    node = rig.world.add_node(Node2D())
    hum, boom = (rig.speaker.play(SOUND, at=node, loop=loop) for loop in (True, False))
    node.queue_free()
    gc.disable()
    try:
        node = weakref.ref(node)
        rig.step(4)
        assert (node(), hum.done, boom.playing) == (None, True, True)
    finally:
        gc.enable()


def test_a_covered_scene_holds_its_sounds_and_takes_them_when_it_goes():
    rig = Rig()
    scenes = rig.world.add_component(SceneStack())
    level = scenes.push(Node2D())
    rig.step()
    speech = rig.speaker.play(SOUND, at=level)
    rig.step()
    door = rig.speaker.play(SOUND, at=level)
    scenes.push(Node2D())
    rig.step(2)
    assert (speech.paused, door.playing) == (True, True)
    scenes.pop()
    rig.step()
    assert speech.playing
    scenes.push(Node2D())
    rig.step()
    scenes.reset(Node2D())
    rig.step()
    assert speech.done


@pytest.mark.parametrize("at", ["12", 5, (1, 2, 3), Node2D])
def test_a_place_that_is_neither_node_nor_point_is_refused(at):
    with pytest.raises(TypeError, match="a node or a point"):
        Rig().heard(at)
