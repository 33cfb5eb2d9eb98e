"""The shapes of a map that block, as convex pieces, and the cells that those cover."""

import math
from collections.abc import Container, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tussock.scenegraph import Convex
from tussock.values import Rect, Transform, Vec2

from .._data.geometry import Geometry
from .._data.gids import FLIP_X, FLIP_Y
from .._data.layer_style import ONE_WAY, LayerStyle
from .._data.layers import ObjectLayer
from .._data.objects import MapObject
from .._data.placement import is_transposed, outline, size_of, tile_box, tile_quad
from .._data.tiled_map import TiledMap
from .._data.tilesets import Tile

_UPRIGHT = Geometry("orthogonal", 1, 1, 1, 1)
"""A tile's collision shapes are measured on its picture, whatever the map's orientation."""
EPSILON = 1e-6

PLATFORM_TOP, SOLID_SHAPE, TOUCHED = 1, 2, 4
"""The marks of a cell with the top of a one-way shape in it, a solid shape, and any shape."""


def obstacles_of(
    level: TiledMap, styles: list[LayerStyle], spawned: Container[str]
) -> list[Convex]:
    """Returns the pieces of a map's objects, but for `spawned` classes, which may move or go."""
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


def tile_pieces(level: TiledMap, gid: int, style: LayerStyle) -> list[Convex]:
    """Returns the pieces of a tile's shapes that block, as drawn, from its cell's top-left."""
    tile = level.tile(gid)
    origin, u, v = tile_quad(gid, tile, level.tileset(gid), level.geometry)
    (width, height), bottom = size_of(tile), level.geometry.cell_size[1]
    u, v = u / width, v / height
    place = Transform(origin.real, origin.imag + bottom, u.real, u.imag, v.real, v.imag)
    pieces = []
    for shape in shapes_of(tile):
        if kind := style.blocking(tile.properties, True, shape.properties):
            pieces += _shape_pieces(shape, place, kind)
    return pieces


def is_whole_cells(piece: Convex, first: Rect) -> bool:
    """Whether a piece is a block of the cells of a grid, or a platform along their tops."""
    left, top, right, bottom = piece.edges
    corners = {(x, y) for x in (left, right) for y in (top, bottom)}
    is_box = len(piece.points) == 4 or (piece.one_way and top == bottom)
    parts = [(each - first[at % 2]) / first[2 + at % 2] for at, each in enumerate(piece.edges)]
    return is_box and corners == {*piece.points} and not any(each % 1 for each in parts)


def _obstacles(level: TiledMap, obj: MapObject, style: LayerStyle) -> Iterator[Convex]:
    tile = level.tile(obj.gid) if obj.gid else None
    if tile and (shapes := shapes_of(tile)):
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
            if kind := style.blocking(obj.properties, True, shape.properties):
                yield from _shape_pieces(shape, place, kind)
    elif kind := style.blocking(obj.properties, False):
        yield from _pieces(obj, list(level.object_outline(obj)), kind)


def _shape_pieces(shape: MapObject, place: Transform, kind: int) -> list[Convex]:
    moved = place @ Transform(shape.x, shape.y)
    return _pieces(shape, [moved.apply(*point) for point in outline(shape, _UPRIGHT, None)], kind)


def _pieces(shape: MapObject, outline: list[Vec2], kind: int) -> list[Convex]:
    """Returns a shape's pieces. A flat one is a line, and one with no size is nothing."""
    # Rounded, so that a flipped or turned shape still meets its neighbours exactly.
    points = [(round(x, 9) + 0.0, round(y, 9) + 0.0) for x, y in outline]
    if shape.shape != "polyline":
        if pieces := Convex.split(points, kind == ONE_WAY):
            return pieces
        points = [min(points), max(points)] if points else []
    return [Convex((a, b), 0.0, kind == ONE_WAY) for a, b in pairwise(points) if a != b]


def mark(marks: NDArray[np.uint8], first: Rect, piece: Convex) -> None:
    """Marks each cell that a piece reaches into. `first` is the cell (0, 0).

    A platform's top is only the first cell of each column, or each row would catch what falls.
    """
    to_cells = Transform.of(first.x, first.y, scale=first.size).inverse()
    points, closed = [to_cells.apply(*point) for point in piece.points], len(piece.points) > 2
    xs, ys = zip(*points, strict=True)
    left, top = max(math.floor(min(xs)), 0), max(math.floor(min(ys)), 0)
    window = marks[top : max(math.floor(max(ys)) + 1, 0), left : max(math.floor(max(xs)) + 1, 0)]
    if not window.size:
        return
    height, width = window.shape
    points = [point - (left, top) for point in points]
    # Each row has a running count of the edges passed, and one of the edges that lie in a cell.
    crossed, touched = np.zeros((2, height, width + 1), np.int32)
    for a, b in pairwise(points + points[:1] if closed else points):
        (x0, y0), (x1, y1) = (a, b) if a.y <= b.y else (b, a)
        slope = (x1 - x0) / (y1 - y0) if y1 - y0 > EPSILON else 0.0
        rows = np.arange(max(math.ceil(y0 - 0.5), 0), min(math.ceil(y1 - 0.5), height))
        columns = np.ceil(x0 + (rows + 0.5 - y0) * slope - 0.5).clip(0, width).astype(np.intp)
        crossed[rows, columns] += 1

        # A line along a cell's edge takes the cell after it, where a shape's edge takes neither.
        epsilon = EPSILON if closed else -EPSILON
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
    if closed:
        inside |= crossed.cumsum(axis=1) % 2 == 1
    inside = inside[:, :width]
    window |= inside * np.uint8(TOUCHED)
    if piece.one_way:
        inside[1:] &= ~inside[:-1]
    window |= inside * np.uint8(PLATFORM_TOP if piece.one_way else SOLID_SHAPE)
