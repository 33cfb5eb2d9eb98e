"""Makes a run's floors: rooms on a three by three grid, joined by a tree of passages and loops."""

from typing import NamedTuple

from .dice import Dice
from .kinds import BOTTOM, FLOORS, HEIGHT, SCROLLS, WIDTH, Beast, Item, Tile
from .senses import look, walking_distances
from .state import Cell, Floor, Happening, Hero, Run, beside, steps_between

# The lines between the plots, where no room is and passages turn.
_COLUMNS = (0, 10, 20, WIDTH - 1)
_ROWS = (0, 6, 13, HEIGHT - 1)
_LOOPS = 2


class _Room(NamedTuple):
    xs: range
    ys: range

    def cells(self) -> list[Cell]:
        return [(x, y) for y in self.ys for x in self.xs]

    def centre(self) -> Cell:
        return self.xs[len(self.xs) // 2], self.ys[len(self.ys) // 2]


def new_run(seed: int) -> Run:
    dice = Dice(seed)
    floors = [_floor(dice, depth) for depth in range(1, BOTTOM + 1)]
    run = Run(seed, dice, Hero(floors[0].find(Tile.UP)[0]), floors)
    run.tell(Happening.ARRIVED)
    look(run)
    return run


def _floor(dice: Dice, depth: int) -> Floor:
    floor = Floor([Tile.ROCK * WIDTH] * HEIGHT)
    rooms = {
        (x, y): _Room(_span(dice, _COLUMNS, x, 4), _span(dice, _ROWS, y, 3))
        for y in range(3)
        for x in range(3)
    }
    for room in rooms.values():
        tuft, size = dice.pick(room.cells()), dice.roll(0, 3)
        for cell in room.cells():
            grassy = steps_between(cell, tuft) < size and dice.chance(80)
            floor.lay(cell, Tile.GRASS if grassy else Tile.GROUND)
    mouths = [_dig(dice, floor, rooms, *link) for link in _links(dice, list(rooms))]
    for cell in mouths:
        if [floor.is_open(each) for each in beside(cell)] in ([True, False] * 2, [False, True] * 2):
            floor.lay(cell, Tile.DOOR)
    for x, y in floor.find(Tile.GROUND, Tile.GRASS, Tile.DOOR):
        for cell in ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
            if not floor.is_open(cell):
                floor.lay(cell, Tile.WALL)
    _furnish(dice, floor, list(rooms.values()), depth)
    return floor


def _span(dice: Dice, lines: tuple[int, ...], plot: int, least: int) -> range:
    first = lines[plot] + (1 if plot == 0 else 2)
    last = lines[plot + 1] - (1 if plot == 2 else 2)
    size = dice.roll(least, last - first + 1)
    start = dice.roll(first, last - size + 1)
    return range(start, start + size)


def _links(dice: Dice, plots: list[Cell]) -> list[tuple[Cell, Cell]]:
    """Pairs of neighbours. Each new one reaches a plot from those reached, so all are joined."""
    spare = [(a, b) for a in plots for b in plots if a < b and steps_between(a, b) == 1]
    reached, links = {dice.pick(plots)}, []
    while len(reached) < len(plots):
        link = dice.pick([(a, b) for a, b in spare if (a in reached) != (b in reached)])
        spare.remove(link)
        links.append(link)
        reached.update(link)
    return links + [dice.take(spare) for _ in range(_LOOPS)]


def _dig(dice: Dice, floor: Floor, rooms: dict[Cell, _Room], a: Cell, b: Cell) -> Cell:
    """Digs a passage, and gives one of its ends."""
    first, second = rooms[a], rooms[b]
    across = a[1] == b[1]
    if not across:
        first, second = _Room(first.ys, first.xs), _Room(second.ys, second.xs)
    turn = _COLUMNS[b[0]] if across else _ROWS[b[1]]
    start, end = dice.pick(first.ys), dice.pick(second.ys)
    path = [(x, start) for x in range(first.xs.stop, turn)]
    path += [(turn, y) for y in range(min(start, end), max(start, end) + 1)]
    path += [(x, end) for x in range(turn + 1, second.xs.start)]
    path = [(x, y) if across else (y, x) for x, y in path]
    for cell in path:
        floor.lay(cell, Tile.GROUND)
    return dice.pick((path[0], path[-1]))


def _furnish(dice: Dice, floor: Floor, rooms: list[_Room], depth: int) -> None:
    entrance = dice.take(rooms).centre()
    floor.lay(entrance, Tile.UP)
    walk = walking_distances(floor, [entrance])
    rooms.sort(key=lambda room: walk.distance(*room.centre()))
    goal = rooms[-1].centre()
    floor.lay(dice.pick(rooms[2:-1]).centre(), Tile.SPRING)
    if depth < BOTTOM:
        floor.lay(goal, Tile.DOWN)
    else:
        floor.spawn(Beast.DRAGON, goal)

    spots = [cell for room in rooms for cell in room.cells() if cell != room.centre()]
    stock = FLOORS[depth - 1]
    items = [Item[name] for name in stock.items.split()]
    for item in [*items, dice.pick(SCROLLS), dice.pick(SCROLLS), *[Item.GOLD] * 3]:
        floor.items[dice.take(spots)] = item
    spots = [cell for cell in spots if walk.distance(*cell) > 7]
    for kind in (Beast[name] for name in stock.beasts.split()):
        floor.spawn(kind, dice.take(spots))
