"""The objects of a map that block, as outlines, and the cells that those cover."""

import math
from collections.abc import Container, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tussock.values import Rect, Transform, Vec2

from .._data.geometry import Geometry
from .._data.gids import FLIP_X, FLIP_Y
from .._data.layer_style import ONE_WAY, LayerStyle
from .._data.layers import ObjectLayer
from .._data.objects import MapObject
from .._data.placement import is_transposed, outline, size_of, tile_box
from .._data.tiled_map import TiledMap
from .._data.tilesets import Tile

_UPRIGHT = Geometry("orthogonal", 1, 1, 1, 1)
"""A tile's collision shapes are measured on its picture, whatever the map's orientation."""
EPSILON = 1e-6


class Obstacle(NamedTuple):
    """The outline of something that blocks, in map pixels. One that is not `closed` is a line."""

    points: list[Vec2]
    closed: bool
    kind: int


def obstacles_of(
    level: TiledMap, styles: list[LayerStyle], spawned: Container[str]
) -> list[Obstacle]:
    """Returns the outlines of a map's objects, but for `spawned` classes, which may move or go."""
    return [
        obstacle
        for style in styles
        if isinstance(style.layer, ObjectLayer)
        for obj in style.layer.objects
        if obj.class_name not in spawned
        for obstacle in _obstacles(level, obj, style)
    ]


def shapes_of(tile: Tile) -> list[MapObject]:
    """Returns a tile's collision shapes, without points, which only mark places."""
    return [each for each in tile.collision if each.width or each.height or each.points]


def _obstacles(level: TiledMap, obj: MapObject, style: LayerStyle) -> Iterator[Obstacle]:
    tile = level.tile(obj.gid) if obj.gid else None
    shapes = shapes_of(tile) if tile else []
    kind = style.blocking(obj.properties, bool(shapes))
    if kind and tile and shapes:
        width, height = size = size_of(tile)
        box = tile_box(obj, level.tileset(obj.gid), size, level.geometry)
        x, across = (box.right, -box.width) if obj.gid & FLIP_X else (box.x, box.width)
        y, down = (box.bottom, -box.height) if obj.gid & FLIP_Y else (box.y, box.height)
        place = Transform.of(*level.object_position(obj), obj.rotation)
        if is_transposed(obj.gid, level.geometry):
            place @= Transform(x, y, 0, down / width, across / height, 0)
        else:
            place @= Transform.of(x, y, scale=(across / width, down / height))
        for shape in shapes:
            moved = place @ Transform(shape.x, shape.y)
            points = [moved.apply(*point) for point in outline(shape, _UPRIGHT, None)]
            yield from _as_obstacle(shape, points, kind)
    elif kind:
        yield from _as_obstacle(obj, list(level.object_outline(obj)), kind)


def _as_obstacle(shape: MapObject, points: list[Vec2], kind: int) -> Iterator[Obstacle]:
    """Yields a shape's obstacle. A flat rectangle is a line, and one with no size is nothing."""
    corners = list(dict.fromkeys(points))
    if len(corners) > 2:
        yield Obstacle(points, shape.shape != "polyline", kind)
    elif len(corners) == 2:
        yield Obstacle(corners, False, kind)


def cover(grid: NDArray[np.uint8], first: Rect, obstacle: Obstacle) -> None:
    """Raises each cell that an obstacle reaches into to its kind. `first` is the cell (0, 0).

    A platform takes only the cells along its top, or each row of it would catch what falls.
    """
    to_cells = Transform.of(first.x, first.y, scale=first.size).inverse()
    points = [to_cells.apply(*point) for point in obstacle.points]
    xs, ys = zip(*points, strict=True)
    left, top = max(math.floor(min(xs)), 0), max(math.floor(min(ys)), 0)
    window = grid[top : max(math.floor(max(ys)) + 1, 0), left : max(math.floor(max(xs)) + 1, 0)]
    if not window.size:
        return
    height, width = window.shape
    points = [point - (left, top) for point in points]
    # Each row has a running count of the edges passed, and one of the edges that lie in a cell.
    crossed, touched = np.zeros((2, height, width + 1), np.int32)
    for a, b in pairwise(points + points[:1] if obstacle.closed else points):
        (x0, y0), (x1, y1) = (a, b) if a.y <= b.y else (b, a)
        slope = (x1 - x0) / (y1 - y0) if y1 - y0 > EPSILON else 0.0
        rows = np.arange(max(math.ceil(y0 - 0.5), 0), min(math.ceil(y1 - 0.5), height))
        columns = np.ceil(x0 + (rows + 0.5 - y0) * slope - 0.5).clip(0, width).astype(np.intp)
        crossed[rows, columns] += 1

        # A line along a cell's edge takes the cell after it, where a shape's edge takes neither.
        epsilon = EPSILON if obstacle.closed else -EPSILON
        last_row = math.ceil(y1 - (EPSILON if y1 - y0 > EPSILON else epsilon))
        rows = np.arange(max(math.floor(y0 + EPSILON), 0), min(last_row, height))
        ends = x0 + (np.array([rows, rows + 1]).clip(y0, y1) - y0) * slope
        if not slope:
            ends[:] = [[x0], [x1]]
        starts = np.floor(ends.min(axis=0) + EPSILON)
        stops = np.ceil(ends.max(axis=0) - (EPSILON if abs(x1 - x0) > EPSILON else epsilon))
        touched[rows, starts.clip(0, width).astype(np.intp)] += 1
        touched[rows, np.maximum(starts, stops).clip(0, width).astype(np.intp)] -= 1
    inside = touched.cumsum(axis=1) > 0
    if obstacle.closed:
        inside |= crossed.cumsum(axis=1) % 2 == 1
    if obstacle.kind == ONE_WAY:
        inside[1:] &= ~inside[:-1]
    np.maximum(window, inside[:, :width] * np.uint8(obstacle.kind), out=window)
