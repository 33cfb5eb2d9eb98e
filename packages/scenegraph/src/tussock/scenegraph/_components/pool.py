"""Pool: freed nodes are used again instead of being rebuilt."""

from collections.abc import Callable
from typing import Concatenate, Generic, ParamSpec, TypeVar

from .._tree.component import Component
from .._tree.node import Node2D

N = TypeVar("N", bound=Node2D)
P = ParamSpec("P")


class Pool(Component, Generic[N]):
    """Spawns children of its node, and takes each back when its `queue_free` is swept."""

    def __init__(self, factory: Callable[[], N]) -> None:
        self.created = 0
        """How many nodes the factory has made."""
        self._factory = factory
        self._idle: list[N] = []

    @property
    def idle(self) -> int:
        """How many nodes wait to be used again."""
        return len(self._idle)

    def spawn(
        self, reset: Callable[Concatenate[N, P], object], /, *args: P.args, **kwargs: P.kwargs
    ) -> N:
        """Calls `reset(node, ...)` on an idle or new node, and then adds it to the tree."""
        while self._idle and self._idle[-1].parent is not None:
            self._idle.pop()
        if self._idle:
            node = self._idle.pop()
        else:
            node = self._factory()
            node.freed.connect(self._take_back)
            self.created += 1
        node._node_mute(False)  # What `reset` sets may be reported by the node's own signals.
        reset(node, *args, **kwargs)
        return self.node.add_node(node)

    def _take_back(self, node: N) -> None:
        self._idle.append(node)
