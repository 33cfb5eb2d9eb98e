"""The box model: how margin, padding, size limits and an anchor give a widget's size and place."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from tussock.values import Rect

from .._cells.grid import ACROSS, DOWN, CellGrid
from .._theme.style import Insets, Style
from .anchors import Side, offset

Size = tuple[float, float]
Measure = Callable[[float, float], Size]
"""Takes the width and height of some room, and returns the size that is wanted in it."""

MAX_KEPT_SIZES, MAX_SIZES = 32, 4096
"""How many measured sizes a widget keeps from one layout to the next, and within one."""


class LayoutCache:
    """One widget's layout results, which are kept until something changes."""

    __slots__ = (
        "arranged",
        "edges",
        "edges_style",
        "former_size",
        "places",
        "sizes",
        "unsettled",
        "uses_room",
    )

    def __init__(self) -> None:
        self.sizes: dict[Size, Size] = {}
        """Measured sizes, by `key`."""
        self.places: dict[object, tuple[float, float, float, float]] = {}
        """The rectangle that `anchored` last gave it, by what its container asked for."""
        self.uses_room = False, False
        """Whether the subtree's size depends on the room's width, and on its height."""
        self.arranged = False
        self.edges = Insets()
        self.edges_style: Style | None = None
        """The style that `edges` was worked out from, or None if that is out of date."""
        self.former_size: Size | None = None
        """The size that its containers were laid out for, while its new content is unmeasured."""
        self.unsettled: dict[Any, None] = {}
        """The widgets below it that may have a `former_size`."""

    def key(self, width: float, height: float) -> Size:
        """Returns the room, with 0 for a side that cannot affect the size.

        Containers try several rooms on each child, which would otherwise multiply at every level.
        """
        across, down = self.uses_room
        return width if across else 0, height if down else 0

    def invalidate(self) -> None:
        # New dicts, so that a measurement that is under way stores its stale result in the old.
        self.sizes, self.places, self.arranged = {}, {}, False
        self.former_size = self.edges_style = None


class Box(NamedTuple):
    """What surrounds and limits a widget's content, in pixels."""

    margin: Insets
    padding: Insets
    min_width: float
    max_width: float
    min_height: float
    max_height: float

    def content_room(self, width: float, height: float) -> Size:
        """Returns the room that is left for the content when the whole box has this much."""
        margin, padding, min_width, max_width, min_height, max_height = self
        width = min(max(width - margin.across, min_width), max_width)
        height = min(max(height - margin.down, min_height), max_height)
        return max(width - padding.across, 0), max(height - padding.down, 0)

    def outer_size(self, content: Size, style: Style, cells: CellGrid | None) -> Size:
        """Returns the size of the whole box around this content, in whole pixels."""
        margin, padding, min_width, max_width, min_height, max_height = self
        width, height = content
        width = min(max(width + padding.across, min_width, style.min_width), max_width)
        height = min(max(height + padding.down, min_height, style.min_height), max_height)
        if cells:
            width, height = cells.size(width, ACROSS), cells.size(height, DOWN)
        return math.ceil(width + margin.across), math.ceil(height + margin.down)


def anchored(
    measure: Measure,
    max_size: Size,
    margin: Insets,
    anchor: tuple[Side, Side],
    room: Rect,
    cells: CellGrid | None,
) -> tuple[float, float, float, float]:
    """Returns the x, y, width and height of a widget in a room, without its margin."""
    across, down = anchor
    width = room.width if across == "fill" else measure(room.width, room.height)[0]
    width = min(width, room.width, max_size[0] + margin.across)
    height = room.height if down == "fill" else measure(width, room.height)[1]
    height = min(height, room.height, max_size[1] + margin.down)
    x = room.x + offset(across, room.width - width) + margin.start
    y = room.y + offset(down, room.height - height) + margin.top
    width, height = max(width - margin.across, 0), max(height - margin.down, 0)
    if cells:
        x, y = cells.nearest(x, ACROSS), cells.nearest(y, DOWN)
        width, height = cells.size(width, ACROSS), cells.size(height, DOWN)
    return x, y, width, height


def check_length(length: float) -> None:
    if not length >= 0:
        raise ValueError(f"A size or a share is 0 or more, not {length}.")
