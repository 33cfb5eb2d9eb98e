"""Moves as arrays the movers of a crowd that meet nothing new in a tick.

The rules for being blocked are only in `Mover`. Here a move is made only if it is sure to be free,
and every other is left to the mover's own `on_update`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import compress
from struct import pack
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..._tree.queries import UPRIGHT, parent_axes
from ..._tree.system import ComponentSystem
from ..collision.shape_reader import ShapeReader

Column: TypeAlias = NDArray[Any]

MIN_CROWD = 48
"""Fewer movers than this are quicker to update one by one."""


def column(numbers: list[float]) -> Column:
    return np.frombuffer(pack(f"{len(numbers)}d", *numbers))


class Crowd:
    """Movers of one kind with one parent, which the same terrain and bounds block."""

    def __init__(self, movers: list[Any]) -> None:
        self.movers = movers
        self._terrain, self._bounds = movers[0]._terrain, movers[0]._world_bounds
        self.boxes = ShapeReader([each._blocked_collider for each in movers]).read()[:4]
        """The left, top, right and bottom of each one's collider."""

    def swept(self, dx: Column, dy: Column | float) -> Column:
        """Returns the edges of the area that each covers in a move."""
        areas = self.boxes.copy()
        areas[0] += np.minimum(dx, 0)
        areas[1] += np.minimum(dy, 0)
        areas[2] += np.maximum(dx, 0)
        areas[3] += np.maximum(dy, 0)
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
        chosen = chosen & ((dx != 0) | (dy != 0))
        for each, x, y in zip(
            self.where(chosen), dx[chosen].tolist(), dy[chosen].tolist(), strict=True
        ):
            if each.is_due:
                each._shift(x, y)

    def where(self, chosen: Column) -> Iterable[Any]:
        return compress(self.movers, chosen.tolist())

    def _are_open(self, areas: Column) -> Column | None:
        is_open: Column | None = self._terrain.are_open(np.where(np.isfinite(areas), areas, 0))
        return is_open


class MoverSystem(ComponentSystem[Any]):
    """Updates the movers of one kind that nothing but tiles and bounds block."""

    @classmethod
    def takes_over(cls, component: Any) -> bool:
        names = component.blocked_by
        if not (names and names <= {"tiles", "bounds"} and super().takes_over(component)):
            return False
        # A crowd's moves all start from where it stood, so only one of a node's can be among them.
        alike = (each for each in component.node.components if each.system_class is cls)
        return next(alike, None) is component

    def move_free(self, crowd: Crowd, dt: float) -> Column:
        """Updates those of a crowd that meet nothing new, and returns which they are."""
        raise NotImplementedError

    def on_update(self, dt: float) -> None:
        rest = self.due
        if len(rest) >= MIN_CROWD:
            crowds = defaultdict[object, list[Any]](list)
            for each in rest:
                crowds[each._crowd_key].append(each)
            rest = crowds.pop(None, [])
            for movers in crowds.values():
                rest += self._update_crowd(movers, dt) if len(movers) >= MIN_CROWD else movers
        for each in rest:
            if each.is_due:
                each.on_update(dt)

    def _update_crowd(self, movers: list[Any], dt: float) -> Iterable[Any]:
        """Returns the movers that it has not updated."""
        chosen = [
            each
            for each in movers
            if (shape := each._blocked_collider) and shape.enabled and shape.node_ref() is not None
        ]
        rest: list[Any] = []
        if len(chosen) < len(movers):
            ids = set(map(id, chosen))
            rest = [each for each in movers if id(each) not in ids]
        if not chosen or parent_axes(chosen[0].node) is not UPRIGHT:
            return movers
        crowd = Crowd(chosen)
        with np.errstate(all="ignore"):
            return [*rest, *crowd.where(~self.move_free(crowd, dt))]
