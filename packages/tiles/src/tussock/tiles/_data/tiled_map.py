"""TiledMap: a whole map, as data that never changes."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from tussock.values import Color, Vec2

from .geometry import Geometry
from .layers import Layer
from .properties import Properties
from .tilesets import Tileset


@dataclass(frozen=True, kw_only=True, eq=False)
class TiledMap:
    path: Path
    geometry: Geometry
    layers: tuple[Layer, ...] = ()
    """Bottom first, with groups holding theirs."""
    tilesets: tuple[Tileset, ...] = ()
    """In order of `first_gid`."""
    infinite: bool = False
    render_order: Literal["right-down", "right-up", "left-down", "left-up"] = "right-down"
    background: Color | None = None
    parallax_origin: Vec2 = Vec2()  # noqa: RUF009
    class_name: str = ""
    properties: Properties = field(default_factory=Properties)
    warnings: tuple[str, ...] = ()
    """What the file has that is not drawn as Tiled draws it. Each was logged when it loaded."""
