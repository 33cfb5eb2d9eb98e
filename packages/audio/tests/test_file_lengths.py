"""Headers that overstate a sound's length, against files that really are truncated."""

import re
import struct

import numpy as np
import pytest
import soundfile

from tussock.audio import Mixer, Sample, Song, SoundError

both = pytest.mark.parametrize("load", [Sample.load, Song.load], ids=["sample", "song"])


def add(data, offset, layout, amount):
    struct.pack_into(layout, data, offset, struct.unpack_from(layout, data, offset)[0] + amount)


def ogg_crc(page):
    value = 0
    for byte in page:
        value ^= byte << 24
        for _ in range(8):
            value = (value << 1 ^ (0x04C11DB7 if value >> 31 else 0)) & 0xFFFF_FFFF
    return value


def overstate(path, kind, frames):
    data = bytearray(path.read_bytes())
    if kind == "wav":
        add(data, data.index(b"data") + 4, "<I", 4 * frames)
    elif kind == "flac":
        add(data, 18, ">Q", frames)
    elif kind == "mp3":
        add(data, data.index(b"Xing") + 8, ">I", -(-frames // 1152))
    else:
        page = data.rindex(b"OggS")
        add(data, page + 6, "<q", frames)
        data[page + 22 : page + 26] = bytes(4)
        struct.pack_into("<I", data, page + 22, ogg_crc(data[page:]))
    path.write_bytes(data)


@pytest.fixture
def noise():
    return np.random.default_rng(1).uniform(-0.3, 0.3, 150_000).astype(np.float32)


@both
@pytest.mark.parametrize("extra", [1, 14, 1500, 5000])
@pytest.mark.parametrize("count", [50_000, 150_000])
def test_an_overstated_sound_plays_whole_and_loops_at_its_real_end(
    write, noise, kind, load, count, extra, caplog
):
    path = write(noise[:count], kind)
    clean = Sample.load(path).frames
    overstate(path, kind, extra)
    sound, mixer = load(path), Mixer()
    # A lossy file's last packet is padded, and only the right length says by how much.
    assert count <= sound.length <= count + (0 if kind in ("wav", "flac") else 2048)
    voice = mixer.play(sound, loop=True)
    laps = mixer.render(2 * sound.length).reshape(2, -1, 2)
    assert np.abs(laps[:, 200:count] - clean[200:]).max() < 1e-4
    assert voice.playing
    assert not caplog.records


@both
def test_a_short_sound_may_overstate_by_a_few_frames(write, tone, kind, load):
    path = write(tone(seconds=0.2), kind)
    overstate(path, kind, 14)
    assert 9600 <= load(path).length <= 9600 + 1152


@both
@pytest.mark.parametrize("codec", ["wav", "vorbis", "opus"])
def test_a_file_whose_container_is_whole_may_overstate_by_any_amount(write, noise, load, codec):
    path = write(noise, codec)
    overstate(path, codec, 1_000_000)
    assert len(noise) <= load(path).length <= len(noise) + 2048


@both
@pytest.mark.parametrize("codec", ["flac", "mp3"])
def test_a_file_that_lacks_many_whole_packets_is_cut_short(write, noise, load, codec):
    path = write(noise, codec)
    overstate(path, codec, 20_000)
    with pytest.raises(SoundError, match="cut short"):
        load(path)


@both
def test_a_wav_may_lack_ten_milliseconds_and_no_more(write, noise, load):
    path = write(noise)
    data = path.read_bytes()
    path.write_bytes(data[: -4 * 480])
    assert load(path).length == len(noise) - 480
    path.write_bytes(data[: -4 * 481])
    with pytest.raises(SoundError, match="cut short"):
        load(path)


@both
def test_an_mp3_whose_stated_size_counts_a_tag_that_was_removed_plays(write, noise, load):
    path = write(noise, "mp3")
    data = bytearray(path.read_bytes())
    add(data, data.index(b"Xing") + 12, ">I", 300)
    path.write_bytes(data)
    assert load(path).length == len(noise)


@both
@pytest.mark.parametrize("codec", ["vorbis", "opus"])
@pytest.mark.parametrize("damage", ["last page gone", "page gone", "first audio page changed"])
def test_an_ogg_file_that_has_lost_a_page_is_refused(write, noise, load, codec, damage):
    path = write(noise, codec)
    pages = [bytearray(page) for page in re.split(b"(?=OggS)", path.read_bytes())[1:]]
    if damage == "first audio page changed":
        pages[2][-1] ^= 1
    else:
        del pages[-1 if damage == "last page gone" else -2]
    path.write_bytes(b"".join(pages))
    with pytest.raises(SoundError, match="cut short or damaged"):
        load(path)


@pytest.mark.parametrize(
    "command",
    [
        "ffmpeg -i IN -f flac -",
        "ffmpeg -i IN -f wav -",
        "ffmpeg -i IN -f mp3 -",
        "ffmpeg -i IN -c:a libmp3lame -f wav OUT",
        "lame -t IN OUT",
    ],
)
def test_a_file_that_does_not_state_its_length_has_the_one_that_plays(encode, noise, command):
    path = encode(command, noise, 48_000)
    song, sample, mixer = Song.load(path), Sample.load(path), Mixer()
    assert len(noise) <= song.length == sample.length <= len(noise) + 2304
    mixer.play(song, loop=True)
    assert np.abs(mixer.render(2 * song.length)[song.length :] - sample.frames).max() < 1e-4


@pytest.mark.parametrize("before_end", [100, 3000, 9000])
def test_a_song_can_start_in_its_last_page(write, noise, kind, before_end):
    path, mixer = write(noise, kind), Mixer()
    start = len(noise) - before_end
    mixer.play(Song.load(path), loop=True, loop_start=start / 48_000, start=start / 48_000)
    expected = np.resize(Sample.load(path).frames[start:], (20_000, 2))
    assert np.abs(mixer.render(20_000) - expected)[480:].max() < 0.01


@both
def test_a_good_mp3_loads_without_a_word_from_its_decoder(tmp_path, noise, load, capfd):
    for count in range(20_000, 32_000, 600):
        soundfile.write(path := tmp_path / "a.mp3", noise[:count] * np.hanning(count), 22_050)
        assert load(path).length == count
    assert not capfd.readouterr().err
