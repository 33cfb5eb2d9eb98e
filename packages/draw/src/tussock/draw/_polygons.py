"""Cuts polygons and their outlines into triangles that do not overlap."""

from collections.abc import Iterable

Triangle = tuple[complex, complex, complex]

# A sharper corner than this (in half thicknesses) is cut off rather than drawn as a long spike.
_MITRE_LIMIT = 4.0
# As fine as a quad's single precision, and coarse enough that a cross product is exact.
_GRID = 1 << 24


def corners_of(points: Iterable[tuple[float, float]]) -> list[complex]:
    """Returns the points as complex numbers, without any that repeat the one before."""
    corners = [complex(x, y) for x, y in points]
    return [corner for i, corner in enumerate(corners) if corner != corners[i - 1]]


def fill(corners: list[complex]) -> list[Triangle]:
    """Triangulates a polygon by ear clipping. It may be concave, but its edges must not cross."""
    if len(corners) < 3:
        return []
    ring = _on_grid(corners)
    exact = dict(zip(ring, corners, strict=True))
    if _area(ring) < 0:
        ring.reverse()
    turns = [_turn_at(ring, i) for i in range(len(ring))]
    # Only a corner that does not bulge outward can lie inside an ear.
    reflex = [corner for corner, turn in zip(ring, turns, strict=True) if turn <= 0]
    triangles = []
    at = misses = 0
    while len(ring) >= 3:
        at %= len(ring)
        a, b, c, turn = ring[at - 1], ring[at], ring[(at + 1) % len(ring)], turns[at]
        is_ear = turn > 0 and not any(_inside(dent, a, b, c) for dent in reflex)
        # Only a polygon that crosses itself runs out of ears.
        if is_ear or turn == 0 or misses > len(ring):
            if turn > 0:
                triangles.append((exact[a], exact[b], exact[c]))
            del ring[at], turns[at]
            for neighbour in (at - 1, at % len(ring)):
                turns[neighbour] = _turn_at(ring, neighbour)
            if reflex:
                reflex = [corner for corner, turn in zip(ring, turns, strict=True) if turn <= 0]
            misses = 0
        else:
            at += 1
            misses += 1
    return triangles


def outline(corners: list[complex], thickness: float) -> list[Triangle]:
    """Triangulates a closed band that is centred on the edges, with mitred corners."""
    if len(corners) < 2:
        return []
    half = thickness / 2
    sections: list[tuple[complex, complex]] = []
    for i, corner in enumerate(corners):
        before, after = corner - corners[i - 1], corners[(i + 1) % len(corners)] - corner
        into, out = before / abs(before) * 1j, after / abs(after) * 1j
        reach = abs(into + out) / 2
        if reach * _MITRE_LIMIT >= 1:
            offsets = [(into + out) / (2 * reach * reach) * half]
        else:
            offsets = [into * half, out * half]
        sections += [(corner + offset, corner - offset) for offset in offsets]
    triangles = []
    for i, (left, right) in enumerate(sections):
        last_left, last_right = sections[i - 1]
        triangles += [(last_left, left, right), (last_left, right, last_right)]
    return triangles


def _on_grid(corners: list[complex]) -> list[complex]:
    """Snaps a shape to whole numbers, so that tests for collinear corners are exact."""
    span = max(abs(corner - corners[0]) for corner in corners)
    scaled = ((corner - corners[0]) / span * _GRID for corner in corners)
    return [complex(round(corner.real), round(corner.imag)) for corner in scaled]


def _turn(a: complex, b: complex, c: complex) -> float:
    return ((b - a).conjugate() * (c - b)).imag


def _turn_at(ring: list[complex], i: int) -> float:
    return _turn(ring[i - 1], ring[i], ring[(i + 1) % len(ring)])


def _area(corners: list[complex]) -> float:
    return sum((corners[i - 1].conjugate() * corner).imag for i, corner in enumerate(corners))


def _inside(point: complex, a: complex, b: complex, c: complex) -> bool:
    if point in (a, b, c):
        return False
    return _turn(a, b, point) >= 0 and _turn(b, c, point) >= 0 and _turn(c, a, point) >= 0
