"""Targeting: keeps track of the nearest node on a layer."""

from weakref import ref

from .._collision.colliders import Collider
from .._collision.queries import Layers
from .._collision.world import CollisionWorld
from .._tree.component import Component
from .._tree.node import Node2D


class Targeting(Component):
    """Looks for a collider's centre within `range` of its node, afresh in each update."""

    def __init__(self, range: float, layer: Layers = None) -> None:
        self.range, self.layer = range, layer
        self._target: ref[Collider] | None = None
        self._serial = 0

    @property
    def target(self) -> Node2D | None:
        """None when nothing is in range, and as soon as the target is freed."""
        found = self._target() if self._target else None
        same_life = found is not None and found._serial == self._serial and found._present()
        return found.node if found and same_life else None

    def on_attach(self) -> None:
        self.node.system(CollisionWorld)._check_layers(self.layer)
        self._target = None

    def on_update(self, dt: float) -> None:
        node = self.node
        x, y = node.world_position
        found = node.system(CollisionWorld).nearest(
            x, y, self.layer, within=self.range, ignore=node
        )
        self._target, self._serial = (ref(found), found._serial) if found else (None, 0)
