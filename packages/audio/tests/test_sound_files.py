import struct
import subprocess
import sys

import numpy as np
import pytest
import soundfile
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tussock.audio import Mixer, Sample, Song, SoundError

both = pytest.mark.parametrize("load", [Sample.load, Song.load], ids=["sample", "song"])


def test_importing_the_package_does_not_import_sounddevice():
    code = (
        "import sys, tussock.audio as a; a.Mixer().render(9); print('sounddevice' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize("name", ["no extension", "звук é.WAV", "wrong.mp3"])
def test_a_format_is_judged_by_content(write, tone, kind, name):
    frames = np.stack([tone(440, 0.2), tone(660, 0.2)], axis=1)
    sample = Sample.load(write(frames, kind, name=name))
    assert (sample.rate, sample.duration, sample.path.name) == (48_000, 0.2, name)
    assert np.abs(sample.frames - frames)[1000:-1000].max() < 0.05


@both
@pytest.mark.parametrize("rate", [8_000, 22_050, 44_100, 96_000])
def test_any_rate_keeps_its_pitch_length_and_timing(write, tone, load, rate):
    mixer = Mixer()
    mixer.play(load(write(tone(1000, 0.5, rate), rate=rate)))
    out = mixer.render(25_000)[:, 0]
    assert np.abs(out[:24_000] - tone(1000, 0.5))[1000:-1000].max() < 1e-4
    assert not out[24_000:].any()


@pytest.mark.parametrize(
    ("codec", "speakers"),
    [("wav", "L R C W l r"), ("flac", "L R C W l r"), ("vorbis", "L C R l r W")],
)
def test_surround_sound_is_mixed_down_by_speaker(write, tone, codec, speakers):
    shares = {
        "L": (1, 0),
        "R": (0, 1),
        "C": (0.71, 0.71),
        "W": (0, 0),
        "l": (0.71, 0),
        "r": (0, 0.71),
    }
    for channel, speaker in enumerate(speakers.split()):
        frames = np.zeros((4800, 6), np.float32)
        frames[:, channel] = tone(100, 0.1)
        heard = Sample.load(write(frames, codec)).frames.std(axis=0) / frames[:, channel].std()
        assert heard == pytest.approx(shares[speaker], abs=0.05)


def test_channels_with_no_known_layout_are_averaged():
    assert Sample(np.full((4, 16), 0.5)).frames == pytest.approx(0.5)


@both
@pytest.mark.parametrize("kept", [0.002, 0.5, 0.99])
def test_a_truncated_file_is_refused_by_name(write, tone, kind, load, kept):
    path = write(tone(seconds=1.5), kind, name="cut.snd")
    data = path.read_bytes()
    path.write_bytes(data[: int(len(data) * kept)])
    with pytest.raises(SoundError, match=r"cut\.snd: .*damaged"):
        load(path)


@both
@pytest.mark.parametrize(
    ("data", "problem"),
    [(b"", "empty"), (b"<html>404</html>" * 50, "not a sound")],
    ids=["empty", "junk"],
)
@pytest.mark.parametrize("name", ["bad.ogg", "bad.raw", "bad.gsm"])
def test_what_is_no_sound_is_refused_by_name(tmp_path, load, data, problem, name):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(SoundError, match=f"{name}: .*{problem}") as caught:
        load(tmp_path / name)
    assert caught.value.path == tmp_path / name


@both
def test_other_files_that_would_play_wrongly_are_refused(write, tone, tmp_path, load):
    with pytest.raises(FileNotFoundError, match=r"nowhere\.wav"):
        load(tmp_path / "nowhere.wav")
    with pytest.raises(SoundError, match="no sound"):
        load(write(tone(seconds=0)))
    with pytest.raises(SoundError, match="rate of 5 Hz"):
        load(write(tone(seconds=0.01), rate=5))
    links = [write(tone(seconds=0.1), "vorbis").read_bytes() for _ in range(2)]
    (tmp_path / "chain").write_bytes(b"".join(links))
    with pytest.raises(SoundError, match="several Ogg streams"):
        load(tmp_path / "chain")


def test_a_sound_too_long_for_memory_is_sent_to_song(write):
    path = write(np.zeros(601_000, np.float32), "flac", rate=1000)
    with pytest.raises(SoundError, match=r"601 s.*Song"):
        Sample.load(path)
    assert Song.load(path).duration == 601


def test_tags_around_the_sound_change_nothing(write, tone, kind):
    path = write(tone(seconds=0.2), kind)
    plain = Sample.load(path).frames
    before = b"ID3\3\0\0\0\0\1\0" + bytes(128) if kind == "mp3" else b""
    path.write_bytes(before + path.read_bytes() + b"TAG" + bytes(125))
    assert np.array_equal(Sample.load(path).frames, plain)


def test_a_wav_that_was_written_to_a_pipe_has_no_size_and_loads(write, tone):
    path = write(tone(seconds=0.1))
    data = bytearray(path.read_bytes())
    for offset in (4, data.index(b"data") + 4):
        struct.pack_into("<I", data, offset, 0xFFFF_FFFF)
    path.write_bytes(data)
    assert Sample.load(path).length == 4800


@both
def test_frames_that_are_not_numbers_are_silence(write, load):
    mixer = Mixer()
    mixer.play(load(write(np.array([np.nan, np.inf, -np.inf, 0.25], np.float32))))
    mixer.play(Sample(np.array([0.5, np.nan, 1e300, 0.5])))
    assert mixer.render(4)[:, 0].tolist() == [0.5, 0, 0, 0.75]


def test_a_sample_is_a_copy_of_floats():
    given = np.zeros((4, 2), np.float32)
    sample = Sample(given)
    given += 1
    assert not sample.frames.any()
    with pytest.raises(TypeError, match="floats"):
        Sample(np.zeros(4, np.int16))
    for shape in [(0,), (2, 48_000), (2, 2, 2)]:
        with pytest.raises(ValueError, match="shape"):
            Sample(np.zeros(shape))


@settings(
    max_examples=25, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(changes=st.lists(st.tuples(st.integers(0, 99), st.integers(0, 255)), min_size=1, max_size=3))
def test_a_damaged_header_gives_a_sound_or_a_sound_error(write, tone, kind, changes):
    path = write(tone(seconds=0.05), kind)
    data = bytearray(path.read_bytes())
    for offset, value in changes:
        data[offset] = value
    path.write_bytes(data)
    try:
        frames = Sample.load(path).frames
    except SoundError as error:
        frames, named = np.zeros(1), error.path
    else:
        named = path
    assert named == path
    assert np.isfinite(frames).all()


def test_a_sample_holds_what_one_whole_read_gives(write, tone, kind):
    path = write(tone(seconds=1.5), kind)
    whole, _ = soundfile.read(path, dtype="float32")
    assert np.abs(Sample.load(path).frames[:, 0] - whole).max() < 1e-6


@both
@pytest.mark.parametrize("rate", [22_050, 44_100])
def test_an_mp3_with_no_stated_length_plays_whole_or_is_refused(tmp_path, tone, load, rate):
    frames = np.concatenate([np.random.default_rng(1).uniform(-0.5, 0.5, 9000), tone(level=0.1)])

    def headless(mode):
        path = tmp_path / f"{mode}.mp3"
        soundfile.write(path, frames, rate, bitrate_mode=mode, compression_level=0.5)
        path.write_bytes(path.read_bytes().replace(b"Info", bytes(4), 1))
        data = path.read_bytes()
        if b"Xing" in data:
            path.write_bytes(data[data.index(data[:2], 100) :])
        return path

    assert load(headless("CONSTANT")).length >= len(frames)
    with pytest.raises(SoundError, match="does not state its length"):
        load(headless("VARIABLE"))
