"""The layout of a row of the drawing table, which describes one node in plain numbers."""

from __future__ import annotations

import math
import struct
from array import array
from collections.abc import Callable
from enum import IntEnum
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tussock.draw import Band, Canvas, Image, Shader

from .._views.view import View

Column: TypeAlias = NDArray[Any]
Painter: TypeAlias = Callable[[Canvas, View], object]
"""One call that runs all of a node's `on_draw` hooks."""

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
        ("shader", np.int32),
        ("image", np.int32),
        ("color", np.uint32),
        ("overlay", np.uint32),
        ("anchor", np.complex64),
        ("size", np.complex64),
        ("elevation", np.float32),
        ("mirror", np.uint16),
        ("style", np.uint16),
    ]
)
"""From `image` on are a sprite's cells, in which a complex number is an x and a y.

`mirror` is a byte of 1 or -1 for each axis. `style` is a byte for the quad's kind, or 0 for the
image's, and one for its blend.
"""

NATURAL = -math.inf
"""The width or height of a sprite that has its image's."""

PAINTS, WRAPS, UNDER, BOUNDED = 1, 2, 4, 8
"""The bits of `roles`: on_draw hooks, on_draw_children, an overlay on top of it, draw_bounds."""


class Cover(IntEnum):
    """How far a SceneStack has set a scene aside. Any but NONE stops control and update."""

    NONE = 0
    FADING = 1
    """It is fading out."""
    UNDER = 2
    """It is drawn, with all its bands under the next scene."""
    HIDDEN = 3
    """It is not drawn, and its subtree has no rows."""


SpriteCells: TypeAlias = tuple[Image, tuple[Any, ...]]
"""A sprite's image, and the values of ROW from `color` to `style`."""

Row: TypeAlias = tuple[
    int, Painter | None, bool, Cover, SpriteCells | None, bool,
    int, float, tuple[float, float], float, Band | None, bool, bool, Shader | None,
]  # fmt: skip
"""What a node says of itself, in the order that `pack_row` names. The first is its parent's row."""

_UNDER = Cover.UNDER
_pack = struct.Struct("qqdi3fb??Bii4s4s5fbbBB").pack
_NO_SPRITE = (b"", b"", *(0,) * 9)

EMPTY_ROW = _pack(0, 0, 0, 0, 1, 1, 1, -1, True, False, 0, 0, 0, *_NO_SPRITE)
"""Row 0, which is the root's parent and changes nothing, and the rows that no node has."""


def pack_row(
    node: object,
    row: Row,
    depth: int,
    images: dict[Image | None, int],
    shaders: dict[Shader | None, int],
) -> bytes:
    """Returns a ROW's bytes. The dicts number the table's images and shaders, and gain new ones."""
    (
        parent, painter, wraps, cover, sprite, bounded,
        number, z, (scale_x, scale_y), opacity, band, visible, y_sort, shader,
    ) = row  # fmt: skip
    roles = WRAPS if wraps else 0
    if painter is not None:
        roles |= PAINTS | BOUNDED if bounded and not wraps else PAINTS
    if cover is _UNDER:
        roles |= UNDER
    cells: tuple[Any, ...] = (
        number, parent, z, depth, scale_x, scale_y, opacity,
        -1 if band is None else band, visible, y_sort, roles, shaders[shader] if shader else 0,
        images[sprite[0]] if sprite else 0,
    )  # fmt: skip
    cells += sprite[1] if sprite else _NO_SPRITE
    try:
        return _pack(*cells)
    except OverflowError:
        # Newer Pythons refuse a float that is too large for 32 bits. An array makes it infinite.
        singles = (array("f", [each])[0] if isinstance(each, float) else each for each in cells[4:])
        return _pack(*cells[:4], *singles)
    except struct.error:
        raise TypeError(f"{node!r} has a z, scale, size or anchor that is no number.") from None


def combine_painters(painters: list[Painter | None]) -> Painter | None:
    """Returns one call that makes these calls in order, or None if there are none."""
    calls = [each for each in painters if each is not None]
    return partial(_paint_all, calls) if len(calls) > 1 else calls[0] if calls else None


def _paint_all(painters: list[Painter], canvas: Canvas, view: View) -> None:
    for painter in painters:
        painter(canvas, view)
