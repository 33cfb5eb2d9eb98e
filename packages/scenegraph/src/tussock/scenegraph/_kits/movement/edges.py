"""The components that deal with a node that passes the WorldBounds."""

from ..._tree.component import Component
from ..._tree.node import world_placement
from .mover import check_one_edge_rule
from .world import WorldBounds


class _EdgeRule(Component):
    _handles_edges = True
    _world: WorldBounds | None = None
    """Kept only in a running tree, which says when a system comes or goes."""

    def __init__(self, margin: float = 0.0) -> None:
        self.reserve_attributes()
        self._world = None
        self.margin = margin
        """How far outside the bounds the node's position may go first."""

    def on_attach(self) -> None:
        self._world = self.node.system(WorldBounds)
        check_one_edge_rule(self)

    def on_detach(self) -> None:
        self._world = None

    def on_systems_changed(self) -> None:
        self._world = None

    def _place_in_area(self) -> tuple[float, float, float, float, float, float]:
        """Returns the node's world x and y, and the rectangle that it may be in."""
        node, margin = self.node_ref(), self.margin
        if (world := self._world) is None:
            world = node.system(WorldBounds)
            self._world = world if self.in_tree else None
        (left, top, width, height), (x, y, _, _) = world.bounds, world_placement(node)
        return x, y, left - margin, top - margin, width + 2 * margin, height + 2 * margin


class ScreenWrap(_EdgeRule):
    """A component that brings its node back in on the opposite side. Add it after the mover."""

    def on_update(self, dt: float) -> None:
        x, y, left, top, width, height = self._place_in_area()
        if not (left <= x < left + width and top <= y < top + height) and width > 0 < height:
            node = self.node
            node.world_position = left + (x - left) % width, top + (y - top) % height
            node.teleport(node.x, node.y)


class DespawnOffscreen(_EdgeRule):
    """A component that frees its node once it has left the WorldBounds."""

    def on_update(self, dt: float) -> None:
        x, y, left, top, width, height = self._place_in_area()
        if not (left <= x <= left + width and top <= y <= top + height):
            self.node.queue_free()
