"""NodeLayers: how a scene graph hands a canvas thousands of nodes in one call."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from numpy.typing import NDArray

from ._quads import Quads

Context = TypeVar("Context")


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
