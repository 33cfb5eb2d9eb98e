"""The rules of a step from cell to cell, which every search shares.

Searches work on a grid with a ring of walls around it, so that no step needs a bounds check, and
name a cell by its index in that grid's rows laid end to end.
"""

from math import sqrt

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._solid_grid import SolidGrid

DIAGONAL = round(sqrt(2) * 2**36) / 2**36
"""The root of 2, with few enough bits that sums are exact and routes of one length tie."""

STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
LENGTHS = (1.0, 1.0, 1.0, 1.0, DIAGONAL, DIAGONAL, DIAGONAL, DIAGONAL)

MoveTable = list[tuple[tuple[int, float], ...]]
"""For each value of `legal_moves`, each step's change of index and its length."""


def with_border(solid: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Returns a copy with a ring of walls around it."""
    walls = np.ones((solid.shape[0] + 2, solid.shape[1] + 2), np.bool_)
    walls[1:-1, 1:-1] = solid
    return walls


def legal_moves(walls: NDArray[np.bool_], diagonals: bool) -> NDArray[np.uint8]:
    """For each cell inside the outer ring, bit n says whether it may take STEPS[n]."""
    height, width = walls.shape
    free = (~walls).view(np.uint8)

    def at(dx: int, dy: int) -> NDArray[np.uint8]:
        return free[1 + dy : height - 1 + dy, 1 + dx : width - 1 + dx]

    moves = np.zeros((height - 2, width - 2), np.uint8)
    for bit, (dx, dy) in enumerate(STEPS if diagonals else STEPS[:4]):
        legal = at(dx, dy) & at(dx, 0) & at(0, dy) if dx and dy else at(dx, dy)
        moves |= legal * np.uint8(1 << bit)
    moves *= at(0, 0)
    return moves


def move_table(row: int) -> MoveTable:
    """Returns the MoveTable of a bordered grid with `row` cells in a row."""
    table: MoveTable = [()]
    for (dx, dy), length in zip(STEPS, LENGTHS, strict=True):
        step = ((dy * row + dx, length),)
        table += [steps + step for steps in table]
    return table


def checked_costs(costs: ArrayLike, grid: SolidGrid) -> NDArray[np.float64]:
    """Returns a read-only copy of the costs, or raises ValueError if they do not suit the grid."""
    copy = np.array(costs, np.float64)
    if copy.shape != (grid.height, grid.width):
        raise ValueError(
            f"Costs are indexed [y, x], so for {grid!r} their shape is "
            f"({grid.height}, {grid.width}), not {copy.shape}."
        )
    usable = (copy > 0) & (copy < np.inf)
    if not usable.all():
        y, x = np.argwhere(~usable)[0]
        raise ValueError(
            f"The cell ({x}, {y}) costs {copy[y, x]}. A cost is finite and more than 0; "
            "to bar a cell, make it solid."
        )
    copy.flags.writeable = False
    return copy
