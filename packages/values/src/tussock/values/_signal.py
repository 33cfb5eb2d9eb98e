"""Signals: one object tells any number of others that something happened."""

from __future__ import annotations

from collections.abc import Callable, Generator
from inspect import CO_COROUTINE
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

    signals_muted = False
    """Whether signals skip its methods, as they do for a node that has been removed."""


class Connection:
    """The link from a signal to one listener, which `Signal.connect` returns."""

    __slots__ = ("_function", "_owner")

    def __init__(self, listener: Callable[..., object]) -> None:
        self._function: Callable[..., object] | None = listener
        self._owner: ref[WeakListener] | None = None
        if isinstance(listener, MethodType) and isinstance(listener.__self__, WeakListener):
            self._function, self._owner = listener.__func__, ref(listener.__self__)

    @property
    def connected(self) -> bool:
        """Whether an emit would call the listener now."""
        owner = self._owner() if self._owner else None
        return self._alive and (owner is None or not owner.signals_muted)

    def disconnect(self) -> None:
        """Stops the calls to the listener, even from an emit under way. Twice is harmless."""
        self._function = None

    @property
    def _alive(self) -> bool:
        return self._function is not None and (self._owner is None or self._owner() is not None)


class Signal(Generic[*Payload]):
    """An event that calls its listeners in the order in which they connected.

    `Signal[int, str]` gives the types of its arguments.

    A listener that connects during an emit first hears the next one.
    """

    __slots__ = ("_connections", "_prune_at")

    def __init__(self) -> None:
        self._connections: dict[object, Connection] = {}
        self._prune_at = 8

    def connect(self, listener: Callable[[*Payload], object]) -> Connection:
        """Adds a listener. Adding a node's or component's method again changes nothing."""
        if not callable(listener):
            raise TypeError(f"connect() takes the function to call, not {listener!r}.")
        if len(self._connections) >= self._prune_at:
            self._connections = {k: each for k, each in self._connections.items() if each._alive}
            self._prune_at = 2 * len(self._connections) + 8
        new = Connection(listener)
        if (code := getattr(new._function, "__code__", None)) and code.co_flags & CO_COROUTINE:
            raise TypeError(
                f"{code.co_name} is an `async def`, which a signal cannot run. Connect "
                f"`lambda: node.run_script({code.co_name}())`, or await the signal in a script."
            )
        key = new if new._owner is None else (id(new._owner()), new._function)
        if (old := self._connections.get(key)) is not None:
            if old._alive:
                return old
            del self._connections[key]
        self._connections[key] = new
        return new

    def emit(self, *payload: *Payload) -> None:
        """Calls each listener with these arguments."""
        if self._connections:
            for connection in tuple(self._connections.values()):
                if (function := connection._function) is None:
                    continue
                if (link := connection._owner) is None:
                    function(*payload)
                elif (owner := link()) is not None and not owner.signals_muted:
                    function(owner, *payload)

    def __await__(self) -> Generator[Any, Any, Any]:
        """In a script, waits for the next emit. It gives None, the one argument, or a tuple."""
        return (yield self)

    @property
    def listener_count(self) -> int:
        """The number of listeners that an emit would call now."""
        return sum(connection.connected for connection in self._connections.values())
