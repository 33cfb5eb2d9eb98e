"""A recorded run plays again the same, whatever came from outside it."""

import itertools
import lzma
import random
import threading
from collections import deque
from dataclasses import dataclass
from functools import cached_property, partial
from types import SimpleNamespace

import numpy as np
import PIL.Image
import pytest

from tussock.draw import Image
from tussock.game import App, DesyncError, Game, Replay
from tussock.scenegraph import Node2D, Screen, Swarm
from tussock.testing import Harness, VirtualPlatform
from tussock.values import (
    CloseRequested,
    Event,
    FileDropped,
    Key,
    MouseMoved,
    TextEdited,
    TussockError,
    WindowFocused,
)

recorded = partial(Harness, record=True)


class Walker(Node2D):
    slip_at = None

    def on_control(self, actions):
        game = self.system(Game)
        self.x += actions.axis("move_x") + game.random.random()
        self.y += game.clock.ticks + 1 == self.slip_at


def walking(slip_at=None, crowd=0, **options):
    root = Node2D()
    root.add_node(Walker()).slip_at = slip_at
    for _ in range(crowd):
        root.add_node(Node2D())
    return Game(root, width=64, height=48, **options)


def diary(**options):
    """An App that writes down all that it is told."""
    app = App(width=64, height=48, **options)
    app.seen = seen = []
    app.on.event(lambda event: seen.append(event))
    app.on.frame_begin(lambda: seen.append("frame"))
    app.on.update(lambda dt: seen.append(dt))
    app.on.draw(lambda canvas: seen.append(("draw", app.width, app.locale, app.skin)))
    app.on.frame_end(lambda: seen.append("end"))
    return app


@pytest.fixture
def again(tmp_path):
    """Plays a Harness's recording, by way of a file, on another app."""

    def again(harness, app, **options):
        path = harness.recording().save(tmp_path / "ünï" / "run.replay")
        assert Replay.load(path) == harness.recording()
        Harness.replay(app, path, **options).close()
        return app

    return again


@pytest.mark.parametrize("pacing", ["fixed", "variable", "turns"])
def test_every_hook_is_called_again_in_the_same_order_with_the_same_values(again, pacing):
    with recorded(diary(pacing=pacing), platform=VirtualPlatform(content_scale=2)) as h:
        pad = h.gamepad("Pâd")
        for n, seconds in enumerate([0.004, 0.007, 0.05, 0.0, 0.0161, 3.0, 0.001, 0.02]):
            h.send(MouseMoved(n / 3, -0.1 * n))
            pad.stick(n / 11, -1)
            h.press("A")
            h.frame(seconds)
            h.release("A")
        h.resize(90, 70)
        h.click(3, 4)
        h.app.locale, h.app.skin = "de", "glyphs"
        for event in TextEdited("に\ud800", 1, 0), FileDropped("a.txt"), WindowFocused(False):
            h.send(event)
        h.type_text("é\n")
        h.scroll(dy=-1.5)
        h.render()
    assert len(h.app.seen) > 60
    assert again(h, diary(pacing=pacing)).seen == h.app.seen


def test_the_harness_plays_on_from_the_end_and_its_recording_has_both_parts(again):
    with recorded(walking(), seed=7) as h:
        h.hold("Right", 5)
    with Harness.replay(walking, h.recording()) as more:
        more.hold("Left", 3)
    assert (more.recording().seed, more.recording().ticks) == (7, 8)
    assert again(more, walking()).root.find_nodes(Walker)[0].x == more.app.root.children[0].x


def test_a_level_that_is_rolled_before_the_start_repeats_if_create_is_given(monkeypatch):
    def create():
        game = walking()
        game.root.x = game.random.random()
        return game

    with monkeypatch.context() as patch:
        patch.setenv("TUSSOCK_SEED", "99")
        with recorded(create()) as h:
            h.step()
    Harness.replay(create, h.recording()).close()
    with pytest.raises(DesyncError, match="at the start"):
        Harness.replay(create(), h.recording())


@pytest.mark.parametrize("tick", [1, 2, 59, 60, 61, 200])
def test_the_first_tick_that_differs_is_named(tick):
    with recorded(walking()) as h:
        h.hold("Right", 200)
    with pytest.raises(DesyncError, match=f"after tick {tick} of 200") as caught:
        Harness.replay(walking(slip_at=tick), h.recording())
    assert caught.value.tick == tick
    Harness.replay(walking(slip_at=tick), h.recording(), check=False).close()


def test_a_large_tree_is_compared_every_few_ticks_and_the_error_says_so():
    with recorded(walking(crowd=2000)) as h:
        h.step(30)
    with pytest.raises(DesyncError, match=r"after tick 18 .* last compared after tick 14\."):
        Harness.replay(walking(slip_at=15, crowd=2000), h.recording())


@dataclass(frozen=True)
class Sight:
    cells: tuple
    bag: list


class Room(Screen):
    def __init__(self):
        super().__init__()
        self.sight = Sight((frozenset("abc"), {"k": 1.5}), [])

    def view(self):
        return self.sight


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.random.random(),
        lambda game: game.random.numpy.random(),
        lambda game: game.root.add_node(Node2D()),
        lambda game: game.root.sight.bag.append("key"),
        lambda game: game.root.sight.cells[1].update(k=2),
        lambda game: game.root.children[0].positions.fill(1),
        lambda game: game.own["scores"].fill(1),
    ],
)
def test_a_change_to_any_part_of_the_state_is_noticed(change):
    def create(change=lambda game: None):
        game = Game(Room(), width=64, height=48)
        game.root.add_node(Swarm(Image.from_array(np.zeros((1, 1, 4), np.uint8)), count=3))
        game.own = {"scores": np.zeros(2), "opaque": object()}
        game.watch_state(lambda: game.own)
        game.on.update(lambda dt: game.clock.ticks == 3 and change(game))
        return game

    with recorded(create()) as h:
        h.step(5)
    Harness.replay(create(), h.recording()).close()
    with pytest.raises(DesyncError, match="after tick 3 "):
        Harness.replay(create(change), h.recording())


class Item:
    __slots__ = ("holder", "weight")

    def __init__(self, holder, weight):
        self.holder, self.weight = holder, weight


class Purse:
    def __init__(self, game):
        self.game, self.lock, self._coins, self.log = game, threading.Lock(), 0, deque()
        self.items = [Item(self, weight) for weight in range(3)]
        self.unordered, self.hero = set(self.items), game.root.children[0]
        self.chain = None
        for _ in range(1100):
            self.chain = Item(self.chain, 0)


@pytest.mark.parametrize(
    "change",
    [
        lambda purse: setattr(purse, "_coins", 1),
        lambda purse: setattr(purse.items[1], "weight", 9),
        lambda purse: setattr(purse.chain.holder.holder.holder, "weight", 9),
        lambda purse: setattr(purse.hero, "health", 9),
        lambda purse: purse.items.reverse(),
        lambda purse: purse.log.append("paid"),
    ],
)
def test_the_attributes_of_a_watched_object_are_compared(change):
    def create(change=lambda purse: None):
        game = walking()
        purse = Purse(game)
        game.watch_state(lambda: purse)
        game.on.update(lambda dt: game.clock.ticks == 2 and change(purse))
        return game

    with recorded(create()) as h:
        h.step(3)
    Harness.replay(create(), h.recording()).close()
    with pytest.raises(DesyncError, match=r"after tick 2 .* watch_state"):
        Harness.replay(create(change), h.recording())


class Loader(threading.Thread):
    @cached_property
    def summary(self):
        return "done"


def test_caches_and_the_insides_of_a_library_are_not_watched_state():
    def create():
        game, loader, picture = walking(), Loader(), PIL.Image.new("RGB", (1, 1))
        game.watch_state(lambda: {"loader": loader, "picture": picture})
        return game, loader, picture

    game, loader, picture = create()
    with recorded(game) as h:
        picture.info["summary"] = loader.summary
        h.step(3)
    with Harness.replay(create()[0], h.recording()) as again:
        assert again.game.clock.ticks == 3


def test_drawing_more_than_the_recording_did_changes_no_checksum():
    with recorded(walking()) as h:
        h.hold("Right", 9)
    seen = []
    Harness.replay(walking, h.recording(), watch=lambda h, _: seen.append(h.screenshot())).close()
    assert len(seen) == 9


def test_what_the_machine_answered_is_answered_again(again):
    def create():
        app = diary()

        @app.on.update
        def ask(dt):
            before, app.clipboard = app.clipboard, f"copied {len(app.seen)}"
            app.seen += before, app.clipboard, app.key_label("W"), app.preferred_locales, app.uptime

        return app

    platform = VirtualPlatform(labels={Key.W: "Z"}, locales=["fr-CA"])
    with recorded(create(), platform=platform) as h:
        platform.set_clipboard("pasted")
        h.step(2)
        platform.labels[Key.W] = "Ц"
        h.step()
    assert {"pasted", "Z", "Ц", ("fr-CA",)} <= set(h.app.seen)
    assert again(h, create()).seen == h.app.seen


def test_a_wait_that_was_cut_short_is_cut_short_again(again):
    def create():
        app = diary()
        app.on.close_requested(lambda: None)
        app.on.update(lambda dt: (app.wait(1), app.seen.append(app.speaker.ticks)))
        return app

    with recorded(create()) as h:
        h.step()
        h.app.on.frame_begin(lambda: h.send(CloseRequested()))
        h.step(2)
    assert again(h, create()).seen == h.app.seen


def test_saves_and_settings_are_as_they_were_and_the_real_ones_are_untouched(
    again, tmp_path, monkeypatch
):
    def create():
        app = diary(name="Keeper")

        @app.on.update
        def count(dt):
            save = app.saves.slot("Zoë")
            save.write({"n": save.read().get("n", 0) + 1})
            app.settings["n"] = app.settings.get("n", 0) + 1
            app.seen += save.read(), app.settings["n"], app.saves.slots()

        return app

    home = tmp_path / "home"
    monkeypatch.setenv("TUSSOCK_HOME", str(home))
    for _ in range(2):
        with recorded(create(), home=home) as h:
            h.step(2)
    before = {path: path.read_bytes() for path in home.rglob("*.*")}
    assert {"n": 4} in h.app.seen
    assert again(h, create()).seen == h.app.seen
    assert {path: path.read_bytes() for path in home.rglob("*.*")} == before


def test_files_that_a_thread_loaded_land_on_the_same_ticks(again, tmp_path):
    for name in "abc":
        (tmp_path / f"{name}.txt").write_text(name)

    def create(gate=None):
        app = diary(media_root=tmp_path)
        app.assets.threaded = True
        if gate:
            read = app.assets._fetch
            app.assets._fetch = lambda *job: gate.wait(20) and read(*job)
        app.on.start(
            lambda: setattr(app, "job", app.assets.preload(texts=["a.txt", "b.txt", "c.txt"]))
        )
        app.on.update(lambda dt: app.seen.append(app.job.completed))
        return app

    with recorded(create(gate := threading.Event())) as h:
        h.step(7)
        gate.set()
        h.until(lambda: h.app.job.done, ticks=10**6)
    assert h.app.seen[2:21:3] == [0] * 7
    assert again(h, create()).seen == h.app.seen


@pytest.mark.parametrize("hook", ["start", "update", "draw", "frame_end", "key_pressed"])
def test_a_crash_comes_again_from_the_same_hook(hook, tmp_path):
    def create():
        app, calls = App(width=8, height=8), itertools.count(0 if hook != "start" else 2)
        getattr(app.on, hook)(lambda *_: next(calls) == 2 and (tmp_path / "gone.txt").read_text())
        return app

    def play(app):
        with recorded(app) as h:
            for _ in range(5):
                h.keys("A")
                h.frame()

    with pytest.raises(FileNotFoundError):
        play(app := create())
    assert app.recording().crash.endswith("'.../gone.txt'")
    with pytest.raises(FileNotFoundError):
        Harness.replay(create, app.recording())


def test_a_sound_that_ends_while_a_turn_based_game_sleeps_ends_on_the_same_tick(again):
    def create():
        app = diary(pacing="turns")
        bell = SimpleNamespace(path=None, duration=2.0)
        app.on.start(
            lambda: app.speaker.play(bell).finished.connect(lambda: app.seen.append("rang"))
        )
        return app

    with recorded(create()) as h:
        for _ in range(60):
            h.frame(0.23)
    assert "rang" in h.app.seen
    assert h.recording().ticks < 2 / h.app.dt
    assert again(h, create()).seen == h.app.seen


def test_an_event_that_no_file_can_hold_ends_the_recording_and_not_the_game(again):
    class Homemade(Event):
        pass

    with recorded(walking()) as h:
        h.step(3)
        h.send(Homemade())
        h.step(3)
    assert (h.recording().ticks, h.game.clock.ticks) == (3, 6)
    assert "Homemade" in h.recording().cut_short
    again(h, walking())


def test_a_recording_stops_growing_and_what_it_has_still_plays(again):
    with recorded(diary()) as h:
        for n in range(9):
            h.type_text(str(n) * 2**20)
    assert (h.recording().ticks, h.recording().cut_short) == (
        5,
        "its texts and answers reached 6 MB",
    )
    assert again(h, diary()).seen == h.app.seen[:15]


class Jittery(VirtualPlatform):
    """Its clock moves between any two reads, as a real one does."""

    def __init__(self):
        super().__init__()
        self.chance = random.Random(1)

    def now(self):
        self.sleep(self.chance.uniform(1e-6, 2e-5))
        return super().now()


@pytest.mark.parametrize(("reads", "ticks", "hours"), [(1, 3000, 10), (100, 300, 2)])
def test_a_game_that_reads_the_clock_is_recorded_for_hours(again, tmp_path, reads, ticks, hours):
    def create():
        app = diary()
        app.on.update(lambda dt: app.seen.extend((app.uptime, app.delta) for _ in range(reads)))
        return app

    with recorded(create(), platform=Jittery()) as h:
        h.step(ticks)
    assert again(h, create()).seen == h.app.seen
    packed = h.recording().save(tmp_path / "a.replay").read_bytes().partition(b"\n")[2]
    header, _, rest = lzma.decompress(packed).partition(b"\n")
    assert len(header) < 1000
    assert len(rest) / ticks * 60 * 3600 * hours < 64 << 20


def test_a_harness_records_only_when_asked():
    with Harness(walking()) as h, pytest.raises(RuntimeError, match="record=True"):
        h.recording()


def test_another_games_replay_is_refused():
    with (
        recorded(walking(name="One")) as h,
        pytest.raises(TussockError, match="'One', not of 'Two'"),
    ):
        Harness.replay(walking(name="Two"), h.recording())
