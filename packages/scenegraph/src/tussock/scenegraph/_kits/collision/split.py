"""Cuts any polygon into convex pieces, with upright cuts, in one pass from left to right."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]
Points: TypeAlias = tuple[Point, ...]

_Side: TypeAlias = tuple[Point, Point]
"""A side of the polygon, from its left end to its right."""
_Piece: TypeAlias = tuple[list[Point], list[Point]]
"""The top and the bottom of a piece, each from left to right."""

EPSILON = 1e-9


def split(points: Iterable[Point]) -> list[Points]:
    """Returns the pieces, each clockwise on the screen. A polygon with no area has none."""
    corners = [(float(x), float(y)) for x, y in points]
    if not all(math.isfinite(x) and math.isfinite(y) for x, y in corners):
        raise ValueError(f"A polygon's points must be finite, not {corners}.")
    pieces: list[_Piece] = []
    growing: dict[tuple[Point, Point], _Piece] = {}
    for left, right, sides in _strips(corners):
        before, growing = growing, {}
        for upper, lower in zip(sides[::2], sides[1::2], strict=True):
            start, end = ((_at(upper, x), _at(lower, x)) for x in (left, right))
            piece = before.pop(start, None) if start[1][1] - start[0][1] > EPSILON else None
            if (
                piece is None
                or _bend(piece[0][-2], piece[0][-1], end[0]) < -EPSILON
                or _bend(piece[1][-2], piece[1][-1], end[1]) > EPSILON
            ):
                pieces.append(piece := ([start[0]], [start[1]]))
            piece[0].append(end[0])
            piece[1].append(end[1])
            growing[end] = piece
    outlines = (_corners_of(top + bottom[::-1]) for top, bottom in pieces)
    return [tuple(each) for each in outlines if len(each) > 2]


def _strips(corners: list[Point]) -> Iterator[tuple[float, float, list[_Side]]]:
    """The upright strips in which no sides end or cross, each with its sides from the top down."""
    pairs = pairwise(corners + corners[:1])
    waiting = sorted(((min(a, b), max(a, b)) for a, b in pairs if a[0] != b[0]), reverse=True)
    sides: list[_Side] = []
    for left, right in pairwise(sorted({x for x, _ in corners})):
        sides = [each for each in sides if each[1][0] > left]
        while waiting and waiting[-1][0][0] <= left:
            sides.append(waiting.pop())
        heights = sorted((_at(each, left)[1], _at(each, right)[1]) for each in sides)
        cuts = {left, right}
        if any(a[1] > b[1] for a, b in pairwise(heights)):
            cuts.update(
                left + (right - left) * (c - a) / (c - a + b - d)
                for at, (a, b) in enumerate(heights)
                for c, d in heights[at + 1 :]
                if b > d
            )
        for start, end in pairwise(sorted(cuts)):
            yield start, end, sorted(sides, key=lambda e: _at(e, start)[1] + _at(e, end)[1])


def _at(side: _Side, x: float) -> Point:
    (ax, ay), (bx, by) = side
    return x, by if x == bx else ay + (by - ay) * (x - ax) / (bx - ax)


def _bend(a: Point, b: Point, c: Point) -> float:
    """How far b stands out from the line from a to c. It is positive at a clockwise turn."""
    cross = (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])
    return cross / (math.dist(a, c) or 1.0)


def _corners_of(outline: list[Point]) -> list[Point]:
    """Leaves out the points that repeat or lie along a side."""
    kept: list[Point] = []
    for point in outline:
        while len(kept) > 1 and _bend(kept[-2], kept[-1], point) <= EPSILON:
            kept.pop()
        kept.append(point)
    while len(kept) > 2:
        if _bend(kept[-2], kept[-1], kept[0]) <= EPSILON:
            kept.pop()
        elif _bend(kept[-1], kept[0], kept[1]) <= EPSILON:
            del kept[0]
        else:
            break
    return kept
