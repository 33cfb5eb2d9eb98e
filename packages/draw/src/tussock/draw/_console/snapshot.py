"""A console's cells as text that a test can compare and a person can diff."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tussock.values import Color

from .characters import Clusters, decode


def snapshot(
    glyphs: NDArray[np.uint32], clusters: Clusters, fg: NDArray[np.uint8], bg: NDArray[np.uint8]
) -> str:
    """Returns each row's glyphs, then for `fg` and `bg` the commonest colour and runs of others.

    A run is `x`, or `first-last`, and its colour. Rows that are alike share a line.
    """
    rows = [row.rstrip(" ") for row in decode(glyphs, clusters)]
    return "\n".join([*rows, *_colors("fg", fg), *_colors("bg", bg)]) + "\n"


def _colors(name: str, plane: NDArray[np.uint8]) -> Iterator[str]:
    packed = plane.view(">u4")[..., 0]
    colors, counts = np.unique(packed, return_counts=True)
    common = int(colors[counts.argmax()])
    yield f"-- {name} {Color.from_packed(common).hex}"
    for rows, row in _runs(packed.tolist()):
        runs = [f"{xs} {Color.from_packed(c).hex}" for xs, c in _runs(row) if c != common]
        if runs:
            yield f"{rows}: {', '.join(runs)}"


def _runs(values: list[Any]) -> Iterator[tuple[str, Any]]:
    first = 0
    for value, run in groupby(values):
        last = first + len(list(run)) - 1
        yield f"{first}-{last}" if last > first else str(first), value
        first = last + 1
