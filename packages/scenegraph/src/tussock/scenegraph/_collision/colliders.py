"""Colliders: the shapes by which nodes touch and block one another."""

from __future__ import annotations

import math
from functools import cached_property
from weakref import ref

from tussock.values import Rect, Signal, Vec2

from .._drawing.rows import Cover
from .._gizmos import GizmoRole, Gizmos
from .._tree.component import Component
from .._tree.node import Node2D
from .shapes import Shape, overlap
from .world import CollisionWorld


class Collider(Component):
    """A shape that moves and scales with its node, and never turns.

    It joins the nearest CollisionWorld, and with none it is only a shape. A `one_way` collider
    blocks only movers that come down on it. One that is not `enabled` is as good as absent.
    """

    _world: ref[CollisionWorld] | None = None
    _last_node: ref[Node2D] | None = None
    _serial = 0

    def __init__(self, layer: str, offset: tuple[float, float], one_way: bool) -> None:
        self.layer = layer
        self.offset = Vec2(*offset)
        self.one_way = one_way
        self.enabled = True
        self._touching: dict[int, Collider] = {}

    @property
    def layer(self) -> str:
        """The name by which pairs, queries and `blocked_by` choose it."""
        return self._layer

    @layer.setter
    def layer(self, layer: str) -> None:
        if not isinstance(layer, str) or layer in ("tiles", "bounds"):
            raise ValueError(f"A collider's layer is a name but tiles or bounds, not {layer!r}.")
        if (world := self._current_world()) is not None:
            world._check_layers(layer)
            world._note_move(self, math.inf)
        self._layer = layer

    @property
    def node(self) -> Node2D:
        """Once it is removed, the node that it was on, for those who hear of it afterwards."""
        link = self._component_node or self._last_node
        return node if link and (node := link()) is not None else super().node

    @cached_property
    def hit(self) -> Signal[Collider]:
        """Emits the other collider once, in the tick in which the two begin to overlap."""
        return Signal()

    @cached_property
    def separated(self) -> Signal[Collider]:
        """Emits the other collider once, when they part or it goes."""
        return Signal()

    @property
    def contacts(self) -> tuple[Collider, ...]:
        """Those that have hit it and not yet separated, oldest first."""
        return tuple(self._touching.values())

    @property
    def bounds(self) -> Rect:
        """Where it is in the world now."""
        left, top, right, bottom, _ = self._shape()
        return Rect(left, top, right - left, bottom - top)

    def overlaps(self, other: Collider) -> bool:
        """Whether the two share some area now. Touching is not enough."""
        return overlap(self._shape(), other._shape())

    def on_attach(self) -> None:
        if (world := self._current_world()) is not None:
            world._check_layers(self.layer)

    def on_debug_draw(self, gizmos: Gizmos) -> None:
        """The `colliders` channel: solid, or a trigger while it has contacts."""
        if not (gizmos.on("colliders") and self.enabled):
            return
        to_world = self.node.world_transform
        if not to_world.determinant:
            return
        role: GizmoRole = "trigger" if self._touching else "solid"
        to_local, box, radius = to_world.inverse(), self.bounds, self._shape()[4]
        if radius:
            radius /= math.sqrt(abs(to_world.determinant))
            gizmos.circle("colliders", role, *to_local.apply(*box.center), radius)
        elif to_world.uy == to_world.vx == 0:
            gizmos.rect("colliders", role, *to_local.bounds(box))
        else:
            # The box stays upright, so to its turned node it is four slanting lines.
            xs, ys = (box.x, box.right, box.right, box.x), (box.y, box.y, box.bottom, box.bottom)
            corners = list(map(to_local.apply, xs, ys))
            for at, corner in enumerate(corners):
                gizmos.line("colliders", role, *corners[at - 1], *corner)

    def _local(self, node: Node2D) -> Shape:
        """In the node's own coordinates, before the offset."""
        raise NotImplementedError("Use a BoxCollider, a CircleCollider or a FeetCollider.")

    def _component_entered(self) -> None:
        self._join(self.node.find_system(CollisionWorld))

    def _component_left(self) -> None:
        self._join(None)

    def _current_world(self) -> CollisionWorld | None:
        return self._world() if self._world else None

    def _join(self, world: CollisionWorld | None) -> None:
        current = self._current_world()
        if world is not current:
            if current is not None:
                current._remove(self)
            if world is not None:
                world._add(self)

    def _component_systems_changed(self) -> None:
        if self._component_attached:
            self._component_entered()

    def _join_if_nearest(self, world: CollisionWorld) -> bool:
        """Joins a world that is in no running tree, if that is the nearest."""
        if nearest := self.node.find_system(CollisionWorld) is world:
            self._join(world)
        return nearest

    def _component_teleported(self) -> None:
        self._moved(math.inf)

    def _moved(self, distance: float) -> None:
        if self._world and (world := self._world()) is not None:
            world._note_move(self, distance)

    def _present(self, ignore: Node2D | None = None) -> bool:
        """Whether it takes part: a node that is about to be freed touches nothing new."""
        if not (self.enabled and self._world):
            return False
        link = self._component_node
        if link is None or link() is None:
            return False
        while link is not None and (node := link()) is not None:
            if node._node_queued or node is ignore:
                return False
            if node._node_covered and self._hidden_from_world(node):
                return False
            link = node._node_parent
        return True

    def _hidden_from_world(self, scene: Node2D) -> bool:
        """Whether another scene covers this one, while a world above them both runs on."""
        world = self._current_world()
        return scene._node_covered > Cover.HELD and world is not None and world.node._node_running

    def _shape(self) -> Shape:
        link = self._component_node
        node = link() if link else None
        if node is None:
            node = self.node
        left, top, right, bottom, radius = self._local(node)
        x, y = node.x, node.y
        across, down = node._node_scale
        above = node._node_parent() if node._node_parent else None
        while above is not None and not above._node_is_origin:
            if above.angle or above._node_scale != (1.0, 1.0):
                x, y = above.transform.apply(x, y)
                across, down = across * above._node_scale[0], down * above._node_scale[1]
            else:
                x, y = x + above.x, y + above.y
            above = above._node_parent() if above._node_parent else None
        dx, dy = self.offset
        x, y = x + dx * across, y + dy * down
        if across != 1.0 or down != 1.0:
            if radius:
                across = down = max(abs(across), abs(down))
            left, right = sorted((left * across, right * across))
            top, bottom = sorted((top * down, bottom * down))
            radius *= across
        return x + left, y + top, x + right, y + bottom, radius


class BoxCollider(Collider):
    """With no size, it is the node's own box: a Sprite's picture, or `width` by `height`.

    With one, it lies about the node as that box does: centred on a centred Sprite, and from
    the top-left on a plain node. `anchor` chooses otherwise, in fractions of the size.
    """

    def __init__(
        self,
        width: float | None = None,
        height: float | None = None,
        *,
        anchor: tuple[float, float] | None = None,
        offset: tuple[float, float] = (0.0, 0.0),
        layer: str = "default",
        one_way: bool = False,
    ) -> None:
        super().__init__(layer, offset, one_way)
        if (width is None) != (height is None):
            raise ValueError("A box needs both a width and a height, or neither.")
        _check_sizes(width, height)
        self.width, self.height, self.anchor = width, height, anchor

    def _local(self, node: Node2D) -> Shape:
        width, height = self.width, self.height
        if width is None or height is None:
            width, height = _size_of(node, self)
        across, down = self.anchor or node._node_anchor()
        left, top = -across * width, -down * height
        return left, top, left + width, top + height, 0.0


class FeetCollider(Collider):
    """A box at the bottom centre of the node's own box, so that its head can overlap a wall."""

    def __init__(
        self,
        width: float,
        height: float,
        *,
        offset: tuple[float, float] = (0.0, 0.0),
        layer: str = "default",
    ) -> None:
        super().__init__(layer, offset, one_way=False)
        _check_sizes(width, height)
        self.width, self.height = width, height

    def _local(self, node: Node2D) -> Shape:
        (width, height), (across, down) = _size_of(node, self), node._node_anchor()
        middle, bottom = (0.5 - across) * width, (1 - down) * height
        return middle - self.width / 2, bottom - self.height, middle + self.width / 2, bottom, 0.0


class CircleCollider(Collider):
    """Centred on the node's position. Against tiles and bounds it moves as its bounding box."""

    def __init__(
        self, radius: float, *, offset: tuple[float, float] = (0.0, 0.0), layer: str = "default"
    ) -> None:
        super().__init__(layer, offset, one_way=False)
        _check_sizes(radius)
        self.radius = radius

    def _local(self, node: Node2D) -> Shape:
        radius = self.radius
        return -radius, -radius, radius, radius, radius


def _check_sizes(*sizes: float | None) -> None:
    if not all(size is None or 0 < size < math.inf for size in sizes):
        raise ValueError(f"A collider's size must be positive, not {sizes}.")


def _size_of(node: Node2D, collider: Collider) -> tuple[float, float]:
    width, height = node.width, node.height
    if not (width > 0 and height > 0):
        raise ValueError(
            f"A {type(collider).__name__} is placed by its node's size, and {node!r} has none. "
            "Give the node a width and height, or use a BoxCollider with a size and an anchor."
        )
    return width, height
