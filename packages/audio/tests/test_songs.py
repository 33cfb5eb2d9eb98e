import gc
import subprocess
import sys
import threading
import time
import tracemalloc

import numpy as np
import pytest
import soundfile

from tussock.audio import Mixer, Sample, Song


def played(sound, frames, **options):
    mixer = Mixer()
    mixer.play(sound, **options)
    return mixer.render(frames)


def song_threads():
    return [thread for thread in threading.enumerate() if thread.name == "tussock-song"]


@pytest.fixture
def noise():
    return np.random.default_rng(1).uniform(-0.3, 0.3, (48_000, 2)).astype(np.float32)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"loop": True},
        {"loop": True, "loop_start": 0.3171, "loop_end": 0.7003},
        {"loop": True, "loop_start": 0.5, "loop_end": 0.5001, "pitch": 1.37},
        {"start": 0.6251},
        {"loop": True, "loop_start": 0.5, "start": 1.7, "pitch": 16},
    ],
    ids=str,
)
def test_a_song_sounds_as_its_sample_does(write, noise, kind, options):
    path = write(noise, kind)
    count = 20_000 if options.get("pitch") == 16 else 80_000
    song, sample = (played(load(path), count, **options) for load in (Song.load, Sample.load))
    assert sample.any()
    assert np.abs(song - sample).max() < 1e-5


@pytest.mark.parametrize("load", [Sample.load, Song.load], ids=["sample", "song"])
@pytest.mark.parametrize("rate", [22_050, 44_100, 48_000])
@pytest.mark.parametrize("pitch", [1, 0.73, 1.5])
@pytest.mark.parametrize("points", [{}, {"loop_start": 0.1, "loop_end": 0.12}], ids=str)
def test_a_loop_has_no_gap_at_any_rate_or_pitch(write, tone, load, rate, pitch, points):
    out = played(
        load(write(tone(450, 0.2, rate), rate=rate)), 48_000, loop=True, pitch=pitch, **points
    )
    assert np.abs(out[:, 0] - tone(450 * pitch))[500:].max() < 1e-3


def test_a_song_ends_and_says_where_it_is(write, noise):
    mixer, song = Mixer(), Song.load(write(noise, rate=24_000))
    once, looped = (
        mixer.play(song, start=0.5),
        mixer.play(song, loop=True, loop_start=1, loop_end=1.5),
    )
    mixer.skip(48_000)
    assert (once.position, looped.position, once.bus) == (1.5, 1, "music")
    mixer.skip(36_000)
    assert (once.playing, once.position, looped.position) == (False, 2, 1.25)


def test_a_song_started_past_its_end_is_over(write, noise, kind, caplog):
    assert not played(Song.load(write(noise[:4800], kind)), 512, start=9).any()
    assert not caplog.records


def test_a_long_song_is_never_all_in_memory(write):
    song, mixer = Song.load(write(np.zeros(48_000 * 20, np.float32), "flac")), Mixer()
    tracemalloc.start()
    try:
        voice = mixer.play(song)
        mixer.skip(48_000 * 19)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert voice.position == 19
    assert peak < 1e6


def test_a_song_whose_file_has_gone_ends_and_names_it(write, noise, caplog):
    mixer, song = Mixer(), Song.load(write(noise, name="theme.wav"))
    song.path.unlink()
    voice = mixer.play(song)
    assert not mixer.render(512).any()
    assert not voice.playing
    assert "theme.wav" in caplog.text


def test_in_real_time_only_a_thread_decodes_and_render_never_waits(write, noise, monkeypatch):
    song, readers, disk = Song.load(write(noise)), set(), threading.Event()
    read = soundfile.SoundFile.read

    def slow_read(*args, **kwargs):
        readers.add(threading.current_thread())
        disk.wait(10)
        return read(*args, **kwargs)

    monkeypatch.setattr(soundfile.SoundFile, "read", slow_read)
    mixer = Mixer(realtime=True)
    voice = mixer.play(song)
    assert not mixer.render(4096).any()
    disk.set()
    while not (first := mixer.render(512)).any():
        time.sleep(0.001)
    assert np.array_equal(first, noise[:512])
    while voice.playing:
        mixer.render(512)
        time.sleep(0)
    mixer.close()
    assert readers
    assert threading.current_thread() not in readers
    assert not song_threads()


def test_leaving_real_time_makes_render_exact(write, noise):
    mixer = Mixer(realtime=True)
    mixer.play(Song.load(write(noise)), loop=True)
    mixer.realtime = False
    assert np.array_equal(mixer.render(144_000), np.tile(noise, (3, 1)))


def test_a_forgotten_mixer_leaves_no_thread(write, noise):
    mixer = Mixer(realtime=True)
    mixer.play(Song.load(write(noise)), loop=True)
    mixer.render(512)
    (thread,) = song_threads()
    gc.disable()
    try:
        del mixer
        thread.join(10)
    finally:
        gc.enable()
    assert not thread.is_alive()


def test_a_program_that_ends_during_a_song_exits_quietly(write, noise):
    code = """
import sys
from tussock.audio import Mixer, Song
mixer = Mixer(realtime=True)
mixer.play(Song.load(sys.argv[1]), loop=True)
while not mixer.render(512).any():
    pass
"""
    command = [sys.executable, "-c", code, write(noise, rate=44_100)]
    done = subprocess.run(command, capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
