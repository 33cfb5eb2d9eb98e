import struct

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tussock.audio import Mixer, Sample, Song

both = pytest.mark.parametrize("load", [Sample.load, Song.load], ids=["sample", "song"])


def with_comments(path, *comments):
    """Puts a block of Vorbis comments after a FLAC file's first block, in place of its own."""
    data = path.read_bytes()
    texts = [text.encode() for text in comments]
    block = struct.pack("<II", 0, len(texts))
    block += b"".join(struct.pack("<I", len(text)) + text for text in texts)
    after = 46 + int.from_bytes(data[43:46], "big")
    assert data[42] & 0x7F == 4
    path.write_bytes(data[:43] + len(block).to_bytes(3, "big") + block + data[after:])
    return path


def with_sampler_chunk(path, first, last, *, count=1, before_data=False):
    data = bytearray(path.read_bytes())
    at = data.index(b"data") if before_data else len(data)
    data[at:at] = b"smpl" + struct.pack("<I28xI12xII8x", 60, count, first, last)
    struct.pack_into("<I", data, 4, len(data) - 8)
    path.write_bytes(data)
    return path


@pytest.fixture
def tagged(write, tone):
    return lambda *comments: with_comments(write(tone(), "flac"), *comments)


@both
@pytest.mark.parametrize(
    ("comments", "points"),
    [
        ("LOOPSTART=12000;LOOPLENGTH=24000", (0.25, 0.75)),
        ("looplength=24000;LoopStart=012000", (0.25, 0.75)),
        ("LOOP_START= 12000 ;Loop-End=36000\r\n", (0.25, 0.75)),
        ("LOOP BEGIN=12000;LOOPEND=35999;LOOPLENGTH=24000", (0.25, 0.75)),
        ("LOOPSTART=0.25;LOOPEND=00:00:00.750", (0.25, 0.75)),
        ("COMMENT=LOOPSTART=12000\nLOOPLENGTH=24000", (0.25, 0.75)),
        ("COMMENT=LOOPSTART=12000, LOOPLENGTH=24000", (0.25, 0.75)),
        ("LOOPSTART=12000;LOOPEND=-1", (0.25, 1)),
        ("LOOPSTART=;TITLE=a;LOOPEND=36000;MOOD=b", (0, 0.75)),
        ("LOOPSTART=12000", (0.25, 1)),
        ("LOOPSTART=12000;LOOPLENGTH=0;LOOPEND=0", (0.25, 1)),
        ("LOOPSTART=12000;LOOPEND=48001", (0.25, 1)),
        ("LOOPEND=36000", (0, 0.75)),
        ("TITLE=Loop start;LOOP=1", None),
    ],
)
def test_tags_are_read_as_people_write_them(tagged, load, comments, points, caplog):
    assert load(tagged(*comments.split(";"))).loop_points == points
    assert not caplog.records


@pytest.mark.parametrize(
    ("comments", "points", "warning"),
    [
        ("LOOPSTART=12,000", None, "LOOPSTART is '12,000'"),
        ("LOOPSTART=-5", None, "LOOPSTART is '-5'"),
        ("LOOPSTART=1;LOOPLENGTH=nan", None, "LOOPLENGTH is 'nan'"),
        ("LOOPSTART=48000", None, "from frame 48,000"),
        ("LOOPSTART=300;LOOPEND=200", None, "from frame 300 to 200"),
        ("LOOPSTART=12000;LOOPEND=96000", (0.25, 1), "frame 96000 of 48000"),
    ],
)
def test_bad_tags_are_reported_and_the_sound_still_loops(tagged, comments, points, warning, caplog):
    path, mixer = tagged(*comments.split(";")), Mixer()
    voice = mixer.play(Song.load(path), loop=True)
    assert voice.sound.loop_points == points
    assert warning in caplog.text
    assert str(path) in caplog.text
    assert mixer.render(60_000)[-100:].any()


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(values=st.lists(st.text("0123456789:.-e ", max_size=30), min_size=2, max_size=2))
def test_any_tags_give_a_loop_that_plays_or_none(write, values):
    path = write(np.full(2000, 0.25, np.float32), "flac")
    sample = Sample.load(with_comments(path, f"LOOPSTART={values[0]}", f"LOOPEND={values[1]}"))
    mixer = Mixer()
    mixer.play(sample, loop=True)
    assert mixer.render(5000)[200:] == pytest.approx(0.25)


@both
@pytest.mark.parametrize("before_data", [False, True])
def test_a_wav_loop_includes_its_last_frame(write, load, before_data):
    path = write(np.arange(8, dtype=np.float32) / 8)
    mixer = Mixer()
    mixer.play(load(with_sampler_chunk(path, 2, 4, before_data=before_data)), loop=True)
    assert (mixer.render(11)[:, 0] * 8).tolist() == [0, 1, 2, 3, 4, 2, 3, 4, 2, 3, 4]


@pytest.mark.parametrize(("count", "first", "last"), [(0, 2, 4), (1, 0, 0)])
def test_a_sampler_chunk_may_have_no_loop(write, tone, count, first, last):
    path = with_sampler_chunk(write(tone()), first, last, count=count)
    assert Sample.load(path).loop_points is None


@both
@pytest.mark.parametrize(
    ("options", "position"),
    [
        ({"loop": True}, 0.6),
        ({"loop": True, "loop_start": 0}, 0.1),
        ({"loop": True, "loop_start": 0.8}, 0.9),
        ({"loop": True, "loop_end": 0.7}, 0.4),
        ({}, 1),
    ],
    ids=str,
)
def test_arguments_win_over_the_file(tagged, load, options, position):
    mixer = Mixer()
    voice = mixer.play(load(tagged("LOOPSTART=12000", "LOOPEND=36000")), **options)
    mixer.skip(52_800)
    assert voice.position == pytest.approx(position)


FFMPEG = "ffmpeg -i IN -metadata LOOPSTART={0} -metadata LOOPLENGTH={1}"


@both
@pytest.mark.parametrize(
    ("command", "rate", "tag_rate"),
    [
        ("oggenc -c LOOPSTART={0} -c LOOPLENGTH={1} IN -o OUT", 44_100, 44_100),
        ("flac -T loopstart={0} -T looplength={1} IN -o OUT", 22_050, 22_050),
        ("opusenc --comment LOOPSTART={0} --comment LOOPLENGTH={1} IN OUT", 44_100, 48_000),
        ("opusenc --comment LOOPSTART={0} --comment LOOPLENGTH={1} IN OUT", 16_000, 48_000),
        ("lame --tv TXXX=LOOPSTART={0} --tv TXXX=LOOPLENGTH={1} IN OUT", 44_100, 44_100),
        (FFMPEG + " -f mp3 OUT", 32_000, 32_000),
        (FFMPEG + " -id3v2_version 3 -f mp3 OUT", 44_100, 44_100),
        (FFMPEG + " -f ogg OUT", 44_100, 44_100),
    ],
    ids=lambda value: str(value).split()[0],
)
def test_a_real_encoders_loop_is_in_tune_and_has_no_seam(
    encode, tone, load, command, rate, tag_rate
):
    """The loop holds whole cycles of a tone, which has silence some way before and after it."""
    frames = tone(250, 3.5, rate)
    frames[:rate] = frames[-rate // 10 :] = 0
    sound = load(encode(command.format(tag_rate * 28 // 10, tag_rate // 5), frames, rate))
    assert sound.loop_points == pytest.approx((2.8, 3.0), abs=1e-9)
    mixer = Mixer(48_000)
    mixer.play(sound, loop=True)
    heard = mixer.render(5 * 48_000)[:, 0]
    assert np.abs(heard - tone(250, 5))[60_000:].max() < 0.06
