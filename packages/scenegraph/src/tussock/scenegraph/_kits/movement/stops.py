"""What stopped a move, and on which sides."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from ..._tree.node import Node2D
from ..collision.collider import Collider

Axis: TypeAlias = Literal["x", "y", "both"]


class Blocker(NamedTuple):
    """Something that stopped a mover."""

    layer: str
    """The collider's layer, or "tiles" or "bounds"."""
    collider: Collider | None = None
    """The collider, or None for tiles and bounds."""

    @property
    def node(self) -> Node2D | None:
        """The collider's node, or None once that is removed or freed."""
        try:
            node = self.collider.node if self.collider else None
        except RuntimeError:  # The node no longer exists.
            return None
        return None if node is None or node.signals_muted else node


TILES, BOUNDS = Blocker("tiles"), Blocker("bounds")

Stops: TypeAlias = dict[Blocker, int]
"""The blockers of a move, each with bits for the sides that it stopped: left, right, top, bottom.
"""

X_SIDES, Y_SIDES, TOP_SIDE, BOTTOM_SIDE = 0b0011, 0b1100, 0b0100, 0b1000
STANDING = {TILES: BOTTOM_SIDE}
"""The stops of a body that only stands on tiles. All such bodies share this object."""
PROBE = 1e-3
"""How far below a body its floor may be: more than rounding, and too little to be seen."""
# A long diagonal is cut into steps no larger than the mover, so that it cannot go round what lies
# on the line. Each step is swept whole, so more steps than this would still cross no wall.
MAX_STEPS = 256


class Sides(int):
    """The sides that a blocker of any shape stopped, with its normal in the world for each."""

    normals: dict[int, tuple[float, float]]


def note(stops: Stops, blocker: Blocker, side: int, normal: tuple[float, float]) -> None:
    before = stops.get(blocker, 0)
    stops[blocker] = sides = Sides(before | side)
    sides.normals = {**getattr(before, "normals", {}), side: normal}


def normals_in(sides: int) -> list[tuple[float, float]]:
    """Returns the normals of sides that a cast found. Those of other sides are along the axes."""
    return list(sides.normals.values()) if isinstance(sides, Sides) else []


def side(axis: int, forward: bool) -> int:
    return 1 << (2 * axis + forward)


def sides_of(stops: Stops) -> int:
    total = 0
    for sides in stops.values():
        total |= sides
    return total


def axis_of(sides: int) -> Axis:
    return "y" if not sides & X_SIDES else "both" if sides & Y_SIDES else "x"
