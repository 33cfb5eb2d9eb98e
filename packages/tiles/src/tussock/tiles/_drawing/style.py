"""A layer together with what its groups hand down to it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from tussock.draw import Blend
from tussock.values import Color, Vec2

from .._data.layers import GroupLayer, Layer

_FLAGS = ("above", "one_way", "solid", "y_sort")


@dataclass(frozen=True, eq=False)
class Style:
    """Opacity and visibility are not here, as the scene graph hands those down itself."""

    layer: Layer
    group: Style | None = None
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


def styles_of(
    layers: Iterable[Layer], y_sorted: list[Layer], group: Style | None = None
) -> Iterator[Style]:
    """Bottom first, each group before what it holds."""
    outer = group or Style(Layer())
    for layer in layers:
        own = {name: layer.properties.get(name) for name in _FLAGS}
        if layer in y_sorted:
            own["y_sort"] = True
        style = Style(
            layer,
            group,
            outer.offset + layer.offset,
            Vec2(outer.parallax.x * layer.parallax.x, outer.parallax.y * layer.parallax.y),
            Color(*((a * b + 127) // 255 for a, b in zip(outer.tint, layer.tint, strict=True))),
            outer.flags | {name: value for name, value in own.items() if isinstance(value, bool)},
        )
        yield style
        if isinstance(layer, GroupLayer):
            yield from styles_of(layer.layers, y_sorted, style)
