"""WorldBounds and Terrain, which tell movers where the world ends and what in it is solid."""

from abc import ABC, abstractmethod

from tussock.values import Rect, Transform

from ..._camera import Camera
from ..._tree.component import Component
from ..._tree.node import world_placement
from ..._tree.queries import parent_axes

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
        node = self.node
        if (
            world_placement(node) == (0, 0, 1, 1)
            and not node.angle
            and parent_axes(node) == _IDENTITY
        ):
            return self.area
        return node.world_transform.bounds(self.area)

    def confine(self, camera: Camera) -> None:
        """Sets a camera's `bounds` to the world's, until this leaves the tree."""
        camera.bounds = self.bounds
        self._confined[camera] = camera.bounds

    def on_detach(self) -> None:
        for camera, bounds in self._confined.items():
            if camera.bounds is bounds:
                camera.bounds = None
        self._confined.clear()


class Terrain(WorldBounds, ABC):
    """The base of WorldBounds with solid ground, which blocks the movers that name `tiles`.

    Boxes are in world coordinates. Touching is not overlapping, and ground that a box overlaps
    already does not hold it, so that it can get out.
    """

    @abstractmethod
    def sweep_x(self, box: Rect, dx: float) -> float:
        """Returns how much of `dx` the box can move, which is exactly `dx` if it is all."""

    @abstractmethod
    def sweep_y(self, box: Rect, dy: float, one_way: bool = True) -> float:
        """Returns how much of `dy` it can move. With `one_way`, platforms stop it coming down."""
