"""What happens to a node that passes the WorldBounds by more than a `margin`."""

from .._tree.component import Component
from .mover import check_one_edge_rule
from .world import WorldBounds


class _EdgeRule(Component):
    def __init__(self, margin: float = 0.0) -> None:
        self.margin = margin

    def on_attach(self) -> None:
        self.node.system(WorldBounds)
        check_one_edge_rule(self)

    def _component_rules_edges(self) -> bool:
        return True


class ScreenWrap(_EdgeRule):
    """Brings its node back in on the opposite side. Add it after the mover."""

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
    """Frees its node."""

    def on_update(self, dt: float) -> None:
        node = self.node
        area = node.system(WorldBounds).bounds.grown(self.margin)
        x, y = node.world_position
        if not (area.x <= x <= area.right and area.y <= y <= area.bottom):
            node.queue_free()
