"""The box, feet and circle colliders."""

from __future__ import annotations

import math
from collections.abc import Callable
from operator import attrgetter
from typing import Any

from ..._tree.node import Node2D
from .collider import Collider, shape_property
from .shapes import Shape

_ANCHOR, _SIZE = attrgetter("anchor"), attrgetter("width", "height")
_SIZE_AND_ANCHOR = attrgetter("width", "height", "anchor")


class BoxCollider(Collider):
    """A box collider, upright unless it `turns`. With no size, it is the node's own box.

    With one, it lies about the node as that box does: centred on a centred Sprite, and from the
    top-left on a plain node. `anchor` chooses otherwise, in fractions of the size.
    """

    width: float | None = shape_property("_width")
    """The width in the node's own units, or None for the node's."""
    height: float | None = shape_property("_height")
    """The height in the node's own units, or None for the node's."""
    anchor: tuple[float, float] | None = shape_property("_anchor")
    """The point of the box at the node's position, in fractions, or None for the node's."""

    def __init__(
        self,
        width: float | None = None,
        height: float | None = None,
        *,
        anchor: tuple[float, float] | None = None,
        offset: tuple[float, float] = (0.0, 0.0),
        layer: str = "default",
        one_way: bool = False,
        sensor: bool = False,
        turns: bool = False,
    ) -> None:
        super().__init__(layer, offset, one_way, sensor, turns)
        if (width is None) != (height is None):
            raise ValueError("A box needs both a width and a height, or neither.")
        _check_sizes(width, height)
        self._width, self._height, self._anchor = width, height, anchor

    def _basis_reader(self) -> Callable[[Node2D], object] | None:
        if self._width is None or self._height is None:
            return _SIZE_AND_ANCHOR if self._is_on_sprite else _SIZE
        return _ANCHOR if self._is_on_sprite and not self._anchor else None

    def _local_shape(self, node: Any) -> Shape:
        width, height = self.width, self.height
        if width is None or height is None:
            width, height = node.width, node.height
            if not (width > 0 and height > 0):
                raise _no_size(node, self)
        across, down = self.anchor or (node.anchor if self._is_on_sprite else (0.0, 0.0))
        left, top = -across * width, -down * height
        return left, top, left + width, top + height, 0.0


class FeetCollider(Collider):
    """A box collider at the bottom centre of its node, so that the head can overlap a wall."""

    width: float = shape_property("_width")
    """The width in the node's own units."""
    height: float = shape_property("_height")
    """The height in the node's own units."""

    def __init__(
        self,
        width: float,
        height: float,
        *,
        offset: tuple[float, float] = (0.0, 0.0),
        layer: str = "default",
        sensor: bool = False,
    ) -> None:
        super().__init__(layer, offset, False, sensor)
        _check_sizes(width, height)
        self._width, self._height = width, height

    def _basis_reader(self) -> Callable[[Node2D], object]:
        return _SIZE_AND_ANCHOR if self._is_on_sprite else _SIZE

    def _local_shape(self, node: Any) -> Shape:
        width, height = node.width, node.height
        if not (width > 0 and height > 0):
            raise _no_size(node, self)
        across, down = node.anchor if self._is_on_sprite else (0.0, 0.0)
        middle, bottom = (0.5 - across) * width, (1 - down) * height
        return middle - self.width / 2, bottom - self.height, middle + self.width / 2, bottom, 0.0


class CircleCollider(Collider):
    """A circle collider, centred on its node. Tiles and bounds block it as its bounding box."""

    radius: float = shape_property("_radius")
    """The radius in the node's own units."""

    def __init__(
        self,
        radius: float,
        *,
        offset: tuple[float, float] = (0.0, 0.0),
        layer: str = "default",
        sensor: bool = False,
        turns: bool = False,
    ) -> None:
        super().__init__(layer, offset, False, sensor, turns)
        _check_sizes(radius)
        self._radius = radius

    def _local_shape(self, node: Node2D) -> Shape:
        radius = self.radius
        return -radius, -radius, radius, radius, radius


def _check_sizes(*sizes: float | None) -> None:
    if not all(size is None or 0 < size < math.inf for size in sizes):
        raise ValueError(f"A collider's size must be positive, not {sizes}.")


def _no_size(node: Node2D, collider: Collider) -> ValueError:
    return ValueError(
        f"A {type(collider).__name__} is placed by its node's size, and {node!r} has none. "
        "Give the node a width and height, or use a BoxCollider with a size and an anchor."
    )
