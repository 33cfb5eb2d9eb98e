"""Ladders, which lets a PlatformerBody grab, climb, leave and stand on ladders."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

from ..._tree.queries import parent_axes
from ..collision.convex import Convex
from ..collision.world import CollisionWorld
from .cast import Edges
from .stops import PROBE, TILES, Blocker
from .world import Terrain

PUSH = 0.5
"""How far an intent must go up or down to grab a ladder."""


class Ladders:
    """What one body can climb: "tiles" for the terrain's ladders, and any collider layers."""

    def __init__(self, names: str | Iterable[str]) -> None:
        self._names = frozenset([names] if isinstance(names, str) else names)
        self._layers = self._names - {"tiles"}
        self.is_held = False

    def update(self, body: Any, dt: float) -> None:
        """Grabs or lets go by the body's intent. While it holds on, it sets the body's velocity."""
        shape, outer = body._shape(), parent_axes(body.node)
        if shape is None or not (outer.ux and outer.vy > 0):
            self.is_held, body._extra_pieces = False, ()
            return
        left, top, right, bottom, _ = shape
        reach = (abs(body.vx) + abs(body.vy) + body.speed + body.climb_speed) * dt * outer.vy + 1
        found = self._near(body, (left - reach, top - reach, right + reach, bottom + reach))
        tops = [each for each in found if not any(_covers(b, each[0]) for b, _ in found)]
        body._extra_pieces = tuple((Convex.box(*edges, True), owner) for edges, owner in tops)

        middle, spare = (left + right) / 2, (right - left) / 4
        in_line = [e for e, _ in found if e[0] - spare <= middle <= e[2] + spare]
        across, down = (min(max(part, -1.0), 1.0) for part in body.intent)
        feet = bottom + (2 * PROBE if down > 0 else -2 * PROBE)
        # It lets go of a ladder's foot once that is above its middle.
        held = [e for e in in_line if e[1] < feet and e[3] > (top + bottom) / 2]
        if not held or body._forced_time > 0:
            self.is_held = False
        elif down > 0 and body._on_floor:
            self.is_held = (self.is_held or down > PUSH) and _has_room_below(body, held, middle)
        elif abs(down) > PUSH and not body._rising:
            self.is_held = True
        elif body._on_floor and down == 0:
            self.is_held = False
        if not self.is_held:
            return

        body.vx, body.vy = across * body.climb_speed, down * body.climb_speed
        if abs(down) >= abs(across) and down:
            gap = _to_centre(held, middle) / outer.ux
            body.vx = math.copysign(min(abs(gap) / dt, body.climb_speed), gap)
        body._drift, body._rising, body._since_floor = 0.0, False, 0.0
        rises = [(e[1] - bottom) / outer.vy for e, _ in tops if e in held]
        if rises and body.vy * dt <= (rise := max(rises)) + PROBE and down < 0:
            body._shift(*body._slide(0.0, rise, {}))
            self.is_held, body.vx, body.vy = False, 0.0, 0.0

    def _near(self, body: Any, area: Edges) -> list[tuple[Edges, Blocker]]:
        node, found = body.node, list[tuple[Edges, Blocker]]()
        if "tiles" in self._names:
            terrain = body._terrain or node.system(Terrain)
            found += [(each, TILES) for each in terrain.ladders_in(*area)]
        if self._layers:
            world = body._blocking_world or node.system(CollisionWorld)
            shapes = world.shapes_near((*area, 0.0), self._layers, node, sensors=True)
            found += [(shape[:4], Blocker(each.layer, each)) for each, shape in shapes]
        return found


def _covers(upper: Edges, lower: Edges) -> bool:
    """Whether one ladder goes on up from another's top."""
    is_in_line = upper[0] < (lower[0] + lower[2]) / 2 < upper[2]
    return is_in_line and upper[1] < lower[1] - PROBE and upper[3] > lower[1] - 1


def _to_centre(ladders: list[Edges], x: float) -> float:
    """Returns the distance to the middle of the nearest ladder."""
    return min(((each[0] + each[2]) / 2 - x for each in ladders), key=abs)


def _has_room_below(body: Any, ladders: list[Edges], x: float) -> bool:
    """Whether a body that stands at a ladder could go down it, once in line with it."""
    node, start = body.node, body.node.x
    body._through_platforms = True
    try:
        node.x += _to_centre(ladders, x) / parent_axes(node).ux
        return not body._floors()
    finally:
        node.x, body._through_platforms = start, False
