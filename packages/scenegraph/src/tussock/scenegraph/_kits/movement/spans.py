"""The straight spans of a terrain's floor, along which a body walks without casting its shape.

They depend only on the terrain and the body's size, so what is cached never changes a result.
"""

from __future__ import annotations

from collections.abc import Iterator
from struct import pack
from typing import NamedTuple

from ..collision.convex import Convex
from ..collision.shapes import SLACK, Shape
from .cast import TOLERANCE, Obstacle
from .space import Space
from .stops import TILES
from .world import Terrain

CELL_WIDTH, CELL_HEIGHT = 64.0, 32.0
MAX_CELLS = 8192
"""How many cells' spans a terrain keeps."""
_JOIN = 1e-5
"""The widest gap between two spans that are one floor."""


class Walker(NamedTuple):
    """A body as a box with rounded corners, and the greatest y of its floors' normals."""

    width: float
    height: float
    radius: float
    floor_y: float

    @staticmethod
    def of(pieces: list[Convex], floor_y: float) -> Walker | None:
        """Returns the walker for an upright box, circle or capsule, and None for other shapes."""
        (points, radius, _), (left, top, right, bottom) = pieces[0], pieces[0].edges
        xs, ys = {x for x, _ in points}, {y for _, y in points}
        if len(pieces) > 1 or len(points) != len(xs) * len(ys):
            return None
        return Walker(round(right - left, 9), round(bottom - top, 9), round(radius, 9), floor_y)

    @property
    def piece(self) -> Convex:
        width, height, radius, _ = self
        right, bottom = (s - radius if s - 2 * radius > 1e-8 else radius for s in (width, height))
        corners = Convex.box(radius, radius, right, bottom).points
        return Convex(tuple(dict.fromkeys(corners)), radius)


class Span:
    """A line on which a walker's top-left corner can be, from x = `start` to `end`."""

    __slots__ = ("cos", "end", "links", "normal", "packed", "slope", "start", "walker", "y")

    FIELDS = 8

    def __init__(
        self, start: float, end: float, y: float, nx: float, ny: float, walker: Walker, serial: int
    ) -> None:
        self.start, self.end, self.y, self.normal, self.walker = start, end, y, (nx, ny), walker
        self.slope, self.cos = nx / -ny, -ny
        self.links: dict[bool, Span | None] = {}
        """The spans that go on from its left (False) and right (True), once looked for."""
        self.packed = pack("8d", start, end, y, self.slope, self.cos, *walker[:2], serial)

    def y_at(self, x: float) -> float:
        return self.y + (x - self.start) * self.slope

    def holds(self, shape: Shape) -> bool:
        """Whether a body with these bounds is on it, and has its walker's size."""
        left, top, right, bottom, _ = shape
        return (
            self.start - SLACK <= left <= self.end + SLACK
            and abs(self.y_at(left) - top) < SLACK
            and abs(right - left - self.walker[0]) + abs(bottom - top - self.walker[1]) < SLACK / 8
        )


class FloorSpans:
    """The spans of a terrain as it is at one time, which are worked out a cell at a time."""

    def __init__(self, terrain: Terrain, serial: int) -> None:
        self.serial, self.revision = serial, terrain.revision
        self.bounds = terrain.bounds
        self._cells: dict[tuple[Walker, float, float], list[Span]] = {}

    @staticmethod
    def of(terrain: Terrain) -> FloorSpans:
        """Returns a terrain's current spans."""
        spans: FloorSpans | None = terrain._floor_spans
        if not (spans and spans.revision == terrain.revision and spans.bounds == terrain.bounds):
            spans = terrain._floor_spans = FloorSpans(terrain, spans.serial + 1 if spans else 0)
        return spans

    def find(self, terrain: Terrain, walker: Walker, x: float, y: float, gap: float) -> Span | None:
        """Returns the span that passes within `gap` above or below a point."""
        key = walker, x // CELL_WIDTH * CELL_WIDTH, y // CELL_HEIGHT * CELL_HEIGHT
        if (spans := self._cells.get(key)) is None:
            if len(self._cells) >= MAX_CELLS:
                self._cells.clear()
            lines = _joined(sorted(_floor_lines(terrain, *key)))
            spans = self._cells[key] = [Span(*each, walker, self.serial) for each in lines]
        for each in spans:
            if each.start - SLACK <= x <= each.end + SLACK and abs(each.y_at(x) - y) < gap:
                return each
        return None

    def walk(
        self, terrain: Terrain, span: Span, x: float, distance: float
    ) -> tuple[Span, float] | None:
        """Returns the span and x after a walk, or None if it would leave the spans."""
        forward = distance > 0.0
        while True:
            goal = x + distance * span.cos
            if goal <= span.end if forward else goal >= span.start:
                return span, goal
            edge = span.end if forward else span.start
            if forward not in span.links:
                beyond = edge + (_JOIN if forward else -_JOIN)
                found = self.find(terrain, span.walker, beyond, span.y_at(edge), 10 * _JOIN)
                span.links[forward] = found
            if (following := span.links[forward]) is None:
                return None
            span, x, distance = following, edge, distance - (edge - x) / span.cos


_Line = tuple[float, float, float, float, float]
"""The x at its start and end, the y at its start, and its normal."""


def _floor_lines(terrain: Terrain, walker: Walker, left: float, top: float) -> Iterator[_Line]:
    """Yields the parts of the obstacles' floors in a cell that no other obstacle covers."""
    space = Space([walker.piece], lambda area: [(p, TILES) for p in terrain.pieces_in(*area)])
    right, top, bottom = left + CELL_WIDTH, top - space.lip, top + CELL_HEIGHT + space.lip
    for each in space.near(left, top, right, bottom):
        for nx, ny, x, y, length in each.faces:
            if ny > walker.floor_y:
                continue
            x, y, slope = x + nx * each.radius, y + ny * each.radius, nx / -ny
            start, end = max(x, left), min(x - ny * length, right)
            if slope:
                low, high = sorted((x + (top - y) / slope, x + (bottom - y) / slope))
                start, end = max(start, low), min(end, high)
            if start < end and (slope or top <= y <= bottom):
                a, b = y + (start - x) * slope, y + (end - x) * slope
                others = space.near(start, min(a, b), end, max(a, b))
                others = [other for other in others if other is not each]
                for low, high in _uncovered(others, start, a, end - start, b - a):
                    ends = start + low * (end - start), start + high * (end - start)
                    yield *ends, a + low * (b - a), nx, ny


def _uncovered(
    obstacles: list[Obstacle], x: float, y: float, dx: float, dy: float
) -> list[tuple[float, float]]:
    """Returns the parts of a line that are in no obstacle, as shares of its length."""
    parts = [(0.0, 1.0)]
    for each in obstacles:
        first = _first_inside(each, x, y, dx, dy)
        back = None if first is None else _first_inside(each, x + dx, y + dy, -dx, -dy)
        if first is not None and back is not None:
            cut = [((a, min(b, first)), (max(a, 1.0 - back), b)) for a, b in parts]
            if not (parts := [(a, b) for pair in cut for a, b in pair if (b - a) * dx > _JOIN]):
                break
    return parts


def _first_inside(obstacle: Obstacle, x: float, y: float, dx: float, dy: float) -> float | None:
    if obstacle.separation(x, y)[0] < -TOLERANCE:
        return 0.0
    entry = obstacle.entry(x, y, dx, dy)
    return max(entry[1], 0.0) if entry else None


def _joined(lines: list[_Line]) -> list[_Line]:
    """Joins the lines, sorted by their starts, that go straight on from one another."""
    joined: list[_Line] = []
    for start, end, y, nx, ny in lines:
        for at, (low, high, level, a, b) in enumerate(joined):
            in_line = abs(a - nx) < 1e-10 and abs(level + (start - low) * a / -b - y) < 1e-8
            if in_line and start <= high + 1e-8:
                joined[at] = low, max(high, end), level, a, b
                break
        else:
            joined.append((start, end, y, nx, ny))
    return joined
