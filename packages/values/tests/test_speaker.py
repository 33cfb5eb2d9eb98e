import math
from pathlib import Path
from types import SimpleNamespace

import pytest

from tussock.values import (
    ChangeBus,
    ChangeVoice,
    Speaker,
    StartVoice,
    StopVoice,
    TussockError,
    UnknownNameError,
)
from tussock.values.backend import SpatialMix

BEEP = SimpleNamespace(duration=0.5, path=Path("beep.wav"))
SONG = SimpleNamespace(duration=2.0, path=Path("song.ogg"))


@pytest.fixture
def batches():
    return []


@pytest.fixture
def speaker(batches):
    return Speaker(SimpleNamespace(submit=batches.append))


def run(speaker, ticks):
    for _ in range(ticks):
        speaker.advance(0.1)


def test_a_tick_reaches_the_backend_as_one_batch_and_a_quiet_tick_not_at_all(speaker, batches):
    speaker.play(BEEP, volume=-1, pan=3)
    speaker.play(BEEP, delay=0.25).pitch = 2
    run(speaker, 3)
    first, second = StartVoice(1, BEEP, volume=0, pan=1), StartVoice(2, BEEP, delay=0.25)
    assert batches == [[first, second, ChangeVoice(2, pitch=2)]]


def test_volumes_reach_the_backend_only_with_a_sound_and_ahead_of_it(speaker, batches):
    speaker.player_volumes = {"music": 0.5, "later": 0.25}
    speaker.bus("music").fade_to(0, 1)
    run(speaker, 5)
    assert batches == []
    speaker.add_bus("later")
    speaker.play(BEEP)
    run(speaker, 3)
    [(now, fade, later, start)] = batches
    assert (now.bus, now.volume, now.fade) == ("music", pytest.approx(0.25), 0)
    assert (fade.bus, fade.volume, fade.fade) == ("music", 0, pytest.approx(0.5))
    assert (later, start) == (ChangeBus("later", 0.25), StartVoice(1, BEEP))


def test_a_fade_follows_the_ticks_until_the_volume_is_set(speaker):
    voice = speaker.play(SONG)
    voice.fade_to(0, 1)
    run(speaker, 4)
    assert voice.volume == pytest.approx(0.6)
    voice.volume = 0.9
    run(speaker, 4)
    assert voice.volume == 0.9


def test_a_stopped_voice_plays_through_its_fade_and_never_finishes(speaker, batches):
    voice, ends = speaker.play(SONG), []
    voice.finished.connect(lambda: ends.append(1))
    voice.stop(0.3)
    voice.stop(5)
    run(speaker, 2)
    assert voice.playing
    run(speaker, 1)
    assert (voice.done, ends, batches[0][1:]) == (True, [], [StopVoice(1, 0.3)])


def test_a_paused_bus_holds_its_voices_but_not_later_ones(speaker):
    held, own, song = speaker.play(SONG), speaker.play(SONG), speaker.play_music(SONG)
    own.pause()
    speaker.bus("effects").pause()
    later = speaker.play(SONG)
    assert [v.playing for v in (held, own, song, later)] == [False, False, True, True]
    speaker.bus("master").pause()
    speaker.bus("effects").resume()
    assert not any(v.playing for v in (held, own, song, later))
    speaker.bus("master").resume()
    assert [v.playing for v in (held, own, song, later)] == [True, False, True, True]


def test_a_song_that_is_fading_out_can_be_started_again(speaker):
    first = speaker.play_music(SONG)
    speaker.stop_music(1)
    assert speaker.music is None
    assert speaker.play_music(SONG) is speaker.music is not first


def test_one_song_can_start_the_next(speaker):
    speaker.play_music(BEEP, loop=False).finished.connect(lambda: speaker.play_music(SONG))
    run(speaker, 6)
    assert (speaker.music.sound, speaker.music.position) == (SONG, pytest.approx(0.1))


def test_a_sound_whose_place_is_not_a_number_is_silent_until_it_is_one(speaker, batches):
    places = iter([SpatialMix(math.nan), SpatialMix(1, math.nan), SpatialMix(0.5, 0.25)])
    speaker.locator = lambda at, reach: lambda: next(places)
    speaker.play(SONG, at=(0, 0))
    run(speaker, 2)
    assert batches == [[StartVoice(1, SONG, volume=0)], [ChangeVoice(1, 0.5, 0.25, fade=0.1)]]


def test_a_song_that_is_refused_leaves_the_music_on(speaker):
    first = speaker.play_music(SONG)
    with pytest.raises(ValueError, match=r"beep\.wav lasts 0\.5 s"):
        speaker.play_music(BEEP, loop_start=1)
    assert speaker.music is first


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"volume": math.nan}, ValueError, "volume"),
        ({"volume": 80}, ValueError, "a factor up to 10"),
        ({"pan": "left"}, TypeError, "pan"),
        ({"pitch": 0}, ValueError, "pitch"),
        ({"delay": -1}, ValueError, "delay"),
        ({"loop_start": 0.1}, ValueError, "loop=True"),
        ({"loop": True, "loop_end": 9}, ValueError, "cannot loop"),
        ({"bus": "efects"}, UnknownNameError, "Did you mean 'effects'"),
        ({"reach": 5}, ValueError, "`at`"),
        ({"at": (0, 0)}, TussockError, "Only a Game"),
    ],
)
def test_bad_settings_are_refused_and_nothing_plays(speaker, batches, settings, error, message):
    with pytest.raises(error, match=message):
        speaker.play(BEEP, **settings)
    run(speaker, 1)
    assert batches == []
