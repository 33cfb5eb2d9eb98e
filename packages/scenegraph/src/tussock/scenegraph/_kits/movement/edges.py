"""The components that deal with a node that passes the WorldBounds."""

from ..._tree.component import Component
from .mover import check_one_edge_rule
from .world import WorldBounds


class _EdgeRule(Component):
    _handles_edges = True

    def __init__(self, margin: float = 0.0) -> None:
        self.margin = margin
        """How far outside the bounds the node's position may go first."""

    def on_attach(self) -> None:
        self.node.system(WorldBounds)
        check_one_edge_rule(self)


class ScreenWrap(_EdgeRule):
    """A component that brings its node back in on the opposite side. Add it after the mover."""

    def on_update(self, dt: float) -> None:
        node = self.node
        area = node.system(WorldBounds).bounds.grown(self.margin)
        x, y = node.world_position
        if not (area.contains(x, y) or area.is_empty):
            node.world_position = (
                area.x + (x - area.x) % area.width,
                area.y + (y - area.y) % area.height,
            )
            node.teleport(node.x, node.y)


class DespawnOffscreen(_EdgeRule):
    """A component that frees its node once it has left the WorldBounds."""

    def on_update(self, dt: float) -> None:
        node = self.node
        area = node.system(WorldBounds).bounds.grown(self.margin)
        x, y = node.world_position
        if not (area.x <= x <= area.right and area.y <= y <= area.bottom):
            node.queue_free()
