"""Lining up several columns: which entities match, and their rows in each."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._entities import Entities
from ._query import Matches
from ._store import Rows, Store

Source = Store | Matches


class Join:
    """The aligned rows of several columns, recomputed when a row comes, goes or moves."""

    def __init__(self, stores: list[Store], having: list[Source], without: list[Source]) -> None:
        self._stores, self._without = stores, without
        self._needed: list[Source] = [*stores, *having]
        self._versions: list[int] = []
        self._entities: Entities = np.zeros(0, np.int64)
        self._rows: list[Rows] = []

    def __getstate__(self) -> dict[str, Any]:
        """A copy works its rows out again, as a copied array would no longer be read-only."""
        return vars(self) | {"_versions": []}

    def read(self) -> tuple[NDArray[Any], ...]:
        self._refresh()
        arrays = tuple(map(Store.read, self._stores, self._rows))
        for array in arrays:
            array.flags.writeable = False
        return self._entities, *arrays

    @contextmanager
    def opened(self) -> Iterator[tuple[NDArray[Any], ...]]:
        self._refresh()
        with ExitStack() as borrows:
            arrays = []
            for store, rows in zip(self._stores, self._rows, strict=True):
                borrow = store.borrow_rows(self._entities, rows)
                borrows.callback(store.return_rows, borrow)
                arrays.append(borrow.array)
            yield self._entities, *arrays

    def _refresh(self) -> None:
        for store in self._stores:
            store.compact()
        versions = [source.version for source in (*self._needed, *self._without)]
        if versions == self._versions:
            return
        fewest = min(self._needed, key=len)
        entities = fewest.entities().copy()
        for source in self._needed:
            if source is not fewest and not (held := _held(source, entities)).all():
                entities = entities[held]
        for source in self._without:
            if len(source):
                entities = entities[~_held(source, entities)]
        entities.flags.writeable = False
        self._entities, self._versions = entities, versions
        self._rows = [store.span(entities) or store.rows(entities) for store in self._stores]


def _held(source: Source, entities: Entities) -> NDArray[np.bool_]:
    if isinstance(source, Matches):
        return np.isin(entities, source.entities(), assume_unique=True)
    if source.span(entities):
        return np.ones(len(entities), np.bool_)
    return source.rows(entities) >= 0
