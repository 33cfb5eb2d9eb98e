"""The places, colours and folders that both sides of a case are given."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from scene import HEIGHT, WIDTH

from tussock.values import Color

GOLD = Color(240, 190, 60)

OPENED = ExitStack()
"""All that the current case has opened. Closing it ends the case."""


def starts(count: int, width: float = WIDTH, height: float = HEIGHT) -> list[list[float]]:
    """Returns rows of x, y, vx and vy. The speeds are low, so that nothing drifts out of sight."""
    low, high = (0, 0, -9, -9), (width, height, 9, 9)
    rows: list[list[float]] = np.random.default_rng(1).uniform(low, high, (count, 4)).tolist()
    return rows


def points(count: int, width: float = WIDTH, height: float = HEIGHT) -> list[list[float]]:
    return [row[:2] for row in starts(count, width, height)]


def new_folder() -> Path:
    """Returns an empty folder, which is removed when the case ends."""
    return Path(OPENED.enter_context(tempfile.TemporaryDirectory()))
