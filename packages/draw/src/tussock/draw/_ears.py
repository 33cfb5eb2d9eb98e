"""Ear clipping, which triangulates any polygon whose edges do not cross."""

from bisect import bisect_left, bisect_right, insort
from operator import attrgetter

_X = attrgetter("real")


def clip_ears(points: list[complex]) -> list[tuple[int, int, int]]:
    """Returns a polygon's triangles, each as three indices into `points`.

    The points must be whole numbers, small enough that tests for collinear corners are exact.
    """
    ring = [i for i, point in enumerate(points) if point != points[i - 1]]
    if sum([(points[i - 1].conjugate() * points[i]).imag for i in ring]) < 0:
        ring.reverse()
    turns = [1.0] * len(points)
    # The corners that do not bulge outward, from left to right. No other can lie inside an ear.
    dents: list[complex] = []

    def measure(at: int) -> None:
        corner = ring[at]
        a, b, c = points[ring[at - 1]], points[corner], points[ring[(at + 1) % len(ring)]]
        was_dent, turn = turns[corner] <= 0, ((b - a).conjugate() * (c - b)).imag
        turns[corner] = turn
        if turn > 0 and was_dent:
            _remove(dents, b)
        elif turn <= 0 and not was_dent:
            insort(dents, b, key=_X)

    for at in range(len(ring)):
        measure(at)
    triangles = []
    at = misses = 0
    while (size := len(ring)) >= 3:
        at %= size
        a, b, c = ring[at - 1], ring[at], ring[(at + 1) % size]
        turn = turns[b]
        is_ear = turn > 0 and (not dents or _is_empty(points[a], points[b], points[c], dents))
        # Only a polygon that crosses itself runs out of ears.
        if is_ear or turn == 0 or misses > size:
            if turn > 0:
                triangles.append((a, b, c))
            else:
                _remove(dents, points[b])
            del ring[at]
            measure(at - 1)
            measure(at % (size - 1))
            misses = 0
        else:
            at += 1
            misses += 1
    return triangles


def _remove(dents: list[complex], dent: complex) -> None:
    del dents[dents.index(dent, bisect_left(dents, dent.real, key=_X))]


def _is_empty(a: complex, b: complex, c: complex, dents: list[complex]) -> bool:
    """Returns whether no dent is in a triangle or on its edges, other than at its corners."""
    left, _, right = sorted((a.real, b.real, c.real))
    ca, ab, bc = (a - c).conjugate(), (b - a).conjugate(), (c - b).conjugate()
    for dent in dents[bisect_left(dents, left, key=_X) : bisect_right(dents, right, key=_X)]:
        if (
            (ca * (dent - a)).imag >= 0
            and (ab * (dent - b)).imag >= 0
            and (bc * (dent - c)).imag >= 0
            and dent not in (a, b, c)
        ):
            return False
    return True
