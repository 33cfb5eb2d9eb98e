"""Ticks that are run a second time, with their effects off."""

import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from tussock.game import App, DataError, Loop, Playback, SaveFile
from tussock.render_soft import SoftRenderer
from tussock.testing import Harness, VirtualPlatform

MEDIA = Path(__file__).parents[1] / "apps" / "examples" / "media"


class Busy(App):
    """Each press of Space reads and changes all that outlives a tick, and notes what it saw."""

    def __init__(self, home):
        super().__init__(name="Busy", media_root=MEDIA)
        self.scores, self.seen = SaveFile(home / "scores.json"), []
        self.watch_state(lambda: len(self.seen))

    def on_update(self, dt):
        if not self.is_pressed("Space"):
            return
        count = self.scores.read().get("count", 0) + 1
        self.scores.write({"count": count})
        self.saves.slot(f"slot {count}").write({"count": count})
        self.saves.delete(f"slot {count - 2}")
        self.settings["presses"] = self.settings.get("presses", 0) + 1
        self.settings.save()
        self.speaker.play("blip.wav").finished.connect(lambda: self.seen.append("finished"))
        slots = sorted(slot.name for slot in self.saves.slots())
        self.seen.append((self.scores.read(), slots, dict(self.settings), self.scores.path))


@pytest.fixture
def h(harness, tmp_path):
    return harness(Busy(tmp_path), home=tmp_path, record=True)


def listen(app):
    commands = []
    app.speaker.backend = SimpleNamespace(submit=commands.extend, close=lambda: None)
    return commands


def on_disk(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


@pytest.mark.parametrize("before", ["", "Space Space wait*60"])
def test_a_second_run_sees_the_same_and_changes_nothing(h, tmp_path, before):
    app, script = h.app, "Space Space Space wait*60"
    h.keys(before)
    commands, storage, app.seen = listen(app), h.loop.snapshot_storage(), []
    h.keys(script)
    first, files = app.seen, on_disk(tmp_path)
    assert (len(commands), first.count("finished")) == (3, 3)
    outside = len(commands), len(h.sounds), h.recording().ticks, h.platform.now()

    for _ in range(2):
        with h.loop.resimulating(storage):
            app.seen = []
            h.keys(script)
            assert (app.seen, app.is_resimulating) == (first, True)
        assert (len(commands), len(h.sounds), h.recording().ticks, h.platform.now()) == outside
    h.wait(3)
    h.close()
    assert (on_disk(tmp_path), len(commands)) == (files, 3)


def test_effects_are_back_afterwards_and_the_replay_still_plays(h, tmp_path):
    commands = listen(h.app)
    with pytest.raises(KeyError), h.loop.resimulating():  # noqa: PT012
        h.keys("Space")
        h.app.seen.clear()
        raise KeyError
    assert (commands, h.app.scores.exists(), dict(h.app.settings)) == ([], False, {})
    h.keys("Space")
    assert b'"count": 1' in (tmp_path / "scores.json").read_bytes()
    assert (len(commands), h.app.is_resimulating) == (1, False)
    with Harness.replay(Busy(tmp_path), h.recording()) as again:
        assert again.app.seen[0][:3] == h.app.seen[-1][:3]


def test_a_replay_can_be_played_with_its_effects_off(h, tmp_path):
    h.keys("Space Space")
    again = Busy(tmp_path)
    playback = Playback(again, h.recording())
    (platform := VirtualPlatform()).open(again.window_settings, SoftRenderer.presentation)
    with Loop(again, platform, SoftRenderer(None)) as loop:
        commands = listen(again)
        with loop.resimulating():
            list(playback)
        assert (commands, again.saves.slots(), again.recording().ticks) == ([], [], 4)
    assert [each[:3] for each in again.seen] == [each[:3] for each in h.app.seen]


def test_preferences_and_the_window_are_left_alone(h):
    app, began = h.app, h.platform.now()
    with h.loop.resimulating():
        app.speaker.player_volumes = {"music": 0.25}
        app.fullscreen, app.caption, app.clipboard = True, "Again", "copied"
        app.wait(5)
        h.wait(3)
        assert (app.fullscreen, h.platform.fullscreen, h.platform.caption) == (True, False, "Busy")
        app.fullscreen = False
    assert (h.platform.caption, app.clipboard, h.platform.now()) == ("Again", "", began)
    h.wait(3)
    h.close()
    assert not app.settings.path.exists()


def test_the_players_input_waits_until_afterwards(h):
    h.press("A")
    with h.loop.resimulating():
        h.step(2)
        assert not h.app.is_down("A")
    h.step()
    assert h.app.is_pressed("A")


def test_bad_data_fails_as_it_did_the_first_time(h):
    with h.loop.resimulating(), pytest.raises(DataError):
        h.app.scores.write({"count": float("nan")})


def test_another_thread_and_on_stop_still_save(h, tmp_path):
    autosave, last = SaveFile(tmp_path / "auto.json"), SaveFile(tmp_path / "last.json")
    h.app.on.stop(lambda: last.write({}))
    with h.loop.resimulating():
        (thread := threading.Thread(target=autosave.write, args=[{}])).start()
        thread.join()
        h.close()
    assert {"auto.json", "last.json"} <= {path.name for path in tmp_path.iterdir()}
