"""Finds the edges that block light, from occluders and from solid tiles.

An array of edges has shape (2, count): the starts and the ends, as complex numbers. They run
clockwise around what is solid.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

import numpy as np

from tussock.scenegraph import Convex, Node2D, ancestry, drawn_transform, drawn_transforms
from tussock.values import Rect, Transform, Vec2

from .lights import cross
from .nodes import Occluder
from .shapes import Array

NO_EDGES: Array = np.zeros((2, 0), np.complex128)
WINDOW_STEP = 8
"""The block of cells that is outlined begins and ends at multiples of this."""
_EDGE_BYTES = 32


class Grid(Protocol):
    """The part of a SolidGrid that shadows need."""

    @property
    def array(self) -> Array: ...


class Tiles(Protocol):
    """The part of a TileWorld that shadows need."""

    @property
    def node(self) -> Node2D: ...
    @property
    def in_tree(self) -> bool: ...
    @property
    def solid(self) -> Grid: ...
    @property
    def squares(self) -> Grid: ...
    def shapes_in(self, left: float, top: float, right: float, bottom: float) -> list[Convex]: ...
    def cell_center(self, x: int, y: int) -> Vec2: ...


def occluder_edges(
    occluders: Sequence[Occluder], top: Node2D, area: Rect, interpolation: float
) -> Array:
    """Returns the edges of the shown occluders near an area, both in the coordinates of `top`."""
    if not occluders:
        return NO_EDGES
    transforms, opacities = drawn_transforms(occluders, top, interpolation)
    x, y, ux, uy, vx, vy = transforms.T
    reach = np.array([each._occluder_reach for each in occluders])
    near = abs(x - area.x - area.width / 2) <= reach * (abs(ux) + abs(vx)) + area.width / 2
    near &= abs(y - area.y - area.height / 2) <= reach * (abs(uy) + abs(vy)) + area.height / 2
    if not len(which := (near & (opacities > 0)).nonzero()[0]):
        return NO_EDGES
    transforms = transforms.take(which, axis=0)
    packed = [occluders[at]._occluder_edges for at in which.tolist()]
    counts = np.fromiter(map(len, packed), np.intp, len(packed)) // _EDGE_BYTES
    edges = np.frombuffer(b"".join(packed), np.complex128).reshape(-1, 2).T
    origins, u, v = transforms.view(np.complex128).T
    if np.count_nonzero((u != 1) | (v != 1j)):
        u, v = u.repeat(counts), v.repeat(counts)
        edges = np.where(cross(u, v) < 0, edges[::-1], edges)
        edges = u * edges.real + v * edges.imag
    placed: Array = edges + origins.repeat(counts)
    return placed


def tile_edges(tiles: Tiles, grid: Grid, top: Node2D, area: Rect, interpolation: float) -> Array:
    """Returns the outline of the solid cells in an area, both in the coordinates of `top`."""
    to_top = _cells_to_top(tiles, top, interpolation)
    if to_top is None or not to_top.determinant:
        return NO_EDGES
    cells, window = grid.array, to_top.inverse().bounds(area).grown(1)
    if not math.isfinite(sum(window)):
        return NO_EDGES
    # The window moves in steps, so that moving lights seldom need a new outline.
    left, up = (max(int(each // WINDOW_STEP), 0) * WINDOW_STEP for each in window[:2])
    right, down = (
        max(int(each // WINDOW_STEP) + 1, 0) * WINDOW_STEP for each in (window.right, window.bottom)
    )
    if not (block := cells[up:down, left:right]).size:
        return NO_EDGES
    return _outline(block.tobytes(), block.shape[1], to_top @ Transform(left, up))


def shape_edges(tiles: Tiles, top: Node2D, area: Rect, interpolation: float) -> Array:
    """Returns the edges of a terrain's slopes and other shapes, as `tile_edges` does its cells'."""
    to_top = _cells_to_top(tiles, top, interpolation)
    if to_top is None or not to_top.determinant:
        return NO_EDGES
    to_top @= _cells_to_world(tiles).inverse()
    x, y, width, height = to_top.inverse().bounds(area)
    outlines = [
        each.points for each in tiles.shapes_in(x, y, x + width, y + height) if not each.one_way
    ]
    if not (ends := [(each[at - 1], end) for each in outlines for at, end in enumerate(each)]):
        return NO_EDGES
    return _placed(np.array(ends, np.float64).view(np.complex128)[..., 0].T, to_top)


def world_to(top: Node2D, interpolation: float = 1.0) -> Transform:
    """Returns the transform from the world's coordinates to those of a node's children."""
    if top.is_world_origin:
        return Transform()
    to_world = drawn_transform(top, interpolation)
    return to_world.inverse() if to_world.determinant else Transform(0, 0, 0, 0, 0, 0)


def _cells_to_top(tiles: Tiles, top: Node2D, interpolation: float) -> Transform | None:
    """Returns the transform from cells, or None for a map that is hidden or in another world."""
    node, to_world = tiles.node, _cells_to_world(tiles)
    between = list(ancestry(node))
    del between[between.index(top) if top in between else 0 :]
    if not all(each.visible and each.opacity and not each.is_world_origin for each in between):
        return None
    if not node.is_world_origin:
        to_world = drawn_transform(node, interpolation) @ world_to(node) @ to_world
    return world_to(top, interpolation) @ to_world


def _cells_to_world(tiles: Tiles) -> Transform:
    first = tiles.cell_center(0, 0)
    width, height = tiles.cell_center(1, 1) - first
    return Transform(first.x - width / 2, first.y - height / 2, width, 0, 0, height)


@lru_cache(maxsize=64)
def _outline(cells: bytes, width: int, placed: Transform) -> Array:
    """Returns the edges around solid cells, which are given row by row."""
    padded = np.zeros((len(cells) // width + 2, width + 2), np.int8)
    padded[1:-1, 1:-1] = np.frombuffer(cells, np.int8).reshape(-1, width)
    (xs, y), (ys, x) = _runs(padded), _runs(padded.T)
    return _placed(np.concatenate([xs + 1j * y, x + 1j * ys[::-1]], axis=1), placed)


def _placed(points: Array, placed: Transform) -> Array:
    """Returns edges transformed, and still clockwise."""
    origin, u, v = np.array(placed, np.float64).view(np.complex128)
    edges: Array = origin + u * points.real + v * points.imag
    return edges if placed.determinant > 0 else edges[::-1]


def _runs(padded: Array) -> tuple[Array, Array]:
    """Returns the straight runs of edge between rows: the x of their two ends, and their y."""
    sides = padded[1:] - padded[:-1]
    ys, xs = (sides[:, 1:] != sides[:, :-1]).nonzero()
    kinds = sides[ys, xs + 1]
    starts = kinds.nonzero()[0]
    ends = np.array([xs.take(starts), xs.take(starts + 1)])
    return np.where(kinds.take(starts) > 0, ends, ends[::-1]), ys.take(starts)
