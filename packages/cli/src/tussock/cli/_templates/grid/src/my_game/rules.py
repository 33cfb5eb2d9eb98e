"""The rooms and the rules. A move makes a new Room, so undoing it is going back to the last."""

from dataclasses import dataclass, replace
from typing import Self

Cell = tuple[int, int]

PLANS = (
    """
    #######
    #.....#
    #.@$.x#
    #.....#
    #######
    """,
    """
    ########
    #x..#..#
    #.$..$.#
    #..#@.x#
    ########
    """,
    """
    #########
    #...#...#
    #.$.x.$.#
    #.#x#x#.#
    #...$...#
    #...@...#
    #########
    """,
)
"""`#` is a wall, `@` the hero, `$` a crate and `x` a mark."""


@dataclass(frozen=True)
class Room:
    size: tuple[int, int]
    walls: frozenset[Cell]
    marks: frozenset[Cell]
    crates: frozenset[Cell]
    hero: Cell

    @classmethod
    def parse(cls, plan: str) -> Self:
        rows = plan.split()
        signs = {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}

        def cells(sign: str) -> frozenset[Cell]:
            return frozenset(cell for cell in signs if signs[cell] == sign)

        (hero,) = cells("@")
        return cls((len(rows[0]), len(rows)), cells("#"), cells("x"), cells("$"), hero)

    @property
    def solved(self) -> bool:
        return self.crates == self.marks

    def after(self, dx: int, dy: int) -> Self:
        """Returns the room after a step, or this one if the way is blocked."""
        x, y = self.hero
        ahead, beyond = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
        if ahead in self.walls:
            return self
        if ahead not in self.crates:
            return replace(self, hero=ahead)
        if beyond in self.walls or beyond in self.crates:
            return self
        return replace(self, hero=ahead, crates=self.crates - {ahead} | {beyond})
