import numpy as np
import pytest
import soundfile

FORMATS = {
    "wav": ("WAV", "FLOAT"),
    "flac": ("FLAC", "PCM_24"),
    "vorbis": ("OGG", "VORBIS"),
    "opus": ("OGG", "OPUS"),
    "mp3": ("MP3", "MPEG_LAYER_III"),
}


@pytest.fixture(params=FORMATS)
def kind(request):
    return request.param


@pytest.fixture
def tone():
    def make(hertz=440, seconds=1.0, rate=48_000, level=0.5):
        phases = 2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate
        return (level * np.sin(phases)).astype(np.float32)

    return make


@pytest.fixture
def write(tmp_path):
    def make(frames, kind="wav", rate=48_000, name="sound"):
        path, (container, codec) = tmp_path / name, FORMATS[kind]
        channels = frames[0].size if len(frames) else 1
        with soundfile.SoundFile(path, "w", rate, channels, codec, format=container) as file:
            for start in range(0, len(frames), 8192):  # One long write crashes the Vorbis encoder.
                file.write(frames[start : start + 8192])
        return path

    return make
