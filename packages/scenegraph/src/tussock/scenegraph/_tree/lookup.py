"""How a node finds other nodes, components and systems."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeVar, cast, final, overload

from tussock.draw import ImageSource
from tussock.values import TussockError

from .component import Component
from .spatial import Spatial

if TYPE_CHECKING:
    from .node import Node2D

T = TypeVar("T")


class NotFoundError(TussockError, LookupError):
    """A node, component or system is missing, or more than one fits."""


class Lookup(Spatial):
    """A class given to these methods matches its subclasses too, and may be a mixin."""

    __slots__ = ("_node_children", "_node_components", "name")

    name: str
    _node_children: dict[int, Node2D] | None
    _node_components: dict[type | str, Component] | None

    @property
    def children(self) -> tuple[Node2D, ...]:
        """In the order added."""
        return tuple(self._node_children.values()) if self._node_children else ()

    @property
    def newest_child(self) -> Node2D | None:
        """The last of `children`, at a cost that does not grow with their number."""
        return next(reversed(self._node_children.values())) if self._node_children else None

    @property
    def components(self) -> tuple[Component, ...]:
        """In the order added."""
        return tuple(self._node_components.values()) if self._node_components else ()

    @property
    def root(self) -> Node2D:
        return list(ancestry(cast("Node2D", self)))[-1]

    @property
    def in_tree(self) -> bool:
        """Whether the node is part of a running game."""
        return self._node_tree is not None

    @final
    def walk(self) -> Iterator[Node2D]:
        """This node and all below it, each before its children."""
        waiting = [cast("Node2D", self)]
        while waiting:
            node = waiting.pop()
            yield node
            if node._node_children:
                waiting += reversed(node._node_children.values())

    @overload
    def find_nodes(self, what: type[T]) -> list[T]: ...
    @overload
    def find_nodes(self, what: str) -> list[Node2D]: ...
    def find_nodes(self, what: type | str) -> list[Any]:
        """The nodes of this class, or with this name, in the subtree."""
        if isinstance(what, str):
            return [node for node in self.walk() if node.name == what]
        return [node for node in self.walk() if isinstance(node, what)]

    @overload
    def find_component(self, what: type[T]) -> T | None: ...
    @overload
    def find_component(self, what: str) -> Component | None: ...
    def find_component(self, what: type | str) -> Any:
        """This node's component of this class or name, or None. Two that fit are an error."""
        if not self._node_components:
            return None
        if isinstance(what, str):
            return self._node_components.get(what)
        found = [each for each in self._node_components.values() if isinstance(each, what)]
        if len(found) > 1:
            raise NotFoundError(
                f"{self!r} has {len(found)} {what.__name__} components. Ask for one by its name."
            )
        return found[0] if found else None

    @overload
    def component(self, what: type[T]) -> T: ...
    @overload
    def component(self, what: str) -> Component: ...
    def component(self, what: type | str) -> Any:
        """As `find_component`, but a missing one is an error."""
        found = self.find_component(what)
        if found is None:
            wanted = f"component named {what!r}" if isinstance(what, str) else what.__name__
            raise NotFoundError(f"{self!r} has no {wanted}. Give it one with add_component.")
        return found

    # Callable rather than type, because type checkers refuse a protocol class as a type[T].
    @final
    def find_system(self, kind: Callable[..., T]) -> T | None:
        """The nearest component of this class, from this node up, else the game's own, or None."""
        cls = cast("type[T]", kind)
        for node in ancestry(cast("Node2D", self)):
            if node._node_components and (found := node.find_component(cls)) is not None:
                return found
        return self._node_tree.find_system(cls) if self._node_tree else None

    @final
    def system(self, kind: Callable[..., T]) -> T:
        """As `find_system`, but a missing one is an error."""
        found = self.find_system(kind)
        if found is None:
            fix = (
                "Add one to its scene or to the root."
                if self._node_tree
                else "It is not in a running tree: ask in on_add or later, up to its own "
                "on_remove, which comes before its parent's."
            )
            raise NotFoundError(f"{self!r} finds no {kind.__name__} system. {fix}")
        return found

    def load_asset(self, kind: str, path: str | PathLike[str]) -> Any:
        """For a node that takes asset paths: what the nearest source's method `kind`, such as
        "image" or "sheet", gives for one. That is its scene's group, or else the game's assets,
        which free it some time after the node has left the tree.
        """
        # A component that merely holds an `image` is no source, and is passed over.
        for node in ancestry(cast("Node2D", self)):
            for each in node.components:
                if all(callable(getattr(type(each), name, None)) for name in ("image", kind)):
                    return getattr(each, kind)(path)
        source = self._node_tree.find_system(cast(Any, ImageSource)) if self._node_tree else None
        if not hasattr(source, kind):
            raise NotFoundError(
                f"{self!r} finds no ImageSource to load {str(path)!r} with. "
                f"Put it in a running Game, or give it the {kind} itself."
            )
        lend = getattr(source, "lent_to", None)
        return getattr(lend(self) if lend else source, kind)(path)


def ancestry(node: Node2D | None) -> Iterator[Node2D]:
    """The node, then its parent, and so on up to the root."""
    while node is not None:
        yield node
        node = node.parent
