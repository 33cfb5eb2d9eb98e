"""ColliderObserver, the base of a system that keeps its own copy of the colliders below it."""

from typing import Any, ClassVar

from tussock.values import hook

from ..._tree.component import Component


class ColliderObserver(Component):
    """The base of a system that hears of the colliders below it, with or without a CollisionWorld.

    A collider tells only the nearest one.
    """

    notifies_subtree = True
    is_subclassed: ClassVar[bool] = False
    """Until it is, colliders need not look for one."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        ColliderObserver.is_subclassed = True

    @hook
    def on_collider_changed(self, collider: Any) -> None:
        """Called when a collider comes or goes, or has its shape, layer or `sensor` set."""

    @hook
    def on_collider_teleported(self, collider: Any) -> None:
        """Called after `teleport` has moved a collider."""
