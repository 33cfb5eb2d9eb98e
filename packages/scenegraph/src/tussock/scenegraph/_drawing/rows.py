"""A node as a row of plain numbers."""

from __future__ import annotations

import struct
from array import array
from collections.abc import Callable
from enum import IntEnum
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from tussock.draw import QUAD, Canvas, Texture

from .._tree.hooks import own_hook

if TYPE_CHECKING:
    from .._tree.node import Node2D
    from .._views.view import View

Column = NDArray[Any]
Painter = Callable[[Canvas, "View"], object]

ROW = np.dtype(
    [
        ("number", np.int64),
        ("parent", np.int64),
        ("z", np.float64),
        ("depth", np.int32),
        ("scale_x", np.float32),
        ("scale_y", np.float32),
        ("opacity", np.float32),
        ("band", np.int8),
        ("visible", np.bool_),
        ("y_sort", np.bool_),
        ("roles", np.uint8),
        ("texture", np.int32),
        ("left", np.float32),
        ("top", np.float32),
        ("width", np.float32),
        ("height", np.float32),
        ("elevation", np.float32),
        ("quad", (np.void, QUAD.itemsize)),
    ]
)
"""From `texture` on, a sprite's picture, in its own coordinates. Its quad has no geometry yet."""

SPRITE, PAINTS, WRAPS, UNDER = 1, 2, 4, 8
"""The bits of `roles`: has an image, on_draw hooks, on_draw_children, an overlay on top of it."""


class Cover(IntEnum):
    """How far a SceneStack has set a scene aside. Any but NONE stops control and update."""

    NONE = 0
    HELD = 1
    """It is fading out."""
    UNDER = 2
    """It is drawn, all its bands under the next scene."""
    HIDDEN = 3
    """Its subtree has no rows."""


_UNDER = Cover.UNDER

_pack = struct.Struct("qqdi3fb??Bi5f24x4f4B2xBB").pack
_NO_PICTURE = (0,) * 15

EMPTY_ROW = _pack(0, 0, 0, 0, 1, 1, 1, -1, True, False, 0, 0, *_NO_PICTURE)
"""Row 0, which is the root's parent and changes nothing, and the rows that no node has."""


def painter_of(node: Node2D) -> Painter | None:
    """One call that runs all of a node's on_draw hooks."""
    painter = own_hook(node, "on_draw")
    if not node._node_components:
        return painter
    parts = [each for each in node.components if each._component_attached or not node._node_tree]
    hooks = [*filter(None, [*(own_hook(each, "on_draw") for each in parts), painter])]
    return partial(_paint_all, hooks) if len(hooks) > 1 else next(iter(hooks), None)


def pack_row(
    node: Node2D, parent: int, depth: int, paints: bool, textures: dict[Texture, int]
) -> bytes:
    """`textures` numbers the table's textures, and gains this node's if it is new."""
    roles = (PAINTS if paints else 0) | (WRAPS if node._node_children_hook() else 0)
    if node._node_covered is _UNDER:
        roles |= UNDER
    number, picture = 0, _NO_PICTURE
    if shown := node._node_picture():
        texture, picture = shown
        number = textures.setdefault(texture, len(textures))
        roles |= SPRITE
    scale_x, scale_y = node._node_scale
    row = (
        node._node_number,
        parent,
        node._node_z,
        depth,
        scale_x,
        scale_y,
        node._node_opacity,
        -1 if node._node_band is None else node._node_band,
        node._node_visible,
        node._node_y_sort,
        roles,
        number,
        *picture,
    )
    try:
        return _pack(*row)
    except OverflowError:
        # Newer Pythons refuse a float that is too large for 32 bits. An array makes it infinite.
        singles = (array("f", [each])[0] if isinstance(each, float) else each for each in row[4:])
        return _pack(*row[:4], *singles)
    except struct.error:
        raise TypeError(f"{node!r} has a z, scale, size or anchor that is no number.") from None


def _paint_all(painters: list[Painter], canvas: Canvas, view: View) -> None:
    for painter in painters:
        painter(canvas, view)
