"""One run of the game. It is saved just as it is."""

from dataclasses import dataclass, field
from enum import Enum, auto

from .dice import Dice
from .kinds import ARMOURS, BEASTS, BOTTOM, HEIGHT, WEAPONS, WIDTH, Beast, Item, Tile

Cell = tuple[int, int]
WAYS: tuple[Cell, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0))
_LOG_SIZE = 30


class Happening(Enum):
    ARRIVED = auto()
    DESCENDED = auto()
    CLIMBED = auto()
    HIT = auto()
    KILLED = auto()
    HURT = auto()
    SHOT = auto()
    BURNT = auto()
    WOUND_UP = auto()
    INHALED = auto()
    DODGED = auto()
    SPLIT = auto()
    LEVELLED = auto()
    FOUND = auto()
    FOUND_GOLD = auto()
    PACK_FULL = auto()
    DROPPED = auto()
    NO_ROOM = auto()
    EQUIPPED = auto()
    HEALED = auto()
    STRENGTHENED = auto()
    BLAZED = auto()
    FROZE = auto()
    BLINKED = auto()
    CHARTED = auto()
    NO_TARGET = auto()
    UNHURT = auto()
    TOOK_EMBER = auto()
    NEEDS_EMBER = auto()
    NOT_ALONE = auto()
    NOWHERE = auto()


@dataclass(frozen=True)
class Event:
    what: Happening
    turn: int
    beast: Beast | None = None
    item: Item | None = None
    amount: int = 0
    at: Cell | None = None


class Fate(Enum):
    WON = auto()
    DIED = auto()


@dataclass
class Monster:
    number: int
    """An id that no other monster of its floor has had."""
    kind: Beast
    at: Cell
    health: int
    awake: bool = False
    frozen: int = 0
    """The turns that it has yet to miss."""
    aim: list[Cell] = field(default_factory=list)
    """The cells that it will strike on its next turn."""
    rest: int = 0
    """The turns until it can shoot or breathe again."""


@dataclass
class Hero:
    at: Cell
    health: int = 24
    max_health: int = 24
    level: int = 1
    experience: int = 0
    gold: int = 0
    kills: int = 0
    weapon: Item | None = None
    armour: Item | None = None
    pack: list[Item] = field(default_factory=lambda: [Item.POTION])
    has_ember: bool = False

    @property
    def damage(self) -> int:
        """The most that a blow does. The least is two less."""
        return 4 + self.level // 2 + WEAPONS.get(self.weapon, 0)

    @property
    def defence(self) -> int:
        return ARMOURS.get(self.armour, 0)

    @property
    def next_level(self) -> int:
        return 4 + 8 * self.level


@dataclass
class Floor:
    rows: list[str]
    """A Tile's value for each cell."""
    seen: list[int] = field(default_factory=lambda: [0] * HEIGHT)
    """For each row, bit x says whether the hero remembers that cell."""
    monsters: list[Monster] = field(default_factory=list)
    items: dict[Cell, Item] = field(default_factory=dict)
    spawned: int = 0

    def __post_init__(self) -> None:
        if [len(row) for row in self.rows] != [WIDTH] * HEIGHT or len(self.seen) != HEIGHT:
            raise ValueError(f"A floor is {WIDTH} by {HEIGHT} cells.")
        if not set("".join(self.rows)) <= set(Tile):
            raise ValueError("A floor has a tile that the game does not know.")

    def tile(self, cell: Cell) -> Tile:
        x, y = cell
        return Tile(self.rows[y][x]) if 0 <= x < WIDTH and 0 <= y < HEIGHT else Tile.ROCK

    def lay(self, cell: Cell, tile: Tile) -> None:
        x, y = cell
        self.rows[y] = self.rows[y][:x] + tile + self.rows[y][x + 1 :]

    def find(self, *tiles: Tile) -> list[Cell]:
        return [(x, y) for y, row in enumerate(self.rows) for x, c in enumerate(row) if c in tiles]

    def is_open(self, cell: Cell) -> bool:
        return self.tile(cell) not in (Tile.ROCK, Tile.WALL)

    def remembers(self, cell: Cell) -> bool:
        return bool(self.seen[cell[1]] >> cell[0] & 1)

    def spawn(self, kind: Beast, at: Cell, health: int = 0, awake: bool = False) -> Monster:
        self.spawned += 1
        self.monsters.append(Monster(self.spawned, kind, at, health or BEASTS[kind].health, awake))
        return self.monsters[-1]

    def monster_at(self, cell: Cell) -> Monster | None:
        return next((each for each in self.monsters if each.at == cell), None)


@dataclass
class Run:
    seed: int
    dice: Dice
    hero: Hero
    floors: list[Floor]
    depth: int = 1
    turn: int = 0
    log: list[Event] = field(default_factory=list)
    fate: Fate | None = None
    killer: Beast | None = None

    def __post_init__(self) -> None:
        if len(self.floors) != BOTTOM or not 1 <= self.depth <= BOTTOM:
            raise ValueError(f"A run is on one of {BOTTOM} floors.")
        placed = [(each, monster.at) for each in self.floors for monster in each.monsters]
        placed += [(each, cell) for each in self.floors for cell in each.items]
        if not all(floor.is_open(cell) for floor, cell in [*placed, (self.floor, self.hero.at)]):
            raise ValueError("Something is inside a wall.")

    @property
    def floor(self) -> Floor:
        return self.floors[self.depth - 1]

    @property
    def score(self) -> int:
        return self.hero.gold + 10 * self.hero.kills + (1000 if self.fate is Fate.WON else 0)

    def is_free(self, cell: Cell) -> bool:
        return self.floor.is_open(cell) and cell != self.hero.at and not self.floor.monster_at(cell)

    def tell(
        self,
        what: Happening,
        beast: Beast | None = None,
        item: Item | None = None,
        amount: int = 0,
        at: Cell | None = None,
    ) -> None:
        """Adds to the log. The same news twice in a turn is told once, unless it has an amount."""
        event = Event(what, self.turn, beast, item, amount, at)
        if amount or self.log[-1:] != [event]:
            self.log.append(event)
            del self.log[:-_LOG_SIZE]


def beside(cell: Cell) -> list[Cell]:
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in WAYS]


def steps_between(first: Cell, second: Cell) -> int:
    return abs(first[0] - second[0]) + abs(first[1] - second[1])
