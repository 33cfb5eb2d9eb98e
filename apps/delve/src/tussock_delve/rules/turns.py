"""The hero's commands, and the turn that each one takes."""

from dataclasses import dataclass

from . import items, monsters
from .combat import wound
from .kinds import Tile
from .senses import look
from .state import Cell, Fate, Happening, Run


@dataclass(frozen=True)
class Step:
    """Walks, or attacks what is in the way."""

    way: Cell


@dataclass(frozen=True)
class Wait:
    pass


@dataclass(frozen=True)
class Interact:
    """Takes the stairs or drinks from the spring underfoot. Anywhere else, it waits."""


@dataclass(frozen=True)
class Use:
    slot: int


@dataclass(frozen=True)
class Drop:
    slot: int


Command = Step | Wait | Interact | Use | Drop


def play(run: Run, command: Command) -> bool:
    """Carries out a command, and returns whether it took a turn.

    One that cannot be done changes only the log.
    """
    if run.fate:
        return False
    depth = run.depth
    if not _apply_command(run, command):
        return False
    if run.depth == depth:
        monsters.act(run)
    run.turn += 1
    look(run)
    return True


def _apply_command(run: Run, command: Command) -> bool:
    match command:
        case Step(way):
            return _step(run, way)
        case Use(slot):
            return items.use(run, slot)
        case Drop(slot):
            return items.drop(run, slot)
        case Interact():
            return _interact(run)
    return True


def _step(run: Run, way: Cell) -> bool:
    hero = run.hero
    cell = hero.at[0] + way[0], hero.at[1] + way[1]
    if monster := run.floor.monster_at(cell):
        damage = run.dice.roll(hero.damage - 2, hero.damage)
        wound(run, monster, damage if monster.awake else 2 * damage)
    elif run.floor.is_open(cell):
        hero.at = cell
        items.pick_up(run)
    else:
        return False
    return True


def _interact(run: Run) -> bool:
    match run.floor.tile(run.hero.at):
        case Tile.DOWN:
            _arrive(run, run.depth + 1, Tile.UP, Happening.DESCENDED)
        case Tile.UP if run.depth > 1:
            _arrive(run, run.depth - 1, Tile.DOWN, Happening.CLIMBED)
        case Tile.UP if run.hero.has_ember:
            run.fate = Fate.WON
        case Tile.UP:
            run.tell(Happening.NEEDS_EMBER)
            return False
        case Tile.SPRING:
            if not items.heal(run, run.hero.max_health):
                return False
            run.floor.lay(run.hero.at, Tile.DRY_SPRING)
    return True


def _arrive(run: Run, depth: int, stairs: Tile, how: Happening) -> None:
    """Moves the hero to a floor. It stood still meanwhile, so its stairs are free."""
    run.depth = depth
    run.hero.at = run.floor.find(stairs)[0]
    run.tell(how, amount=depth)
