"""The monsters' turn. Every heavy blow is aimed a turn before it lands, so it can be dodged."""

from tussock.tiles import DistanceMap

from .combat import strike_hero
from .kinds import Beast
from .senses import foes_in_sight, walking_distances
from .state import Cell, Happening, Monster, Run, beside, steps_between

_RANGE = 6
_HEAVY = {
    Beast.OGRE: (Happening.HURT, 0),
    Beast.ARCHER: (Happening.SHOT, 2),
    Beast.DRAGON: (Happening.BURNT, 9),
}


def act(run: Run) -> None:
    watching = foes_in_sight(run)
    scent = walking_distances(run.floor, [run.hero.at], crowd=True)
    for monster in run.floor.monsters:
        if run.fate:
            return
        if monster.frozen:
            monster.frozen -= 1
        elif monster.awake:
            _fight(run, monster, scent, monster in watching)
        elif monster in watching:
            monster.awake = run.dice.chance(45)


def _fight(run: Run, monster: Monster, scent: DistanceMap, sees: bool) -> None:
    kind, gap = monster.kind, steps_between(monster.at, run.hero.at)
    monster.rest = max(monster.rest - 1, 0)
    if monster.aim:
        _land(run, monster)
    elif kind is Beast.DRAGON and sees and not monster.rest and (line := _line(run, monster)):
        monster.aim, monster.rest = line, 5
        run.tell(Happening.INHALED, kind)
    elif kind is Beast.ARCHER and sees and gap > 1 and (line := _line(run, monster)):
        monster.aim = line
    elif kind is Beast.OGRE and gap == 1:
        monster.aim = [run.hero.at]
        run.tell(Happening.WOUND_UP, kind)
    elif kind is Beast.BAT and run.dice.chance(35):
        _move(run, monster, run.dice.pick(beside(monster.at)))
    elif gap == 1:
        strike_hero(run, monster, Happening.HURT)
    else:
        for _ in range(2 if kind is Beast.BAT else 1):
            _move(run, monster, scent.next_step(*monster.at))


def _land(run: Run, monster: Monster) -> None:
    aim, monster.aim = monster.aim, []
    if run.hero.at in aim:
        strike_hero(run, monster, *_HEAVY[monster.kind])
    else:
        run.tell(Happening.DODGED, monster.kind)
        # It is off balance, which is the reward for dodging.
        monster.frozen = 1


def _move(run: Run, monster: Monster, cell: Cell | None) -> None:
    if cell and run.is_free(cell):
        monster.at = cell


def _line(run: Run, monster: Monster) -> list[Cell]:
    """The straight, clear run of cells from the monster through the hero, if there is one."""
    (x, y), (to_x, to_y) = monster.at, run.hero.at
    dx, dy = (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)
    line: list[Cell] = []
    for step in range(1, _RANGE + 1):
        cell = x + dx * step, y + dy * step
        if not run.floor.is_open(cell) or run.floor.monster_at(cell):
            break
        line.append(cell)
    return line if not (dx and dy) and run.hero.at in line else []
