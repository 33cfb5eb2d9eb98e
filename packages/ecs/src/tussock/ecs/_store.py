"""The values of one column in one world."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._column import Column
from ._entities import SLOT_MASK, Entities, grown

Rows = slice | NDArray[np.intp]


@dataclass(eq=False, slots=True)
class Borrow:
    """The rows that an `arrays` block has open. Until it ends, `array` has their values."""

    entities: Entities
    rows: Rows
    array: NDArray[Any]


class Store:
    """One column's values as a sparse set. Changes only append or mark rows, so none moves.

    `compact` packs the rows in the order of their entities' creation. Two columns of the same
    entities then line up, and can be borrowed with no copy.
    """

    def __init__(self, column: Column[Any]) -> None:
        self.column = column
        self.version = 0
        """A number that changes whenever a row comes, goes or moves."""
        self._values = np.zeros((0, *column.shape), column.dtype)
        self._owners: Entities = np.zeros(0, np.int64)
        """Each row's entity, or 0 for a dead row."""
        self._rows = np.full(1, -1, np.intp)
        """Each slot's row, or -1. The last is always -1, and stands for all slots beyond it."""
        self._count = self._dead = 0
        self._ordered, self._newest = True, 0
        self._borrows: list[Borrow] = []

    def __len__(self) -> int:
        return self._count - self._dead

    def __getstate__(self) -> dict[str, Any]:
        """A copy has what open blocks have written so far, and no open block of its own."""
        self._flush()
        return vars(self) | {"_borrows": []}

    def row(self, entity: int) -> int:
        slot = entity & SLOT_MASK
        return self._rows.item(slot) if slot < len(self._rows) else -1

    def rows(self, entities: Entities) -> NDArray[np.intp]:
        return self._rows.take(entities & SLOT_MASK, mode="clip")

    def span(self, entities: Entities) -> slice | None:
        """Returns the entities' rows as a slice, if those are adjacent and in the same order."""
        start = self.row(entities.item(0)) if len(entities) else 0
        rows = slice(start, start + len(entities))
        if start >= 0 and np.array_equal(self._owners[: self._count][rows], entities):
            return rows
        return None

    def entities(self) -> Entities:
        """Returns its entities in order, perhaps as a view that the next change invalidates."""
        owners = self._owners[: self._count]
        if self._dead:
            owners = owners[owners != 0]
        return owners if self._ordered else np.sort(owners)

    def get(self, entity: int) -> Any:
        array, row = self._place(entity, self.row(entity))
        value = array[row].copy()
        if self.column.shape:
            value.flags.writeable = False
        return value

    def put(self, entity: int, value: NDArray[Any]) -> None:
        row = self.row(entity)
        if row < 0:
            row = self._append(1, entity & SLOT_MASK, entity, entity)
            self._owners[row], self._rows[entity & SLOT_MASK] = entity, row
            self._values[row] = value
        else:
            array, row = self._place(entity, row)
            array[row] = value

    def put_many(self, entities: Entities, values: NDArray[Any]) -> None:
        """Sets the values of entities, which must be in order."""
        rows = self.rows(entities)
        new = rows < 0
        if not new.all():
            self._flush()
            self._values[rows[~new]] = values[~new]
            for borrow in self._borrows:
                borrow.array[...] = self._values[borrow.rows]
            entities, values = entities[new], values[new]
        if len(entities):
            slots = entities & SLOT_MASK
            start = self._append(len(entities), int(slots.max()), entities[0], entities[-1])
            self._owners[start : self._count] = entities
            self._values[start : self._count] = values
            self._rows[slots] = np.arange(start, self._count)

    def drop(self, entity: int) -> None:
        if (row := self.row(entity)) >= 0:
            self._owners[row], self._rows[entity & SLOT_MASK] = 0, -1
            self._dead += 1
            self.version += 1

    def drop_many(self, entities: Entities) -> None:
        rows = self.rows(entities)
        if count := int(np.count_nonzero(held := rows >= 0)):
            self._owners[rows[held]], self._rows[entities[held] & SLOT_MASK] = 0, -1
            self._dead += count
            self.version += 1

    def compact(self) -> None:
        if self._borrows or (self._ordered and not self._dead):
            return
        owners = self._owners[: self._count]
        kept = np.flatnonzero(owners != 0)
        if not self._ordered:
            kept = kept[np.argsort(owners[kept], kind="stable")]
        count = len(kept)
        self._values[:count] = self._values.take(kept, axis=0)
        self._owners[:count] = owners = owners.take(kept)
        self._rows[owners & SLOT_MASK] = np.arange(count)
        self._count, self._dead, self._ordered = count, 0, True
        self._newest = int(owners[-1]) if count else 0
        self.version += 1

    def read(self, rows: Rows) -> NDArray[Any]:
        self._flush()
        if isinstance(rows, slice):
            return self._values[rows].copy()
        return self._values.take(rows, axis=0)

    def borrow_rows(self, entities: Entities, rows: Rows) -> Borrow:
        if self._borrows:
            borrowed = np.zeros(self._count, np.bool_)
            for other in self._borrows:
                borrowed[other.rows] = True
            if borrowed[rows].any():
                raise RuntimeError(
                    f"{self.column!r} is open already for some of these entities, in another "
                    "`with world.arrays(...)`. Use that block's array, or world.read(...)."
                )
        array = self._values[rows] if isinstance(rows, slice) else self.read(rows)
        self._borrows.append(Borrow(entities, rows, array))
        return self._borrows[-1]

    def return_rows(self, borrow: Borrow) -> None:
        self._write_back(borrow)
        self._borrows.remove(borrow)
        # A late write would be lost, or land on another entity.
        borrow.array.flags.writeable = False

    def _flush(self) -> None:
        for borrow in self._borrows:
            self._write_back(borrow)

    def _write_back(self, borrow: Borrow) -> None:
        if borrow.array.base is self._values or not borrow.array.size:
            return
        # NumPy scatters several times faster when each row is one item.
        row = np.dtype(np.int64 if (size := borrow.array[0].nbytes) == 8 else f"V{size}")
        self._values.reshape(-1).view(row)[borrow.rows] = borrow.array.reshape(-1).view(row)

    def _place(self, entity: int, row: int) -> tuple[NDArray[Any], int]:
        for borrow in self._borrows:
            at = int(borrow.entities.searchsorted(entity))
            if at < len(borrow.entities):
                rows = borrow.rows
                if (rows.start + at if isinstance(rows, slice) else rows[at]) == row:
                    return borrow.array, at
        return self._values, row

    def _append(self, count: int, last_slot: int, oldest: int, newest: int) -> int:
        """Makes room for rows at the end, and returns the first."""
        if self._count + count > len(self._owners):
            # A column that is never viewed must not pile up dead rows.
            if self._dead > self._count // 2:
                self.compact()
            if self._count + count > len(self._owners):
                self._owners = grown(self._owners, self._count + count)
                self._values = grown(self._values, self._count + count)
        if last_slot + 1 >= len(self._rows):
            self._rows = grown(self._rows, last_slot + 2, -1)
        self._ordered = self._ordered and oldest > self._newest
        self._newest = newest
        self._count += count
        self.version += 1
        return self._count - count
