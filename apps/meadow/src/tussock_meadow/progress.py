"""Progress: all that the players have done, as plain data."""

from dataclasses import dataclass, field

from tussock.values import AnyText

from .strings import HEROES


@dataclass
class Progress:
    """Things go by their map and their id in Tiled, as in `cave#12`, which editing never moves."""

    stars: list[str] = field(default_factory=list)
    """Those that have been gathered."""
    lambs: list[str] = field(default_factory=list)
    """Those that are in the pen."""
    pickups: list[str] = field(default_factory=list)
    """Those that have been picked up."""
    bags: list[dict[str, int]] = field(default_factory=lambda: [{} for _ in HEROES])
    """How many of each item each seat has."""
    names: list[str | None] = field(default_factory=lambda: [None] * len(HEROES))
    """What each seat's player typed. "" leaves the hero their own name; None is not yet asked."""
    seconds: float = 0.0

    def name_of(self, seat: int) -> AnyText:
        return self.names[seat] or HEROES[seat]
