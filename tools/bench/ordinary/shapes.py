"""Shapes drawn by a one-file App.

In the lambdas, `c` is the canvas, `d` is pygame.draw, `s` is its screen and `t` is the tick.
"""

# mypy: disable-error-code="func-returns-value"

import math
from typing import Any

from scene import HEIGHT, WIDTH

from ordinary.calls import Points, Pygame, calls
from ordinary.comparison import FEW
from ordinary.inputs import GOLD
from tussock.draw import Canvas

Corners = list[tuple[float, float]]

HEXAGON = [(8 * math.cos(i * math.pi / 3), 8 * math.sin(i * math.pi / 3)) for i in range(6)]
STAR = [
    (reach * math.cos(i * math.pi / 5), reach * math.sin(i * math.pi / 5))
    for i, reach in enumerate((9, 4) * 5)
]
U_SHAPE = [(0, 0), (4, 0), (4, 12), (12, 12), (12, 0), (16, 0), (16, 16), (0, 16)]


def star(x: float, y: float, tick: int) -> Corners:
    """Returns a star whose points pulse, so that no two frames have the same shape."""
    grown = 1 + (tick + x) % 50 / 100
    return [
        (x + a * grown, y + b * grown) if i % 2 else (x + a, y + b) for i, (a, b) in enumerate(STAR)
    ]


def blob(x: float, y: float, tick: int, corners: int = 200) -> Corners:
    reaches = [60 + 20 * math.sin(i * 0.6 + tick / 9) for i in range(corners)]
    return [
        (x + r * math.cos(i * math.tau / corners), y + r * math.sin(i * math.tau / corners))
        for i, r in enumerate(reaches)
    ]


def hills(corners: int, tick: int) -> Corners:
    xs = [i * WIDTH / corners for i in range(corners + 1)]
    return [(x, 600 + 60 * math.sin((x + tick) / 40)) for x in xs] + [(WIDTH, HEIGHT), (0, HEIGHT)]


def turned(canvas: Canvas, points: Points, tick: int) -> None:
    for x, y in points:
        with canvas.translated(x, y), canvas.rotated(30):
            canvas.rect(-8, -8, 16, 16, color=GOLD)


def pygame_turned(draw: Any, screen: Any, pygame: Pygame, points: Points, tick: int) -> None:
    vector = pygame.module.Vector2
    corners = vector(-8, -8), vector(8, -8), vector(8, 8), vector(-8, 8)
    for at in points:
        draw.polygon(screen, GOLD, [corner.rotate(30) + at for corner in corners])


CORE = [
    calls(
        "app_line",
        lambda c, ps, t: [c.line(x, y, x + 20, y + 9, color=GOLD) for x, y in ps],
        lambda d, s, _, ps, t: [d.aaline(s, GOLD, (x, y), (x + 20, y + 9)) for x, y in ps],
        goal=1,
    ),
    calls(
        "app_circle",
        lambda c, ps, t: [c.circle(x, y, 8, color=GOLD) for x, y in ps],
        lambda d, s, _, ps, t: [d.circle(s, GOLD, (x, y), 8) for x, y in ps],
        goal=1,
    ),
    calls(
        "app_polygon",
        lambda c, ps, t: [
            c.polygon([(x + a, y + b) for a, b in HEXAGON], color=GOLD) for x, y in ps
        ],
        lambda d, s, _, ps, t: [
            d.polygon(s, GOLD, [(x + a, y + b) for a, b in HEXAGON]) for x, y in ps
        ],
        FEW,
        2,
    ),
    calls(
        "app_poly_outline",
        lambda c, ps, t: [
            c.polygon([(x + a, y + b) for a, b in HEXAGON], color=GOLD, outline=1) for x, y in ps
        ],
        lambda d, s, _, ps, t: [
            d.polygon(s, GOLD, [(x + a, y + b) for a, b in HEXAGON], 1) for x, y in ps
        ],
        FEW,
        2,
    ),
    calls("app_scopes", turned, pygame_turned, FEW, 2),
]
MORE = [
    calls(
        "app_point",
        lambda c, ps, t: [c.point(x, y, color=GOLD) for x, y in ps],
        lambda d, s, _, ps, t: [s.fill(GOLD, (x, y, 1, 1)) for x, y in ps],
    ),
    calls(
        "app_rect",
        lambda c, ps, t: [c.rect(x, y, 16, 16, color=GOLD) for x, y in ps],
        lambda d, s, _, ps, t: [d.rect(s, GOLD, (x, y, 16, 16)) for x, y in ps],
    ),
    calls(
        "app_rect_tuple",
        lambda c, ps, t: [c.rect(x, y, 16, 16, color=(240, 190, 60)) for x, y in ps],
        lambda d, s, _, ps, t: [d.rect(s, (240, 190, 60), (x, y, 16, 16)) for x, y in ps],
    ),
    calls(
        "app_rounded",
        lambda c, ps, t: [c.rect(x, y, 16, 16, color=GOLD, radius=4) for x, y in ps],
        lambda d, s, _, ps, t: [d.rect(s, GOLD, (x, y, 16, 16), border_radius=4) for x, y in ps],
    ),
    calls(
        "app_rect_outline",
        lambda c, ps, t: [c.rect(x, y, 16, 16, color=GOLD, outline=1) for x, y in ps],
        lambda d, s, _, ps, t: [d.rect(s, GOLD, (x, y, 16, 16), 1) for x, y in ps],
    ),
    calls(
        "app_ring",
        lambda c, ps, t: [c.circle(x, y, 8, color=GOLD, outline=1) for x, y in ps],
        lambda d, s, _, ps, t: [d.circle(s, GOLD, (x, y), 8, 1) for x, y in ps],
    ),
    calls(
        "app_short_lines",
        lambda c, ps, t: [
            c.line(x, y, x + 6, y + (3, 0)[i % 2], color=GOLD) for i, (x, y) in enumerate(ps)
        ],
        lambda d, s, _, ps, t: [
            d.aaline(s, GOLD, (x, y), (x + 6, y + (3, 0)[i % 2])) for i, (x, y) in enumerate(ps)
        ],
    ),
    calls(
        "app_triangle",
        lambda c, ps, t: [
            c.triangle((x, y), (x + 16, y + 3), (x + 5, y + 14), color=GOLD) for x, y in ps
        ],
        lambda d, s, _, ps, t: [
            d.polygon(s, GOLD, ((x, y), (x + 16, y + 3), (x + 5, y + 14))) for x, y in ps
        ],
        FEW,
    ),
    calls(
        "app_concave",
        lambda c, ps, t: [c.polygon(star(x, y, t), color=GOLD) for x, y in ps],
        lambda d, s, _, ps, t: [d.polygon(s, GOLD, star(x, y, t)) for x, y in ps],
        (1, 2000),
    ),
    calls(
        "app_big_polygon",
        lambda c, ps, t: [c.polygon(blob(x, y, t), color=GOLD) for x, y in ps],
        lambda d, s, _, ps, t: [d.polygon(s, GOLD, blob(x, y, t)) for x, y in ps],
        (1, 10),
    ),
    calls(
        "app_u_shape",
        lambda c, ps, t: [
            c.polygon([(x + a, y + b) for a, b in U_SHAPE], color=GOLD) for x, y in ps
        ],
        lambda d, s, _, ps, t: [
            d.polygon(s, GOLD, [(x + a, y + b) for a, b in U_SHAPE]) for x, y in ps
        ],
        (20, 200),
    ),
    calls(
        "app_terrain",
        lambda c, ps, t: c.polygon(hills(len(ps), t), color=GOLD),
        lambda d, s, _, ps, t: d.polygon(s, GOLD, hills(len(ps), t)),
        (40, 400),
    ),
]
