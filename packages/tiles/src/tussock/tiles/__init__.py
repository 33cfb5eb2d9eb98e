"""Tiled maps and their nodes, tile terrain and navigation, and a kit for turn-based grids."""

from tussock.grids import (
    DistanceMap,
    RouteSearch,
    SolidGrid,
    TileSweep,
    field_of_view,
    line_of_sight,
)

from ._data.geometry import CellBlock, Geometry
from ._data.gids import FLIP_DIAGONAL, FLIP_X, FLIP_Y, GID_MASK, ROTATE_120
from ._data.layers import GroupLayer, ImageLayer, MapLayer, ObjectLayer, TileLayer
from ._data.marks import map_text
from ._data.objects import MapObject, ObjectText
from ._data.properties import ObjectRef, Properties
from ._data.room_index import Room
from ._data.tiled_map import FileReference, TiledMap
from ._data.tiled_world import TiledWorld
from ._data.tilesets import AnimationFrame, ImageFile, Tile, Tileset
from ._drawing.layers import LayerNode
from ._drawing.map_node import MapNode
from ._drawing.objects import Factory, PlacedObject, Spawned
from ._drawing.tile_layer import TileLayerNode
from ._kit.glyph_skin import Glyph, GlyphSkin
from ._kit.layout import GridLayout
from ._kit.motion import GridMotion
from ._kit.sprite_skin import PlacedUnit, SpriteSkin
from ._kit.view import GridUnit, GridView, Sight
from ._loading.element import MapError
from ._loading.maps import load_map
from ._loading.messages import extract_messages
from ._loading.worlds import load_world
from ._rooms.world_node import WorldNode
from ._terrain.navigator import Navigator
from ._terrain.rays import TileHit
from ._terrain.tile_world import TileWorld

__all__ = [
    "FLIP_DIAGONAL",
    "FLIP_X",
    "FLIP_Y",
    "GID_MASK",
    "ROTATE_120",
    "AnimationFrame",
    "CellBlock",
    "DistanceMap",
    "Factory",
    "FileReference",
    "Geometry",
    "Glyph",
    "GlyphSkin",
    "GridLayout",
    "GridMotion",
    "GridUnit",
    "GridView",
    "GroupLayer",
    "ImageFile",
    "ImageLayer",
    "LayerNode",
    "MapError",
    "MapLayer",
    "MapNode",
    "MapObject",
    "Navigator",
    "ObjectLayer",
    "ObjectRef",
    "ObjectText",
    "PlacedObject",
    "PlacedUnit",
    "Properties",
    "Room",
    "RouteSearch",
    "Sight",
    "SolidGrid",
    "Spawned",
    "SpriteSkin",
    "Tile",
    "TileHit",
    "TileLayer",
    "TileLayerNode",
    "TileSweep",
    "TileWorld",
    "TiledMap",
    "TiledWorld",
    "Tileset",
    "WorldNode",
    "extract_messages",
    "field_of_view",
    "line_of_sight",
    "load_map",
    "load_world",
    "map_text",
]
