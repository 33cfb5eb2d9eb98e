"""Routes and distance maps on square grids, beside tcod."""

from collections.abc import Callable
from functools import partial
from itertools import cycle

import numpy as np
from numpy.typing import NDArray

from ordinary.comparison import Comparison, Frame
from tussock.tiles import DistanceMap, RouteSearch, SolidGrid

Ground = tuple[NDArray[np.bool_], NDArray[np.int64]]
"""Which cells are solid, and what each costs to enter."""
Trips = list[tuple[tuple[int, int], tuple[int, int]]]

SIDES = 80, 256


def dungeon(side: int) -> Ground:
    """Returns scattered walls and random costs, with two corners and the middle open."""
    rng, middle = np.random.default_rng(1), slice(side // 2 - 1, side // 2 + 2)
    solid = rng.random((side, side)) < 0.12
    solid[:3, :3] = solid[-3:, -3:] = solid[middle, middle] = False
    return solid, rng.integers(1, 5, (side, side))


def maze(side: int) -> Ground:
    rng, solid, path = np.random.default_rng(1), np.ones((side, side), bool), [(1, 1)]
    solid[1, 1] = False
    while path:
        x, y = path[-1]
        ways = [
            (a, b)
            for a, b in ((2, 0), (-2, 0), (0, 2), (0, -2))
            if 0 < x + a < side - 1 and 0 < y + b < side - 1 and solid[y + b, x + a]
        ]
        if not ways:
            path.pop()
            continue
        a, b = ways[rng.integers(len(ways))]
        solid[y + b // 2, x + a // 2] = solid[y + b, x + a] = False
        path.append((x + a, y + b))
    return solid, dungeon(side)[1]


def muddy_field(side: int) -> Ground:
    """Returns an open field, a fifth of which is patches of mud."""
    patches = np.where(np.random.default_rng(1).random((side // 8, side // 8)) < 0.2, 4, 1)
    return np.zeros((side, side), bool), patches.repeat(8, 0).repeat(8, 1)


def _tcod_costs(solid: NDArray[np.bool_], costs: NDArray[np.int64]) -> NDArray[np.int8]:
    return np.where(solid, 0, costs).astype(np.int8)


def corner_to_corner(side: int) -> Frame:
    solid, costs = dungeon(side)
    search = RouteSearch(SolidGrid.from_array(solid), costs=costs)
    return lambda: search.find((1, 1), (side - 2, side - 2))


def tcod_corner_to_corner(side: int) -> Frame:
    import tcod.path

    search = tcod.path.AStar(_tcod_costs(*dungeon(side)), 2**0.5)
    return lambda: search.get_path(1, 1, side - 2, side - 2)


def distances(side: int, weighted: bool) -> Frame:
    """The goal moves by a cell each time, so that the map is worked out again."""
    (solid, costs), steps = dungeon(side), cycle((1, 0))
    chase = DistanceMap(SolidGrid.from_array(solid), (1, 1), costs=costs if weighted else None)

    def frame() -> object:
        chase.goals = (side // 2 + next(steps), side // 2)
        return chase.distances

    return frame


def tcod_distances(side: int, weighted: bool) -> Frame:
    import tcod.path

    solid, costs = dungeon(side)
    weights = _tcod_costs(solid, costs) if weighted else (~solid).astype(np.int8)

    def frame() -> None:
        out = tcod.path.maxarray((side, side))
        out[side // 2, side // 2] = 0
        tcod.path.dijkstra2d(out, weights, 10, 14, out=out)

    return frame


def trips(
    name: str, sizes: tuple[int, ...], ground: Callable[[int], Ground], count: int
) -> Comparison:
    """Routes between open cells, which are at most the size apart."""

    def ends(solid: NDArray[np.bool_], apart: int) -> Trips:
        rng, free = np.random.default_rng(2), np.argwhere(~solid)[:, ::-1]
        return [
            (tuple(a.tolist()), tuple(rng.choice(free[abs(free - a).max(1) <= apart]).tolist()))
            for a in rng.choice(free, count)
        ]

    def ours(size: int) -> Frame:
        solid, costs = ground(size)
        search, pairs = RouteSearch(SolidGrid.from_array(solid), costs=costs), ends(solid, size)
        return lambda: [search.find(a, b) for a, b in pairs]

    def peer(size: int) -> Frame:
        import tcod.path

        solid, costs = ground(size)
        search = tcod.path.AStar(_tcod_costs(solid, costs).T.copy(), 2**0.5)
        pairs = ends(solid, size)
        return lambda: [search.get_path(*a, *b) for a, b in pairs]

    return Comparison(name, sizes, ours, {"tcod": peer})


CORE = [
    Comparison("a_star_costs", SIDES, corner_to_corner, {"tcod": tcod_corner_to_corner}, 1.5),
    Comparison(
        "distance_map",
        SIDES,
        partial(distances, weighted=False),
        {"tcod": partial(tcod_distances, weighted=False)},
    ),
    Comparison(
        "distance_costs",
        SIDES,
        partial(distances, weighted=True),
        {"tcod": partial(tcod_distances, weighted=True)},
    ),
]
MORE = [
    trips("a_star_short", (10, 40), lambda apart: dungeon(256), 10),
    trips("a_star_maze", (81, 201), maze, 3),
    trips("a_star_mud", SIDES, muddy_field, 5),
]
