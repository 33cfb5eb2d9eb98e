import pytest

from tussock.audio import Sample, Song, SoundError

both = pytest.mark.parametrize("load", [Sample.load, Song.load], ids=["sample", "song"])


def problem(load, path):
    with pytest.raises(SoundError) as caught:
        load(path)
    assert "damaged" not in caught.value.problem
    return caught.value.problem


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("flac --ogg IN -o OUT", "Ogg FLAC"),
        ("oggenc --skeleton IN -o OUT", "Skeleton"),
        ("ffmpeg -i IN -f spx OUT", "Speex"),
        ("ffmpeg -i IN -f ipod OUT", "M4A"),
        ("ffmpeg -i IN -f adts -write_id3v2 1 OUT", "AAC"),
        ("ffmpeg -i IN -f asf OUT", "WMA"),
        ("ffmpeg -i IN -f webm OUT", "WebM"),
        ("ffmpeg -i IN -f aiff OUT", "AIFF"),
        ("ffmpeg -i IN -f au OUT", "AU"),
        ("ffmpeg -i IN -c:a wmav2 -f wav OUT", "codec 0x0161"),
    ],
)
def test_a_real_file_is_named_and_the_advised_command_converts_it(encode, tone, command, name):
    path = encode(command, tone(rate=44_100))
    path = path.rename(path.with_name("sound.mp3"))
    message = problem(Sample.load, path)
    assert name in message
    assert message == problem(Song.load, path)
    *words, output = message.split("`")[1].replace("FILE", str(path)).split()
    converted = encode(" ".join([*words, "-f", output.split(".")[1], "OUT"]), tone())
    assert Sample.load(converted).duration == pytest.approx(1, abs=0.1)


@both
@pytest.mark.parametrize(
    ("head", "name", "fix"),
    [
        (b"version https://git-lfs.github.com/spec/v1\r\noid sha256:", "Git LFS", "git lfs pull"),
        (b"MThd\0\0\0\6\0\1\0\2\1\xe0MTrk", "MIDI", "export it"),
        (b"Extended Module: title", "XM tracker", "export it"),
        (b"IMPMtitle", "IT tracker", "export it"),
        (b"title".ljust(44, b"\0") + b"SCRM", "S3M tracker", "export it"),
        (b"title\n".ljust(1080, b"\0") + b"M.K.", "MOD tracker", "export it"),
        (b"\n<!DOCTYPE HTML>", "web page", "download"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_recording_is_named_with_its_fix(tmp_path, load, head, name, fix):
    (tmp_path / "theme.ogg").write_bytes(head + bytes(200))
    message = problem(load, tmp_path / "theme.ogg")
    assert name in message
    assert fix in message


def test_a_wav_whose_samples_spell_a_signature_plays(write, tone):
    path = write(tone())
    data = bytearray(path.read_bytes())
    data[1080:1084] = b"M.K."
    path.write_bytes(data)
    assert Sample.load(path).length == 48_000
