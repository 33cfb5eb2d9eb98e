"""Gives new particles their random state."""

import math
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tussock.values import Color, Transform

from .motion import Rows, as_complex, factors
from .settings import Point, Settings, Span

MAX_SINGLE_BIRTHS = 6
"""Up to this many particles are quicker to make one at a time than as arrays."""

_NUMBERS = 13
"""The random numbers that each particle takes, so that one setting never disturbs another's."""
_RADIANS = math.pi / 180


class Sweep(NamedTuple):
    """An emitter's movement in the last `seconds`, in the space that its particles live in."""

    start: Transform
    end: Transform
    seconds: float


def give_birth(
    settings: Settings,
    random: np.random.Generator,
    ages: NDArray[np.float64],
    sweep: Sweep,
    positions: NDArray[np.float32],
    rows: Rows,
    tints: NDArray[np.uint8] | None,
) -> None:
    """Fills in particles that were born `ages` ago, where the emitter was then."""
    numbers, places = random.random((len(ages), _NUMBERS)), as_complex(positions)
    if len(ages) <= MAX_SINGLE_BIRTHS:
        for row, (own, age) in enumerate(zip(numbers.tolist(), ages.tolist(), strict=True)):
            places[row], rows[row] = _particle(settings, own, age, sweep, math)
    else:
        places[:], fields = _particle(settings, numbers.T, ages, sweep, np)
        for field, values in enumerate(fields):
            rows[:, field] = values
    if tints is not None:
        if isinstance(color := settings.color, Color):
            tints[:] = color
        else:
            tints[:] = np.array(color, np.uint8)[(numbers[:, -1] * len(color)).astype(np.intp)]


def _particle(
    settings: Settings, numbers: Any, age: Any, sweep: Sweep, maths: Any
) -> tuple[Any, tuple[Any, ...]]:
    """Returns a position and a row. It takes floats with `math`, and arrays with NumPy.

    It works in double precision, so that a machine's own sines round to the same single result.
    """
    around, out, across, down, along, aim, pace, life, size, rotation, spin, variant, _ = numbers
    x, y, outward = 0.0, 0.0, around * math.tau
    if radius := settings.radius:
        inner, outer = radius if isinstance(radius, tuple) else (0.0, radius)
        distance = maths.sqrt(inner * inner + (outer * outer - inner * inner) * out)
        x, y = distance * maths.cos(outward), distance * maths.sin(outward)
    if area := settings.area:
        x, y = x + (across - 0.5) * area[0], y + (down - 0.5) * area[1]
    if settings.line:
        on_line = _along(settings.line, along)
        x, y = x + on_line.real, y + on_line.imag
    heading = (settings.direction + (aim - 0.5) * settings.spread) * _RADIANS
    if settings.radial:
        heading = heading + (np.arctan2(y, x) if area or settings.line else outward)
    speed = _between(settings.speed, pace)
    speed_x, speed_y = speed * maths.cos(heading), speed * maths.sin(heading)

    start, end, seconds = sweep
    origin, u, v = complex(end.x, end.y), complex(end.ux, end.uy), complex(end.vx, end.vy)
    scale, turn = math.sqrt(abs(end.determinant)), math.atan2(-end.vx, end.vy) / _RADIANS
    inherited = 0j
    if start != end:
        back, moved = age / seconds, origin - complex(start.x, start.y)
        origin, inherited = origin - moved * back, moved / seconds * settings.inherit_velocity
        # A node that has been mirrored or turned right round has no axes in between.
        if start.ux * end.ux + start.uy * end.uy > 0 and start.vx * end.vx + start.vy * end.vy > 0:
            u = u - (u - complex(start.ux, start.uy)) * back
            v = v - (v - complex(start.vx, start.vy)) * back
    velocity, gravity = u * speed_x + v * speed_y + inherited, complex(*settings.gravity)
    kept, reach, fall = factors(age, settings.drag, maths)
    place = origin + u * x + v * y + velocity * reach + gravity * fall
    velocity = velocity * kept + gravity * reach
    return place, (
        velocity.real,
        velocity.imag,
        age,
        _between(settings.lifetime, life),
        _between(settings.size, size) * scale,
        _between(settings.rotation, rotation) + (0 if settings.face_velocity else turn),
        _between(settings.spin, spin),
        variant,
    )


def _between(span: Span, share: Any) -> Any:
    return span[0] + (span[1] - span[0]) * share if isinstance(span, tuple) else span


def _along(line: tuple[Point, ...], share: Any) -> Any:
    """Returns the point at a share of a polyline's length, as x + yj."""
    corners = [complex(*each) for each in line]
    lengths = [0.0, *accumulate(abs(b - a) for a, b in pairwise(corners))]
    return np.interp(share * lengths[-1], lengths, corners)
