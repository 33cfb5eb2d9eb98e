"""The base of the components that change a sprite: their own node, or one of its children."""

from typing import Generic, TypeVar

from ..._tree.component import Component
from ..._tree.node import NotFoundError
from ..._tree.sprite import Sprite

S = TypeVar("S", bound=Sprite)


class SpriteDriver(Component, Generic[S]):
    """The base of the components that change a sprite."""

    __slots__ = ("awake_timer", "node_ref")

    def __init__(self, kind: type[S], sprite: S | None) -> None:
        self.reserve_attributes()
        self._kind = kind
        self._sprite = sprite

    @property
    def sprite(self) -> S:
        """The sprite that was given unless it was removed, else the node, else its only sprite."""
        return find_sprite(self, self._kind, self._sprite)


def find_sprite(component: Component, kind: type[S], given: S | None) -> S:
    """Returns `given` unless it was removed, else a component's node, else its only sprite."""
    node = component.node_ref() or component.node
    if given is not None and (node.signals_muted or not given.signals_muted):
        return given
    if isinstance(node, kind):
        return node
    found = [child for child in node.children if isinstance(child, kind)]
    if len(found) != 1:
        raise NotFoundError(
            f"{node!r} is no {kind.__name__} and has {len(found)} as children. "
            f"Tell its {type(component).__name__} which one to use, with sprite=."
        )
    return found[0]
