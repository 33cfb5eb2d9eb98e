"""Where a tile or an object lies in pixels."""

import math
from typing import NamedTuple

from tussock.values import Rect, Transform, Vec2

from .geometry import Geometry
from .gids import FLIP_DIAGONAL, FLIP_X, FLIP_Y, ROTATE_120
from .objects import MapObject
from .tilesets import Tile, Tileset

_ELLIPSE_POINTS = 32


class TileQuad(NamedTuple):
    """A tile's quad, measured from the bottom-left corner of its cell."""

    origin: complex
    u: complex
    v: complex


def size_of(tile: Tile) -> tuple[int, int]:
    """Returns a tile's size in pixels, at least 1 each way so that it can always be placed."""
    return max(tile.rect[2], 1), max(tile.rect[3], 1)


def anchor_of(tileset: Tileset, geometry: Geometry) -> tuple[float, float]:
    """The point of a tile object that is at its position, in fractions of its size."""
    name = tileset.object_alignment
    if name == "unspecified":
        name = "bottom" if geometry.orientation == "isometric" else "bottomleft"
    across = 0.0 if "left" in name else 1.0 if "right" in name else 0.5
    return across, 0.0 if "top" in name else 1.0 if "bottom" in name else 0.5


def fitted(tileset: Tileset, size: tuple[float, float], width: float, height: float) -> Rect:
    """Where a tile's picture of this size goes in a box, from the box's top-left."""
    across, down = width / size[0], height / size[1]
    if tileset.fill_mode == "preserve-aspect-fit":
        across = down = min(across, down)
    x, y = width / 2 + tileset.offset.x * across, height / 2 + tileset.offset.y * down
    return Rect.from_center(x, y, size[0] * across, size[1] * down)


def tile_quad(gid: int, tile: Tile, tileset: Tileset, geometry: Geometry) -> TileQuad:
    """Where a tile's picture goes in a layer, flipped and turned by the flags of its gid."""
    size = size_of(tile)
    on_grid = tileset.render_size == "grid"
    width, height = (geometry.tile_width, geometry.tile_height) if on_grid else size
    box = fitted(tileset, size, width, height)
    middle = complex(*box.center) - height * 1j
    u, v = complex(box.width), box.height * 1j
    hexagonal = geometry.orientation == "hexagonal"
    if gid & FLIP_DIAGONAL and not hexagonal:
        # It lies on its side, still in the cell's bottom-left corner.
        u, v = box.width * 1j, complex(box.height)
        middle += (height - width) / 2 * (1 + 1j)
    if gid & FLIP_X:
        u, v = -u.conjugate(), -v.conjugate()
    if gid & FLIP_Y:
        u, v = u.conjugate(), v.conjugate()
    if hexagonal:
        angle = 60 * bool(gid & FLIP_DIAGONAL) + 120 * bool(gid & ROTATE_120)
        turn = complex(*Vec2.from_angle(angle))
        u, v = u * turn, v * turn
    return TileQuad(middle - (u + v) / 2, u, v)


def is_transposed(gid: int, geometry: Geometry) -> bool:
    """Returns whether an object's tile swaps x and y. On a hexagonal map that bit is a turn."""
    return bool(gid & FLIP_DIAGONAL) and geometry.orientation != "hexagonal"


def tile_box(obj: MapObject, tileset: Tileset, size: tuple[int, int], geometry: Geometry) -> Rect:
    """Where a tile object's picture goes, from the object's position and before it turns."""
    width, height = obj.width or size[0], obj.height or size[1]
    across, down = anchor_of(tileset, geometry)
    box = fitted(tileset, size, width, height).moved(-across * width, -down * height)
    if is_transposed(obj.gid, geometry):
        return Rect(box.x, box.bottom - box.width, box.height, box.width)
    return box


def outline(obj: MapObject, geometry: Geometry, picture: Rect | None) -> list[Vec2]:
    """An object's points, turned, in pixels from its position. `picture` is a tile object's."""
    box = picture or Rect(0, 0, obj.width, obj.height)
    if obj.shape in ("polygon", "polyline"):
        points = list(obj.points)
    elif obj.shape == "point":
        points = [Vec2()]
    elif obj.shape in ("ellipse", "capsule"):
        points = _rounded(box, obj.shape == "capsule")
    else:
        corners = (box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)
        points = [Vec2(*corner) for corner in corners]
    # Pictures and text stand upright on an isometric map, and other shapes lie on its ground.
    if obj.shape not in ("tile", "text"):
        points = [geometry.project(*point) - geometry.project(0, 0) for point in points]
    turn = Transform.of(angle=obj.rotation)
    return [turn.apply(*point) for point in points]


def _rounded(box: Rect, capsule: bool) -> list[Vec2]:
    across, down = box.width / 2, box.height / 2
    rx, ry = (min(across, down),) * 2 if capsule else (across, down)
    rays = [Vec2.from_angle(360 * n / _ELLIPSE_POINTS) for n in range(_ELLIPSE_POINTS)]
    return [
        box.center
        + Vec2(math.copysign(across - rx, x) + rx * x, math.copysign(down - ry, y) + ry * y)
        for x, y in rays
    ]
