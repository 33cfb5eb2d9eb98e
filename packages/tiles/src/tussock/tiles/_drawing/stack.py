"""Builds the nodes of a map's layers, in the order that they are drawn."""

from tussock.scenegraph import Node2D

from .._data.layers import GroupLayer, ImageLayer, ObjectLayer, TileLayer
from .art import Art
from .cells import Cells
from .layers import ImageLayerNode, LayerNode, Parallax
from .obstacles import Obstacle
from .solidity import Solidity
from .style import Style
from .tile_layer import TileLayerNode

_Z_STEP = 1_000_000
"""Between layers, so that the z of a node in one never takes it into another."""


def stack_layers(
    root: Node2D,
    styles: list[Style],
    actors: LayerNode,
    art: Art,
    parallax: bool,
    obstacles: list[Obstacle],
) -> tuple[dict[Style, LayerNode], Solidity]:
    """Adds a node for each layer under `root`, with `actors` in its place among them."""
    level = art.level
    cells = {s: Cells(s.layer, level.block) for s in styles if isinstance(s.layer, TileLayer)}
    solidity = Solidity(level, cells, obstacles)
    leaves = [style for style in styles if not isinstance(style.layer, GroupLayer)]
    home = next(filter(_is_for_actors, leaves), None)
    shifted = {style for style in leaves if parallax and style.parallax != (1, 1)}
    sorted_ = [s for s in leaves if s.sorts and not isinstance(s.layer, ImageLayer)]
    above = next((style for style in styles if style.flags.get("above")), None)

    nodes: dict[Style, LayerNode] = {}
    outermost: dict[Style, Node2D] = {}
    for style in styles:
        layer, parent = style.layer, nodes[style.group] if style.group else root
        if isinstance(layer, TileLayer):
            node: LayerNode = TileLayerNode(style, art, cells[style], solidity)
        elif isinstance(layer, ImageLayer):
            node = ImageLayerNode(layer, style, art)
        elif style is home:
            node, actors.layer, actors.name = actors, layer, layer.name
            actors.opacity, actors.visible = layer.opacity, layer.visible
        else:
            node = LayerNode(layer)
            if isinstance(layer, ObjectLayer):
                node.y_sort = layer.draw_order == "topdown" or style in sorted_
        if style is above and not (home or sorted_):
            parent.add_node(actors)
        nodes[style] = outermost[style] = node
        if style in shifted:
            outermost[style] = Parallax(style.parallax, level.parallax_origin)
            outermost[style].add_node(node)
        parent.add_node(outermost[style])
    if actors.parent is None:
        root.add_node(actors)

    if sorted_:
        # Sorting merges down through y-sorted nodes, so with the map and its groups y-sorted,
        # z alone keeps the layers apart, and those that share one sort together.
        root.y_sort = True
        for style in nodes.keys() - set(leaves):
            nodes[style].y_sort = True
        heights = {style: (n - len(leaves)) * _Z_STEP for n, style in enumerate(leaves)}
        actors.z = shared = heights[home or sorted_[-1]]
        for style in leaves:
            outermost[style].z = shared if style in sorted_ else heights[style]
    return nodes, solidity


def _is_for_actors(style: Style) -> bool:
    layer = style.layer
    return isinstance(layer, ObjectLayer) and "actors" in (
        layer.name.casefold(),
        layer.class_name.casefold(),
    )
