"""NodeLayers: how a scene graph hands a canvas thousands of nodes in one call."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._quads import Quads
from ._shaders.shader import Shader

Context = TypeVar("Context")


class LayerShaders(NamedTuple):
    """The shader of each sprite and painter, as an index in `shaders`. 0 keeps the one in force."""

    shaders: Sequence[Shader | None]
    of_sprites: NDArray[Any]
    of_painters: NDArray[Any]

    def in_use(self) -> list[tuple[int, Shader]]:
        """Returns the shaders that a sprite or a painter has, with their indices."""
        used = np.zeros(len(self.shaders), np.bool_)
        used[self.of_sprites] = used[self.of_painters] = True
        return [(at, each) for at in used.nonzero()[0].tolist() if (each := self.shaders[at])]


@dataclass(slots=True, eq=False)
class NodeLayers(Generic[Context]):
    """A run of `count` layers for `Canvas.layers`, one for each node, numbered from the bottom.

    A call's z orders it only within its layer.

    A layer has at most one sprite, drawn first at z 0, and any number of painters, each called as
    `painter(canvas, context)` with its transform and opacity applied. Both lists are in layer
    order. `transforms` is complex, of shape (painters, 3): origin, u and v.
    """

    count: int
    sprites: Quads
    sprite_layers: NDArray[Any]
    sprite_bands: NDArray[Any]
    painters: Sequence[Callable[[Any, Context], object]]
    painter_layers: NDArray[Any]
    painter_bands: NDArray[Any]
    transforms: NDArray[Any]
    opacities: NDArray[Any]
    shading: LayerShaders | None = None
    overlays: NDArray[np.uint8] | None = None
    """The RGBA that is mixed over each sprite."""
