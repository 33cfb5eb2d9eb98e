"""The values of one column in one world."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._column import Column
from ._entities import SLOT, Entities, grown

Rows = slice | NDArray[np.intp]


@dataclass(eq=False, slots=True)
class Loan:
    """Rows that an `arrays` block has open. Until it ends, `array` is the truth about them."""

    entities: Entities
    rows: Rows
    array: NDArray[Any]


class Store:
    """A sparse set. Changes only append rows and mark them dead, so a lent row never moves.

    `tidy` packs the rows in the order of their entities' creation. Two columns of the same
    entities then line up, and can be lent with no copy.
    """

    def __init__(self, column: Column[Any]) -> None:
        self.column = column
        self.version = 0
        """Changes whenever a row comes, goes or moves."""
        self._values = np.zeros((0, *column.shape), column.dtype)
        self._owners: Entities = np.zeros(0, np.int64)
        """Each row's entity, or 0 for a dead row."""
        self._rows = np.full(1, -1, np.intp)
        """Each slot's row, or -1. The last is always -1, and stands for all slots beyond it."""
        self._count = self._dead = 0
        self._ordered, self._newest = True, 0
        self._loans: list[Loan] = []

    def __len__(self) -> int:
        return self._count - self._dead

    def __getstate__(self) -> dict[str, Any]:
        """A copy has what open blocks have written so far, and no open block of its own."""
        self._flush()
        return vars(self) | {"_loans": []}

    def row(self, entity: int) -> int:
        slot = entity & SLOT
        return self._rows.item(slot) if slot < len(self._rows) else -1

    def rows(self, entities: Entities) -> NDArray[np.intp]:
        return self._rows.take(entities & SLOT, mode="clip")

    def span(self, entities: Entities) -> slice | None:
        """Their rows, if those are side by side and in the same order."""
        start = self.row(entities.item(0)) if len(entities) else 0
        rows = slice(start, start + len(entities))
        if start >= 0 and np.array_equal(self._owners[: self._count][rows], entities):
            return rows
        return None

    def entities(self) -> Entities:
        """In order. It may be a view, which the next change spoils."""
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
            row = self._append(1, entity & SLOT, entity, entity)
            self._owners[row], self._rows[entity & SLOT] = entity, row
            self._values[row] = value
        else:
            array, row = self._place(entity, row)
            array[row] = value

    def put_many(self, entities: Entities, values: NDArray[Any]) -> None:
        """`entities` must be in order."""
        rows = self.rows(entities)
        new = rows < 0
        if not new.all():
            self._flush()
            self._values[rows[~new]] = values[~new]
            for loan in self._loans:
                loan.array[...] = self._values[loan.rows]
            entities, values = entities[new], values[new]
        if len(entities):
            slots = entities & SLOT
            start = self._append(len(entities), int(slots.max()), entities[0], entities[-1])
            self._owners[start : self._count] = entities
            self._values[start : self._count] = values
            self._rows[slots] = np.arange(start, self._count)

    def drop(self, entity: int) -> None:
        if (row := self.row(entity)) >= 0:
            self._owners[row], self._rows[entity & SLOT] = 0, -1
            self._dead += 1
            self.version += 1

    def drop_many(self, entities: Entities) -> None:
        rows = self.rows(entities)
        if count := int(np.count_nonzero(held := rows >= 0)):
            self._owners[rows[held]], self._rows[entities[held] & SLOT] = 0, -1
            self._dead += count
            self.version += 1

    def tidy(self) -> None:
        if self._loans or (self._ordered and not self._dead):
            return
        owners = self._owners[: self._count]
        kept = np.flatnonzero(owners != 0)
        if not self._ordered:
            kept = kept[np.argsort(owners[kept], kind="stable")]
        count = len(kept)
        self._values[:count] = self._values.take(kept, axis=0)
        self._owners[:count] = owners = owners.take(kept)
        self._rows[owners & SLOT] = np.arange(count)
        self._count, self._dead, self._ordered = count, 0, True
        self._newest = int(owners[-1]) if count else 0
        self.version += 1

    def read(self, rows: Rows) -> NDArray[Any]:
        self._flush()
        if isinstance(rows, slice):
            return self._values[rows].copy()
        return self._values.take(rows, axis=0)

    def lend(self, entities: Entities, rows: Rows) -> Loan:
        if self._loans:
            lent = np.zeros(self._count, np.bool_)
            for other in self._loans:
                lent[other.rows] = True
            if lent[rows].any():
                raise RuntimeError(
                    f"{self.column!r} is open already for some of these entities, in another "
                    "`with world.arrays(...)`. Use that block's array, or world.read(...)."
                )
        array = self._values[rows] if isinstance(rows, slice) else self.read(rows)
        self._loans.append(Loan(entities, rows, array))
        return self._loans[-1]

    def take_back(self, loan: Loan) -> None:
        self._write_back(loan)
        self._loans.remove(loan)
        # A late write would be lost, or land on another entity.
        loan.array.flags.writeable = False

    def _flush(self) -> None:
        for loan in self._loans:
            self._write_back(loan)

    def _write_back(self, loan: Loan) -> None:
        if loan.array.base is self._values or not loan.array.size:
            return
        # NumPy scatters several times faster when each row is one item.
        row = np.dtype(np.int64 if (size := loan.array[0].nbytes) == 8 else f"V{size}")
        self._values.reshape(-1).view(row)[loan.rows] = loan.array.reshape(-1).view(row)

    def _place(self, entity: int, row: int) -> tuple[NDArray[Any], int]:
        for loan in self._loans:
            at = int(loan.entities.searchsorted(entity))
            if at < len(loan.entities):
                rows = loan.rows
                if (rows.start + at if isinstance(rows, slice) else rows[at]) == row:
                    return loan.array, at
        return self._values, row

    def _append(self, count: int, last_slot: int, oldest: int, newest: int) -> int:
        """Makes room for rows at the end, and returns the first."""
        if self._count + count > len(self._owners):
            # A column that is never viewed must not pile up dead rows.
            if self._dead > self._count // 2:
                self.tidy()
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
