"""WatchedGrid: a SolidGrid that reports what a game writes to it."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tussock.grids import SolidGrid


class WatchedGrid(SolidGrid):
    """Calls `on_change` with a written block's x and y, and a mask of its cells that changed."""

    on_change: Callable[[int, int, NDArray[np.bool_]], None] | None = None

    def set(self, x: int, y: int, solid: bool = True) -> None:
        revision = self.revision
        super().set(x, y, solid)
        if self.on_change and self.revision != revision:
            self.on_change(x, y, np.ones((1, 1), np.bool_))

    def write(self, x: int, y: int, solid: ArrayLike) -> None:
        cells = np.asarray(solid)
        if not (self.on_change and cells.ndim == 2):
            super().write(x, y, cells)
            return
        block = self.array[y : y + cells.shape[0], x : x + cells.shape[1]]
        before = block.copy()
        super().write(x, y, cells)
        if (changed := block != before).any():
            self.on_change(x, y, changed)
