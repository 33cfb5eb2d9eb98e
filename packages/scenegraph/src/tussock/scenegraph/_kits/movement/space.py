"""Space, in which a mover of any shape is cast and slid among pieces at any angle."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from tussock.values import Rect, Transform

from ..collision.convex import Convex
from .cast import TOLERANCE, Edges, Moving, Obstacle
from .stops import Blocker, Stops, note, side

Search: TypeAlias = Callable[[Edges], Iterable[tuple[Convex, Blocker]]]
"""Finds the pieces that block in an area of the world."""

MAX_LIP = 1.0
"""The highest ridge that a mover passes over, since shapes drawn by hand seldom line up."""
MAX_CONTACTS = 8
"""The most surfaces that one move is turned along."""
_PARALLEL = 0.95
"""The least dot product of two normals that count as one surface's."""


class Hit(NamedTuple):
    """The share of a move that was free, and the normal and owner of what stopped it."""

    share: float
    nx: float
    ny: float
    blocker: Blocker


class Space:
    """A mover's surroundings, and its offset `x`, `y` from where it began.

    `frame` turns or mirrors the offsets and normals into the world's. A one-way piece blocks only
    where its normal's y is at most `floor_y`. `reach` is how far it is likely to go, if known.
    """

    def __init__(
        self,
        body: list[Convex],
        search: Search,
        floor_y: float = -1e-9,
        frame: Transform | None = None,
        reach: float | None = None,
    ) -> None:
        self.x = self.y = 0.0
        self.floor_y, self._search, self._frame = floor_y, search, frame
        if frame:
            body = [each.transformed(frame.inverse()) for each in body]
        self._body = [Moving(each) for each in body]
        lefts, tops, rights, bottoms = zip(*(each.edges for each in self._body), strict=True)
        self._edges = left, top, right, bottom = min(lefts), min(tops), max(rights), max(bottoms)
        self.size = min(right - left, bottom - top) or max(right - left, bottom - top)
        self.lip = min(MAX_LIP, self.size / 8)
        self._spare = self.size / 2 if reach is None else reach
        self._searched: Edges = (math.inf, math.inf, -math.inf, -math.inf)
        self._obstacles: list[Obstacle] = []

    def near(self, left: float, top: float, right: float, bottom: float) -> list[Obstacle]:
        """Returns the obstacles that may reach into an area of offsets."""
        a, b, c, d = self._searched
        if not (a <= left and b <= top and right <= c and bottom <= d):
            spare = self._spare
            self._load((left - spare, top - spare, right + spare, bottom + spare))
        return [
            each
            for each in self._obstacles
            if (at := each.edges)[0] < right and at[2] > left and at[1] < bottom and at[3] > top
        ]

    def cast(self, dx: float, dy: float) -> Hit | None:
        """Returns the first thing that a move would meet, without moving."""
        x, y, first, found = self.x, self.y, math.inf, None
        left, right = (x, x + dx) if dx > 0.0 else (x + dx, x)
        top, bottom = (y, y + dy) if dy > 0.0 else (y + dy, y)
        for each in self.near(left, top, right, bottom) if dx or dy else ():
            gap, nx, ny = each.separation(x, y)
            # It is convex, so a move that stays beyond this side of it cannot meet it.
            if gap > 0.0 and gap + dx * nx + dy * ny > 0.0:
                continue
            one_way = each.piece.one_way
            if gap > -TOLERANCE * 0.999:
                entry = each.entry(x, y, dx, dy)
            else:
                # A shallow overlap gets no deeper, and a deep one does not hold the mover.
                holds = gap > (-4 * TOLERANCE if one_way else -self.lip)
                entry = (0.0, 0.0, nx, ny) if holds and dx * nx + dy * ny < -1e-12 else None
            if entry and entry[0] < first and not (one_way and entry[3] > self.floor_y):
                first, share, nx, ny = entry
                found = Hit(share if share > 0.0 else 0.0, nx, ny, each.blocker)
        return found

    def advance(self, dx: float, dy: float) -> Hit | None:
        """Moves in a straight line until something is in the way, and returns that."""
        hit = self.cast(dx, dy)
        share = hit.share if hit else 1.0
        self.x += dx * share
        self.y += dy * share
        return hit

    def slide(self, dx: float, dy: float, stops: Stops) -> None:
        """Moves, and spends what is left after each contact along that surface."""
        rest, along_x, along_y, last = 1.0, dx, dy, None
        for _ in range(MAX_CONTACTS):
            if not (hit := self.advance(along_x * rest, along_y * rest)):
                return
            share, nx, ny, _blocker = hit
            rest *= 1.0 - share
            into = dx * nx + dy * ny
            next_x, next_y = dx - into * nx, dy - into * ny
            is_corner = last and (into >= 0.0 or next_x * last.nx + next_y * last.ny < 1e-12)
            if last and is_corner:
                top = self.step_over(along_x * rest, along_y * rest, last.nx, last.ny, _PARALLEL)
                if top:
                    return
            for axis, (step, normal) in enumerate(((dx, nx), (dy, ny))):
                if step * normal < 0.0 and abs(normal) > 1e-9:
                    self.note(stops, hit, side(axis, step > 0.0))
            if is_corner:
                return
            along_x, along_y, last = next_x, next_y, hit

    def step_over(self, dx: float, dy: float, up_x: float, up_y: float, least: float) -> Hit | None:
        """Makes a move over a low ridge, and returns its top, or else stays and returns None.

        The dot product of the top's normal and the way up must be `least` or more.
        """
        x, y, lip = self.x, self.y, self.lip
        above = self.advance(up_x * lip, up_y * lip)
        rise = lip * (above.share if above else 1.0) + lip
        ahead = self.advance(dx, dy)
        if not ahead or ahead.share * math.hypot(dx, dy) > 1e-3:
            top = self.advance(-up_x * rise, -up_y * rise)
            if top and top.nx * up_x + top.ny * up_y >= least:
                return top
        self.x, self.y = x, y
        return None

    def push_out(self, limit: float) -> None:
        """Moves out of the solid pieces that it overlaps by less than `limit`."""
        for _ in range(MAX_CONTACTS):
            x, y = self.x, self.y
            solids = [each for each in self.near(x, y, x, y) if not each.piece.one_way]
            ways = [way for each in solids if (way := each.separation(x, y))[0] < -TOLERANCE / 2]
            if not ways or (way := min(ways))[0] < -limit:
                return
            gap, nx, ny = way
            self.slide(-gap * nx, -gap * ny, {})

    def note(self, stops: Stops, hit: Hit, stopped: int) -> None:
        """Records that a hit stopped one side of the mover."""
        note(stops, hit.blocker, stopped, self.to_world(hit.nx, hit.ny))

    def to_world(self, x: float, y: float) -> tuple[float, float]:
        return self._frame.apply(x, y) if self._frame else (x, y)

    def from_world(self, x: float, y: float) -> tuple[float, float]:
        return self._frame.inverse().apply(x, y) if self._frame else (x, y)

    def _load(self, offsets: Edges) -> None:
        (left, top, right, bottom), (a, b, c, d) = offsets, self._edges
        left, top, right, bottom = left + a, top + b, right + c, bottom + d
        if frame := self._frame:
            x, y, width, height = frame.bounds(Rect(left, top, right - left, bottom - top))
            found = self._search((x, y, x + width, y + height))
            found = [(piece.transformed(frame.inverse()), owner) for piece, owner in found]
        else:
            found = self._search((left, top, right, bottom))
        self._obstacles = [Obstacle(part, *each) for each in found for part in self._body]
        self._searched = offsets
