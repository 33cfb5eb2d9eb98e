"""A bounded cache whose hits cost one dictionary look-up."""

from collections.abc import Callable
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Cache(Generic[Key, Value]):
    """A cache in two generations. An entry is dropped if it goes unused while one fills up."""

    def __init__(self, budget: int, weigh: Callable[[Value], int]) -> None:
        self._new: dict[Key, Value] = {}
        self._old: dict[Key, Value] = {}
        self._budget, self._weigh, self._weight = budget, weigh, 0

    def get(self, key: Key) -> Value | None:
        value = self._new.get(key)
        if value is None and (value := self._old.pop(key, None)) is not None:
            self.put(key, value)
        return value

    def put(self, key: Key, value: Value) -> None:
        self._new[key] = value
        self._weight += self._weigh(value)

    def age(self) -> None:
        """Starts a new generation if this one is full.

        Call it between batches of work, so that a batch of any size is still there for the next.
        """
        if self._weight > self._budget:
            self._old, self._new, self._weight = self._new, {}, 0

    def discard(self, unwanted: Callable[[Value], bool]) -> None:
        """Removes the entries whose values match."""
        for generation in (self._new, self._old):
            for key in [key for key, value in generation.items() if unwanted(value)]:
                del generation[key]
