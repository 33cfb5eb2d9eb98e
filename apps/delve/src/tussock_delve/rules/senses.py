"""What the hero sees and remembers, and the ways through a floor."""

import numpy as np
from numpy.typing import NDArray

from tussock.tiles import DistanceMap, SolidGrid, field_of_view

from .kinds import ARMOURS, HEIGHT, PACK_SIZE, SIGHT, WEAPONS, WIDTH, Item, Tile
from .state import Cell, Floor, Monster, Run

Mask = NDArray[np.bool_]
_BITS = 1 << np.arange(WIDTH, dtype=np.int64)


def _where(floor: Floor, *tiles: Tile) -> Mask:
    codes = np.frombuffer("".join(floor.rows).encode(), np.uint8).reshape(HEIGHT, WIDTH)
    return np.asarray(np.logical_or.reduce([codes == ord(tile) for tile in tiles]))


def remembered(floor: Floor) -> Mask:
    return np.asarray(np.array(floor.seen, np.int64)[:, None] & _BITS != 0)


def visible(run: Run) -> Mask:
    """Returns the cells that the hero sees, indexed [y, x].

    A door hides what is behind it, unless someone stands in it.
    """
    opaque = _where(run.floor, Tile.ROCK, Tile.WALL, Tile.DOOR)
    for x, y in (monster.at for monster in run.floor.monsters):
        opaque[y, x] = False
    return field_of_view(SolidGrid.from_array(opaque), run.hero.at, SIGHT)


def look(run: Run) -> None:
    rows = (visible(run) @ _BITS).tolist()
    run.floor.seen = [old | new for old, new in zip(run.floor.seen, rows, strict=True)]


def foes_in_sight(run: Run) -> list[Monster]:
    sight = visible(run)
    return [each for each in run.floor.monsters if sight[each.at[1], each.at[0]]]


def walking_distances(floor: Floor, goals: list[Cell], crowd: bool = False) -> DistanceMap:
    """Returns each cell's walking distance.

    With `crowd`, a monster's cell costs more, so that a pack goes round and surrounds.
    """
    costs = np.ones((HEIGHT, WIDTH))
    for x, y in (monster.at for monster in floor.monsters if crowd):
        costs[y, x] = 5
    grid = SolidGrid.from_array(_where(floor, Tile.ROCK, Tile.WALL))
    return DistanceMap(grid, goals, costs=costs if crowd else None, diagonals=False)


def route_step(run: Run, goals: list[Cell]) -> Cell | None:
    """The way to step towards the nearest goal, over ground that the hero remembers."""
    if not goals:
        return None
    barred = _where(run.floor, Tile.ROCK, Tile.WALL) | ~remembered(run.floor)
    for x, y in goals:
        barred[y, x] = False
    step = DistanceMap(SolidGrid.from_array(barred), goals, diagonals=False).next_step(*run.hero.at)
    return step and (step[0] - run.hero.at[0], step[1] - run.hero.at[1])


def travel_step(run: Run) -> Cell | None:
    """The way to the nearest thing worth having, or else to the unexplored, or else onward."""
    floor = run.floor
    if run.hero.has_ember:
        return route_step(run, floor.find(Tile.UP))
    loot = [at for at, item in floor.items.items() if floor.remembers(at) and _wants(run, item)]
    ys, xs = (~remembered(floor) & ~_where(floor, Tile.ROCK, Tile.WALL)).nonzero()
    return (
        route_step(run, [at for at in loot if at != run.hero.at])
        or route_step(run, list(zip(xs.tolist(), ys.tolist(), strict=True)))
        or route_step(run, floor.find(Tile.DOWN))
    )


def _wants(run: Run, item: Item) -> bool:
    weightless = item in (Item.GOLD, Item.EMBER) or item in WEAPONS or item in ARMOURS
    return weightless or len(run.hero.pack) < PACK_SIZE
