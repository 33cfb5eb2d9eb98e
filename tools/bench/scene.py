"""The scene that every engine is given: the same picture, places, speeds and screen."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import PIL.Image
from numpy.typing import NDArray

WIDTH, HEIGHT = 1280, 720
DT = 1 / 60
SPRITE_SIZE = 16


def _nothing() -> None:
    pass


class Case(NamedTuple):
    """One benchmark. `frame` is timed; `finish` waits for the GPU, and counts only as wall time."""

    frame: Callable[[], object]
    finish: Callable[[], object] = _nothing
    device: str = ""


def picture(size: int = SPRITE_SIZE, shade: int = 0) -> PIL.Image.Image:
    """A disc with a soft edge, so that drawing it has to blend."""
    y, x = np.mgrid[:size, :size] - (size - 1) / 2
    pixels = np.full((size, size, 4), (240, 190 - shade, 60, 0), np.uint8)
    pixels[..., 3] = np.clip(size / 2 - np.hypot(x, y), 0, 1) * 255
    return PIL.Image.fromarray(pixels)


def starts(count: int) -> NDArray[np.float32]:
    """Rows of x, y, vx and vy."""
    low, high = (0, 0, -120, -120), (WIDTH, HEIGHT, 120, 120)
    return np.random.default_rng(1).uniform(low, high, (count, 4)).astype(np.float32)


def drift(count: int) -> Callable[[NDArray[np.float32]], None]:
    """Moves an array of positions by one tick. They turn round each second, so stay in sight."""
    velocities = starts(count)[:, 2:] / 4
    ticks = 0

    def move(positions: NDArray[np.float32]) -> None:
        nonlocal ticks
        positions += velocities * (DT if ticks // 60 % 2 else -DT)
        ticks += 1

    return move


def is_emulated(device: str) -> bool:
    """Whether a GPU's name is that of a driver that draws on the CPU."""
    return any(name in device.lower() for name in ("llvmpipe", "swiftshader", "basic render"))
