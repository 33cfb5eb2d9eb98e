"""Polylines and gradients, drawn by a one-file App.

In the lambdas, `c` is the canvas, `d` is pygame.draw, `s` is its screen and `t` is the tick.
pygame has no joins, caps or gradients, so its sides are what its users write in their place.
"""

# mypy: disable-error-code="func-returns-value"

from typing import Any

import numpy as np

from ordinary.calls import Points, Pygame, calls
from ordinary.comparison import FEW
from ordinary.inputs import GOLD
from tussock.draw import Gradient

STEPS = np.arange(30)
WAVE = np.stack([STEPS * 5, np.sin(STEPS / 4) * 20], axis=1)
WAVE_LIST = WAVE.tolist()
LOOP = np.stack([STEPS * 3 + np.cos(STEPS / 3) * 30, np.sin(STEPS / 3) * 30], axis=1)
FADE = Gradient([(240, 190, 60, 0), GOLD])
SKY = (20, 30, 90), (240, 120, 60)
TRAILS = 10, 200


def pygame_trails(shape: Any) -> Any:
    """Draws each trail on a surface of its own, which is how pygame blends a shape."""
    own = (shape - shape.min(axis=0) + 4).tolist()
    size = np.ptp(shape, axis=0) + 8

    def trails(draw: Any, screen: Any, pygame: Pygame, points: Points, tick: int) -> None:
        for at in points:
            layer = pygame.module.Surface(size, pygame.module.SRCALPHA)
            for n in range(1, len(own)):
                draw.line(layer, (240, 190, 60, n * 8), own[n - 1], own[n], 1 + n // 4)
            screen.blit(layer, at)

    return trails


def pygame_gradients(draw: Any, screen: Any, pygame: Pygame, points: Points, tick: int) -> None:
    ends = pygame.module.Surface((1, 2))
    ends.set_at((0, 0), SKY[0])
    ends.set_at((0, 1), SKY[1])
    for at in points:
        screen.blit(pygame.module.transform.smoothscale(ends, (48, 16)), at)


MORE = [
    calls(
        "app_polyline",
        lambda c, ps, t: [
            c.polyline([(x + a, y + b) for a, b in WAVE_LIST], color=GOLD, thickness=8)
            for x, y in ps
        ],
        lambda d, s, _, ps, t: [
            d.lines(s, GOLD, False, [(x + a, y + b) for a, b in WAVE_LIST], 8) for x, y in ps
        ],
        TRAILS,
    ),
    calls(
        "app_polyline_numpy",
        lambda c, ps, t: [c.polyline(WAVE + at, color=GOLD, thickness=8) for at in ps],
        lambda d, s, _, ps, t: [d.lines(s, GOLD, False, (WAVE + at).tolist(), 8) for at in ps],
        TRAILS,
    ),
    calls(
        "app_trail",
        lambda c, ps, t: [c.polyline(WAVE + at, color=FADE, thickness=(1, 8)) for at in ps],
        pygame_trails(WAVE),
        TRAILS,
    ),
    calls(
        "app_crossing_trail",
        lambda c, ps, t: [c.polyline(LOOP + at, color=FADE, thickness=(1, 8)) for at in ps],
        pygame_trails(LOOP),
        TRAILS,
    ),
    calls(
        "app_gradient",
        lambda c, ps, t: [c.rect(x, y, 48, 16, color=FADE) for x, y in ps],
        pygame_gradients,
        FEW,
    ),
    calls(
        "app_new_gradient",
        lambda c, ps, t: [c.rect(x, y, 48, 16, color=Gradient(SKY)) for x, y in ps],
        pygame_gradients,
        FEW,
    ),
    calls(
        "app_round_gradient",
        lambda c, ps, t: [c.rect(x, y, 48, 16, color=FADE, radius=4) for x, y in ps],
        pygame_gradients,
        FEW,
    ),
]
