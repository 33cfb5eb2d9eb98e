"""Signals: one object tells any number of others that something happened."""

from __future__ import annotations

from collections.abc import Callable
from types import MethodType
from typing import Any, Generic, TypeVarTuple
from weakref import ref

Payload = TypeVarTuple("Payload")


class WeakListener:
    """A base for objects that a signal must not keep alive. Nodes and components have it.

    A connection to one of their methods ends when the object goes, so a freed node leaks through
    no signal, and a node that listens to its own parts makes no reference cycle.
    """

    __slots__ = ("__weakref__",)


class Connection:
    """One listener's place on a signal."""

    __slots__ = ("_function", "_owner")

    def __init__(self, listener: Callable[..., object]) -> None:
        self._function: Callable[..., object] | None = listener
        self._owner: ref[WeakListener] | None = None
        if isinstance(listener, MethodType) and isinstance(listener.__self__, WeakListener):
            self._function, self._owner = listener.__func__, ref(listener.__self__)

    @property
    def connected(self) -> bool:
        return self._function is not None and (self._owner is None or self._owner() is not None)

    def disconnect(self) -> None:
        """The listener is not called again, even by an emit under way. Twice is harmless."""
        self._function = None

    def _call(self, payload: tuple[Any, ...]) -> None:
        if self._function is None:
            return
        if self._owner is None:
            self._function(*payload)
        elif (owner := self._owner()) is not None:
            self._function(owner, *payload)


class Signal(Generic[*Payload]):
    """Calls its listeners in the order they connected. `Signal[int, str]` types the payload.

    A listener that connects during an emit first hears the next one.
    """

    __slots__ = ("_connections", "_prune_at")

    def __init__(self) -> None:
        self._connections: list[Connection] = []
        self._prune_at = 8

    def connect(self, listener: Callable[[*Payload], object]) -> Connection:
        if not callable(listener):
            raise TypeError(f"connect() takes the function to call, not {listener!r}.")
        if len(self._connections) >= self._prune_at:
            self._connections = [each for each in self._connections if each.connected]
            self._prune_at = 2 * len(self._connections) + 8
        connection = Connection(listener)
        self._connections.append(connection)
        return connection

    def emit(self, *payload: *Payload) -> None:
        for connection in tuple(self._connections):
            connection._call(payload)

    @property
    def listener_count(self) -> int:
        return sum(connection.connected for connection in self._connections)
