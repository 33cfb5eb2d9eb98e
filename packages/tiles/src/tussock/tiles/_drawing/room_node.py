"""RoomNode: the MapNode of one room, built in steps so that no tick pays for all of it."""

from collections.abc import Container, Mapping
from contextlib import suppress
from weakref import ref

from tussock.draw import Canvas, Filter
from tussock.scenegraph import Node2D, View
from tussock.values import Rect

from .._data.layer_style import LayerStyle
from .._data.layers import ObjectLayer
from .._data.room_index import Room
from .._data.tiled_map import TiledMap
from .._terrain.tile_world import TileWorld
from .layers import LayerNode, Parallax
from .map_node import MapNode
from .objects import Factory
from .tile_layer import TileLayerNode

Edits = dict[int | str, list[tuple[int, int, int]]]
"""The x, y and gid of each changed cell, by its layer's id or name."""

_BACKDROP_Z = -1e12


class RoomNode(MapNode):
    """A map whose layers sort with those of the other rooms, and whose terrain is the world's."""

    _map_is_room = True

    def __init__(
        self,
        room: Room,
        level: TiledMap,
        spawn: Mapping[str, Factory | None],
        y_sort_layers: list[str],
        parallax: bool,
        filter: Filter,
    ) -> None:
        self._map_key_name = room.name
        self._room_waiting: list[tuple[LayerStyle, LayerNode, int]] | None = None
        """The objects that are yet to get their nodes, last first."""
        self.spawned: dict[int, Node2D] = {}
        """The nodes that factories made, by their objects' ids."""
        names = {layer.name for layer in level.walk_layers()}
        super().__init__(
            level,
            spawn=spawn,
            y_sort_layers=[name for name in y_sort_layers if name.rpartition("/")[2] in names],
            parallax=parallax,
            filter=filter,
            x=room.position.x,
            y=room.position.y,
            name=room.name,
        )
        self.add_node(_Backdrop(z=_BACKDROP_Z))

    def on_remove(self) -> None:
        # The source refers to this node, which would then wait for the garbage collector.
        self._map_parts.graphics.image_cache.source = None

    def make_objects(self, count: float, skipped: Container[int]) -> bool:
        """Makes the nodes of up to `count` more objects, and returns whether any were left."""
        waiting = self._room_waiting
        if not waiting:
            return False
        while waiting and count > 0:
            style, layer, number = waiting.pop()
            assert isinstance(style.layer, ObjectLayer)
            obj = style.layer.objects[number]
            if obj.id not in skipped and (made := self._map_place(obj, style, layer)):
                count -= 1
                if obj.id not in self._map_scenery:
                    self.spawned[obj.id] = made
        return True

    def has_nodes_in(self, areas: list[Rect]) -> bool:
        """Returns whether a node of its layers is in one of these areas of its world."""
        local = [area.moved(-self.x, -self.y) for area in areas]
        for layer in {*self._map_parts.layers.values(), self.actors}:
            for child in layer._layer_game_children():
                is_layer = isinstance(child, LayerNode | Parallax)
                if not is_layer and any(area.contains(child.x, child.y) for area in local):
                    return True
        return False

    def edits(self) -> Edits:
        """Returns the cells that the game has changed."""
        found = {key: layer._cells.edits() for key, layer in self._tile_layers().items()}
        return {key: cells for key, cells in found.items() if cells}

    def apply(self, edits: Edits) -> None:
        for key, layer in self._tile_layers().items():
            for edit in edits.get(key, ()):
                # The map may have been reloaded without the cell or the tile.
                with suppress(LookupError):
                    layer.set_cell(*edit)

    def _tile_layers(self) -> dict[int | str, TileLayerNode]:
        layers = self._map_parts.layers.items()
        return {k.id or k.name: node for k, node in layers if isinstance(node, TileLayerNode)}

    def _map_add_terrain(self, terrain: TileWorld) -> None:
        # It is placed by this node but is no component of it, so that movers find the world's.
        terrain.node_ref = ref(self)

    def _map_place_objects(self, nodes: dict[LayerStyle, LayerNode], spawn: bool) -> None:
        if not spawn:
            super()._map_place_objects(nodes, spawn)
            return
        self._room_waiting = [
            (style, node, number)
            for style, node in nodes.items()
            if isinstance(style.layer, ObjectLayer)
            for number in range(len(style.layer.objects))
        ][::-1]


class _Backdrop(Node2D):
    """Fills a room with its background colour, under the layers of every room."""

    def on_draw(self, canvas: Canvas, view: View) -> None:
        if isinstance(room := self.parent, MapNode) and room.background:
            canvas.rect(*room.bounds, color=room.background)
