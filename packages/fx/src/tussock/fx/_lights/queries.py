"""Works out the light at one point, for a game's rules.

A point has few lights and edges near it, so plain floats are quicker here than arrays. They also
keep the answer clear of NumPy's single-precision functions, which differ from one CPU to another.
"""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from tussock.values import Rect

from .lights import MAX_INTENSITY, PURE_MARGIN, Lights, shape_of
from .nodes import PointLight
from .shadows import MAX_SOFTNESS
from .shapes import Array

RAYS = 16
"""How many rays are averaged across the soft side of a shadow."""
_SNAP = 2.0**20 + 2.0**20 * 1j
"""Adding and subtracting this drops a number's last bits, so that they never decide a tie."""


def light_at(
    point: complex,
    lights: Lights,
    edges_in: Callable[[Rect], Array],
    softness: float,
    wall_depth: float,
) -> list[float]:
    """Returns the RGB that lights give a point, from 0 to 1, as a light map would mix them."""
    blended: list[tuple[float, list[float]]] = []
    total, edges = [0.0, 0.0, 0.0], None
    rows = lights.frames.tolist(), lights.radii.tolist(), lights.opacities.tolist()
    for light, frame, radius, opacity in zip(lights.nodes, *rows, strict=True):
        local = _to_unit_space(point, *frame)
        if abs(local) >= 1 and not light.image:
            continue
        *rgb, alpha = shape_of(light).at(np.array([local]))[0].tolist()
        if alpha > 0 and light.shadows and local:
            edges = edges or _Edges(edges_in(lights.bounds(lights.shadowed())))
            depth = wall_depth / radius
            alpha *= _unshadowed(
                abs(local), depth, softness, _edges_toward(local, depth, softness, frame, edges)
            )
        if not alpha > 0:
            continue
        hue, strength, share = _hue_of(light)
        color = [a * b for a, b in zip(rgb, hue, strict=True)]
        strength *= opacity
        part = strength * share
        blended += [(alpha * min(part - n, 1), color) for n in range(math.ceil(part))]
        total = [a + b * alpha * (strength - part) for a, b in zip(total, color, strict=True)]
    for order in (blended, blended[::-1]):
        left = 0.5
        for alpha, color in order:
            total = [a + b * alpha * left for a, b in zip(total, color, strict=True)]
            left *= 1 - alpha
    return [min(each, 1) for each in total]


class _Edges:
    """Edges, with their bounds worked out once for all the lights."""

    def __init__(self, edges: Array) -> None:
        self._edges = edges
        (x1, x2), (y1, y2) = edges.real, edges.imag
        self._bounds = np.minimum([x1, y1, -x1, -y1], [x2, y2, -x2, -y2]).T - 1e-3

    def around(self, points: list[complex]) -> Array:
        """Returns those whose bounds touch the bounds of some points."""
        xs, ys = [each.real for each in points], [each.imag for each in points]
        touch = self._bounds <= (max(xs), max(ys), -min(xs), -min(ys))
        return self._edges.compress(touch.all(axis=1), axis=1)


def _hue_of(light: PointLight) -> tuple[list[float], float, float]:
    """Returns a light's hue, its strength, and the share of that which is blended, not added."""
    *rgb, alpha = light.color
    peak = max(rgb)
    hue = [each / (peak or 1) for each in rgb]
    intensity = min(light.intensity, MAX_INTENSITY) if light.intensity > 0 else 0
    share = 1 if light.image else min(max(min(each, 1 - each) for each in hue) / PURE_MARGIN, 1)
    return hue, peak * alpha / 255**2 * intensity, share


def _to_unit_space(point: complex, center: complex, u: complex, v: complex) -> complex:
    offset = point - center
    return complex(_cross(offset, v), _cross(u, offset)) / _cross(u, v) + _SNAP - _SNAP


def _edges_toward(
    local: complex, depth: float, softness: float, frame: list[complex], edges: _Edges
) -> list[tuple[complex, complex]]:
    """Returns the edges that rays to a point may cross, in a unit space where it is along x."""
    center, u, v = frame
    toward, reach = local / abs(local), min(abs(local) + depth, 1.5)
    side = _rays(softness)[-1]
    slope = side.imag / side.real
    tips = [toward * reach * complex(1, each) for each in (-slope, slope)]
    near = edges.around([center, *[center + u * tip.real + v * tip.imag for tip in tips]])
    found = []
    for start, end in zip(*near[:: 1 if _cross(u, v) > 0 else -1].tolist(), strict=True):
        a, b = _to_unit_space(start, *frame), _to_unit_space(end, *frame)
        if a and b:
            found.append((a / toward + _SNAP - _SNAP, b / toward + _SNAP - _SNAP))
    return found


def _unshadowed(
    distance: float, depth: float, softness: float, edges: list[tuple[complex, complex]]
) -> float:
    """Returns how lit a point on the x axis is, from 0 to 1, by the rule of `shadows`."""
    faces, backs = list[tuple[float, ...]](), list[tuple[float, ...]]()
    for start, end in edges:
        # An edge that passes through the light faces it, however its ends were rounded.
        kind = faces if (area := _cross(start, end)) <= 1e-9 * abs(end - start) else backs
        kind.append((start.real, start.imag, end.real, end.imag, area))
    if not faces:
        return 1
    rays, lit = _rays(softness), 0.0
    for ray in rays:
        x, y, front, back = ray.real, ray.imag, distance, math.inf
        for ax, ay, bx, by, area in faces:
            if (a := x * ay - y * ax) > 0 >= (b := x * by - y * bx):
                front = min(front, area / (b - a))
        if front == distance:
            lit += 1
        elif distance - front < depth:
            for ax, ay, bx, by, area in backs:
                is_crossed = (a := x * ay - y * ax) <= 0 < (b := x * by - y * bx)
                if is_crossed and (far := area / (b - a)) >= front - 1e-8:
                    back = min(back, far)
            inside = min((distance - front) / max(min(back - front, depth), 1e-9), 1)
            lit += (1 - inside * inside) ** 2
    return lit / len(rays)


@lru_cache(maxsize=8)
def _rays(softness: float) -> list[complex]:
    """Returns directions that are spread evenly around the x axis."""
    if not softness > 0:
        return [1 + 0j]
    step = math.radians(min(softness, MAX_SOFTNESS)) / RAYS
    angles = [(n - (RAYS - 1) / 2) * step for n in range(RAYS)]
    return [complex(math.cos(each), math.sin(each)) + _SNAP - _SNAP for each in angles]


def _cross(a: complex, b: complex) -> float:
    return a.real * b.imag - a.imag * b.real
