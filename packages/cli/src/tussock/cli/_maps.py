"""Draws a Tiled map or world into a picture, through the nodes that a game uses."""

import math
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import PIL.Image

from tussock.draw import Canvas
from tussock.game import load_backend
from tussock.scenegraph import Node2D
from tussock.text import FontStack
from tussock.tiles import (
    GroupLayer,
    LayerNode,
    MapNode,
    ObjectLayer,
    TiledMap,
    WorldNode,
    load_map,
    load_world,
)
from tussock.values import Color, Rect, TussockError

Region = tuple[int, int, int, int]

TILE_PIXELS = 2048
"""The side of the square that is rendered at a time, which every renderer can manage."""
_EDGE_OFFSET = 1 / 64
"""An edge halfway between two pixels goes right and down in Tiled, and up and left without it."""
MAX_PIXELS = 1 << 28
"""A picture of this size takes a gigabyte."""


def draw_map(
    path: Path, region: Region | None, hide_objects: bool, renderer_name: str
) -> PIL.Image.Image:
    """Draws a map or a world at 1:1 in Tiled's pixels, with no background and no parallax."""
    if path.suffix.lower() == ".world":
        world = load_world(path)
        left, top, across, down = world.bounds
        x, y, width, height = region or (int(left), int(top), math.ceil(across), math.ceil(down))
    else:
        world, level = None, load_map(path)
        x, y, width, height = region or _whole(level)
    if width * height > MAX_PIXELS:
        raise TussockError(
            f"A picture of {width}x{height} is over {MAX_PIXELS:,} pixels. "
            "Choose a part of the map with --region=X,Y,W,H."
        )
    node: Node2D
    if world is None:
        node = MapNode(replace(level, background=None), parallax=False)
    else:
        node = WorldNode(world, parallax=False)
        for room in world.rooms_in((x, y, width, height)):
            node.load(room).background = None
    for each in node.find_nodes(LayerNode):
        if hide_objects and isinstance(each.layer, ObjectLayer):
            each.visible = False
    picture, font = PIL.Image.new("RGBA", (width, height)), FontStack()
    with closing(load_backend("renderer", renderer_name)()) as renderer:
        for top in range(0, height, TILE_PIXELS):
            for left in range(0, width, TILE_PIXELS):
                canvas = Canvas(
                    min(TILE_PIXELS, width - left), min(TILE_PIXELS, height - top), font=font
                )
                with canvas.translated(_EDGE_OFFSET - x - left, _EDGE_OFFSET - y - top):
                    node.draw(canvas)
                renderer.render(canvas.finish(Color.TRANSPARENT))
                picture.paste(PIL.Image.fromarray(renderer.read_pixels()), (left, top))
    return picture


def _whole(level: TiledMap) -> Region:
    """Returns the region that Tiled exports: every cell, and what the layers' offsets add."""
    grid = level.geometry.block_bounds(level.block)
    cells = whole = grid.moved(-grid.x % 1, 0)
    waiting = [(layer, cells) for layer in level.layers]
    while waiting:
        layer, outer = waiting.pop()
        moved: Rect = outer.moved(*layer.offset)
        if isinstance(layer, GroupLayer):
            waiting += ((each, moved) for each in layer.layers)
        else:
            whole = whole.union(moved)
    x, y = math.floor(whole.x), math.floor(whole.y)
    return x, y, max(math.ceil(whole.right) - x, 1), max(math.ceil(whole.bottom) - y, 1)
