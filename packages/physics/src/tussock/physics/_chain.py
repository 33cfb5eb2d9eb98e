"""Chain, a row of hinged links that makes a rope or a bridge."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import pairwise
from os import PathLike
from typing import Unpack

from tussock.draw import Canvas, Image
from tussock.scenegraph import CapsuleCollider, Node2D, NodeOptions, Sprite, View
from tussock.values import Color, Vec2

from ._body import RigidBody
from ._joint import Point
from ._joints import PinJoint
from ._settings import not_negative, pair, positive

MAX_LINKS = 1000
_MOMENT_SCALE = 5.0
"""With its true moment, a short link under tension turns too far in a step, and zigzags."""
_WOOD = Color(150, 104, 62)


class _Bar(Node2D):
    def __init__(self, length: float, thickness: float, color: Color) -> None:
        super().__init__()
        self._size, self._color = (length, thickness), color

    def on_draw(self, canvas: Canvas, view: View) -> None:
        length, thickness = self._size
        corner = -length / 2, -thickness / 2
        canvas.rect(*corner, length, thickness, color=self._color, radius=thickness / 3)


class Chain(Node2D):
    """A node with a row of hinged bodies from `start` to `end`, in its own coordinates.

    It is a bridge, or a rope if `loose_end` is set. `sag` is how far its middle hangs below the
    straight line. Each link has this `mass`, and is drawn as `image`, or else as a bar of `color`.
    """

    def __init__(
        self,
        start: Point,
        end: Point,
        links: int = 10,
        *,
        loose_end: bool = False,
        sag: float = 0.0,
        thickness: float = 4.0,
        mass: float = 1.0,
        layer: str = "default",
        one_way: bool = False,
        blocked_by: str | Iterable[str] | None = None,
        image: Image | str | PathLike[str] | None = None,
        color: Color = _WOOD,
        **node: Unpack[NodeOptions],
    ) -> None:
        super().__init__(**node)
        start, end = pair("start", start), pair("end", end)
        if not (isinstance(links, int) and 1 <= links <= MAX_LINKS) or start == end:
            raise ValueError(
                f"A chain has two different ends and 1 to {MAX_LINKS} links, not {start}, {end} "
                f"and {links!r}."
            )
        positive("thickness", thickness)
        not_negative("sag", sag)
        # The solver's errors feed a taut bridge's bouncing, which less than this would never end.
        damping = 1.0 if loose_end else 5.0
        shares = [at / links for at in range(links + 1)]
        points = [start.lerp(end, t) + Vec2(0, 4 * sag * t * (1 - t)) for t in shares]
        self.links: list[Node2D] = []
        """The links in order. Each has a RigidBody, and a PinJoint to what comes before it."""
        # A rope should swing on, but a bridge should not bounce like a trampoline.
        damping = 1.0 if loose_end else 5.0
        for first, last in pairwise(points):
            length = math.dist(first, last)
            link = _Bar(length, thickness, color) if image is None else Sprite(image)
            link.position = first.lerp(last, 0.5)
            link.angle = math.degrees(math.atan2(last.y - first.y, last.x - first.x))
            # Neighbours share the centre of a round end, so there is no step or gap between them.
            back, front = (-length / 2, 0.0), (length / 2, 0.0)
            size = length + thickness, thickness
            link.add_component(
                CapsuleCollider(*size, anchor=(0.5, 0.5), layer=layer, one_way=one_way)
            )
            body = link.add_component(RigidBody(mass, damping=damping, blocked_by=blocked_by))
            body._is_anchored = first is points[0] or (last is points[-1] and not loose_end)
            body._moment_scale = _MOMENT_SCALE
            link.add_component(PinJoint(self.links[-1] if self.links else self, anchor=back))
            self.links.append(self.add_node(link))
        if not loose_end:
            link.add_component(PinJoint(self, anchor=front), "end")
