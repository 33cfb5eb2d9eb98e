"""A weak map whose dead entries are removed only when its owner asks."""

import weakref
from typing import Generic, TypeVar

Value = TypeVar("Value")


class WeakStore(Generic[Value]):
    """Values by the `id` of an object that is not kept alive.

    A dead object's key is only queued, so it may die at any moment and on any thread. An id can be
    reused: call `remove_dead` before looking up objects that were made since the last call.
    """

    def __init__(self) -> None:
        self.by_id: dict[int, Value] = {}
        self._references: dict[int, weakref.ref[object]] = {}
        self._dead: list[int] = []

    def add(self, owner: object, value: Value) -> None:
        key, dead = id(owner), self._dead
        self._references[key] = weakref.ref(owner, lambda _: dead.append(key))
        self.by_id[key] = value

    def remove(self, key: int) -> Value:
        del self._references[key]
        return self.by_id.pop(key)

    def remove_dead(self) -> list[Value]:
        """Removes and returns the values whose owners have died."""
        values = []
        while self._dead:
            if (key := self._dead.pop()) in self.by_id:
                values.append(self.remove(key))
        return values
