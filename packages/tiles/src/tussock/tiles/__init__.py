"""Tiled maps and their nodes, solid grids, routes and sight."""

from ._data.geometry import Geometry
from ._data.gids import FLIP_DIAGONAL, FLIP_X, FLIP_Y, GID_MASK, ROTATE_120
from ._data.layers import GroupLayer, ImageLayer, Layer, ObjectLayer, TileLayer
from ._data.objects import MapObject, ObjectText
from ._data.properties import ObjectRef, Properties
from ._data.tiled_map import TiledMap
from ._data.tilesets import AnimationFrame, ImageFile, Tile, Tileset
from ._grids.distance_map import DistanceMap
from ._grids.navigator import Navigator
from ._grids.rays import TileHit
from ._grids.routes import RouteSearch
from ._grids.sight import field_of_view, line_of_sight
from ._grids.solid_grid import SolidGrid
from ._grids.sweep import TileSweep
from ._grids.tile_world import TileWorld
from ._loading.element import MapError
from ._loading.maps import load_map

__all__ = [
    "FLIP_DIAGONAL",
    "FLIP_X",
    "FLIP_Y",
    "GID_MASK",
    "ROTATE_120",
    "AnimationFrame",
    "DistanceMap",
    "Geometry",
    "GroupLayer",
    "ImageFile",
    "ImageLayer",
    "Layer",
    "MapError",
    "MapObject",
    "Navigator",
    "ObjectLayer",
    "ObjectRef",
    "ObjectText",
    "Properties",
    "RouteSearch",
    "SolidGrid",
    "Tile",
    "TileHit",
    "TileLayer",
    "TileSweep",
    "TileWorld",
    "TiledMap",
    "Tileset",
    "field_of_view",
    "line_of_sight",
    "load_map",
]
