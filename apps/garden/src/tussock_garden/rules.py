"""The rules, which know nothing of the engine."""

from dataclasses import dataclass, field
from typing import Literal

PLOTS = 6
SEEDS = 9


@dataclass
class Garden:
    """The state of a game.

    After every second seed a crow eats the furthest sprout, unless the gardener is beside it.
    """

    grows: list[bool] = field(default_factory=lambda: [False] * PLOTS)
    at: int = 0
    seeds: int = SEEDS
    crow: int | None = None
    """The plot that the crow emptied, until the next seed."""

    @property
    def outcome(self) -> Literal["won", "lost"] | None:
        if all(self.grows):
            return "won"
        return None if self.seeds else "lost"

    def walk(self, step: int) -> None:
        if not self.outcome:
            self.at = min(max(self.at + step, 0), PLOTS - 1)

    def plant(self) -> bool:
        """Plants a seed, and returns whether it could. A plot that has a sprout takes none."""
        if self.outcome or self.grows[self.at]:
            return False
        self.grows[self.at], self.crow = True, None
        self.seeds -= 1
        if (SEEDS - self.seeds) % 2 == 0 and not self.outcome:
            self._feed_crow()
        return True

    def _feed_crow(self) -> None:
        sprouts = [plot for plot, grows in enumerate(self.grows) if grows]
        furthest = max(sprouts, key=lambda plot: abs(plot - self.at))
        if abs(furthest - self.at) > 1:
            self.grows[furthest], self.crow = False, furthest
