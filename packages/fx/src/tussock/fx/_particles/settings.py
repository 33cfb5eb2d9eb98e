"""The settings of an emitter, which are the same in code and in a file."""

from collections.abc import Mapping
from inspect import get_annotations
from os import PathLike
from typing import Annotated, Any, Literal, TypeAlias

from tussock.data import UnknownNameError
from tussock.draw import Blend, Filter, Image, SpriteSheet
from tussock.values import Color, Tween

from . import checks
from .checks import kind, number, optional, span, whole

MAX_PARTICLES = 10_000_000
MIN_SECONDS = 0.001
"""The shortest lifetime, and the shortest time between bursts."""

Span: TypeAlias = float | tuple[float, float]
"""A number, or two that each particle takes a random one between."""
Point: TypeAlias = tuple[float, float]
Curve: TypeAlias = Tween[Any] | tuple[tuple[float, Any], ...]
"""A value over a particle's life, which runs from 0 to 1: a tween, or (time, value) stops."""
ImageLike: TypeAlias = Image | str | PathLike[str]


class Settings:
    """Checked settings. The class holds each one's default, and its annotation holds its check."""

    rate: Annotated[float, number(0)] = 0.0
    burst: Annotated[int, whole(MAX_PARTICLES)] = 0
    burst_interval: Annotated[float | None, optional(number(MIN_SECONDS))] = None
    duration: Annotated[float | None, optional(number(0))] = None
    prewarm: Annotated[float, number(0)] = 0.0
    max_particles: Annotated[int, whole(MAX_PARTICLES)] = 1_000_000
    local: Annotated[bool, kind(bool)] = False

    radius: Annotated[Span, span(0)] = 0.0
    area: Annotated[Point | None, optional(checks.point)] = None
    line: Annotated[tuple[Point, ...] | None, optional(checks.points)] = None
    lifetime: Annotated[Span, span(MIN_SECONDS)] = (0.4, 0.8)
    speed: Annotated[Span, span()] = (40.0, 160.0)
    direction: Annotated[float, number()] = 0.0
    spread: Annotated[float, number(0)] = 360.0
    radial: Annotated[bool, kind(bool)] = False
    inherit_velocity: Annotated[float, number()] = 0.0
    size: Annotated[Span, span()] = 1.0
    rotation: Annotated[Span, span()] = 0.0
    spin: Annotated[Span, span()] = 0.0
    color: Annotated[Color | tuple[Color, ...], checks.colors] = Color.WHITE

    gravity: Annotated[Point, checks.point] = (0.0, 0.0)
    drag: Annotated[float, number(0)] = 0.0

    image: Annotated[ImageLike | tuple[ImageLike, ...] | None, optional(checks.images)] = None
    sheet: Annotated[SpriteSheet | str | PathLike[str] | None, optional(checks.sheet)] = None
    animation: Annotated[str | None, optional(kind(str))] = None
    anchor: Annotated[Point, checks.point] = (0.5, 0.5)
    filter: Annotated[Filter | None, optional(kind(Literal["nearest", "linear"]))] = None
    blend: Annotated[Blend, checks.blend] = Blend.ALPHA
    face_velocity: Annotated[bool, kind(bool)] = False
    size_curve: Annotated[Curve | None, checks.curve(number())] = None
    color_curve: Annotated[Curve | None, checks.curve(checks.color)] = None
    alpha_curve: Annotated[Curve | None, checks.curve(number(0, 1))] = None

    def __init__(self, values: Mapping[str, Any]) -> None:
        vars(self).update(values)


CHECKS = {name: hint.__metadata__[0] for name, hint in get_annotations(Settings).items()}
_NAMES = tuple(CHECKS)
BIRTH_SETTINGS = _NAMES[_NAMES.index("radius") : _NAMES.index("gravity")]
"""Those that are read only as a particle is born."""
LOOK_SETTINGS = _NAMES[_NAMES.index("image") :]
"""Those that are read only by drawing."""


def check_setting(name: str, value: object) -> Any:
    """Returns a setting's value in the form that Settings holds."""
    if name not in CHECKS:
        raise UnknownNameError("emitter setting", name, CHECKS)
    return CHECKS[name](value)


def check_settings(values: Mapping[str, object]) -> dict[str, Any]:
    """Checks settings that were given in code. An error names the setting."""
    checked = {}
    for name, value in values.items():
        try:
            checked[name] = check_setting(name, value)
        except ValueError as error:
            raise ValueError(f"An emitter's {name} is wrong: {error}") from None
    return checked


def longest(span: Span) -> float:
    return max(span) if isinstance(span, tuple) else span
