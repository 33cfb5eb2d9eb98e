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

# Up to this many latecomers, inserting each is quicker than sorting everything.
_FEW = 256


class _Cursor(chain[Any]):
    """A loop in progress. It steps in C, and tests no row until one has been blanked."""

    __slots__ = ("__weakref__", "runs")
    runs: list[Iterator[Row | None]]

    def skip_blanks(self, rows: list[Row | None]) -> None:
        """Ends the unchecked run, and goes on from the same row with a checked one."""
        done = len(rows) - length_hint(self.runs[0])
        deque(self.runs[0], maxlen=0)
        self.runs.append(filter(None, islice(rows, done, None)))


class _Listing:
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
                for watched in list(self.cursors):
                    if cursor := watched():
                        cursor.skip_blanks(self.rows)
            return True
        return False

    def packed(self) -> "_Listing":
        return _Listing(list(compress(self.entities, self.rows)), list(filter(None, self.rows)))


class Matches:
    """The side of a Query that its world writes to."""

    def __init__(self) -> None:
        self.version = self.count = 0
        self._listing = _Listing([], [])
        self._older: list[_Listing] = []
        """Listings that outer loops were still reading when an inner one needed a new one."""
        self._arrivals: dict[int, Row] = {}

    def __len__(self) -> int:
        return self.count

    def put(self, entity: int, row: Row) -> None:
        for listing in self._older:
            listing.replace(entity, row)
        if entity in self._arrivals:
            self._arrivals[entity] = row
        elif not self._listing.replace(entity, row):
            self.arrive(entity, row)

    def arrive(self, entity: int, row: Row) -> None:
        self._arrivals[entity] = row
        self.count += 1
        self.version += 1

    def drop(self, entity: int) -> None:
        for listing in self._older:
            listing.replace(entity, None)
        if self._arrivals.pop(entity, None) or self._listing.replace(entity, None):
            self.count -= 1
            self.version += 1

    def cursor(self) -> Iterator[Row]:
        if self._arrivals or self._older or self.count != len(self._listing.rows):
            self._settle()
        return self._listing.cursor()

    def entities(self) -> Entities:
        self._settle()
        listing = self._listing
        return np.fromiter(compress(listing.entities, listing.rows), np.int64, self.count)

    def _settle(self) -> None:
        if self._older:
            self._older = [listing for listing in self._older if listing.cursors]
        listing, arrivals = self._listing, self._arrivals
        blanks = len(listing.rows) + len(arrivals) - self.count
        if blanks * 4 > len(listing.rows) or (arrivals and listing.cursors):
            if listing.cursors:
                self._older.append(listing)
            listing = self._listing = listing.packed()
        if not arrivals:
            return
        entities, rows, new = listing.entities, listing.rows, sorted(arrivals)
        late = bisect_left(new, entities[-1] + 1) if entities else 0
        if late > _FEW:
            arrivals.update((row[0], row) for row in rows if row)
            new, late = sorted(arrivals), 0
            entities.clear()
            rows.clear()
        for entity in new[:late]:
            at = bisect_left(entities, entity)
            if entities[at] == entity:
                rows[at] = arrivals[entity]
            else:
                entities.insert(at, entity)
                rows.insert(at, arrivals[entity])
        entities += new[late:]
        rows += map(arrivals.__getitem__, new[late:])
        arrivals.clear()


class Query(Generic[R]):
    """What `World.view` returns: a live collection of `(entity, component, ...)`, oldest first.

    A loop visits the entities that matched when it began, each once, with the components that
    they have when their turn comes. It skips any that have stopped matching since it began.
    """

    __slots__ = ("_matches",)

    def __init__(self, matches: Matches) -> None:
        self._matches = matches

    def __iter__(self) -> Iterator[R]:
        return cast("Iterator[R]", self._matches.cursor())

    def __len__(self) -> int:
        return self._matches.count
