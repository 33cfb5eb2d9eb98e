"""Draws a Tiled map into a picture, through the nodes that a game uses."""

import math
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import PIL.Image

from tussock.draw import Canvas
from tussock.game import load_backend
from tussock.text import FontStack
from tussock.tiles import GroupLayer, LayerNode, MapNode, ObjectLayer, TiledMap, load_map
from tussock.values import Color, Rect, TussockError

Region = tuple[int, int, int, int]

_PIECE = 2048
"""The side of what is rendered at a time, which every renderer can do."""
_NUDGE = 1 / 64
"""An edge halfway between two pixels goes right and down in Tiled, and up and left without it."""
_MOST_PIXELS = 1 << 28
"""A gigabyte."""


def draw_map(
    path: Path, region: Region | None, hide_objects: bool, renderer_name: str
) -> PIL.Image.Image:
    """At 1:1 in Tiled's pixels, with no background and no parallax."""
    level = load_map(path)
    x, y, width, height = region or _whole(level)
    if width * height > _MOST_PIXELS:
        raise TussockError(
            f"A picture of {width}x{height} is over {_MOST_PIXELS:,} pixels. "
            "Choose a part of the map with --region=X,Y,W,H."
        )
    node = MapNode(replace(level, background=None), parallax=False)
    for each in node.find_nodes(LayerNode):
        if hide_objects and isinstance(each.layer, ObjectLayer):
            each.visible = False
    picture, font = PIL.Image.new("RGBA", (width, height)), FontStack()
    with closing(load_backend("renderer", renderer_name)()) as renderer:
        for top in range(0, height, _PIECE):
            for left in range(0, width, _PIECE):
                canvas = Canvas(min(_PIECE, width - left), min(_PIECE, height - top), font=font)
                with canvas.translated(_NUDGE - x - left, _NUDGE - y - top):
                    node.draw(canvas)
                renderer.render(canvas.finish(Color.TRANSPARENT))
                picture.paste(PIL.Image.fromarray(renderer.read_pixels()), (left, top))
    return picture


def _whole(level: TiledMap) -> Region:
    """What Tiled exports: every cell, and as much more as the layers' offsets need."""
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
