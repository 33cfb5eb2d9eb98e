"""The memory that a Sprite node takes, and whether a long game grows."""

import gc
import tracemalloc

import psutil
from cases_tussock import Hive, on_gpu


def bytes_per_sprite(count: int = 10_000) -> float:
    """All that Python and NumPy hold for moving sprites that have been drawn, tables included."""
    hive = Hive(1)
    with on_gpu(hive) as harness:
        harness.frame()
        tracemalloc.start()
        for _ in range(count):
            hive.spawn()
        for _ in range(3):
            harness.frame()
        gc.collect()
        held, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    return held / count


def growth(frames: int = 10_000) -> tuple[int, int]:
    """The change in resident bytes and in Python objects over this many frames, after 2,000.

    The game has 500 sprites, and replaces 10 of them in each tick.
    """
    readings = []
    with on_gpu(Hive(500, turnover=10)) as harness:
        for stretch in (2000, frames):
            for _ in range(stretch):
                harness.frame()
            readings.append((psutil.Process().memory_info().rss, len(gc.get_objects())))
    (size_before, objects_before), (size, objects) = readings
    return size - size_before, objects - objects_before
