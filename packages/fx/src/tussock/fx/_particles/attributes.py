"""The types of an emitter's settings as attributes, for type checkers and editors."""

from os import PathLike
from typing import Any

from tussock.draw import Filter, SpriteSheet

from .settings import Point, Span


class SettingTypes:
    """Declares what Emitter adds as properties. Those typed Any are set in several forms."""

    __slots__ = ()

    rate: float
    burst: int
    burst_interval: float | None
    duration: float | None
    prewarm: float
    max_particles: int
    local: bool
    radius: Span
    area: Point | None
    line: Any
    lifetime: Span
    speed: Span
    direction: float
    spread: float
    radial: bool
    inherit_velocity: float
    size: Span
    rotation: Span
    spin: Span
    color: Any
    gravity: Point
    drag: float
    image: Any
    sheet: SpriteSheet | str | PathLike[str] | None
    animation: str | None
    anchor: Point
    filter: Filter | None
    blend: Any
    face_velocity: bool
    size_curve: Any
    color_curve: Any
    alpha_curve: Any
