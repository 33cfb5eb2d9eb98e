"""Mixing 64 voices, and starting a long song. Neither side sends its sound to a device."""

import os
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from measure import in_new_process
from numpy.typing import NDArray

RATE, BLOCK, VOICES, SECONDS, MINUTES = 48_000, 512, 64, 3, 30


def _noises() -> NDArray[np.float64]:
    """A different second of stereo for each voice, so that none is in the processor's cache."""
    return np.random.default_rng(1).uniform(-1, 1, (VOICES, RATE, 2))


def tussock_share(pitched: bool, volume: float, moving: bool) -> float:
    """Returns the percentage of a core that mixing takes.

    If `moving`, each voice gets a new volume and pan in each block.
    """
    from tussock.audio import Mixer, Sample

    mixer = Mixer(RATE)
    voices = [
        mixer.play(
            Sample(noise),
            loop=True,
            volume=volume,
            pan=index / VOICES - 0.5,
            pitch=0.5 + 1.5 * index / VOICES if pitched and index % 2 else 1,
        )
        for index, noise in enumerate(_noises())
    ]
    shares = []
    for _ in range(9):
        start, blocks = time.process_time(), RATE // BLOCK
        for block in range(blocks):
            for voice in voices if moving else ():
                voice.volume, voice.pan = volume * (1 + block % 2), block % 2 / 2
            mixer.render(BLOCK)
        shares.append(100 * (time.process_time() - start) / (blocks * BLOCK / RATE))
    assert len(mixer.voices) == VOICES
    return statistics.median(shares)


def _pygame() -> Any:
    os.environ.update(SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
    import pygame

    pygame.mixer.init(RATE, 32, 2, BLOCK)
    return pygame


def pygame_share() -> float:
    """Returns the percentage of a core that pygame's mixer takes.

    It has no pitch and no limiter. It mixes on its own thread, paced by SDL's dummy driver.
    """
    mixer = _pygame().mixer
    mixer.set_num_channels(VOICES)
    for index, noise in enumerate(_noises()):
        channel = mixer.Sound(buffer=noise.astype(np.float32).tobytes()).play(loops=-1)
        channel.set_volume(0.02, 0.02 * index / VOICES + 0.01)
    start = time.process_time()
    time.sleep(SECONDS)
    return 100 * (time.process_time() - start) / SECONDS


def _long_song() -> Path:
    """Stereo Vorbis at 44.1 kHz. Encoding it takes a while, so it is kept for the next run."""
    import soundfile

    path = Path(tempfile.gettempdir(), "tussock-bench", f"{MINUTES}-minutes.ogg")
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        times = np.arange(4410)[:, None] / 44_100
        with soundfile.SoundFile(part := path.with_stem("part"), "w", 44_100, 2) as file:
            for note in range(MINUTES * 600):
                file.write(0.3 * np.sin(2 * np.pi * times * (220 + 10 * (note % 40), 330)))
        part.replace(path)
    return path


def _resident() -> float:
    import psutil

    return float(psutil.Process().memory_info().rss) / 1e6


def tussock_song(path: Path) -> tuple[float, float]:
    """Milliseconds from loading to the first sound, and the megabytes gained after a minute."""
    from tussock.audio import Mixer, Song

    mixer = Mixer(RATE, realtime=True)
    before, start = _resident(), time.perf_counter()
    voice = mixer.play(Song.load(path))
    while not mixer.render(BLOCK).any():
        time.sleep(0.001)
    elapsed = time.perf_counter() - start
    while voice.position < 60:
        mixer.render(8 * BLOCK)
        time.sleep(0.002)
    return 1000 * elapsed, _resident() - before


def pygame_song(path: Path) -> tuple[float, float]:
    """Returns the milliseconds until `play` returns, and the megabytes gained in three seconds.

    `play` returns before the first sound.
    """
    music = _pygame().mixer.music
    before, start = _resident(), time.perf_counter()
    music.load(path)
    music.play()
    elapsed = time.perf_counter() - start
    time.sleep(SECONDS)
    return 1000 * elapsed, _resident() - before


def measures() -> Iterator[tuple[str, float, float | None]]:
    """Yields the name of each measurement, its value and its limit."""
    share = f"% of a core, {VOICES} voices"
    yield f"{share}, half pitched", in_new_process(tussock_share, True, 0.02, False), 5
    yield "the same, into the limiter", in_new_process(tussock_share, True, 0.5, False), 5
    yield (
        "the same, every volume and pan moving",
        in_new_process(tussock_share, True, 0.02, True),
        5,
    )
    yield f"{share}, none pitched", in_new_process(tussock_share, False, 0.02, False), None
    yield "the same in pygame-ce", in_new_process(pygame_share), None
    path = _long_song()
    (elapsed, memory), (peer_elapsed, peer_memory) = (
        in_new_process(function, path) for function in (tussock_song, pygame_song)
    )
    yield f"ms to start a {MINUTES}-minute song", elapsed, 50
    yield "the same in pygame-ce", peer_elapsed, None
    yield "resident MB that it takes", memory, 10
    yield "the same in pygame-ce", peer_memory, None
