"""Named NumPy columns of one length, which grow and shrink together."""

from operator import index
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from tussock.values import UnknownNameError


class Columns:
    """Each column is a view of a larger store, so that adding a few rows seldom copies."""

    def __init__(self) -> None:
        self.count = 0
        self.views: dict[str, NDArray[Any]] = {}
        self._stores: dict[str, tuple[NDArray[Any], ArrayLike]] = {}

    def add(self, name: str, shape: tuple[int, ...], dtype: DTypeLike, fill: ArrayLike) -> None:
        self.views[name] = np.full((self.count, *shape), fill, dtype)
        self._stores[name] = self.views[name], fill

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name not in self.views:
            raise UnknownNameError("column", name, self.views)
        return self.views[name]

    def resize(self, count: int) -> None:
        """New rows hold each column's fill value."""
        if index(count) < 0:
            raise ValueError(f"A count cannot be negative, and {count} is.")
        for name, (store, fill) in self._stores.items():
            if count > len(store):
                larger = np.empty((max(count, 2 * len(store)), *store.shape[1:]), store.dtype)
                larger[: self.count] = store[: self.count]
                store = larger
                self._stores[name] = store, fill
            store[self.count : count] = fill
            self.views[name] = store[:count]
        self.count = index(count)

    def keep(self, mask: NDArray[np.bool_]) -> None:
        mask = np.asarray(mask)
        if mask.dtype != np.bool_ or mask.shape != (self.count,):
            raise ValueError(
                f"keep takes {self.count} booleans, not {mask.dtype} of shape {mask.shape}."
            )
        rows = mask.nonzero()[0]
        if len(rows) < self.count:
            for view in self.views.values():
                view[: len(rows)] = view.take(rows, axis=0)
            self.resize(len(rows))
