"""MapNode: a Tiled map in a game."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping
from contextlib import suppress
from os import PathLike
from typing import NamedTuple, Unpack, cast
from weakref import WeakValueDictionary

from tussock.draw import Canvas, Filter
from tussock.draw.backend import kind_of
from tussock.grids import SolidGrid
from tussock.scenegraph import Component, Gizmos, Node2D, NodeOptions, View
from tussock.values import AnyColor, Rect, TussockError, Vec2

from .._data.geometry import Geometry
from .._data.layer_style import LayerStyle, styles_of
from .._data.layers import MapLayer, ObjectLayer
from .._data.objects import MapObject
from .._data.properties import ObjectRef
from .._data.tiled_map import TiledMap
from .._loading.maps import load_map
from .._terrain.camera_confiner import CameraConfiner
from .._terrain.obstacles import obstacles_of
from .._terrain.solidity import Solidity
from .._terrain.tile_world import TileWorld
from .graphics import TileGraphics
from .grid_lines import grid_gizmos
from .image_cache import AssetSource
from .layer_tree import LayerTree
from .layers import LayerNode
from .objects import Factory, check_classes, node_for
from .tile_layer import TileLayerNode

_log = logging.getLogger("tussock.tiles")


class _Built(NamedTuple):
    graphics: TileGraphics
    solidity: Solidity
    layers: dict[MapLayer, LayerNode]
    named: dict[str | int, LayerNode]
    """The layers that `layer` has found, by the name that it was given."""


class MapNode(Node2D):
    """A node that draws a Tiled map as Tiled does, and is the terrain for all under it.

    `spawn` gives a factory for each class of object that is to become a node of the game's own.
    `y_sort_layers` names layers that sort with the actors, as their `y_sort` property would. With
    `confine_cameras`, the players' cameras stay inside the map while it is in the game. An asset
    path is loaded when the node enters the tree; only `actors` can be used before.
    """

    _map_is_room = False
    _map_key_name = ""
    """What its objects' keys start with, if not the name of its file."""

    def __init__(
        self,
        level: TiledMap | str | PathLike[str],
        *,
        spawn: Mapping[str, Factory | None] | None = None,
        y_sort_layers: Iterable[str] = (),
        confine_cameras: bool = False,
        parallax: bool = True,
        filter: Filter = "nearest",
        **node: Unpack[NodeOptions],
    ) -> None:
        super().__init__(**node)
        if not isinstance(level, TiledMap | str | PathLike):
            raise TypeError(f"A MapNode shows a TiledMap or an asset path, not {level!r}.")
        kind_of(filter)
        self.actors = LayerNode(MapLayer(name="actors"))
        """The y-sorted node to put whatever walks about in."""
        self.actors.y_sort = True
        self.background: AnyColor | None = None
        """The colour that fills the map's bounds, or None. It starts as the map's own."""
        self._map_level, self._map_spawn = level, dict(spawn or {})
        self._map_sorted = [y_sort_layers] if isinstance(y_sort_layers, str) else [*y_sort_layers]
        self._map_layers = LayerTree(self.actors, parallax, self._map_is_room)
        self._map_filter = filter
        self._map_scenery: set[int] = set()
        """The ids of the objects that got a node with no factory."""
        self._map_nodes: WeakValueDictionary[int, Node2D] = WeakValueDictionary()
        self._map_built: _Built | None = None
        self.add_component(_MapLoader())
        if confine_cameras:
            self.add_component(CameraConfiner())
        if isinstance(level, TiledMap):
            self._map_enter(None)

    @property
    def level(self) -> TiledMap:
        """The map's data, as it was loaded or last reloaded."""
        return self._map_parts.graphics.level

    @property
    def geometry(self) -> Geometry:
        """The shape and size of the map's cells."""
        return self.level.geometry

    @property
    def bounds(self) -> Rect:
        """The rectangle that the map covers, in map pixels, which are this node's coordinates."""
        return self.level.bounds

    @property
    def terrain(self) -> TileWorld:
        """The TileWorld that blocks movers, and finds routes and rays in world coordinates."""
        return self._map_parts.solidity.terrain

    @property
    def solid(self) -> SolidGrid:
        """The grid of which cells block, with a cell for each of the map's from `origin` on."""
        return self._map_parts.solidity.solid

    @property
    def origin(self) -> tuple[int, int]:
        """The map's cell that is (0, 0) in `solid`. Only an infinite map's is not (0, 0)."""
        return self.level.block[:2]

    def is_solid(self, x: int, y: int) -> bool:
        """Returns whether a cell, numbered as in Tiled, blocks."""
        left, top = self.origin
        return self.solid.is_solid(x - left, y - top)

    def layer(self, name: str | int) -> LayerNode:
        """Returns the node of the layer with this name, id or path, as in "group/name"."""
        parts = self._map_parts
        if name not in parts.named:
            parts.named[name] = parts.layers[self.level.layer(name)]
        return parts.named[name]

    def tile_layer(self, name: str | int) -> TileLayerNode:
        """Returns the node of a tile layer, by name, id or path, to read or write its cells."""
        node = self.layer(name)
        if not isinstance(node, TileLayerNode):
            raise TypeError(f"{name!r} has no cells: it is a {type(node.layer).__name__}.")
        return node

    def node_of(self, which: int | str | ObjectRef) -> Node2D | None:
        """Returns the node made for an object, by id or name, or None if none is in the map."""
        node = above = self._map_nodes.get(self.level.object(which).id)
        while above is not None and above is not self:
            above = above.parent
        return None if above is None else node

    def position_of(self, which: int | str | ObjectRef) -> Vec2:
        """Returns where an object was put in Tiled, by its id or name, in map pixels."""
        return self.level.object_position(self.level.object(which))

    def on_update(self, dt: float) -> None:
        """Advances the tiles' animations."""
        if built := self._map_built:
            built.graphics.seconds += dt
            if built.graphics.animated:
                self.stay_awake()

    def on_debug_draw(self, gizmos: Gizmos) -> None:
        """Draws the lines between cells on the `grid` channel."""
        if self._map_is_room:
            self.terrain.on_debug_draw(gizmos)
        if gizmos.on("grid"):
            grid_gizmos(self.geometry, self.level.block, gizmos)

    @property
    def _map_parts(self) -> _Built:
        if self._map_built is None:
            raise TussockError(
                f"{str(self._map_level)!r} is loaded when its MapNode enters a running game. "
                "Ask in on_add or later, or give the node load_map(path) instead."
            )
        return self._map_built

    def _map_enter(self, assets: AssetSource | None) -> None:
        """Builds the map, or builds it again if its file has been reloaded since."""
        level, former = self._map_level, self._map_built
        if lend := getattr(assets, "lent_to", None):
            assets = lend(self)
        if former:
            former.graphics.image_cache.source = assets
            if (
                assets
                and (new := assets.current(former.graphics.level)) is not former.graphics.level
            ):
                try:
                    self._map_build(new, assets)
                except (TussockError, LookupError) as error:
                    _log.warning("%s stays as it was: %s", new.path.name, error)
            return
        if not isinstance(level, TiledMap):
            level = assets.map(level) if assets else load_map(level)
        check_classes(self._map_spawn, level)
        self._map_build(level, assets)

    def _map_build(self, level: TiledMap, assets: AssetSource | None) -> None:
        former = self._map_built
        graphics = TileGraphics(level, self._map_filter)
        graphics.image_cache.source = assets
        sorted_ = [level.layer(name) for name in self._map_sorted]
        styles = list(styles_of(level.layers, sorted_))
        spawned = {name for name, factory in self._map_spawn.items() if factory}
        obstacles = obstacles_of(level, styles, spawned)
        old_layers = former.layers.values() if former else ()
        edits = {n: n._cells.edits() for n in old_layers if isinstance(n, TileLayerNode)}
        nodes, solidity = self._map_layers.build(styles, graphics, obstacles)
        layers = {each.layer: nodes[each] for each in styles}
        self._map_built = _Built(graphics, solidity, layers, {})
        if former:
            graphics.seconds = former.graphics.seconds
            solidity.take_over_from(former.solidity)
        else:
            self._map_add_terrain(solidity.terrain)
        # The actors enter the tree with their layer, and their movers then look for the terrain.
        self._map_layers.place(self, nodes, level)
        if self.background == (former and former.graphics.level.background):
            self.background = level.background
        for node in nodes.values():
            if isinstance(node, TileLayerNode):
                for edit in edits.get(node, ()):
                    # The cell, or the tile that the game put in it, may be gone from the map.
                    with suppress(LookupError):
                        node.set_cell(*edit)
        self._map_place_objects(nodes, spawn=not former)

    def _map_add_terrain(self, terrain: TileWorld) -> None:
        self.add_component(terrain)

    def _map_place_objects(self, nodes: dict[LayerStyle, LayerNode], spawn: bool) -> None:
        """Makes the objects' nodes. A reload spawns nothing, and leaves out removed scenery."""
        for id in list(self._map_scenery):
            if (old := self._map_nodes.get(id)) is not None and old.parent is not None:
                old.parent.remove_node(old)
                self._map_scenery.remove(id)
        for style, node in nodes.items():
            for obj in style.layer.objects if isinstance(style.layer, ObjectLayer) else ():
                factory = self._map_spawn.get(obj.class_name)
                if spawn or not (factory or obj.id in self._map_scenery):
                    self._map_place(obj, style, node)

    def _map_place(self, obj: MapObject, style: LayerStyle, layer: LayerNode) -> Node2D | None:
        factory = self._map_spawn.get(obj.class_name)
        made = node_for(obj, style, self._map_parts.graphics, factory, self._map_key_name)
        if made is not None:
            self._map_nodes[obj.id] = layer.add_node(made)
            if not factory:
                self._map_scenery.add(obj.id)
        return made


class _MapLoader(Component):
    """Builds its map and fills the background, ahead of the game's own components on the node."""

    def on_attach(self) -> None:
        cast(MapNode, self.node)._map_enter(self.node.find_system(AssetSource))

    def on_assets_reloaded(self) -> None:
        self.on_attach()

    def on_draw(self, canvas: Canvas, view: View) -> None:
        node = cast(MapNode, self.node)
        # Read with or without a background, so that drawing a map not yet loaded says so.
        bounds = node.bounds
        if node.background and not node._map_is_room:
            canvas.rect(*bounds, color=node.background)
