import shutil
import subprocess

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
PACKAGES = {"oggenc": "vorbis-tools", "opusenc": "opus-tools"}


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


@pytest.fixture
def encode(tmp_path):
    """Runs a real encoder's command on frames. `IN` is their WAV file, and `OUT` is the result."""

    def run(command, frames, rate=44_100):
        words = command.split()
        if not shutil.which(words[0]):
            pytest.skip(f"needs system package: {PACKAGES.get(words[0], words[0])}")
        source, result = tmp_path / "source.wav", tmp_path / "encoded"
        soundfile.write(source, frames, rate, "PCM_16")
        result.unlink(missing_ok=True)
        words = [{"IN": source, "OUT": result}.get(word, word) for word in words]
        done = subprocess.run(words, capture_output=True, stdin=subprocess.DEVNULL, check=True)
        if result not in words:
            result.write_bytes(done.stdout)
        return result

    return run
