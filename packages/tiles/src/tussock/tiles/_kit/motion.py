"""GridMotion: turns the steps between one view and the next into movement."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple, TypeAlias

from tussock.values import Ease, Tween

from .view import Cell, GridUnit, GridView

Point: TypeAlias = tuple[float, float]


class Pose(NamedTuple):
    """Where a unit appears, in cells of the map, and the time that its `state` last changed."""

    x: float
    y: float
    since: int


class _Track(NamedTuple):
    slide: Tween[Point]
    began: int
    state: Hashable
    state_began: int

    def at(self, now: int) -> Point:
        return self.slide.value_at(now - self.began)


class GridMotion:
    """Slides the view, and each unit that has an `id`, to its new cell over `ms` milliseconds.

    It remembers the last view, so keep one in a skin that is a class. What moves further than
    `reach` cells at once jumps.
    """

    def __init__(self, ms: int = 120, *, ease: Ease = Ease.OUT_QUAD, reach: int = 2) -> None:
        self._ms, self._ease, self._reach = ms, ease, reach
        self._window: _Track | None = None
        self._units: dict[Hashable, _Track] = {}
        self._now = self._settled_at = 0

    def follow(self, view: GridView, now: int) -> None:
        """Starts slides to where a view has things, at the time `now` in ms. `paint` calls it."""
        self._now = now
        self._window = self._track(self._window, view.origin, None)
        self._units = {
            unit.id: self._track(self._units.get(unit.id), (unit.x, unit.y), unit.state)
            for unit in view.units
            if unit.id is not None
        }

    @property
    def remaining_ms(self) -> int:
        """The milliseconds until every slide has ended."""
        return max(self._settled_at - self._now, 0)

    @property
    def origin(self) -> Point:
        """Where the view's top-left appears now, in cells of the map."""
        return self._window.at(self._now) if self._window else (0.0, 0.0)

    def pose(self, unit: GridUnit) -> Pose:
        """Returns where a unit appears now, in cells, and when its `state` last changed."""
        if (track := self._units.get(unit.id)) is None:
            return Pose(unit.x, unit.y, 0)
        return Pose(*track.at(self._now), track.state_began)

    def _track(self, track: _Track | None, cell: Cell, state: Hashable) -> _Track:
        now, end = self._now, (float(cell[0]), float(cell[1]))
        if track is None:
            return _Track(Tween(end, end, 0), now, state, now)
        if state != track.state:
            track = track._replace(state=state, state_began=now)
        if (last := track.slide.end) == end:
            return track
        if max(abs(end[0] - last[0]), abs(end[1] - last[1])) > self._reach:
            return track._replace(slide=Tween(end, end, 0), began=now)
        self._settled_at = now + self._ms
        return track._replace(slide=Tween(track.at(now), end, self._ms, ease=self._ease), began=now)
