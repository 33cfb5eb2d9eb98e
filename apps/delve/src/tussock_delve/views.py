"""What each screen shows, as plain data. Skins paint it, and tests read it."""

from dataclasses import dataclass
from typing import NamedTuple

from tussock.tiles import GridUnit, GridView

from .rules import (
    BEASTS,
    Beast,
    Cell,
    Event,
    Fate,
    Item,
    Monster,
    Run,
    Tile,
    foes_in_sight,
    remembered,
    visible,
)

_KINDS = (*(tile.name.lower() for tile in Tile), "wall_face")
_INDEX = {tile.value: index for index, tile in enumerate(Tile)}


class Prompts(NamedTuple):
    """The key or button for each action."""

    act: str
    explore: str
    drop: str
    pack: str
    help: str
    skin: str
    menu: str
    cancel: str


class Gauge(NamedTuple):
    now: int
    most: int


class Foe(NamedTuple):
    kind: Beast
    health: Gauge


@dataclass(frozen=True)
class FloorView:
    map: GridView
    danger: tuple[Cell, ...]
    depth: int
    turn: int
    health: Gauge
    level: int
    experience: Gauge
    damage: int
    defence: int
    gold: int
    gear: tuple[Item, ...]
    pack: tuple[Item, ...]
    foes: tuple[Foe, ...]
    underfoot: Tile
    log: tuple[Event, ...]
    notice: str
    prompts: Prompts


@dataclass(frozen=True)
class MenuView:
    name: str
    choices: tuple[str, ...]
    chosen: str
    notice: str = ""


@dataclass(frozen=True)
class PackView:
    items: tuple[Item, ...]
    chosen: int
    prompts: Prompts


@dataclass(frozen=True)
class EndingView:
    fate: Fate | None
    killer: Beast | None
    depth: int
    turns: int
    kills: int
    score: int
    prompts: Prompts


def floor_view(run: Run, notice: str, prompts: Prompts) -> FloorView:
    hero, floor, lit, foes = run.hero, run.floor, visible(run), foes_in_sight(run)
    tiles = [[_INDEX[tile] for tile in row] for row in floor.rows]
    for x, y in floor.find(Tile.WALL):
        if floor.tile((x, y + 1)) is not Tile.WALL:
            tiles[y][x] = _KINDS.index("wall_face")
    units = [GridUnit(each.kind.name.lower(), *each.at, each.number, _mood(each)) for each in foes]
    return FloorView(
        map=GridView.cut(
            tiles,
            _KINDS,
            lit=lit,
            seen=remembered(floor),
            units=[*units, GridUnit("hero", *hero.at, "hero")],
            remembered_units=[GridUnit(item.name.lower(), *at) for at, item in floor.items.items()],
        ),
        danger=tuple((x, y) for each in floor.monsters for x, y in each.aim if lit[y, x]),
        depth=run.depth,
        turn=run.turn,
        health=Gauge(hero.health, hero.max_health),
        level=hero.level,
        experience=Gauge(hero.experience, hero.next_level),
        damage=hero.damage,
        defence=hero.defence,
        gold=hero.gold,
        gear=tuple(
            filter(None, (hero.weapon, hero.armour, Item.EMBER if hero.has_ember else None))
        ),
        pack=tuple(hero.pack),
        foes=tuple(Foe(each.kind, Gauge(each.health, BEASTS[each.kind].health)) for each in foes),
        underfoot=floor.tile(hero.at),
        log=tuple(run.log),
        notice=notice,
        prompts=prompts,
    )


def _mood(monster: Monster) -> str:
    return "frozen" if monster.frozen else "awake" if monster.awake else "asleep"
