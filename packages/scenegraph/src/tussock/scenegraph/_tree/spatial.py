"""Where a node is and how it looks: the half of Node2D that needs no hooks."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar, NoReturn, cast
from weakref import ref

from tussock.draw import Band
from tussock.values import Rect, Transform, Vec2, WeakListener, hook

if TYPE_CHECKING:
    from .node import Node2D
    from .tree import Tree


class _Pose(WeakListener):
    """Plain slots, so moving costs only the assignment; and first, so in the first cache line."""

    __slots__ = ("angle", "x", "y")

    x: float
    y: float
    angle: float


class Spatial(_Pose):
    """What changes seldom tells the tree when it does.

    Private names carry a `_node_` prefix so that a subclass's own `_row` or `_tree` cannot
    collide with them.
    """

    __slots__ = (
        "_node_band",
        "_node_jumps",
        "_node_opacity",
        "_node_parent",
        "_node_row",
        "_node_scale",
        "_node_tree",
        "_node_visible",
        "_node_y_sort",
        "_node_z",
        "height",
        "width",
    )

    width: float
    height: float
    _node_band: Band | None
    _node_jumps: int
    _node_opacity: float
    # Weak, so that a freed subtree is no reference cycle and goes without the collector.
    _node_parent: ref[Node2D] | None
    _node_row: int
    """In the drawing table, or 0 until it has one."""
    _node_scale: tuple[float, float]
    _node_tree: Tree | None
    _node_visible: bool
    _node_y_sort: bool
    _node_z: float
    _node_is_origin: ClassVar[bool] = False

    @property
    def parent(self) -> Node2D | None:
        return self._node_parent() if self._node_parent else None

    @property
    def position(self) -> Vec2:
        """(x, y), relative to the parent."""
        return Vec2(self.x, self.y)

    @position.setter
    def position(self, position: tuple[float, float]) -> None:
        self.x, self.y = position

    def teleport(self, x: float, y: float) -> None:
        """Moves without being drawn on the way, and makes a camera that follows it jump too."""
        self.x, self.y = x, y
        self._node_jumps += 1
        if self._node_tree:
            self._node_tree.table.teleport(self)
            for node in cast("Node2D", self).walk():
                for component in node.components:
                    component._component_teleported()

    @property
    def scale(self) -> Vec2:
        """Applies to the subtree. Set one number or a pair; a negative one mirrors."""
        return Vec2(*self._node_scale)

    @scale.setter
    def scale(self, scale: float | tuple[float, float]) -> None:
        self._node_scale = scale if isinstance(scale, tuple) else (scale, scale)
        self._node_restyle()

    @property
    def opacity(self) -> float:
        """From 0 to 1. It multiplies the alpha of everything that the subtree draws."""
        return self._node_opacity

    @opacity.setter
    def opacity(self, opacity: float) -> None:
        self._node_opacity = min(opacity, 1.0) if opacity > 0 else 0.0
        self._node_restyle()

    @property
    def visible(self) -> bool:
        """A hidden subtree is not drawn, but is still controlled and updated."""
        return self._node_visible

    @visible.setter
    def visible(self, visible: bool) -> None:
        self._node_visible = visible
        self._node_restyle()

    @property
    def z(self) -> float:
        """Orders siblings for drawing, each with its whole subtree. Ties go by order added."""
        return self._node_z

    @z.setter
    def z(self, z: float) -> None:
        self._node_z = z
        self._node_restyle(reorder=True)

    @property
    def y_sort(self) -> bool:
        """Draws children of equal z from the top of the screen down.

        The children of a child that also has y_sort are sorted in among this node's own.
        """
        return self._node_y_sort

    @y_sort.setter
    def y_sort(self, y_sort: bool) -> None:
        self._node_y_sort = y_sort
        self._node_restyle(reorder=True)

    @property
    def band(self) -> Band | None:
        """A later band is drawn over an earlier one wherever they are. None takes the parent's."""
        return self._node_band

    @band.setter
    def band(self, band: Band | None) -> None:
        self._node_band = None if band is None else Band(band)
        self._node_restyle()

    @property
    def transform(self) -> Transform:
        """From this node's own coordinates to its parent's."""
        return Transform.of(self.x, self.y, self.angle, self._node_scale)

    @property
    def world_transform(self) -> Transform:
        """From this node's own coordinates to the world's. Worked out on each read.

        The world is the enclosing WorldView or PlayerLayer, or else the screen.
        """
        return self._node_outer_transform() @ self.transform

    @property
    def world_position(self) -> Vec2:
        x, y, above = self.x, self.y, self._node_parent
        # `_node_frames`, without the price of a generator: cameras and colliders ask every tick.
        while above and (node := above()) is not None and not node._node_is_origin:
            if node.angle or node._node_scale != (1, 1):
                x, y = node.transform.apply(x, y)
            else:
                x, y = x + node.x, y + node.y
            above = node._node_parent
        return Vec2(x, y)

    @world_position.setter
    def world_position(self, position: tuple[float, float]) -> None:
        self.x, self.y = self._node_outer_transform().inverse().apply(*position)

    @property
    def world_x(self) -> float:
        return self.world_position.x

    @world_x.setter
    def world_x(self, x: float) -> None:
        self.world_position = x, self.world_y

    @property
    def world_y(self) -> float:
        return self.world_position.y

    @world_y.setter
    def world_y(self, y: float) -> None:
        self.world_position = self.world_x, y

    @property
    def world_angle(self) -> float:
        """The direction of this node's +x in the world, from -180 to 180."""
        transform = self.world_transform
        return Vec2(transform.ux, transform.uy).angle

    def to_world(self, x: float, y: float) -> Vec2:
        return self.world_transform.apply(x, y)

    def to_local(self, x: float, y: float) -> Vec2:
        return self.world_transform.inverse().apply(x, y)

    @property
    def world_bounds(self) -> Rect:
        """The upright rectangle in the world around the node's `width` and `height`."""
        return self.world_transform.bounds(self._node_box())

    def __reduce__(self) -> NoReturn:
        """A copy's children and components would still belong to the original."""
        raise TypeError(
            f"{self!r} cannot be copied or pickled. Build another with its class or a function."
        )

    def _node_box(self) -> Rect:
        (across, down), width, height = self._node_anchor(), self.width, self.height
        return Rect(-across * width, -down * height, width, height)

    def _node_anchor(self) -> tuple[float, float]:
        """Where in its own box the node's position is, in fractions of its size."""
        return 0.0, 0.0

    def _node_frames(self) -> Iterator[Node2D]:
        """The ancestors that place this node in its world, nearest first."""
        node = self.parent
        while node is not None and not node._node_is_origin:
            yield node
            node = node.parent

    def _node_outer_transform(self) -> Transform:
        transform = Transform()
        for node in self._node_frames():
            transform = node.transform @ transform
        return transform

    def _node_outer_axes(self) -> Transform:
        """From a step in the parent's coordinates to the same step in the world's."""
        return self._node_outer_transform()._replace(x=0.0, y=0.0)

    @hook
    def on_restyled(self) -> None:
        """Its scale, opacity, visible, z, y_sort or band was set."""

    def _node_restyle(self, *, reorder: bool = False) -> None:
        self.on_restyled()
        if self._node_tree:
            self._node_tree.table.change(self, reorder)
