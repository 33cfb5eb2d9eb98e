"""WorldBounds and Terrain, which tell movers where the world ends and what in it is solid."""

from abc import ABC, abstractmethod
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from tussock.values import Rect, Transform

from ..._camera import Camera
from ..._tree.component import Component
from ..collision.convex import Convex

_IDENTITY = Transform()


class WorldBounds(Component):
    """The system that gives the world's edges, as a size from its node's origin."""

    notifies_subtree = True

    def __init__(self, width: float, height: float, *, x: float = 0.0, y: float = 0.0) -> None:
        if not (width >= 0 and height >= 0):
            raise ValueError(f"A world cannot be {width} by {height}.")
        self.area = Rect(x, y, width, height)
        """The world's rectangle in its node's own coordinates."""
        self._confined: dict[Camera, Rect | None] = {}

    @property
    def bounds(self) -> Rect:
        """The world's rectangle in world coordinates."""
        to_world = (self.node_ref() or self.node).world_transform
        return self.area if to_world == _IDENTITY else to_world.bounds(self.area)

    def confine(self, camera: Camera) -> None:
        """Sets a camera's `bounds` to the world's, until this leaves the tree."""
        camera.bounds = self.bounds
        self._confined[camera] = camera.bounds

    def on_detach(self) -> None:
        for camera, bounds in self._confined.items():
            if camera.bounds is bounds:
                camera.bounds = None
        self._confined.clear()


class Ground(Protocol):
    """The part of a Terrain that a mover sweeps its box through."""

    def sweep_x(self, box: Rect, dx: float) -> float: ...
    def sweep_y(self, box: Rect, dy: float, one_way: bool = True) -> float: ...


class Terrain(WorldBounds, ABC):
    """The base of WorldBounds with solid ground, which blocks the movers that name `tiles`.

    Boxes are in world coordinates. Touching is not overlapping, and ground that a box overlaps
    already does not hold it, so that it can get out.
    """

    _floor_spans: Any = None
    """What PlatformerBodies have worked out about its floors."""

    @property
    def revision(self) -> int:
        """A number that goes up whenever the ground changes."""
        return 0

    def pieces_in(self, left: float, top: float, right: float, bottom: float) -> list[Convex]:
        """Returns the ground's convex pieces whose bounds touch these edges, and maybe a few more.

        Square cells come as boxes, which may be joined and cut off beyond the edges.
        """
        return []

    @property
    def has_shapes(self) -> bool:
        """Whether any of its ground may be other than square cells. It is asked in every tick."""
        return type(self).has_shapes_in is not Terrain.has_shapes_in

    def has_shapes_in(self, left: float, top: float, right: float, bottom: float) -> bool:
        """Returns whether any ground within these edges may be other than whole, square cells."""
        return False

    def ladders_in(
        self, left: float, top: float, right: float, bottom: float
    ) -> list[tuple[float, float, float, float]]:
        """Returns the left, top, right and bottom of each ladder that touches these edges."""
        return []

    def ground_in(self, left: float, top: float, right: float, bottom: float) -> Ground | None:
        """Returns what to sweep through for a move within these edges, or None if all is open.

        It is the terrain itself, unless a subclass has a quicker answer.
        """
        return self

    def are_open(self, areas: NDArray[np.float64]) -> NDArray[np.bool_] | None:
        """Returns whether each of many areas has no ground in it or on its edges, or else None.

        `areas` has a row each for their left, top, right and bottom. With an answer, a crowd of
        movers is moved as arrays wherever nothing is in the way.
        """
        return None

    @abstractmethod
    def sweep_x(self, box: Rect, dx: float) -> float:
        """Returns how much of `dx` the box can move, which is exactly `dx` if it is all."""

    @abstractmethod
    def sweep_y(self, box: Rect, dy: float, one_way: bool = True) -> float:
        """Returns how much of `dy` it can move. With `one_way`, platforms stop it coming down."""
