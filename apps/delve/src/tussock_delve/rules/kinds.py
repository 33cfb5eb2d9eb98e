"""What there is in the dungeon, and its numbers."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

WIDTH, HEIGHT = 30, 20
BOTTOM = 5
"""The deepest floor. The first is 1."""
PACK_SIZE = 8
SIGHT = 6.5


class Tile(StrEnum):
    """The kinds of cell. Their values are the characters of a floor in a save."""

    ROCK = " "
    WALL = "#"
    GROUND = "."
    GRASS = '"'
    DOOR = "+"
    DOWN = ">"
    UP = "<"
    SPRING = "{"
    DRY_SPRING = "}"


class Item(Enum):
    POTION = auto()
    ELIXIR = auto()
    FIRE = auto()
    FROST = auto()
    BLINK = auto()
    CHART = auto()
    DAGGER = auto()
    SWORD = auto()
    AXE = auto()
    LEATHER = auto()
    MAIL = auto()
    GOLD = auto()
    EMBER = auto()


WEAPONS: dict[Item | None, int] = {Item.DAGGER: 1, Item.SWORD: 2, Item.AXE: 4}
ARMOURS: dict[Item | None, int] = {Item.LEATHER: 1, Item.MAIL: 2}
POWERS = {Item.POTION: 18, Item.ELIXIR: 5, Item.FIRE: 12, Item.FROST: 5}
"""The strength of each consumable: health for the first two, then damage, then turns."""


class Beast(Enum):
    RAT = auto()
    BAT = auto()
    GOBLIN = auto()
    SLIME = auto()
    ARCHER = auto()
    OGRE = auto()
    WRAITH = auto()
    DRAGON = auto()


class Breed(NamedTuple):
    health: int
    damage: int
    """The most that a blow does. The least is half of it."""
    experience: int


BEASTS = {
    Beast.RAT: Breed(4, 2, 2),
    Beast.BAT: Breed(4, 3, 2),
    Beast.GOBLIN: Breed(9, 4, 4),
    Beast.SLIME: Breed(14, 4, 2),
    Beast.ARCHER: Breed(8, 5, 5),
    Beast.OGRE: Breed(24, 13, 10),
    Beast.WRAITH: Breed(16, 7, 5),
    Beast.DRAGON: Breed(80, 10, 30),
}


class Stock(NamedTuple):
    beasts: str
    items: str
    """The items on a floor, besides two scrolls and some gold."""


FLOORS = (
    Stock("RAT RAT RAT RAT BAT BAT GOBLIN", "POTION DAGGER"),
    Stock("RAT BAT BAT GOBLIN GOBLIN GOBLIN SLIME ARCHER", "POTION LEATHER ELIXIR"),
    Stock("BAT GOBLIN GOBLIN GOBLIN SLIME SLIME ARCHER ARCHER OGRE", "POTION SWORD"),
    Stock("GOBLIN GOBLIN SLIME SLIME ARCHER ARCHER ARCHER OGRE OGRE WRAITH", "POTION MAIL ELIXIR"),
    Stock("GOBLIN SLIME ARCHER ARCHER OGRE OGRE WRAITH WRAITH", "POTION POTION AXE"),
)
SCROLLS = (Item.FIRE, Item.FIRE, Item.FROST, Item.FROST, Item.BLINK, Item.CHART)
