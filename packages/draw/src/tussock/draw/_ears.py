"""Ear clipping, which triangulates any polygon whose edges do not cross."""

# As fine as a quad's single precision, and coarse enough that a cross product is exact.
_GRID = 1 << 24


def clip_ears(corners: list[complex]) -> list[tuple[int, int, int]]:
    """Returns a polygon's triangles, each as three indices into `corners`."""
    ring = [i for i, corner in enumerate(corners) if corner != corners[i - 1]]
    if len(ring) < 3 or not (points := _on_grid(corners, corners[ring[0]])):
        return []
    if sum((points[i - 1].conjugate() * point).imag for i, point in enumerate(points)) < 0:
        ring.reverse()
    turns = [0.0] * len(points)
    # Only a corner that does not bulge outward can lie inside an ear.
    dents: dict[int, complex] = {}

    def measure(at: int) -> None:
        corner = ring[at]
        a, b, c = points[ring[at - 1]], points[corner], points[ring[(at + 1) % len(ring)]]
        turns[corner] = turn = ((b - a).conjugate() * (c - b)).imag
        if turn <= 0:
            dents[corner] = b
        elif corner in dents:
            del dents[corner]

    for at in range(len(ring)):
        measure(at)
    triangles = []
    at = misses = 0
    while (size := len(ring)) >= 3:
        at %= size
        a, b, c = ring[at - 1], ring[at], ring[(at + 1) % size]
        turn = turns[b]
        is_ear = turn > 0 and _is_empty(points[a], points[b], points[c], dents)
        # Only a polygon that crosses itself runs out of ears.
        if is_ear or turn == 0 or misses > size:
            if turn > 0:
                triangles.append((a, b, c))
            del ring[at]
            dents.pop(b, None)
            measure(at - 1)
            measure(at % (size - 1))
            misses = 0
        else:
            at += 1
            misses += 1
    return triangles


def _on_grid(corners: list[complex], first: complex) -> list[complex]:
    """Snaps a shape to whole numbers, so that tests for collinear corners are exact.

    A shape too large to measure has no points.
    """
    try:
        span = max([abs(corner - first) for corner in corners])
        scaled = [(corner - first) / span * _GRID for corner in corners]
        return [complex(round(corner.real), round(corner.imag)) for corner in scaled]
    except (OverflowError, ValueError):
        return []


def _is_empty(a: complex, b: complex, c: complex, dents: dict[int, complex]) -> bool:
    """Returns whether no dent is in a triangle or on its edges, other than at its corners."""
    ca, ab, bc = (a - c).conjugate(), (b - a).conjugate(), (c - b).conjugate()
    for dent in dents.values():
        if (
            (ca * (dent - a)).imag >= 0
            and (ab * (dent - b)).imag >= 0
            and (bc * (dent - c)).imag >= 0
            and dent not in (a, b, c)
        ):
            return False
    return True
