"""Array helpers that every stage shares."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


def slices(sizes: Array, limit: int) -> Iterator[slice]:
    """Cuts items into runs whose sizes add up to at most `limit`. A larger item is a run alone."""
    totals = sizes.cumsum()
    start = 0
    while start < len(totals):
        before = totals[start - 1] if start else 0
        stop = max(int(totals.searchsorted(before + limit, "right")), start + 1)
        yield slice(start, stop)
        start = stop


def ranges(starts: Array, sizes: Array) -> Array:
    """`arange(start, start + size)` for each pair, end to end, in the type of `starts`."""
    ends = sizes.cumsum()
    result: Array = (starts - (ends - sizes)).astype(starts.dtype).repeat(sizes)
    result += np.arange(len(result), dtype=starts.dtype)
    return result


def firsts(values: Array) -> Array:
    """The index at which each run of equal values begins."""
    return np.concatenate(([0], np.flatnonzero(values[1:] != values[:-1]) + 1))
