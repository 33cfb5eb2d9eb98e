"""A turn-based game stays awake for all that is under way, and for nothing else."""

from pathlib import Path

import pytest

from tussock.game import Game
from tussock.scenegraph import AnimatedSprite, Hop, Node2D, PathFollow, Sprite, Timer, Velocity
from tussock.tiles import MapNode
from tussock.ui import Button, DialogueBox, Menu, Panel, TextEntry
from tussock.values import WindowExposed

MEDIA = Path(__file__).parents[1] / "apps" / "examples" / "media"


@pytest.fixture
def turns(harness):
    def turns(*nodes, **options):
        root = Node2D()
        for node in nodes:
            root.add_node(node)
        h = harness(Game(root, pacing="turns", **{"media_root": MEDIA, **options}))
        h.settle()
        return h

    return turns


def test_a_timer_runs_out_and_so_does_one_that_it_starts(turns):
    h, fired = turns(), []
    second = h.game.root.add_component(Timer(0.5, one_shot=True, autostart=False))
    first = h.game.root.add_node(Node2D()).add_component(Timer(1, one_shot=True, autostart=False))
    first.timeout.connect(second.start)
    second.timeout.connect(lambda: fired.append(True))
    h.settle()
    first.start()
    assert 90 <= h.settle() <= 92
    assert fired


def test_a_paused_timer_lets_it_sleep_and_wakes_it_on_resuming(turns):
    h = turns(node := Node2D())
    node.add_component(Timer(1))
    node.paused = True
    assert h.settle() <= 1
    node.paused = False
    h.wait(2)
    assert not h.asleep


def test_an_animation_keeps_it_awake_and_a_standing_frame_does_not(turns):
    h = turns(hero := AnimatedSprite("walker.aseprite", "stand_up"))
    hero.play("walk_down")
    h.wait(3)
    assert not h.asleep
    hero.play("stand_up")
    assert h.settle() <= 1


def test_a_body_keeps_it_awake_while_it_moves(turns):
    h = turns(node := Node2D())
    body = node.add_component(Velocity(60, 0))
    h.wait(1)
    body.vx = 0
    assert (node.x, h.settle()) == (pytest.approx(60), 1)


def test_a_camera_arrives_and_stops_shaking(turns):
    h = turns(node := Node2D())
    camera = h.game.players.primary.camera
    camera.smoothing = 0.2
    camera.follow(node)
    h.step()
    node.x = 300
    h.settle()
    assert camera.center == pytest.approx((300, 0), abs=0.05)
    camera.shake(5, 0.5)
    assert 30 <= h.settle() <= 31


def test_a_held_key_repeats_in_a_menu_and_a_resting_stick_lets_it_sleep(turns):
    menu = Menu()
    menu.add_node(Panel(*(Button(str(number)) for number in range(9))))
    h, visited = turns(menu), set()
    h.app.on.update(lambda dt: visited.add(id(menu.focus)))
    h.press("Down")
    h.wait(1)
    h.release("Down")
    assert len(visited) > 3
    pad = h.gamepad()
    pad.stick(0.05, 0)
    h.settle()
    pad.stick(1, 0)
    h.wait(1)
    assert not h.asleep


def test_a_caret_blinks_for_a_while_and_is_left_lit(turns):
    menu = Menu()
    menu.add_node(Panel(TextEntry()))
    h = turns(menu)
    h.type_text("a")
    lit = h.screenshot().tobytes()
    h.wait(0.7)
    assert h.screenshot().tobytes() != lit
    assert 500 < h.settle() < 600
    assert h.screenshot().tobytes() == lit


def test_a_sound_finishes_and_looping_music_lets_it_sleep(turns):
    h, ended = turns(), []
    h.app.speaker.play_music("night.ogg")
    assert h.settle() <= 2
    h.app.speaker.play_music("day.ogg", fade=0.5)
    assert 30 <= h.settle() <= 32
    h.app.speaker.play("boom.wav").finished.connect(lambda: ended.append(True))
    h.settle()
    assert (ended, h.music) == ([True], "day.ogg")


def test_it_sleeps_through_a_long_song_and_wakes_on_time_for_its_end(turns):
    h, ended = turns(), []
    song, began = h.app.speaker.play("night.ogg", pitch=0.25), h.app.uptime
    song.finished.connect(lambda: ended.append(h.app.uptime - began))
    length, wakings = song.sound.duration * 4, 0
    while not ended and h.app.uptime < 2 * length:
        if h.asleep and wakings < 30:
            h.send(WindowExposed())
            wakings += 1
        h.frame(0.25 if h.asleep else None)
    assert length > 15
    assert ended == [pytest.approx(length, abs=0.05)]
    assert h.game.clock.seconds < 3


def test_the_harness_sleeps_through_a_song_as_a_window_does(turns):
    h = turns()
    song = h.app.speaker.play("night.ogg", pitch=0.25)
    h.wait(4)
    assert (h.asleep, song.position) == (True, pytest.approx(1))
    assert h.until(lambda: song.done) <= 62
    song = h.app.speaker.play("night.ogg")
    h.wait(song.sound.duration + 0.1)
    assert song.done


def test_a_hop_lands(turns):
    h = turns(hero := Sprite("bee.png"))
    hop = hero.add_component(Hop(duration=0.5))
    h.settle()
    hop.start()
    assert 30 <= h.settle() <= 32
    assert not hop.in_air


def test_a_path_is_followed_to_its_end(turns):
    h = turns(node := Node2D())
    walker = node.add_component(PathFollow(speed=60))
    h.settle()
    walker.follow([(0, 0), (30, 0), (30, 30)])
    assert 60 <= h.settle() <= 62
    assert (node.x, node.y) == pytest.approx((30, 30))


def test_a_dialogue_types_its_page_and_then_lets_it_sleep(turns):
    h = turns(box := DialogueBox(speed=10))
    box.say("0123456789")
    assert 55 <= h.settle() <= 65
    assert box.revealed == "0123456789"


def test_animated_tiles_keep_it_awake_until_their_map_goes(turns):
    h = turns()
    island = h.game.root.add_node(MapNode("island.tmx"))
    h.wait(2)
    assert (h.asleep, h.game.clock.ticks >= 120) == (False, True)
    island.queue_free()
    assert h.settle() <= 2


def test_an_open_debug_menu_lets_it_sleep_and_still_answers(turns):
    h = turns(node := Node2D())
    node.add_component(PathFollow())
    h.keys("F3")
    assert h.settle() < 30
    h.keys("Enter")
    h.settle()
    assert (h.game.debug.menu_open, h.game.debug.on) == (True, {"routes"})


def test_a_preload_runs_to_its_end(turns):
    h = turns()
    preload = h.app.assets.preload(images=["bee.png", "tree.png", "flower.png"])
    h.settle()
    assert preload.done


def test_settings_are_written_while_it_sleeps(turns):
    h = turns(name="Sleeper")
    h.app.settings["level"] = 3
    h.frame()
    ticks = h.game.clock.ticks
    for _ in range(10):
        h.frame(0.25)
    assert "level" in h.app.settings.path.read_text()
    assert h.game.clock.ticks == ticks


def test_a_changed_file_wakes_it_and_is_drawn(turns, tmp_path):
    (tmp_path / "note.txt").write_text("old")
    h, drawn = turns(media_root=tmp_path), []
    h.app.assets.hot_reload = True
    h.app.on.draw(lambda canvas: drawn.append(h.app.assets.text("note.txt")))
    h.frame()
    (tmp_path / "note.txt").write_text("newer")
    for _ in range(6):
        h.frame(0.25)
    assert drawn == ["old", "newer"]


def test_the_harness_does_not_tick_for_what_forgot_to_stay_awake(turns):
    h = turns()
    ticks = h.game.clock.ticks
    h.wait(5)
    assert h.game.clock.ticks == ticks
    with pytest.raises(AssertionError, match="stay_awake"):
        h.until(lambda: h.game.clock.seconds > 1)
