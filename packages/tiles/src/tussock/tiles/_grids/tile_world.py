"""A grid placed in the world: the terrain that movers, navigators and games ask about."""

from __future__ import annotations

from math import floor

from tussock.scenegraph import Node2D, PlayerLayer, Terrain, WorldView
from tussock.values import Rect, TussockError, Vec2

from .solid_grid import Cell, SolidGrid
from .sweep import TileSweep

_Placement = tuple[float, float, float, float]
"""Where a node's origin is in the world, then its scale there."""

_UNMOVED: _Placement = (0.0, 0.0, 1.0, 1.0)


class TileWorld(Terrain):
    """A system that makes a grid solid ground for everything under its node.

    Cell (0, 0) has its top-left corner at (x, y) in the node's coordinates, and the world's
    bounds are the grid's unless `area` gives others. Every method speaks world coordinates.
    The node may be moved and scaled, but not turned. A write to `solid` or `one_way` counts
    at once.
    """

    def __init__(
        self,
        solid: SolidGrid,
        cell_width: float,
        cell_height: float,
        *,
        x: float = 0.0,
        y: float = 0.0,
        one_way: SolidGrid | None = None,
        area: Rect | None = None,
    ) -> None:
        self._sweep = TileSweep(solid, cell_width, cell_height, x=x, y=y, one_way=one_way)
        if area is None:
            area = Rect(x, y, solid.width * cell_width, solid.height * cell_height)
        super().__init__(area.width, area.height, x=area.x, y=area.y)
        self._solid, self._one_way = solid, one_way
        self._first_cell = Rect(x, y, cell_width, cell_height)

    @property
    def solid(self) -> SolidGrid:
        return self._solid

    @property
    def one_way(self) -> SolidGrid | None:
        return self._one_way

    @property
    def cell_width(self) -> float:
        """In its node's own coordinates, as is `cell_height`."""
        return self._first_cell.width

    @property
    def cell_height(self) -> float:
        return self._first_cell.height

    def cell_at(self, x: float, y: float) -> Cell:
        """The cell that holds a point. It may be outside the grid."""
        left, top, width, height = self._lattice()
        return floor((x - left) / width), floor((y - top) / height)

    def cell_center(self, x: int, y: int) -> Vec2:
        left, top, width, height = self._lattice()
        return Vec2(left + (x + 0.5) * width, top + (y + 0.5) * height)

    def cell_bounds(self, x: int, y: int) -> Rect:
        left, top, width, height = self._lattice()
        left, top = left + x * width + min(width, 0), top + y * height + min(height, 0)
        return Rect(left, top, abs(width), abs(height))

    def solid_at(self, x: float, y: float) -> bool:
        return self._solid.is_solid(*self.cell_at(x, y))

    def sweep_x(self, box: Rect, dx: float) -> float:
        placement = self._placement()
        if placement == _UNMOVED:
            return self._sweep.sweep_x(box, dx)
        scale = placement[2]
        moved = self._sweep.sweep_x(_local(box, placement), dx / scale)
        return dx if moved == dx / scale else moved * scale

    def sweep_y(self, box: Rect, dy: float, one_way: bool = True) -> float:
        placement = self._placement()
        if placement == _UNMOVED:
            return self._sweep.sweep_y(box, dy, one_way)
        scale = placement[3]
        moved = self._sweep.sweep_y(_local(box, placement), dy / scale, one_way)
        return dy if moved == dy / scale else moved * scale

    def _lattice(self) -> _Placement:
        """Where cell (0, 0) starts in the world, and a cell's size, negative if mirrored."""
        x, y, scale_x, scale_y = self._placement()
        left, top, width, height = self._first_cell
        return x + left * scale_x, y + top * scale_y, width * scale_x, height * scale_y

    def _placement(self) -> _Placement:
        """What `world_transform` says, at a fraction of its cost, for a node that is not turned."""
        x, y, scale_x, scale_y = _UNMOVED
        node: Node2D | None = self.node
        while node is not None and not isinstance(node, (WorldView, PlayerLayer)):
            across, down = node.scale
            if node.angle % 360 or not (across and down):
                raise TussockError(
                    f"A TileWorld's cells must stay upright and have a size, but {node!r} has an "
                    f"angle of {node.angle} and a scale of ({across}, {down}). "
                    "Keep its angle at 0 and its scale away from 0."
                )
            x, y = node.x + x * across, node.y + y * down
            scale_x, scale_y = scale_x * across, scale_y * down
            node = node.parent
        return x, y, scale_x, scale_y


def _local(box: Rect, placement: _Placement) -> Rect:
    left, top, scale_x, scale_y = placement
    x, y, width, height = box
    return Rect(
        ((x if scale_x > 0 else x + width) - left) / scale_x,
        ((y if scale_y > 0 else y + height) - top) / scale_y,
        width / abs(scale_x),
        height / abs(scale_y),
    )
