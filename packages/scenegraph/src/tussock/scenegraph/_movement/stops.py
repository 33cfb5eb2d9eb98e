"""What stopped a move, and on which sides."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from .._collision.colliders import Collider
from .._tree.node import Node2D

Axis: TypeAlias = Literal["x", "y", "both"]


class Blocker(NamedTuple):
    """What stopped a mover. `tiles` and `bounds` have no collider."""

    layer: str
    collider: Collider | None = None

    @property
    def node(self) -> Node2D | None:
        """The collider's node, or None once that is removed or freed."""
        owner = self.collider._last_node if self.collider else None
        node = owner() if owner else None
        return None if node is None or node.signals_muted else node


TILES, BOUNDS = Blocker("tiles"), Blocker("bounds")

Stops: TypeAlias = dict[Blocker, int]
"""Each with bits for the mover's sides that it stopped: left, right, top and bottom."""

X_SIDES, Y_SIDES = 0b0011, 0b1100


def side(axis: int, forward: bool) -> int:
    return 1 << (2 * axis + forward)


def axis_of(sides: int) -> Axis:
    return "y" if not sides & X_SIDES else "both" if sides & Y_SIDES else "x"
