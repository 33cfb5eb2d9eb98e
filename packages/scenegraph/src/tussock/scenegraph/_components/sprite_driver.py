"""The base of components that work a sprite: their own node, or one of its children."""

from typing import Generic, TypeVar
from weakref import ref

from .._nodes.sprite import Sprite
from .._tree.component import Component
from .._tree.lookup import NotFoundError

S = TypeVar("S", bound=Sprite)


class SpriteDriver(Component, Generic[S]):
    def __init__(self, kind: type[S], sprite: S | None) -> None:
        self._kind = kind
        self._sprite = None if sprite is None else ref(sprite)

    @property
    def sprite(self) -> S:
        """The one given, or else the node itself, or else its only child of that kind."""
        if self._sprite and (given := self._sprite()) is not None:
            return given
        node = self.node
        if isinstance(node, self._kind):
            return node
        found = [child for child in node.children if isinstance(child, self._kind)]
        if len(found) != 1:
            raise NotFoundError(
                f"{node!r} is no {self._kind.__name__} and has {len(found)} as children. "
                f"Tell its {type(self).__name__} which one to use, with sprite=."
            )
        return found[0]
