"""CellWindow: which rows of a Menu or Hud are shown, since cells cannot be scaled down to fit."""

from __future__ import annotations

import math
from dataclasses import dataclass

from tussock.values import Rect, Transform, Vec2

from .grid import CellGrid


@dataclass(slots=True)
class CellWindow:
    """The rows of a root that are in sight in a terminal."""

    grid: CellGrid
    rect: Rect
    """In the root's coordinates. Its `y` is how far the root has scrolled."""
    content_height: float = 0

    def fit(self, width: float, height: float, content_height: float) -> None:
        self.content_height = content_height
        self.rect = Rect(0, min(self.rect.y, content_height - height), width, height)

    def reveal(self, rect: Rect) -> None:
        """Scrolls just far enough to show a rectangle, and the rows beside it if there is room."""
        window, row = self.rect, self.grid.height
        spare = max(window.height - rect.height, 0)
        around = min(2, spare // (2 * row)) * row
        y = min(max(window.y, rect.bottom + around - window.height), rect.y - around)
        self._scroll_to(y)

    def scroll_pages(self, pages: int) -> None:
        self._scroll_to(self.rect.y + pages * max(self.rect.height - self.grid.height, 0))

    def placement(self, origin: Vec2) -> Transform:
        """From the root's coordinates to the screen's, with its origin on the nearest cell."""
        x, y = (
            math.floor(at / side + 0.501) * side for at, side in zip(origin, self.grid, strict=True)
        )
        return Transform(x, y - self.rect.y)

    def _scroll_to(self, y: float) -> None:
        self.rect = self.rect._replace(y=max(min(y, self.content_height - self.rect.height), 0))
