"""Fields of view and lines of sight among scattered walls, beside tcod."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ordinary.comparison import Comparison, Frame
from tussock.tiles import SolidGrid, field_of_view, line_of_sight


def _walls(side: int, share: float) -> tuple[NDArray[np.bool_], tuple[int, int]]:
    """Returns the walls, and the open cell in the middle that looks at them."""
    solid, eye = np.random.default_rng(1).random((side, side)) < share, (side // 2, side // 2)
    solid[eye] = False
    return solid, eye


def view(
    name: str, sizes: tuple[int, ...], share: float, shape: Callable[[int], tuple[int, int]]
) -> Comparison:
    """`shape` gives a size's side of the grid and radius of sight. A radius of 0 is no limit."""

    def ours(size: int) -> Frame:
        side, radius = shape(size)
        solid, eye = _walls(side, share)
        grid = SolidGrid.from_array(solid)
        return lambda: field_of_view(grid, eye, radius=radius or math.inf)

    def peer(size: int) -> Frame:
        import tcod.map

        side, radius = shape(size)
        solid, eye = _walls(side, share)
        clear, algorithm = ~solid, tcod.constants.FOV_SYMMETRIC_SHADOWCAST
        return lambda: tcod.map.compute_fov(clear, eye, radius, algorithm=algorithm)

    return Comparison(name, sizes, ours, {"tcod": peer})


def _targets(apart: int) -> list[tuple[int, int]]:
    cells = np.random.default_rng(2).integers(50 - apart, 50 + apart, (100, 2))
    return [(x, y) for x, y in cells.tolist()]


def lines(apart: int) -> Frame:
    (solid, eye), ends = _walls(100, 0.04), _targets(apart)
    grid = SolidGrid.from_array(solid)
    return lambda: [line_of_sight(grid, eye, end) for end in ends]


def tcod_lines(apart: int) -> Frame:
    import tcod.los

    (solid, eye), ends = _walls(100, 0.04), _targets(apart)
    across = solid.T
    return lambda: [across[tuple(tcod.los.bresenham(eye, end).T)].any() for end in ends]


CORE = [view("fov", (10, 40), 0.04, lambda radius: (100, radius))]
MORE = [
    view("fov_dense", (10, 40), 0.3, lambda radius: (100, radius)),
    view("fov_unlimited", (80, 256), 0.01, lambda side: (side, 0)),
    Comparison("sight_lines_100", (10, 40), lines, {"tcod": tcod_lines}),
]
