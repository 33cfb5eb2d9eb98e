"""Ring: children around a circle."""

from __future__ import annotations

import math
from typing import Unpack

from tussock.scenegraph import Node2D
from tussock.values import Rect, Vec2

from .._core.attributes import Measured
from .._core.layout import Size
from .._core.options import WidgetOptions
from .._core.widget import Widget

_NEIGHBORS = 8
"""How many places round the ring a slot is checked against. Those further off are clear of it."""


def _check_radius(radius: float | None) -> None:
    if radius is not None and not 0 <= radius < math.inf:
        raise ValueError(f"A ring's radius is 0 or more, or None to fit, not {radius}.")


class Ring(Widget):
    """A container that places its children around a circle, clockwise from the top.

    In a right-to-left language they go the other way.

    Each has a slot of the largest one's size, so the ring is twice its radius and a slot across.
    """

    default_role = "group"
    measure_uses_room = False, False

    radius = Measured[float | None](_check_radius)
    """The distance in pixels to the children's middles. None fits them the style's gap apart."""

    def __init__(
        self, *children: Node2D, radius: float | None = None, **options: Unpack[WidgetOptions]
    ) -> None:
        self.radius = radius
        super().__init__(*children, **options)

    def on_measure(self, width: float, height: float) -> Size:
        if not self.widgets:
            return 0, 0
        across, (wide, high) = 2 * self.wanted_radius, self.slot_size
        return across + wide, across + high

    def on_arrange(self) -> None:
        inner, children, (wide, high) = self.inner, self.widgets, self.slot_size
        radius = self.placed_radius
        for child, direction in zip(children, _directions(len(children)), strict=True):
            x, y = inner.center + direction * radius
            self.place(child, Rect(round(x - wide / 2), round(y - high / 2), wide, high))

    @property
    def slot_size(self) -> Size:
        """The size in pixels of the room that each child gets, which holds the largest."""
        sizes = [child.measure() for child in self.widgets]
        return max((w for w, _ in sizes), default=0), max((h for _, h in sizes), default=0)

    @property
    def wanted_radius(self) -> float:
        """The radius that it asks room for: `radius`, or else the least that parts the children."""
        if self.radius is not None:
            return self.radius
        wide, high = (side + self.style.gap for side in self.slot_size)
        directions = _directions(len(self.widgets))
        reach = range(1, min(len(directions) // 2, _NEIGHBORS) + 1)
        steps = (
            direction - directions[at - back]
            for at, direction in enumerate(directions)
            for back in reach
        )
        # Two slots are clear of each other once they are apart along either axis.
        needs = (min(wide / (abs(x) or 1e-9), high / (abs(y) or 1e-9)) for x, y in steps)
        return math.ceil(max(needs, default=0))

    @property
    def placed_radius(self) -> float:
        """The radius that the children are placed at: `wanted_radius`, or less if room is short."""
        inner, (wide, high) = self.inner, self.slot_size
        return max(min(self.wanted_radius, (inner.width - wide) / 2, (inner.height - high) / 2), 0)


def _directions(count: int) -> list[Vec2]:
    return [Vec2.from_angle(360 * at / count - 90) for at in range(count)]
