"""Pictures whose pixels or colours the game rewrites in every frame."""

from itertools import cycle

import numpy as np
from numpy.typing import NDArray

from ordinary.comparison import Comparison, Frame
from ordinary.ours import one_file
from ordinary.peers import BACKGROUND, open_pygame
from tussock.draw import Canvas, Painted, PaintedIndexed
from tussock.values import Color

SIDES = 64, 512
COLORS = [Color(shade, 255 - shade, 128) for shade in range(256)]


def _noise(*shape: int) -> NDArray[np.uint8]:
    return np.random.default_rng(1).integers(0, 256, shape, np.uint8)


def painted(side: int) -> Frame:
    picture, contents = Painted(side, side), cycle(_noise(2, side, side, 4))

    def draw(canvas: Canvas) -> None:
        picture[:] = next(contents)
        canvas.image(picture, 0, 0, anchor=(0, 0))

    return one_file(draw)


def pygame_painted(side: int) -> Frame:
    (pygame, screen), contents = open_pygame(), cycle(_noise(2, side, side, 4))

    def frame() -> None:
        screen.fill(BACKGROUND)
        screen.blit(pygame.image.frombuffer(next(contents), (side, side), "BGRA"), (0, 0))

    return frame


def cycled(side: int) -> Frame:
    picture, shifts = PaintedIndexed(side, side, COLORS), cycle(range(256))
    picture[:] = _noise(side, side)

    def draw(canvas: Canvas) -> None:
        shift = next(shifts)
        picture.colors = COLORS[shift:] + COLORS[:shift]
        canvas.image(picture, 0, 0, anchor=(0, 0))

    return one_file(draw)


def pygame_cycled(side: int) -> Frame:
    (pygame, screen), shifts = open_pygame(), cycle(range(256))
    picture = pygame.image.frombytes(_noise(side, side).tobytes(), (side, side), "P")
    colors = [pygame.Color(*color) for color in COLORS]

    def frame() -> None:
        shift = next(shifts)
        picture.set_palette(colors[shift:] + colors[:shift])
        screen.fill(BACKGROUND)
        screen.blit(picture, (0, 0))

    return frame


MORE = [
    Comparison("app_painted", SIDES, painted, {"pygame-ce": pygame_painted}),
    Comparison("app_color_cycle", SIDES, cycled, {"pygame-ce": pygame_cycled}),
]
