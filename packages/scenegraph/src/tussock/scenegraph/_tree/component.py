"""Components: behaviour that is attached to a node rather than inherited."""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import ref

from tussock.values import WeakListener, hook

from .hooks import Phased

if TYPE_CHECKING:
    from .node import Node2D


class Component(Phased, WeakListener):
    """In each phase a node's components run in the order added, before the node's own hook.

    A component on a scene or the root is a system: nodes below find it with `system()`.
    """

    _component_node: ref[Node2D] | None = None
    _component_number = 0
    _component_attached = False

    @property
    def node(self) -> Node2D:
        node = self._component_node() if self._component_node else None
        if node is None:
            raise RuntimeError(
                f"This {type(self).__name__} is on no node. Use its node in on_attach or later, "
                "and keep a reference to the node."
            )
        return node

    @hook
    def on_attach(self) -> None:
        """It is on a node in a running tree, so systems and sibling components can be found."""

    @hook
    def on_detach(self) -> None:
        """It, or its node, is leaving the tree."""

    def _component_stay_awake(self) -> None:
        if self._component_attached and (tree := self.node._node_tree):
            tree.restless = True

    def _component_is_on(self, node: Node2D) -> bool:
        return self._component_node is not None and self._component_node() is node

    # The engine's own components use these, so that no subclass's hook needs `super()`.

    def _component_entered(self) -> None:
        """Runs just before on_attach."""

    def _component_left(self) -> None:
        """Runs just before on_detach."""

    def _component_added_offline(self) -> None:
        """It was given to a node that is in no running tree, so no on_attach follows yet."""

    def _component_stepped_offline(self) -> None:
        """Its node is about to be run by `control` or `update`, and not by a running tree."""

    def _component_lost_child(self, child: Node2D) -> None:
        """A child of its node was removed."""

    def _component_teleported(self) -> None:
        """Its node, or one that carries it, jumped."""

    def _component_systems_changed(self) -> None:
        """A system above it came or went in a running tree."""

    def _component_announce(self) -> None:
        """Has the components below this system look for theirs again."""
        for node in self.node.walk():
            for each in node.components if node._node_tree else ():
                each._component_systems_changed()

    def _component_rules_edges(self) -> bool:
        """Whether it settles what happens to its node at the world's edge."""
        return False
