"""Targeting: keeps track of the nearest node on a layer."""

from weakref import ref

from .._collision.queries import Layers
from .._collision.world import CollisionWorld
from .._tree.component import Component
from .._tree.node import Node2D


class Targeting(Component):
    """Looks for a collider's centre within `range` of its node, afresh in each update."""

    def __init__(self, range: float, layer: Layers = None) -> None:
        self.range, self.layer = range, layer
        self._target: ref[Node2D] | None = None

    @property
    def target(self) -> Node2D | None:
        """None when nothing is in range, and as soon as the target is freed."""
        node = self._target() if self._target else None
        return node if node is not None and node.in_tree and not node.is_queued else None

    def on_attach(self) -> None:
        self.node.system(CollisionWorld)
        self._target = None

    def on_update(self, dt: float) -> None:
        node = self.node
        x, y = node.world_position
        found = node.system(CollisionWorld).nearest(
            x, y, self.layer, within=self.range, ignore=node
        )
        self._target = ref(found.node) if found else None
