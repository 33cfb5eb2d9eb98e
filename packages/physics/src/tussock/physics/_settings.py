"""What the simulation reads of a RigidBody, and the checks of the numbers that games give."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, Literal, TypeAlias, get_args

from tussock.scenegraph import Component
from tussock.values import Signal, UnknownNameError, Vec2
from tussock.values.backend import new_tuple

Kind: TypeAlias = Literal["dynamic", "kinematic", "static"]
Check: TypeAlias = Callable[[str, Any], Any]

FRICTION = 0.6
CHARACTER_MASS = 3.0


def finite(name: str, value: float) -> float:
    if not math.isfinite(value):
        raise ValueError(f"{name} must be a finite number, not {value}.")
    return float(value)


def positive(name: str, value: float) -> float:
    if finite(name, value) <= 0:
        raise ValueError(f"{name} must be more than 0, not {value}.")
    return float(value)


def not_negative(name: str, value: float) -> float:
    if finite(name, value) < 0:
        raise ValueError(f"{name} must be 0 or more, not {value}.")
    return float(value)


def limit(name: str, value: float) -> float:
    return value if value == math.inf else not_negative(name, value)


def pair(name: str, value: tuple[float, float]) -> Vec2:
    try:
        x, y = value
    except (TypeError, ValueError):
        raise TypeError(f"{name} is a pair such as (0, 900), not {value!r}.") from None
    return new_tuple(Vec2, (finite(name, x), finite(name, y)))


def _kind(name: str, value: Kind) -> Kind:
    if value not in get_args(Kind):
        raise UnknownNameError("kind of body", value, get_args(Kind))
    return value


def _names(name: str, value: str | Iterable[str] | None) -> tuple[str, ...] | None:
    return None if value is None else tuple(sorted([value] if isinstance(value, str) else value))


def setting(name: str, check: Check) -> Any:
    """Returns a property that checks its value, and then calls its owner's `_changed`."""

    def put(self: Any, value: Any) -> None:
        value = check(name, value)
        if getattr(self, f"_{name}", put) != value:
            setattr(self, f"_{name}", value)
            self._changed()

    return property(attrgetter(f"_{name}"), put, doc="")


class Pace:
    """The time in this tick for the bodies that share a time scale."""

    dt: float | None = None
    is_used = True


class BodySettings(Component):
    """The settings of a RigidBody, any of which may be changed at any time."""

    mass: float = setting("mass", positive)
    """Its mass, which is spread evenly over its colliders."""
    kind: Kind = setting("kind", _kind)
    """Whether the simulation moves it ("dynamic"), the game does ("kinematic"), or neither."""
    friction: float = setting("friction", not_negative)
    """How much it grips, from 0 for ice. Two surfaces have the geometric mean of theirs."""
    bounce: float = setting("bounce", not_negative)
    """The share of its speed that it keeps in a bounce. Two surfaces have the larger of theirs."""
    gravity_scale: float = setting("gravity_scale", finite)
    """How many times the world's gravity it feels."""
    damping: float = setting("damping", not_negative)
    """How fast it loses speed and spin, on top of the world's `damping`."""
    fixed_rotation: bool = setting("fixed_rotation", lambda name, value: bool(value))
    """Whether nothing can turn it."""
    blocked_by: tuple[str, ...] | None = setting("blocked_by", _names)
    """The layers that it meets, with "tiles" and "bounds". None is all of them but "bounds"."""

    _velocity, _spin = Vec2(), 0.0
    """Its motion while the simulation does not hold that."""
    _is_anchored = False
    """Whether it passes through all that is fixed, as the end of a chain does through its bank."""
    _moment_scale = 1.0
    """How many times harder it is to turn than its shape and mass alone make it."""
    _pace: Pace | None = None
    """None while it gets no updates."""
    _collided: Signal[Any] | None = None
    _separated: Signal[Any] | None = None

    def _changed(self) -> None:
        raise NotImplementedError
