"""Builds the nodes of a map's layers, in the order that they are drawn."""

from collections import Counter

from tussock.scenegraph import Convex, Node2D
from tussock.values import Vec2

from .._data.layer_cells import LayerCells
from .._data.layer_style import LayerStyle
from .._data.layers import GroupLayer, ImageLayer, ObjectLayer, TileLayer
from .._data.tiled_map import TiledMap
from .._terrain.solidity import Solidity
from .graphics import TileGraphics
from .layers import ImageLayerNode, LayerNode, Parallax
from .tile_layer import TileLayerNode

_Key = tuple[type, bool, int | str, int]

_Z_STEP = 1_000_000
"""Between layers, so that the z of a node in one never takes it into another."""


class LayerTree:
    """The nodes of one MapNode's layers. They last through a reload, as do their children."""

    def __init__(self, actors: LayerNode, parallax: bool, is_room: bool) -> None:
        self._actors, self._parallax, self._is_room = actors, parallax, is_room
        self._nodes: dict[_Key, LayerNode] = {}
        self._shape: object = None
        self._wrappers: list[Node2D] = []

    def build(
        self,
        styles: list[LayerStyle],
        graphics: TileGraphics,
        obstacles: list[Convex],
    ) -> tuple[dict[LayerStyle, LayerNode], Solidity]:
        """Gives each layer a node, for `place` to put in the map."""
        level = graphics.level
        cells = {
            s: LayerCells(s.layer, level.block) for s in styles if isinstance(s.layer, TileLayer)
        }
        solidity = Solidity(level, cells, obstacles)
        actors_layer = next(filter(_is_for_actors, styles), None)
        keys, former = _keys(styles, actors_layer), self._nodes
        nodes: dict[LayerStyle, LayerNode] = {}
        for style, key in keys.items():
            layer, node = style.layer, self._actors if style is actors_layer else former.get(key)
            if node is not None:
                node._layer_renew(layer)
            if isinstance(layer, TileLayer):
                if isinstance(node, TileLayerNode):
                    node._layer_show(style, graphics, cells[style], solidity)
                node = node or TileLayerNode(style, graphics, cells[style], solidity)
            elif isinstance(layer, ImageLayer):
                if isinstance(node, ImageLayerNode):
                    node._layer_show(layer, style, graphics)
                node = node or ImageLayerNode(layer, style, graphics)
            node = nodes[style] = node or LayerNode(layer)
            if isinstance(layer, ObjectLayer) and style is not actors_layer:
                node.y_sort = layer.draw_order == "topdown" or style.sorts
        return nodes, solidity

    def place(self, root: Node2D, nodes: dict[LayerStyle, LayerNode], level: TiledMap) -> None:
        """Puts the layers' nodes under `root`, with the actors in their place among them."""
        actors_layer = next(filter(_is_for_actors, nodes), None)
        keys, former = _keys(list(nodes), actors_layer), self._nodes
        self._nodes = {keys[style]: node for style, node in nodes.items()}
        shape = (
            level.parallax_origin,
            self._is_room and level.bounds,
            [
                (key, s.group and keys[s.group], s.parallax, s.sorts, s.flags.get("above"))
                for s, key in keys.items()
            ],
        )
        # A node that is moved leaves the tree and enters it again, so that is done only if needed.
        if shape != self._shape:
            later = self._take_apart(root, former)
            self._shape = shape
            self._wrappers = _arrange(
                root, nodes, self._actors, actors_layer, level, self._parallax, self._is_room
            )
            for child in later:
                root.add_node(child)

    def _take_apart(self, root: Node2D, former: dict[_Key, LayerNode]) -> list[Node2D]:
        """Removes all of the root's children, and returns those that the game added.

        What the game put in a layer that is gone joins the actors.
        """
        for node in (*former.values(), self._actors, *self._wrappers):
            node.z = 0
            if node.parent is not None:
                node.parent.remove_node(node)
        for key, node in former.items():
            if key not in self._nodes and node is not self._actors:
                for child in node._layer_game_children():
                    self._actors.add_node(node.remove_node(child))
        return [root.remove_node(child) for child in root.children]


def _keys(styles: list[LayerStyle], actors_layer: LayerStyle | None) -> dict[LayerStyle, _Key]:
    """Returns keys that identify the layers across a reload. Old maps have no layer ids."""
    keys, seen = {}, Counter[int | str]()
    for style in styles:
        name = style.layer.id or style.layer.name
        keys[style] = type(style.layer), style is actors_layer, name, seen[name]
        seen[name] += 1
    return keys


def _arrange(
    root: Node2D,
    nodes: dict[LayerStyle, LayerNode],
    actors: LayerNode,
    actors_layer: LayerStyle | None,
    level: TiledMap,
    parallax: bool,
    is_room: bool,
) -> list[Node2D]:
    """Adds the layers' nodes under `root` in drawing order. Returns the Parallax nodes it made."""
    leaves = [style for style in nodes if not isinstance(style.layer, GroupLayer)]
    shifted = {style for style in leaves if parallax and style.parallax != (1, 1)}
    if is_room:
        shifted |= {s for s in leaves if isinstance(s.layer, ImageLayer) and _repeats(s.layer)}
    sorted_ = [s for s in leaves if s.sorts and not isinstance(s.layer, ImageLayer)]
    above = next((style for style in nodes if style.flags.get("above")), None)

    outermost: dict[LayerStyle, Node2D] = {}
    for style, node in nodes.items():
        parent = nodes[style.group] if style.group else root
        if style is above and not (actors_layer or sorted_):
            parent.add_node(actors)
        outermost[style] = node
        if style in shifted:
            factor = style.parallax if parallax else Vec2(1, 1)
            clip = level.bounds if is_room else None
            outermost[style] = Parallax(factor, level.parallax_origin, clip)
            outermost[style].add_node(node)
        parent.add_node(outermost[style])
    if actors.parent is None:
        root.add_node(actors)

    if sorted_ or is_room:
        # Sorting merges down through y-sorted nodes, so with the map and its groups y-sorted,
        # z alone keeps the layers apart, and those that share one sort together.
        root.y_sort = True
        for style in nodes.keys() - set(leaves):
            nodes[style].y_sort = True
        heights = {style: (n - len(leaves)) * _Z_STEP for n, style in enumerate(leaves)}
        if actors_layer or sorted_:
            shared: float = heights[actors_layer or sorted_[-1]]
        else:
            over = list(nodes)[list(nodes).index(above) :] if above else []
            shared = next((heights[s] for s in over if s in heights), 0) - _Z_STEP / 2
        # The actors of all rooms, and those of their world, are at 0.
        base = shared if is_room else 0
        for style in leaves:
            outermost[style].z = (shared if style in sorted_ else heights[style]) - base
        actors.z = shared - base
    return [outermost[style] for style in leaves if style in shifted]


def _repeats(layer: ImageLayer) -> bool:
    return layer.repeat_x or layer.repeat_y


def _is_for_actors(style: LayerStyle) -> bool:
    layer = style.layer
    return isinstance(layer, ObjectLayer) and "actors" in (
        layer.name.casefold(),
        layer.class_name.casefold(),
    )
