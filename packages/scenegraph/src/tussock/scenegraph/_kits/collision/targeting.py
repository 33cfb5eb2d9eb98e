"""Targeting, which keeps track of the nearest node on a collider layer."""

from weakref import ref

from ..._tree.component import Component
from ..._tree.node import Node2D
from .collider import Collider, Layers
from .world import CollisionWorld


class Targeting(Component):
    """A component that finds, in each update, the nearest collider within `range` of its node."""

    def __init__(self, range: float, layer: Layers = None) -> None:
        self.range = range
        """The furthest that a target's centre may be, in world units."""
        self.layer = layer
        """The layer or layers to look in, or None for all."""
        self._target: ref[Collider] | None = None
        self._serial = 0

    @property
    def target(self) -> Node2D | None:
        """The nearest collider's node, or None if none is in range or it has been freed."""
        found = self._target() if self._target else None
        is_same = found is not None and found._serial == self._serial and found.is_collidable
        return found.node if found and is_same else None

    def on_attach(self) -> None:
        self.node.system(CollisionWorld).check_layers(self.layer)
        self._target = None

    def on_update(self, dt: float) -> None:
        node = self.node
        x, y = node.world_position
        found = node.system(CollisionWorld).nearest(
            x, y, self.layer, within=self.range, ignore=node
        )
        self._target, self._serial = (ref(found), found._serial) if found else (None, 0)
