"""A bounded cache whose hits cost one dictionary look-up."""

from collections.abc import Callable
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Cache(Generic[Key, Value]):
    """Two generations. What is not used in the time that it takes to fill one is let go."""

    def __init__(self, budget: int, weigh: Callable[[Value], int]) -> None:
        self._young: dict[Key, Value] = {}
        self._old: dict[Key, Value] = {}
        self._budget, self._weigh, self._weight = budget, weigh, 0

    def get(self, key: Key) -> Value | None:
        value = self._young.get(key)
        if value is None and (value := self._old.pop(key, None)) is not None:
            self.put(key, value)
        return value

    def put(self, key: Key, value: Value) -> None:
        self._young[key] = value
        self._weight += self._weigh(value)

    def age(self) -> None:
        """Call it between batches of work, so that a batch of any size is there for the next."""
        if self._weight > self._budget:
            self._old, self._young, self._weight = self._young, {}, 0

    def discard(self, unwanted: Callable[[Value], bool]) -> None:
        for generation in (self._young, self._old):
            for key in [key for key, value in generation.items() if unwanted(value)]:
                del generation[key]
