"""Progress: all that the players have done, as plain data. It is what a save holds."""

from dataclasses import dataclass, field

from tussock.values import AnyText, Vec2

from .items import ITEMS
from .strings import HEROES


@dataclass(frozen=True)
class Spot:
    place: str
    position: Vec2
    """The position on that place's map."""


@dataclass
class Progress:
    """The saved state of a game.

    An object is named by its map and its id in Tiled, as in `cave#12`, which editing never changes.
    """

    stars: list[str] = field(default_factory=list)
    """The stars that have been gathered."""
    lambs: list[str] = field(default_factory=list)
    """The lambs that are in the pen."""
    pickups: list[str] = field(default_factory=list)
    """The items that have been picked up."""
    bags: list[dict[str, int]] = field(default_factory=lambda: [{} for _ in HEROES])
    """The count of each item in each seat's bag, which also decides what Granny says."""
    names: list[str | None] = field(default_factory=lambda: [None] * len(HEROES))
    """What each seat's player typed. "" leaves the hero their own name; None is not yet asked."""
    seconds: float = 0.0
    heroes: dict[int, Spot] = field(default_factory=dict)
    """Where each seat's hero was."""
    running: dict[int, float] = field(default_factory=dict)
    """The seconds that each seat had left of an apple."""
    strays: dict[str, Spot] = field(default_factory=dict)
    """Where each lamb was that is not in the pen."""
    leaders: dict[str, int] = field(default_factory=dict)
    """The seat that each lamb was following."""
    finished: bool = False

    def __post_init__(self) -> None:
        """Checks the values. A save that fails counts as damaged."""
        if not len(self.bags) == len(self.names) == len(HEROES):
            raise ValueError(f"There must be {len(HEROES)} bags and {len(HEROES)} names.")
        for bag in self.bags:
            for item, count in bag.items():
                if item not in ITEMS or count < 1:
                    raise ValueError(f"A bag cannot hold {count} of {item!r}.")

    def name_of(self, seat: int) -> AnyText:
        return self.names[seat] or HEROES[seat]
