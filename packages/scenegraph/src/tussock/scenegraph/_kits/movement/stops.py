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

X_SIDES, Y_SIDES, BOTTOM_SIDE = 0b0011, 0b1100, 0b1000


def side(axis: int, forward: bool) -> int:
    return 1 << (2 * axis + forward)


def sides_of(stops: Stops) -> int:
    total = 0
    for sides in stops.values():
        total |= sides
    return total


def axis_of(sides: int) -> Axis:
    return "y" if not sides & X_SIDES else "both" if sides & Y_SIDES else "x"
