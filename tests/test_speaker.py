"""The Speaker in a whole game: the Harness's records, the choice of backend, and menus."""

import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile

from tussock.audio import Mixer, MixerSpeaker
from tussock.game import App, Game, _speakers, load_backend
from tussock.scenegraph import Node2D
from tussock.testing import Harness, MutedSpeaker
from tussock.testing.contracts.speaker import SpeakerContract
from tussock.ui import Button, Column, Menu, Slider, Sounds, ThemeError, default_theme, load_theme
from tussock.values import Speaker, TussockError, UnknownNameError

MEDIA = Path(__file__).parents[1] / "apps" / "examples" / "media"
SOUNDS = Sounds(move="blip.wav", activate="coin.wav", cancel="boom.wav", adjust="jump.wav")


class TestTheHarnessSpeaker(SpeakerContract):
    @pytest.fixture
    def backend(self):
        return MutedSpeaker(load_backend("speaker", "sounddevice")())


def test_the_harness_records_paths_ticks_and_settings(harness):
    app = App(media_root=MEDIA)
    app.speaker.play("coin.wav")
    h = harness(app)
    h.step(3)
    app.speaker.play(app.assets.sound("./jump.wav"), pan=-1)
    app.speaker.play_music("day.ogg")
    assert [(s.path, s.tick, s.pan) for s in h.sounds] == [("coin.wav", 0, 0), ("jump.wav", 3, -1)]
    assert (h.music, [song.tick for song in h.songs]) == ("day.ogg", [3])
    h.close()
    assert h.music is None


def test_voices_follow_a_windows_frames_as_they_do_steps(harness):
    h = harness(App(media_root=MEDIA))
    voice = h.app.speaker.play_music("day.ogg")
    for _ in range(10):
        h.frame(0.05)
    assert voice.position == pytest.approx(0.5, abs=h.app.dt)


@pytest.fixture
def intro(tmp_path):
    """A silent half second, a loud quarter that its sampler chunk loops, and a silent quarter."""
    path = tmp_path / "intro.wav"
    soundfile.write(path, np.repeat([0, 0, 0.5, 0], 11_025), 44_100)
    chunk = b"smpl" + struct.pack("<I28xI12xII8x", 60, 1, 22_050, 33_074)
    path.write_bytes(path.read_bytes() + chunk)
    return path


def test_a_game_takes_a_files_loop_points_unless_it_gives_its_own(harness, intro):
    h = harness(App(media_root=intro.parent))
    speaker = h.app.speaker
    music = speaker.play_music("intro.wav")
    for options in ({}, {"loop_start": 0}, {"loop_end": 0.6}, {"loop": False}):
        speaker.play("intro.wav", **{"loop": True} | options)
    points = [(each.loop_start, each.loop_end) for each in h.songs + h.sounds]
    assert points == [(0.5, 0.75), (0.5, 0.75), (0, None), (0, 0.6), (0, None)]
    h.step(66)
    assert music.position == pytest.approx(0.6)


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(("options", "level"), [({}, 0.5), ({"loop_start": 0}, 0)])
def test_a_speaker_is_heard_to_loop_where_it_says(intro, stream, options, level):
    backend = MixerSpeaker(Mixer())
    speaker = Speaker(backend)
    speaker.play_music(backend.load(intro, stream=stream), **options)
    speaker.advance(0.01)
    assert backend.mixer.render(70_000)[38_000:] == pytest.approx(level, abs=1e-3)
    speaker.close()


@pytest.mark.parametrize("name", ["missing.wav", "broken.wav"])
def test_a_bad_file_fails_a_test_as_it_would_the_game(harness, tmp_path, name):
    (tmp_path / "broken.wav").write_bytes(b"RIFF")
    with pytest.raises(TussockError, match=name):
        harness(App(media_root=tmp_path)).app.speaker.play(name)


def test_no_sound_library_loads_until_a_sound_does_and_no_device_when_silent():
    program = f"""
import sys
from tussock.game import App
app = App(media_root={str(MEDIA)!r})
app.speaker.bus("music").volume = 0.5
app.speaker.advance(0.1)
assert not {{"tussock.audio", "soundfile"}} & set(sys.modules)
voice = app.speaker.play_music("day.ogg")
app.speaker.advance(0.1)
app.speaker.close()
assert voice.sound.duration > 1 and "sounddevice" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program, "--speaker", "silent"], check=True, timeout=60)


def test_a_misspelt_speaker_fails_before_the_window_opens(monkeypatch):
    monkeypatch.setenv("TUSSOCK_SPEAKER", "silnet")
    with pytest.raises(UnknownNameError, match="Did you mean 'silent'"):
        App(speaker="silent").run()


def test_a_game_runs_without_the_audio_package_and_says_so_once(monkeypatch, caplog):
    monkeypatch.setattr(_speakers.Backends, "names", lambda self, kind: [])
    with Harness(App(media_root=MEDIA)) as h:
        voice = h.app.speaker.play("jump.wav")
        h.app.speaker.play_music("day.ogg", loop_start=2)
        h.step(5)
        assert (voice.done, h.music) == (True, "day.ogg")
    assert caplog.text.count("tussock-audio is not installed") == 1
    caplog.clear()


def start_menu(harness, *widgets, **options):
    menu = Menu(Column(*widgets), theme=default_theme().with_sounds(SOUNDS).merge({}), **options)
    root = Node2D()
    root.add_node(menu)
    return harness(Game(root, media_root=MEDIA)), menu


def heard(h, keys):
    h.sounds.clear()
    h.keys(keys)
    return [each.path for each in h.sounds]


def test_a_menu_sounds_once_for_each_thing_that_a_player_does(harness):
    slider = Slider("Size", value=1, minimum=0, maximum=2, step=1)
    h, menu = start_menu(harness, Button("Size", slider.grab_focus), slider)
    assert heard(h, "wait*3 Escape") == []
    assert heard(h, "Enter") == [SOUNDS.activate]
    assert heard(h, "Right wait*5 Right") == [SOUNDS.adjust]
    assert heard(h, "Up") == [SOUNDS.move]
    slider.grab_focus()
    assert heard(h, "wait*3") == []
    menu.closable = True
    assert heard(h, "Escape") == [SOUNDS.cancel]


def test_a_button_that_removes_its_menu_is_heard(harness):
    h, menu = start_menu(harness, Button("Go", lambda: menu.parent.remove_node(menu)))
    assert heard(h, "Enter") == [SOUNDS.activate]


def test_a_theme_file_names_sounds(tmp_path):
    file = tmp_path / "theme.toml"
    file.write_text("version = 1\n[sounds]\nmove = 'ui\\tick.wav'\n")
    assert load_theme(file).sounds == Sounds(move="ui/tick.wav")
    file.write_text("version = 1\n[sounds]\nactivat = 'a.wav'\n")
    with pytest.raises(ThemeError, match="Did you mean 'activate'"):
        load_theme(file)
