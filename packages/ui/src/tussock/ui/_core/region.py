"""Fits a Menu or Hud into its part of the screen."""

from __future__ import annotations

from tussock.scenegraph import Node2D, Player, PlayerLayer, WorldView, ancestry
from tussock.values import Rect

from .._cells.grid import CellGrid
from .._cells.window import CellWindow
from .context import Context
from .layout import Measure, Size

DEFAULT_REGION = (640.0, 480.0)
"""The size of the region of a root that is in no running tree."""
SHRINK_STEPS = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5)
"""Content that does not fit is scaled down by the first of these that lets it."""


class Region:
    """The room, the zoom and the context that a root gets from its surroundings."""

    def __init__(self) -> None:
        self.size: Size = (0, 0)
        self.zoom = 1.0
        self.context: Context | None = None
        self.window: CellWindow | None = None
        """In a terminal, the rows that are in sight."""

    def fit(self, measure: Measure, cells: CellGrid | None) -> tuple[float, float, float]:
        """Returns the scale, width and height at which content that measures so is laid out."""
        if cells:
            return self._fit_cells(measure, cells)
        self.window = None
        for shrink in SHRINK_STEPS:
            scale = (self.zoom or 1.0) * shrink
            width, height = self.size[0] / scale, self.size[1] / scale
            wanted = measure(width, height)
            if wanted[0] <= width + 1 and wanted[1] <= height + 1:
                break
        return scale, width, height

    def _fit_cells(self, measure: Measure, cells: CellGrid) -> tuple[float, float, float]:
        """Content that is too tall gets its whole height, and the window shows part of it."""
        width, height = (side // cell * cell for side, cell in zip(self.size, cells, strict=True))
        whole = max(measure(width, height)[1], height)
        self.window = self.window or CellWindow(cells, Rect(0, 0, 0, 0))
        self.window.fit(width, height, whole)
        return 1, width, whole


def layer_player(node: Node2D) -> Player | None:
    """Returns the player of the PlayerLayer around a node, unless a WorldView is nearer."""
    layer = next((n for n in ancestry(node) if isinstance(n, PlayerLayer | WorldView)), None)
    return layer.player if isinstance(layer, PlayerLayer) else None
