"""Pool, which uses freed nodes again in place of building new ones."""

from collections.abc import Callable
from typing import Concatenate, Generic, ParamSpec, TypeVar

from ..._tree.component import Component
from ..._tree.node import Node2D

N = TypeVar("N", bound=Node2D)
P = ParamSpec("P")


class Pool(Component, Generic[N]):
    """A component that spawns children of its node, and takes each back when it is freed."""

    def __init__(self, factory: Callable[[], N]) -> None:
        self.created = 0
        """The number of nodes that the factory has made."""
        self._factory = factory
        self._idle: list[N] = []

    @property
    def idle(self) -> int:
        """The number of nodes that wait to be used again."""
        return len(self._idle)

    def spawn(
        self, reset: Callable[Concatenate[N, P], object], /, *args: P.args, **kwargs: P.kwargs
    ) -> N:
        """Calls `reset(node, ...)` on an idle or new node, adds it as a child, and returns it."""
        while self._idle and self._idle[-1].parent is not None:
            self._idle.pop()
        if self._idle:
            node = self._idle.pop()
        else:
            node = self._factory()
            node.freed.connect(self._take_back)
            self.created += 1
        node.mute_signals(False)  # What `reset` sets may be reported by the node's own signals.
        reset(node, *args, **kwargs)
        return self.node.add_node(node)

    def _take_back(self, node: N) -> None:
        self._idle.append(node)
