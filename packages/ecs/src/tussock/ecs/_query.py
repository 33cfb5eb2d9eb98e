"""Query: the entities that have some object components, kept up to date as they change."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from itertools import chain, compress, islice
from operator import length_hint
from typing import Any, Generic, TypeVar, cast
from weakref import ref

import numpy as np

from ._entities import Entities

R = TypeVar("R", covariant=True)
Row = tuple[Any, ...]

# Up to this many rows out of order, inserting each is quicker than sorting everything.
MAX_INSERTIONS = 256


class _Cursor(chain[Any]):
    """A loop in progress. It steps in C, and tests no row until one has been blanked."""

    __slots__ = ("__weakref__", "runs")
    runs: list[Iterator[Row | None]]

    def skip_blanks(self, rows: list[Row | None]) -> None:
        """Ends the unchecked run, and goes on from the same row with a checked one."""
        done = len(rows) - length_hint(self.runs[0])
        deque(self.runs[0], maxlen=0)
        self.runs.append(filter(None, islice(rows, done, None)))


class _RowList:
    """Rows in order of entity. While a loop reads it, rows may be blanked but never move."""

    def __init__(self, entities: list[int], rows: list[Row | None]) -> None:
        self.entities, self.rows = entities, rows
        self.cursors: set[ref[_Cursor]] = set()
        self._has_blanks = False

    def __getstate__(self) -> dict[str, Any]:
        """Loops in progress stay with the original."""
        return vars(self) | {"cursors": set()}

    def cursor(self) -> Iterator[Row]:
        runs = [filter(None, self.rows) if self._has_blanks else iter(self.rows)]
        cursor = cast(_Cursor, _Cursor.from_iterable(runs))
        cursor.runs = runs
        self.cursors.add(ref(cursor, self.cursors.discard))
        return cursor

    def replace(self, entity: int, row: Row | None) -> bool:
        at = bisect_left(self.entities, entity)
        if at < len(self.rows) and self.entities[at] == entity and self.rows[at]:
            self.rows[at] = row
            if not (row or self._has_blanks):
                self._has_blanks = True
                for weak in list(self.cursors):
                    if cursor := weak():
                        cursor.skip_blanks(self.rows)
            return True
        return False

    def packed(self) -> "_RowList":
        return _RowList(list(compress(self.entities, self.rows)), list(filter(None, self.rows)))


class Matches:
    """The rows of a Query, which its world keeps up to date."""

    def __init__(self) -> None:
        self.version = self.count = 0
        self._row_list = _RowList([], [])
        self._older: list[_RowList] = []
        """Row lists that outer loops were still reading when an inner one needed a new one."""
        self._pending: dict[int, Row] = {}

    def __len__(self) -> int:
        return self.count

    def put(self, entity: int, row: Row) -> None:
        for row_list in self._older:
            row_list.replace(entity, row)
        if entity in self._pending:
            self._pending[entity] = row
        elif not self._row_list.replace(entity, row):
            self.add(entity, row)

    def add(self, entity: int, row: Row) -> None:
        self._pending[entity] = row
        self.count += 1
        self.version += 1

    def drop(self, entity: int) -> None:
        for row_list in self._older:
            row_list.replace(entity, None)
        if self._pending.pop(entity, None) or self._row_list.replace(entity, None):
            self.count -= 1
            self.version += 1

    def cursor(self) -> Iterator[Row]:
        if self._pending or self._older or self.count != len(self._row_list.rows):
            self._merge_pending()
        return self._row_list.cursor()

    def entities(self) -> Entities:
        self._merge_pending()
        row_list = self._row_list
        return np.fromiter(compress(row_list.entities, row_list.rows), np.int64, self.count)

    def _merge_pending(self) -> None:
        if self._older:
            self._older = [row_list for row_list in self._older if row_list.cursors]
        row_list, pending = self._row_list, self._pending
        blanks = len(row_list.rows) + len(pending) - self.count
        if blanks * 4 > len(row_list.rows) or (pending and row_list.cursors):
            if row_list.cursors:
                self._older.append(row_list)
            row_list = self._row_list = row_list.packed()
        if not pending:
            return
        entities, rows, new = row_list.entities, row_list.rows, sorted(pending)
        late = bisect_left(new, entities[-1] + 1) if entities else 0
        if late > MAX_INSERTIONS:
            pending.update((row[0], row) for row in rows if row)
            new, late = sorted(pending), 0
            entities.clear()
            rows.clear()
        for entity in new[:late]:
            at = bisect_left(entities, entity)
            if entities[at] == entity:
                rows[at] = pending[entity]
            else:
                entities.insert(at, entity)
                rows.insert(at, pending[entity])
        entities += new[late:]
        rows += map(pending.__getitem__, new[late:])
        pending.clear()


class Query(Generic[R]):
    """A live collection of `(entity, component, ...)`, oldest first, as `World.view` returns.

    A loop visits the entities that matched when it began, each once, with the components that they
    have when their turn comes. It skips any that have stopped matching since it began.
    """

    __slots__ = ("_matches",)

    def __init__(self, matches: Matches) -> None:
        self._matches = matches

    def __iter__(self) -> Iterator[R]:
        return cast("Iterator[R]", self._matches.cursor())

    def __len__(self) -> int:
        return self._matches.count
