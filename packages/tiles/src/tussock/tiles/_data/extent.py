"""The blocks of cells that a map's layers cover, and their offsets."""

from collections.abc import Iterable, Iterator

import numpy as np

from tussock.values import Vec2

from .geometry import CellBlock
from .layers import GroupLayer, MapLayer, TileLayer


def block_of(layer: TileLayer) -> CellBlock:
    (left, top), (height, width) = layer.origin, layer.gids.shape
    return CellBlock(left, top, left + width, top + height)


def used_block(layer: TileLayer) -> CellBlock:
    """Returns the smallest block that holds all of a layer's tiles."""
    columns = np.flatnonzero(layer.gids.any(axis=0)) + layer.origin[0]
    rows = np.flatnonzero(layer.gids.any(axis=1)) + layer.origin[1]
    if not len(rows):
        return CellBlock(0, 0, 0, 0)
    return CellBlock(int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1)


def union_of(blocks: Iterable[CellBlock]) -> CellBlock | None:
    """Returns the smallest block that holds these, or None if they are all empty."""
    edges = list(zip(*(block for block in blocks if not block.is_empty), strict=True))
    return CellBlock(min(edges[0]), min(edges[1]), max(edges[2]), max(edges[3])) if edges else None


def offsets(layers: Iterable[MapLayer]) -> Iterator[tuple[MapLayer, Vec2]]:
    """Yields each layer that is not a group, with the sum of its own offset and its groups'."""
    for layer in layers:
        if isinstance(layer, GroupLayer):
            yield from ((each, offset + layer.offset) for each, offset in offsets(layer.layers))
        else:
            yield layer, layer.offset
