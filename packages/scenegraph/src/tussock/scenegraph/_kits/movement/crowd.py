"""Moves as arrays the movers of a crowd that meet nothing new in a tick.

The rules for being blocked are only in `Mover`. Here a move is made only if it is sure to be free,
and every other is left to the mover's own `on_update`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import compress, count
from struct import pack
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..._tree.queries import UPRIGHT, parent_axes
from ..._tree.system import ComponentSystem
from ..collision.shape_reader import ShapeReader
from .stops import Stops

Column: TypeAlias = NDArray[Any]

MIN_CROWD = 48
"""Fewer movers than this are quicker to update one by one."""
TOUCH = 5e-7
"""Less than the overlap that counts as touching."""

_GROUND = frozenset(["tiles", "bounds"])


def column(numbers: list[float]) -> Column:
    return np.frombuffer(pack(f"{len(numbers)}d", *numbers))


class Crowd:
    """Movers of one kind with one parent, which the same terrain and bounds block."""

    def __init__(self, movers: list[Any]) -> None:
        self.movers = movers
        self._terrain, self._bounds = movers[0]._terrain, movers[0]._world_bounds
        self.boxes = np.zeros((4, len(movers)))
        """The left, top, right and bottom of each one's collider, if anything blocks them."""
        if self._terrain or self._bounds:
            shapes = ShapeReader([each._blocked_collider for each in movers]).read()
            assert shapes is not None  # Only a second read can give None.
            self.boxes = shapes[:4]
        self.reports: list[tuple[Any, Stops]] = []
        """Those that are now stopped by less than before, each with what still stops it."""

    def swept(self, dx: Column, dy: Column) -> Column:
        """Returns the edges of the area that each covers in a move.

        An edge that does not lead is drawn in a little, as what it only touches cannot block.
        """
        areas, steps = self.boxes.copy(), np.array([dx, dy])
        inset = np.minimum((areas[2:] - areas[:2]) / 2, TOUCH)
        areas[:2] += np.where(steps >= 0, inset, steps)
        areas[2:] += np.where(steps <= 0, -inset, steps)
        return areas

    def are_free(self, areas: Column) -> Column:
        """Returns whether each area is known to be within the bounds, and clear of ground."""
        free: Any = np.isfinite(areas).all(axis=0)
        if self._bounds:
            x, y, width, height = self._bounds.bounds
            free &= (areas[0] >= x) & (areas[2] <= x + width)
            free &= (areas[1] >= y) & (areas[3] <= y + height)
        if self._terrain:
            is_open = self._are_open(areas)
            free &= False if is_open is None else is_open
        answer: Column = free
        return answer

    def have_ground(self, areas: Column) -> Column:
        """Returns whether each area is known to have ground in it."""
        is_open = self._are_open(areas) if self._terrain else None
        return np.zeros(len(self.movers), np.bool_) if is_open is None else ~is_open

    def shift(self, chosen: Column, dx: Column, dy: Column) -> None:
        """Moves the chosen. Their parent is upright, so each step is the same in the world."""
        chosen = chosen & ((dx != 0) | (dy != 0))
        for each, x, y in zip(
            self.where(chosen), dx[chosen].tolist(), dy[chosen].tolist(), strict=True
        ):
            if each.is_due:
                node = each.node_ref()
                node.x += x
                node.y += y
                if each.moved_colliders:
                    each._report_move(x, y)
        if chosen.any():
            self.movers[0].stay_awake()

    def release(self, chosen: Column, stops: Stops) -> None:
        """Notes that only these `stops` are left of whatever stopped the chosen before."""
        self.reports += [
            (each, stops) for each in self.where(chosen) if each._stops and each._stops is not stops
        ]

    def where(self, chosen: Column) -> Iterable[Any]:
        return compress(self.movers, chosen.tolist())

    def _are_open(self, areas: Column) -> Column | None:
        is_open: Column | None = self._terrain.are_open(np.where(np.isfinite(areas), areas, 0))
        return is_open


class MoverSystem(ComponentSystem[Any]):
    """Updates the movers of one kind that nothing but tiles and bounds block."""

    @classmethod
    def takes_over(cls, component: Any) -> bool:
        if not (component.blocked_by <= _GROUND and super().takes_over(component)):
            return False
        # A crowd's moves all start from where it stood, so only one of a node's can be among them.
        for each in component.node.components:
            if each.system_class is cls:
                return each is component
        return False

    def move_free(self, crowd: Crowd, dt: float) -> Column:
        """Updates those of a crowd that meet nothing new, and returns which they are."""
        raise NotImplementedError

    def on_update(self, dt: float) -> None:
        self.move_all(self.due, dt)

    def move_all(self, movers: list[Any], dt: float, method: str = "on_update") -> None:
        """Moves these, by their own `method` where a crowd cannot, and then emits their signals.

        A listener may change any mover, and must find the same among a few as among many.
        """
        rest, held = movers, list[Any]()
        if len(movers) >= MIN_CROWD:
            rest = self._move_crowds(movers, dt, held)
        for each in rest:
            if each.is_due:
                each._held_signals = held
                try:
                    getattr(each, method)(dt)
                finally:
                    each._held_signals = None
        if len(held) > 1 and rest is not movers:
            places = dict(zip(map(id, movers), count()))
            held.sort(key=lambda each: places[id(each[0])])
        for each, signal, payload in held:
            if each.has_node:
                signal.emit(*payload)

    def _move_crowds(self, movers: list[Any], dt: float, held: list[Any]) -> list[Any]:
        """Updates the movers that are in a crowd and meet nothing new, and returns the rest."""
        groups = defaultdict[object, list[Any]](list)
        for each in movers:
            groups[each._crowd_key].append(each)
        rest = groups.pop(None, [])
        for group in groups.values():
            if len(group) < MIN_CROWD or parent_axes(group[0].node) is not UPRIGHT:
                rest += group
            elif chosen := _with_shapes(group, rest):
                crowd = Crowd(chosen)
                with np.errstate(all="ignore"):
                    rest += crowd.where(~self.move_free(crowd, dt))
                for each, stops in crowd.reports:
                    each._held_signals = held
                    each._report(stops)
                    each._held_signals = None
        return rest


def _with_shapes(movers: list[Any], rest: list[Any]) -> list[Any]:
    """Returns the movers that have a collider in use or need none. The others go in `rest`."""
    if not movers[0].blocked_by:
        return movers
    chosen = [
        each
        for each in movers
        if (shape := each._blocked_collider) and shape.enabled and shape.node_ref() is not None
    ]
    if len(chosen) < len(movers):
        ids = set(map(id, chosen))
        rest += [each for each in movers if id(each) not in ids]
    return chosen
