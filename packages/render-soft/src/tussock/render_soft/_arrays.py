"""Array helpers that every stage shares."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


def slices(sizes: Array, limit: int) -> Iterator[slice]:
    """Splits items into runs whose sizes add up to at most `limit`. A larger item is alone."""
    totals = sizes.cumsum()
    start = 0
    while start < len(totals):
        before = totals[start - 1] if start else 0
        stop = max(int(totals.searchsorted(before + limit, "right")), start + 1)
        yield slice(start, stop)
        start = stop


def ranges(starts: Array, sizes: Array) -> Array:
    """Concatenates `arange(start, start + size)` for each pair, in the type of `starts`."""
    ends = sizes.cumsum()
    result: Array = (starts - (ends - sizes)).astype(starts.dtype).repeat(sizes)
    result += np.arange(len(result), dtype=starts.dtype)
    return result


def run_starts(values: Array) -> Array:
    """Returns the index at which each run of equal values begins."""
    return np.concatenate(([0], np.flatnonzero(values[1:] != values[:-1]) + 1))
