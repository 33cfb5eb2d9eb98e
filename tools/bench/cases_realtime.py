"""Real-time output through PortAudio and a private PulseAudio, judged on what the server records.

A game's thread that never rests plays 64 voices: a streamed song, and samples of which half are
pitched. Everything is on the left and sums to more than zero, so a dropout is a run of zeros. On
the right, clicks are played four times a second, and each is timed from the call to its arrival at
the recorder, whose own delay is therefore included.
"""

import gc
import json
import runpy
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

RATE, VOICES = 48_000, 64
HEAP_OBJECTS = 500_000
_CLICK_SECONDS = 0.2531
_RIG = Path(__file__).parents[2] / "tests" / "devices" / "sound.py"


class Recording(NamedTuple):
    dropouts: int
    silent_ms: float
    clicks_lost: int
    median_latency_ms: float
    worst_latency_ms: float
    longest_work_ms: float


def spinning() -> Callable[[], object]:
    def work() -> None:
        for number in range(20_000):
            number * number

    return work


def array_work() -> Callable[[], object]:
    values = np.random.default_rng(1).random(2_000_000)
    spin = spinning()
    return lambda: (np.argsort(values[:300_000]), np.sin(values) * values, spin())


def collecting() -> Callable[[], object]:
    """Spins, with a full collection of a large heap every second."""
    heap = [[number] for number in range(HEAP_OBJECTS)]
    spin, due = spinning(), time.monotonic()

    def work() -> object:
        nonlocal due
        if time.monotonic() > due:
            gc.collect()
            due = time.monotonic() + 1
        spin()
        return heap

    return work


def resting() -> Callable[[], object]:
    """The control: what it loses is the machine's doing, as the game's thread only sleeps."""
    return lambda: time.sleep(0.005)


LOADS = {
    "asleep": resting,
    "pure Python": spinning,
    "large NumPy calls": array_work,
    "full collections": collecting,
}


def listen(load: str, seconds: float) -> Recording:
    with (
        tempfile.TemporaryDirectory() as folder,
        runpy.run_path(str(_RIG))["SoundServer"](folder) as server,
    ):
        server.start()
        command = [sys.executable, __file__, load, str(seconds), folder]
        played, longest = json.loads(subprocess.check_output(command, env=server.env))
        left, right = server.recording().T
        loud = np.flatnonzero(right > 0.01)
        clicks = loud[np.diff(loud, prepend=-RATE) > RATE // 10]
        arrivals = server.arrivals(clicks)
    # A lost click pairs the rest with later ones, so it shows as latency too.
    latency = (arrivals - played[: len(arrivals)]) * 1000
    sounding = np.flatnonzero(left)
    silent = left[sounding[0] : sounding[-1]] == 0
    return Recording(
        dropouts=int((np.diff(silent.astype(int)) == 1).sum()),
        silent_ms=silent.sum() / RATE * 1000,
        clicks_lost=len(played) - len(clicks),
        median_latency_ms=float(np.median(latency)),
        worst_latency_ms=float(latency.max()),
        longest_work_ms=longest * 1000,
    )


def _write_tone(path: Path, seconds: int, hertz: int, *, offset: float = 0.5) -> Path:
    import soundfile

    second = offset + 0.2 * np.sin(np.arange(44_100) * (2 * np.pi * hertz / 44_100))
    with soundfile.SoundFile(path, "w", 44_100, 2) as file:
        for piece in np.array_split(np.tile(second, seconds), seconds * 10):
            file.write(np.column_stack([piece, piece]))
    return path


def _play(load: str, seconds: float, folder: Path) -> None:
    from tussock.audio import DeviceSpeaker, Sample
    from tussock.values import StartVoice

    speaker = DeviceSpeaker()
    song = speaker.load(_write_tone(folder / "song.ogg", 20, 220, offset=0), stream=True)
    tones = [speaker.load(_write_tone(folder / f"{n}.wav", 1, 300 + 50 * n)) for n in range(8)]
    click = Sample(np.full((480, 2), 0.5, np.float32), RATE)
    work = LOADS[load]()
    speaker.submit(
        [StartVoice(0, song, volume=0.2, pan=-1, loop=True, bus="music")]
        + [
            StartVoice(n, tones[n % 8], volume=0.01, pan=-1, pitch=1 + n % 2 * n / 100, loop=True)
            for n in range(1, VOICES - 1)
        ]
    )
    # The first second opens the device, under load like the rest, and has no click to time.
    played: list[float] = []
    due, longest = time.monotonic() + 1, 0.0
    end = due + seconds
    while (now := time.monotonic()) < end + 0.5:
        if due < now < end:
            played.append(now)
            speaker.submit([StartVoice(VOICES + len(played), click, pan=1)])
            due = now + _CLICK_SECONDS
        work()
        longest = max(longest, time.monotonic() - now)
    speaker.close()
    print(json.dumps([played, longest]))


if __name__ == "__main__":
    _play(sys.argv[1], float(sys.argv[2]), Path(sys.argv[3]))
