"""A layer's offset, parallax, tint and flags, combined with those of its groups."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from tussock.draw import Blend
from tussock.values import Color, Vec2

from .layers import GroupLayer, MapLayer
from .properties import Properties

_FLAGS = ("above", "ladder", "one_way", "solid", "y_sort")

OPEN, ONE_WAY, SOLID = range(3)
"""How something blocks. Where several things meet, the greatest counts."""


@dataclass(frozen=True, eq=False)
class LayerStyle:
    """What a layer inherits from its groups. The scene graph combines opacity and visibility."""

    layer: MapLayer
    group: LayerStyle | None = None
    offset: Vec2 = Vec2()  # noqa: RUF009
    parallax: Vec2 = Vec2(1.0, 1.0)  # noqa: RUF009
    tint: Color = Color.WHITE
    flags: dict[str, bool] = field(default_factory=dict)
    """The bool properties that mean something to a MapNode, where they are set."""

    @property
    def tinted(self) -> bool:
        return self.tint != Color.WHITE

    @property
    def sorts(self) -> bool:
        """Whether it sorts with the actors."""
        return self.flags.get("y_sort", False)

    @cached_property
    def blend(self) -> Blend:
        modes = {"add": Blend.ADD, "multiply": Blend.MULTIPLY}
        return modes.get(self.layer.blend_mode, Blend.ALPHA)

    def blocking(
        self, properties: Properties, shaped: bool, shape: Properties | None = None
    ) -> int:
        """Returns OPEN, ONE_WAY or SOLID for a tile or object. `shaped` ones have shapes.

        `shape` has the properties of one of those shapes, which then override the others.
        """
        if self.flags.get("solid") is False and not self.flags.get("one_way"):
            return OPEN
        flags = _under(self.flags, properties)
        flags = _under(flags, shape) if shape else flags
        if flags.get("one_way"):
            return ONE_WAY
        if flags.get("ladder") and properties.get("solid") is not True:
            return OPEN
        return SOLID if flags.get("solid", shaped) else OPEN

    def is_ladder(self, properties: Properties) -> bool:
        """Returns whether a tile or object of this layer is a ladder."""
        return _under(self.flags, properties).get("ladder", False)


def _under(outer: dict[str, bool], properties: Properties) -> dict[str, bool]:
    """Returns the flags of something in a layer or group. A false `solid` undoes `one_way`."""
    own = {name: flag for name in _FLAGS if isinstance(flag := properties.get(name), bool)}
    return outer | ({"one_way": False} if own.get("solid") is False else {}) | own


def styles_of(
    layers: Iterable[MapLayer], y_sorted: list[MapLayer], group: LayerStyle | None = None
) -> Iterator[LayerStyle]:
    """Yields each layer's style, bottom first, with each group before the layers in it."""
    outer = group or LayerStyle(MapLayer())
    for layer in layers:
        flags = _under(outer.flags, layer.properties)
        if layer in y_sorted:
            flags["y_sort"] = True
        style = LayerStyle(
            layer,
            group,
            outer.offset + layer.offset,
            Vec2(outer.parallax.x * layer.parallax.x, outer.parallax.y * layer.parallax.y),
            outer.tint.tinted(layer.tint),
            flags,
        )
        yield style
        if isinstance(layer, GroupLayer):
            yield from styles_of(layer.layers, y_sorted, style)
