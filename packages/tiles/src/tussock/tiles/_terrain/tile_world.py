"""A grid placed in the world: the terrain that movers, navigators and games ask about."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from math import floor

import numpy as np
from numpy.typing import NDArray

from tussock.grids import Cell, RouteSearch, SolidGrid, TileSweep
from tussock.grids.backend import max_step
from tussock.scenegraph import (
    UPRIGHT,
    Convex,
    Gizmos,
    Terrain,
    parent_axes,
    world_placement,
)
from tussock.values import Rect, Vec2

from .ladders import MapLadders
from .outline import Edges, boxes_in, outline
from .placing import (
    IDENTITY,
    Placement,
    Point,
    check_upright,
    in_world,
    local_box,
    local_edges,
)
from .rays import TileHit, raycast
from .routing import TerrainRouter
from .shaped_ground import ShapedGround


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
        self._shaped: ShapedGround | None = None
        self._ladders: MapLadders | None = None
        self._sweep: TileSweep | ShapedGround = TileSweep(
            solid, cell_width, cell_height, x=x, y=y, one_way=one_way
        )
        if area is None:
            area = Rect(x, y, solid.width * cell_width, solid.height * cell_height)
        super().__init__(area.width, area.height, x=area.x, y=area.y)
        self._solid, self._one_way = solid, one_way
        self._first_cell = Rect(x, y, cell_width, cell_height)
        self._router = TerrainRouter()
        self._earlier_revisions = 0
        sweeps = type(self).sweep_x, type(self).sweep_y
        self._overrides_sweeps = sweeps != (TileWorld.sweep_x, TileWorld.sweep_y)

    @property
    def solid(self) -> SolidGrid:
        """The grid of the cells that block from every side, in whole or in part."""
        return self._solid

    @property
    def squares(self) -> SolidGrid:
        """The cells of `solid` that block as whole squares, and not as shapes. Do not write it."""
        return self._shaped.squares if self._shaped else self._solid

    @property
    def one_way(self) -> SolidGrid | None:
        """The grid of the cells that stop only a box that comes down on them, or None."""
        return self._one_way

    @property
    def cell_width(self) -> float:
        """The width of a cell, in its node's own coordinates."""
        return self._first_cell.width

    @property
    def cell_height(self) -> float:
        """The height of a cell, in its node's own coordinates."""
        return self._first_cell.height

    @property
    def revision(self) -> int:
        """A number that goes up whenever a cell of either grid, or a shape, changes."""
        one_way = self._one_way.revision if self._one_way else 0
        shapes = self._shaped.revision if self._shaped else 0
        return self._earlier_revisions + self._solid.revision + one_way + shapes

    def _take_over(self, other: TileWorld) -> None:
        """Takes another's grids and position, so that movers keep this object through a reload."""
        self._earlier_revisions = self.revision + 1
        self._sweep, self._solid, self._one_way = other._sweep, other._solid, other._one_way
        self.area, self._first_cell, self._router = other.area, other._first_cell, TerrainRouter()
        self._shaped, self._ladders = None, other._ladders
        vars(self).pop("routes", None)

    def _use_shapes(self, shaped: ShapedGround) -> None:
        self._sweep = self._shaped = shaped
        self._router = TerrainRouter()

    @cached_property
    def routes(self) -> RouteSearch:
        """A shared RouteSearch on `solid`, for routes from cell to cell."""
        return RouteSearch(self._solid)

    def cell_at(self, x: float, y: float) -> Cell:
        """Returns the cell that holds a world point. It may be outside the grid."""
        left, top, width, height = self._world_cell()
        return floor((x - left) / width), floor((y - top) / height)

    def cell_center(self, x: int, y: int) -> Vec2:
        """Returns the centre of a cell, in world coordinates."""
        left, top, width, height = self._world_cell()
        return Vec2(left + (x + 0.5) * width, top + (y + 0.5) * height)

    def cell_bounds(self, x: int, y: int) -> Rect:
        """Returns the rectangle of a cell, in world coordinates."""
        left, top, width, height = self._world_cell()
        left, top = left + x * width + min(width, 0), top + y * height + min(height, 0)
        return Rect(left, top, abs(width), abs(height))

    def solid_at(self, x: float, y: float) -> bool:
        """Returns whether a world point is in solid ground."""
        if self.squares.is_solid(*self.cell_at(x, y)):
            return True
        if not self._shaped:
            return False
        x, y, _, _ = edges = local_edges((x, y, x, y), self._placement())
        return any(
            each.contains(x, y) for each in self._shaped.pieces_in(*edges) if not each.one_way
        )

    def raycast(self, start: Point, end: Point) -> TileHit | None:
        """Returns where a ray first meets solid ground, or None. Platforms do not stop it."""
        return raycast(self, start, end)

    def line_of_sight(self, start: Point, end: Point) -> bool:
        """Returns whether no solid ground lies between two world points, in either order."""
        return self.raycast(*sorted((Vec2(*start), Vec2(*end)))) is None

    def route(self, start: Point, goal: Point, size: Point = (0.0, 0.0)) -> list[Vec2] | None:
        """Returns the waypoints for the centre of a box of this size, or None with no route.

        It begins at `start` and ends on the centre of the goal's cell, or as near as a box that
        covers that cell fits. It keeps to the grid and the bounds, and off one-way cells.
        """
        return self._router.route(self, start, goal, size)

    def pieces_in(self, left: float, top: float, right: float, bottom: float) -> list[Convex]:
        """Returns the ground's convex pieces around these edges, as `Terrain` describes."""
        placement = self._placement()
        if self._shaped and placement is IDENTITY:
            return self._shaped.pieces_in(left, top, right, bottom)
        edges = local_edges((left, top, right, bottom), placement)
        if self._shaped:
            return in_world(self._shaped.pieces_in(*edges), placement)
        pieces = boxes_in(self._solid, self._first_cell, edges, one_way=False)
        if self._one_way is not None:
            pieces += boxes_in(self._one_way, self._first_cell, edges, one_way=True)
        return in_world(pieces, placement)

    def shapes_in(self, left: float, top: float, right: float, bottom: float) -> list[Convex]:
        """Returns those of `pieces_in` that are slopes and other shapes, and not square cells."""
        if not self._shaped:
            return []
        placement = self._placement()
        edges = local_edges((left, top, right, bottom), placement)
        return in_world(self._shaped.shapes_in(edges), placement)

    def ladders_in(self, left: float, top: float, right: float, bottom: float) -> list[Edges]:
        """Returns the edges of a map's ladders that touch these edges."""
        if not self._ladders:
            return []
        placement = self._placement()
        found = self._ladders.within(*local_edges((left, top, right, bottom), placement))
        return [each.edges for each in in_world([Convex.box(*each) for each in found], placement)]

    @property
    def has_shapes(self) -> bool:
        """Whether it may have a slope or another shape anywhere."""
        return self._shaped is not None

    def has_shapes_in(self, left: float, top: float, right: float, bottom: float) -> bool:
        """Returns whether a slope or another shape reaches into a cell within these edges."""
        if not self._shaped:
            return False
        return self._shaped.has_shapes_in(
            *local_edges((left, top, right, bottom), self._placement())
        )

    def ground_in(
        self, left: float, top: float, right: float, bottom: float
    ) -> TileSweep | ShapedGround | TileWorld | None:
        """Returns what to sweep through for a move within these edges, or None if all is open."""
        if self._overrides_sweeps:
            return self
        placement = self._placement()
        if placement == IDENTITY:
            sweep = self._sweep
            if (shaped := self._shaped) and not shaped.has_shapes_in(left, top, right, bottom):
                sweep = shaped.square_sweep
            return None if sweep.is_open(left, top, right, bottom) else sweep
        x, y, width, height = local_box(Rect(left, top, right - left, bottom - top), placement)
        return None if self._sweep.is_open(x, y, x + width, y + height) else self

    def are_open(self, areas: NDArray[np.float64]) -> NDArray[np.bool_] | None:
        """Returns whether each area is known to be clear of ground, as `Terrain` describes."""
        x, y, across, down = self._placement()
        if self._overrides_sweeps or across < 0 or down < 0:
            return None
        local = (areas - np.array([[x], [y]] * 2)) / np.array([[across], [down]] * 2)
        return self._sweep.are_open(local)

    def sweep_x(self, box: Rect, dx: float) -> float:
        """Returns how much of `dx` a box can move before solid ground, in world units."""
        placement = self._placement()
        if placement == IDENTITY:
            return self._sweep.sweep_x(box, dx)
        scale = placement[2]
        moved = self._sweep.sweep_x(local_box(box, placement), dx / scale)
        return dx if moved == dx / scale else moved * scale

    def sweep_y(self, box: Rect, dy: float, one_way: bool = True) -> float:
        """Returns how much of `dy` a box can move. With `one_way` false it passes platforms."""
        placement = self._placement()
        if placement == IDENTITY:
            return self._sweep.sweep_y(box, dy, one_way)
        scale = placement[3]
        moved = self._sweep.sweep_y(local_box(box, placement), dy / scale, one_way)
        return dy if moved == dy / scale else moved * scale

    def on_debug_draw(self, gizmos: Gizmos) -> None:
        """Draws the outline of solid ground and one-way cells on the `colliders` channel."""
        if gizmos.on("colliders"):
            shaped, (x, y, width, height) = self._shaped, gizmos.visible_rect
            outline(self.squares, self._first_cell, gizmos, one_way=False)
            if (platforms := shaped.platforms if shaped else self._one_way) is not None:
                outline(platforms, self._first_cell, gizmos, one_way=True)
            for piece in shaped.shapes_in((x, y, x + width, y + height)) if shaped else ():
                piece.draw(gizmos, "trigger" if piece.one_way else "solid")

    def _is_walkable(self, points: Iterable[Point], size: Point) -> bool:
        """Whether what is left of a route still has room."""
        return self._router.is_walkable(self, points, size)

    def _max_step(self, size: Point) -> float:
        return max_step(abs(self._world_cell()[2]), size[0])

    def _world_cell(self) -> Placement:
        """Where cell (0, 0) starts in the world, and a cell's size, negative if mirrored."""
        x, y, scale_x, scale_y = self._placement()
        left, top, width, height = self._first_cell
        return x + left * scale_x, y + top * scale_y, width * scale_x, height * scale_y

    def _placement(self) -> Placement:
        """Returns its node's world position and scale."""
        node = self.node_ref() or self.node
        if node.is_world_origin:
            return IDENTITY
        placement = world_placement(node)
        if node.angle or not placement[2] * placement[3] or parent_axes(node) is not UPRIGHT:
            check_upright(node)
        return placement
