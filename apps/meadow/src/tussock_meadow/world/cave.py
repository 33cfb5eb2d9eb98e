"""The darkness of the cave, and the lights in it."""

import numpy as np

from tussock.fx import Lighting, PointLight, Unlit
from tussock.grids import RouteSearch, SolidGrid
from tussock.values import Color

from ..art import GOLD
from .place import Place
from .scenery import Lamp
from .things import Door, Star

_GLOOM, _DAYLIGHT = Color.parse("#4c4c80"), Color.parse("#fff4d8")
_MARGIN = 1000
"""How far the darkness goes beyond the map, to fill a view that is larger than it."""


def darken(cave: Place) -> None:
    """Leaves a place lit by its crystals, its stars, its way out and the heroes' lanterns."""
    area = cave.bounds.grown(_MARGIN)
    cave.add_component(Lighting(_GLOOM, area=area, tile_shadows=_rock_of(cave), wall_depth=28))
    for crystal in cave.here(Lamp):
        crystal.sprite.shader = Unlit()
        crystal.add_node(PointLight(y=-6, radius=84, color=crystal.glow.with_alpha(220)))
    for star in cave.here(Star):
        star.sprite.shader = Unlit()
        star.add_node(PointLight(y=-6, radius=40, color=GOLD.with_alpha(190)))
    for door in cave.here(Door):
        door.add_node(PointLight(x=12, y=-30, angle=90, cone=80, radius=130, color=_DAYLIGHT))


def _rock_of(cave: Place) -> SolidGrid:
    """The solid cells that are joined to the map's edge. The pool is solid, but casts no shadow."""
    solid = cave.terrain.solid.array
    within, rock = RouteSearch(SolidGrid.from_array(~solid)), np.zeros_like(solid)
    for y, x in np.argwhere(solid).tolist():
        rock[y, x] = within.reachable((0, 0), (x, y))
    return SolidGrid.from_array(rock)
