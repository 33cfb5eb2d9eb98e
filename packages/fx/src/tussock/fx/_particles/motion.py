"""A particle's state, and its exact motion under gravity and drag."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Rows: TypeAlias = NDArray[np.float32]
"""A row for each particle, with all of its state but its position and its colour.

One wide column makes a small emitter several times as quick as a column for each field would.
"""
VELOCITY = slice(0, 2)
AGE, LIFETIME, SIZE, ROTATION, SPIN, VARIANT = range(2, 8)
"""The fields of Rows. VARIANT is from 0 to 1, and chooses one of several images."""
NEW_ROW = np.array([0, 0, 0, 1, 1, 0, 0, 0], np.float32)

_MIN_DRAG = 1e-6


def as_complex(pairs: NDArray[np.float32]) -> NDArray[np.complex64]:
    """Returns a view of the first two fields of each row as x + yj."""
    return pairs.view(np.complex64)[:, 0]


def factors(seconds: Any, drag: float, maths: Any = math) -> tuple[Any, Any, Any]:
    """Returns (kept, reach, fall) for a time, or with `maths` as NumPy for an array of times.

    The position gains `velocity * reach + gravity * fall`, and the velocity becomes
    `velocity * kept + gravity * reach`. So a path does not depend on the length of a tick.
    """
    if drag < _MIN_DRAG:
        return 1.0, seconds, seconds * seconds / 2
    lost = -maths.expm1(-drag * seconds)
    return 1 - lost, lost / drag, (seconds - lost / drag) / drag


def advance(
    positions: NDArray[np.float32], rows: Rows, dt: float, gravity: complex, drag: float
) -> None:
    """Moves and ages particles in place."""
    kept, reach, fall = factors(dt, drag)
    places, velocities, ages = as_complex(positions), as_complex(rows), rows[:, AGE]
    places += velocities * reach
    if kept != 1:
        velocities *= kept
    if gravity:
        places += gravity * fall
        velocities += gravity * reach
    ages += dt


def rewound(
    positions: NDArray[np.float32], rows: Rows, seconds: float, gravity: complex, drag: float
) -> NDArray[np.float32]:
    """Returns where particles were a part of a tick ago."""
    # Undoing a drag that all but stops a particle within a tick would magnify its rounding errors.
    _, reach, fall = factors(-seconds, min(drag, 2 / seconds))
    places: NDArray[np.complex64] = as_complex(rows) * reach
    places += as_complex(positions)
    if gravity:
        places += gravity * fall
    return places.view(np.float32).reshape(-1, 2)
