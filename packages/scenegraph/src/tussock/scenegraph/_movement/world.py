"""The systems that tell movers where the world ends, and what in it is solid ground."""

from abc import ABC, abstractmethod

from tussock.values import Rect

from .._tree.component import Component
from .._tree.node import Node2D
from .._views.camera import Camera


class WorldBounds(Component):
    """The world's edges: a size from its node's origin. They never come from the window."""

    def __init__(self, width: float, height: float, *, x: float = 0.0, y: float = 0.0) -> None:
        if not (width >= 0 and height >= 0):
            raise ValueError(f"A world cannot be {width} by {height}.")
        self.area = Rect(x, y, width, height)
        """In its node's own coordinates."""
        self._confined: dict[Camera, Rect | None] = {}

    @property
    def bounds(self) -> Rect:
        """In world coordinates."""
        node = self.node
        each: Node2D | None = node
        while each is not None and not each._node_is_origin:
            if each.x or each.y or each.angle or each._node_scale != (1.0, 1.0):
                return node.world_transform.bounds(self.area)
            each = each._node_parent() if each._node_parent else None
        return self.area

    def _confine(self, camera: Camera) -> None:
        """Until this world leaves, so that the next scene does not inherit its bounds."""
        camera.bounds = self.bounds
        self._confined[camera] = camera.bounds

    def _component_entered(self) -> None:
        self._component_announce()

    def _component_left(self) -> None:
        for camera, bounds in self._confined.items():
            if camera.bounds is bounds:
                camera.bounds = None
        self._confined.clear()
        if not self.node._node_leaving:
            self._component_announce()


class Terrain(WorldBounds, ABC):
    """A world with solid ground, which blocks the movers that name `tiles`.

    Boxes are in world coordinates. Touching is not overlapping, and ground that a box overlaps
    already does not hold it, so that it can get out.
    """

    @abstractmethod
    def sweep_x(self, box: Rect, dx: float) -> float:
        """How much of `dx` the box can move, however long that is. Exactly `dx` if all of it."""

    @abstractmethod
    def sweep_y(self, box: Rect, dy: float, one_way: bool = True) -> float:
        """As `sweep_x`. With `one_way`, platforms stop a box that comes down on them."""
