"""A case in which a one-file App and pygame-ce each draw something at many places."""

from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

from scene import WIDTH

from ordinary.comparison import MANY, Comparison, Frame, Side
from ordinary.inputs import points
from ordinary.ours import one_file
from ordinary.peers import BACKGROUND, default_font, open_pygame, surface
from tussock.draw import Canvas

Points = list[list[float]]


class Pygame(NamedTuple):
    """What pygame's side draws with."""

    module: Any
    image: Any
    font: Any
    kept: list[Any]
    """What a case makes once and uses again."""


PygameCalls = Callable[[Any, Any, Pygame, Points, int], object]


def calls(
    name: str,
    ours: Callable[[Canvas, Points, int], object],
    theirs: PygameCalls,
    sizes: tuple[int, ...] = MANY,
    goal: float = 5,
) -> Comparison:
    """Compares `ours(canvas, points, tick)` with `theirs(draw, screen, pygame, points, tick)`."""

    def tussock(size: int) -> Frame:
        places, ticks = points(size), count()

        def draw(canvas: Canvas) -> None:
            tick = next(ticks)
            canvas.point(tick % WIDTH, 0)  # Otherwise the last frame's result could be reused.
            ours(canvas, places, tick)

        return one_file(draw)

    return Comparison(name, sizes, tussock, {"pygame-ce": pygame_calls(theirs)}, goal)


def pygame_calls(theirs: PygameCalls) -> Side:
    def peer(size: int) -> Frame:
        (pygame, screen), places, ticks = open_pygame(), points(size), count()
        tools = Pygame(pygame, surface(), default_font(), [])

        def frame() -> None:
            screen.fill(BACKGROUND)
            theirs(pygame.draw, screen, tools, places, next(ticks))

        return frame

    return peer
