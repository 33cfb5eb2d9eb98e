"""PointLight and Occluder, the nodes that a Lighting above them draws all at once."""

from __future__ import annotations

import math
from collections.abc import Iterable
from os import PathLike
from typing import Any, Unpack

import numpy as np

from tussock.draw import Image
from tussock.scenegraph import Component, Gizmos, Node2D, NodeOptions, ancestry
from tussock.values import AnyColor, Color, TussockError, Vec2


class LightRegistry(Component):
    """The base of Lighting that lists the lights and occluders to which it is the nearest one."""

    def __init__(self) -> None:
        self._lights: dict[int, Any] = {}
        self._occluders: dict[int, Any] = {}

    def on_attach(self) -> None:
        self._reassign()

    def on_detach(self) -> None:
        self._reassign()

    def _reassign(self) -> None:
        for member in self.node.find_nodes(_Member):
            if member.in_tree:
                member._member_join()

    def _members(self, kind: type[_Member]) -> list[Any]:
        if self.in_tree:
            return list((self._lights if kind is PointLight else self._occluders).values())
        return [each for each in self.node.find_nodes(kind) if each._member_registry() is self]


class _Membership(Component):
    """Lists its node and loads its assets, which leaves the node's own hooks to a subclass."""

    def on_attach(self) -> None:
        self.node_ref()._member_join()
        self.on_assets_reloaded()

    def on_detach(self) -> None:
        self.node_ref()._member_leave()

    def on_assets_reloaded(self) -> None:
        self.node_ref()._member_load()


class _Member(Node2D):
    """A node that is listed by the nearest Lighting above it."""

    _member_list: dict[int, Any] | None = None

    def __init__(self, **node: Unpack[NodeOptions]) -> None:
        super().__init__(**node)
        self.add_component(_Membership())

    def _member_load(self) -> None:
        """Loads the assets that it names."""

    def _member_join(self) -> None:
        self._member_leave()
        if (registry := self._member_registry()) is not None:
            is_light = isinstance(self, PointLight)
            self._member_list = registry._lights if is_light else registry._occluders
            self._member_list[id(self)] = self

    def _member_leave(self) -> None:
        if self._member_list is not None:
            del self._member_list[id(self)]
            self._member_list = None

    def _member_registry(self) -> LightRegistry | None:
        origin = None
        for node in ancestry(self.parent):
            if (found := node.find_component(LightRegistry)) is not None:
                if origin is not None:
                    raise TussockError(
                        f"{self!r} is under {origin!r}, but the nearest Lighting is above that, "
                        f"on {node!r}. Add the Lighting to {origin!r}, or to a node under it."
                    )
                return found
            if node.is_world_origin:
                origin = node
        return None


class PointLight(_Member):
    """A light that shines from its position, and fades to nothing at `radius`.

    It shows under a node that has a Lighting. It moves, turns, scales, fades and hides as any
    node does.
    """

    def __init__(
        self,
        *,
        radius: float = 100.0,
        color: AnyColor = Color.WHITE,
        intensity: float = 1.0,
        shadows: bool = False,
        cone: float = 360.0,
        falloff: float = 2.0,
        image: Image | str | PathLike[str] | None = None,
        **node: Unpack[NodeOptions],
    ) -> None:
        super().__init__(**node)
        numbers = {"radius": radius, "intensity": intensity, "cone": cone, "falloff": falloff}
        check_amounts("A light", **numbers)
        self.radius = radius
        """How far it reaches, in its own units."""
        self.color = color
        self.intensity = intensity
        """A factor of its brightness. Above 1 it acts as that many lights in one place, up to 8."""
        self.shadows = shadows
        """Whether occluders and solid tiles block it."""
        self.cone = cone
        """The whole width of its beam in degrees. The beam points along the node's `angle`."""
        self.falloff = falloff
        """How quickly it fades with distance. At 0 it is an even disc."""
        self._light_image: Image | None = None
        self.image = image

    @property
    def color(self) -> Color:
        """Its colour, whose alpha dims it."""
        return self._light_color

    @color.setter
    def color(self, color: AnyColor) -> None:
        self._light_color = Color.of(color)

    @property
    def image(self) -> Image | None:
        """A picture that it casts in place of a fading disc, with its longer side across that.

        An asset path is loaded when the node enters the tree.
        """
        return self._light_image

    @image.setter
    def image(self, image: Image | str | PathLike[str] | None) -> None:
        self._light_path = None
        if isinstance(image, str | PathLike):
            self._light_path, self._light_image = image, None
            if self.in_tree:
                self._member_load()
        elif image is None or (isinstance(image, Image) and image.texture.pixels is not None):
            self._light_image = image
        else:
            raise TypeError(f"A light casts an Image with pixels, or an asset path, not {image!r}.")

    def _member_load(self) -> None:
        if self._light_path is not None:
            self._light_image = self.load_asset("image", self._light_path)


class Occluder(_Member):
    """A polygon that casts shadows, and is not itself drawn. Two points make a thin wall.

    The polygon may be concave, and its points may run either way round.
    """

    def __init__(self, points: Iterable[tuple[float, float]], **node: Unpack[NodeOptions]) -> None:
        super().__init__(**node)
        self.points = points

    @property
    def points(self) -> tuple[Vec2, ...]:
        """Its corners, in its own coordinates. Assign to change them."""
        return self._occluder_points

    @points.setter
    def points(self, points: Iterable[tuple[float, float]]) -> None:
        try:
            corners = tuple([Vec2(float(x), float(y)) for x, y in points])
        except (TypeError, ValueError):
            raise TypeError(f"An occluder takes points as (x, y), not {points!r:.60}.") from None
        if len(corners) < 2 or not all(math.isfinite(x + y) for x, y in corners):
            raise ValueError(f"An occluder needs two or more finite points, not {corners!r:.80}.")
        ring = [complex(*each) for each in corners]
        edges = list(zip(ring, [*ring[1:], ring[0]], strict=True))
        if sum((a.conjugate() * b).imag for a, b in edges) < 0:
            edges = [(b, a) for a, b in edges]
        self._occluder_points = corners
        self._occluder_reach = max(max(abs(x), abs(y)) for x, y in corners)
        self._occluder_edges = np.array(edges).tobytes()
        """Each edge's two ends, as complex numbers that run clockwise."""

    def on_debug_draw(self, gizmos: Gizmos) -> None:
        """Draws its outline on the `occluders` channel."""
        if gizmos.on("occluders"):
            for at, corner in enumerate(self.points):
                gizmos.line("occluders", "solid", *self.points[at - 1], *corner)


def check_amounts(owner: str, **amounts: float) -> None:
    """Raises ValueError unless every amount is finite and not negative."""
    for name, amount in amounts.items():
        if not 0 <= amount < math.inf:
            raise ValueError(f"{owner}'s {name} is a finite number from 0 up, not {amount}.")
