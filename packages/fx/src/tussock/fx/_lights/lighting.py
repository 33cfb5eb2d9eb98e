"""Lighting, the component that darkens a world and draws its lights."""

from __future__ import annotations

from contextlib import nullcontext
from typing import cast
from weakref import ref

import numpy as np

from tussock.draw import Canvas, Image, RenderTarget, Shader
from tussock.scenegraph import (
    Component,
    DrawChildren,
    View,
    WorldBounds,
    ancestry,
    components_below,
)
from tussock.values import AnyColor, Color, Rect

from .edges import Grid, Tiles, occluder_edges, shape_edges, tile_edges, world_to
from .light_map import LightMap, Shadows
from .lights import Lights
from .nodes import LightRegistry, Occluder, PointLight, check_amounts
from .normal_maps import LightDirections, NormalMap
from .queries import light_at
from .shadows import Blockers
from .shapes import Array, ShapeImages


class Lighting(LightRegistry):
    """A system that leaves its node's subtree, and all that is behind it, lit only by its lights.

    Add it to a WorldView, a node under one, or a root. What is drawn later, such as the HUD, is
    not affected.
    """

    def __init__(
        self,
        ambient: AnyColor = Color.BLACK,
        *,
        softness: float = 4.0,
        wall_depth: float = 16.0,
        tile_shadows: bool | Grid = True,
        area: Rect | None = None,
        quality: float = 1.0,
    ) -> None:
        super().__init__()
        check_amounts("A Lighting", softness=softness, wall_depth=wall_depth, quality=quality)
        self.ambient = ambient
        self.softness = softness
        """The angle, in degrees as a light sees it, over which the side of a shadow fades."""
        self.wall_depth = wall_depth
        """How far light goes into a wall, to show its face. It never comes out of the far side."""
        self.tile_shadows = tile_shadows
        """Whether the solid cells of the maps at, below and above its node cast shadows.

        It may also be a SolidGrid, to use in place of each map's own.
        """
        self.area = None if area is None else Rect(*area)
        """The rectangle that it darkens, in its node's coordinates, or None for everywhere."""
        self.quality = quality
        """A factor of the resolution of shadows, which falls as more lights share the screen."""
        self._terrains: list[Component] = []
        self._images = ShapeImages()
        self._directions: LightDirections | None = None
        self._light_maps: list[LightMap] = []
        self._canvas: ref[Canvas] | None = None
        self._views_drawn = 0

    @property
    def ambient(self) -> Color:
        """The light that is everywhere. White is daylight, in which no other light shows."""
        return self._ambient

    @ambient.setter
    def ambient(self, color: AnyColor) -> None:
        self._ambient = Color.of(color).with_alpha(255)

    def light_at(self, x: float, y: float) -> Color:
        """Returns the colour that a white thing shows at a point of the world, shadows included.

        It needs no renderer, and depends only on where the nodes are now.
        """
        x, y = world_to(self.node).apply(x, y)
        if self.area is not None and not Rect(*self.area).contains(x, y):
            return Color.WHITE
        with np.errstate(all="ignore"):
            lights = Lights.reaching(self._members(PointLight), self.node, (x, y, 0, 0), 1.0)
            total = light_at(complex(x, y), lights, self._edges, self.softness, self.wall_depth)
        pairs = zip(self._ambient[:3], total, strict=True)
        return Color(*[round(low + (255 - low) * part) for low, part in pairs])

    def brightness_at(self, x: float, y: float) -> float:
        """Returns the strongest channel of `light_at`, from 0 for darkness to 1."""
        return max(self.light_at(x, y)[:3]) / 255

    def normal_map(self, normals: Image, strength: float = 1.0) -> Shader:
        """Returns a shader that gives relief under these lights, on the GPU.

        `normals` is laid out like the whole sheet or tileset that is drawn, with green as up.
        """
        if not isinstance(normals, Image):
            raise TypeError(f"A normal map is an Image, from assets.image(path), not {normals!r}.")
        self._directions = self._directions or LightDirections()
        return NormalMap(self._directions, normals, strength)

    def on_attach(self) -> None:
        super().on_attach()
        self._terrains = [*components_below(self.node, WorldBounds)]

    def on_detach(self) -> None:
        super().on_detach()
        self._terrains, self._light_maps, self._canvas = [], [], None

    def on_system_added_below(self, system: Component) -> None:
        if isinstance(system, WorldBounds):
            others = [each for each in self._terrains if each.in_tree and each is not system]
            self._terrains = [*others, system]

    def on_draw_children(self, canvas: Canvas, view: View, draw: DrawChildren) -> None:
        within = nullcontext() if self.area is None else canvas.clipped(*self.area)
        # The lights come first, as the children's normal maps read them.
        with within:
            target = self._draw_lights(canvas, view)
        draw(canvas, view)
        if target:
            with within:
                canvas.apply_light_map(target)

    def _draw_lights(self, canvas: Canvas, view: View) -> RenderTarget | None:
        """Returns the view's light map, or None if it would change nothing."""
        visible = canvas.visible_rect
        is_daylight = self._ambient == Color.WHITE and not self._directions
        if is_daylight or not 0 < visible.width * visible.height < np.inf:
            return None
        light_map = self._next_light_map(canvas)
        light_map.begin(canvas)
        with np.errstate(all="ignore"):
            nodes = self._members(PointLight)
            lights = Lights.reaching(nodes, self.node, visible, view.interpolation)
            cropped = lights.cropped(visible)
            shadows = self._shadows(cropped, view.interpolation)
            target = light_map.draw(canvas, self._ambient, cropped, shadows)
            if self.area is not None:
                light_map.keep_to(canvas, Rect(*self.area))
            if self._directions:
                self._directions.draw(canvas, light_map, target, self._ambient, lights)
        return target

    def _next_light_map(self, canvas: Canvas) -> LightMap:
        """Returns one that no other view of this frame has used."""
        if self._canvas is None or self._canvas() is not canvas:
            del self._light_maps[self._views_drawn :]
            self._canvas, self._views_drawn = ref(canvas), 0
        if self._views_drawn == len(self._light_maps):
            self._light_maps.append(LightMap(self._images))
        self._views_drawn += 1
        return self._light_maps[self._views_drawn - 1]

    def _shadows(self, lights: Lights, interpolation: float) -> Shadows | None:
        if not len(which := lights.shadowed()):
            return None
        edges = self._edges(lights.bounds(which), interpolation)
        blockers = Blockers.find(lights.frames, lights.boxes, which, edges)
        depths = max(self.wall_depth, 0) / lights.radii
        return Shadows(blockers, depths, self.softness, self.quality)

    def _edges(self, area: Rect, interpolation: float = 1.0) -> Array:
        """Returns the edges that block light in an area, and some that are near it."""
        node, tiles = self.node, self._tiles()
        grid = None if isinstance(self.tile_shadows, bool) else self.tile_shadows
        edges = [
            tile_edges(each, grid or each.squares, node, area, interpolation) for each in tiles
        ]
        if grid is None:
            edges += [
                shape_edges(each, node, area, interpolation)
                for each in tiles
                if each.squares is not each.solid
            ]
        edges.append(occluder_edges(self._members(Occluder), node, area, interpolation))
        return np.concatenate(edges, axis=1)

    def _tiles(self) -> list[Tiles]:
        """Returns the terrains that are grids: at, below and above its node."""
        if not self.tile_shadows:
            return []
        if self.in_tree:
            found = [each for each in self._terrains if each.in_tree]
            found = [each for each in found if self.node in ancestry(each.node)]
        else:
            found = [*components_below(self.node, WorldBounds)]
        for node in () if self.node.is_world_origin else ancestry(self.node.parent):
            found += [each for each in node.components if isinstance(each, WorldBounds)]
            if node.is_world_origin:
                break
        # A world of rooms has a grid for each.
        grids = [grid for each in found for grid in getattr(each, "grids", [each])]
        return [cast(Tiles, each) for each in grids if hasattr(each, "cell_center")]
