"""Entity ids, and which of them are alive."""

from typing import Any, NewType, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import StaleEntityError

Entity = NewType("Entity", int)
"""The id of an entity: a positive int that fits an int64 and is never used again.

Its high bits are a generation and its low bits a slot. Slots are reused and generations are not, so
a later entity always has a larger id.
"""

Entities: TypeAlias = NDArray[np.int64]
"""An int64 array of entities' ids."""

_SLOT_BITS = 24
SLOT_MASK = (1 << _SLOT_BITS) - 1
"""`entity & SLOT_MASK` is a small number that no other living entity has."""
MAX_GENERATION = (1 << (63 - _SLOT_BITS)) - 1
_FREE = -1


def grown(array: NDArray[Any], length: int, fill: int = 0) -> NDArray[Any]:
    """A copy with at least `length` rows. It doubles, so that adding rows seldom copies."""
    larger = np.full((max(length, 2 * len(array)), *array.shape[1:]), fill, array.dtype)
    larger[: len(array)] = array
    return larger


def as_entities(entities: ArrayLike) -> Entities:
    array = np.asarray(entities)
    if array.ndim != 1 or (array.size and array.dtype != np.int64):
        raise TypeError(
            f"Expected a list or an int64 array of entities, not {array.dtype} of shape "
            f"{array.shape}. To pick some by a mask, pass entities[mask]."
        )
    return array.astype(np.int64, copy=False)


class Slots:
    """Hands out ids, and knows which are alive."""

    def __init__(self) -> None:
        self.occupants: Entities = np.full(64, _FREE, np.int64)
        """The entity in each slot."""
        self._used = 0
        self._free: list[int] = []
        self._generation = 0

    def __len__(self) -> int:
        return self._used - len(self._free)

    def state(self) -> tuple[Entities, list[int], int]:
        """The living entities, the free slots and the latest generation, which decide later ids."""
        return self.living(), list(self._free), self._generation

    def restore(self, living: Entities, free: list[int], generation: int) -> None:
        """Takes back what `state` returned. Raises ValueError if no world can have had it."""
        used, generations = len(living) + len(free), living >> _SLOT_BITS
        slots = np.concatenate([living & SLOT_MASK, np.array(free, np.int64)])
        if not (
            used <= SLOT_MASK + 1
            and np.array_equal(np.sort(slots), np.arange(used))
            and (np.diff(generations, prepend=0) > 0).all()
            and generations.max(initial=0) <= generation <= MAX_GENERATION
        ):
            raise ValueError("Its entities, free slots and generation do not agree.")
        self.occupants = np.full(max(used, 1), _FREE, np.int64)
        self.occupants[living & SLOT_MASK] = living
        self._used, self._free, self._generation = used, free, generation

    def alive(self, entity: int) -> bool:
        slot = entity & SLOT_MASK
        return bool(slot < self._used and entity > 0 and self.occupants.item(slot) == entity)

    def which_alive(self, entities: Entities) -> NDArray[np.bool_]:
        held = self.occupants.take(entities & SLOT_MASK, mode="clip")
        alive: NDArray[np.bool_] = (held == entities) & (entities > 0)
        return alive

    def require(self, entity: int) -> None:
        if not self.alive(entity):
            raise StaleEntityError(
                f"Entity {entity} has been destroyed, or was never created. "
                "Test an id that you have kept with `entity in world`."
            )

    def living(self) -> Entities:
        return np.sort(self.occupants[self.occupants != _FREE])

    def take(self) -> Entity:
        self._reserve(1)
        slot = self._free.pop()
        self._generation += 1
        entity = self.occupants[slot] = self._generation << _SLOT_BITS | slot
        return Entity(entity)

    def take_many(self, count: int) -> Entities:
        self._reserve(count)
        left = len(self._free) - count
        slots = np.sort(np.array(self._free[left:], np.int64))
        del self._free[left:]
        generations = np.arange(1, count + 1, dtype=np.int64) + self._generation
        self._generation += count
        entities: Entities = generations << _SLOT_BITS | slots
        self.occupants[slots] = entities
        return entities

    def release(self, entity: int) -> None:
        self.occupants[entity & SLOT_MASK] = _FREE
        self._free.append(entity & SLOT_MASK)

    def release_many(self, entities: Entities) -> None:
        slots = entities & SLOT_MASK
        self.occupants[slots] = _FREE
        self._free += slots.tolist()

    def _reserve(self, count: int) -> None:
        if self._generation + count > MAX_GENERATION:
            raise OverflowError(f"A world creates at most {MAX_GENERATION:,} entities in all.")
        if count > len(self._free):
            used = self._used + count - len(self._free)
            if used > SLOT_MASK + 1:
                raise OverflowError(f"A world holds at most {SLOT_MASK + 1:,} entities at once.")
            if used > len(self.occupants):
                self.occupants = grown(self.occupants, used, _FREE)
            self._free += range(self._used, used)
            self._used = used
