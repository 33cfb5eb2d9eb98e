"""Gathers what blocks a mover into a Space, for moves among shapes at any angle."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from tussock.values import Rect, Transform

from ..._tree.queries import UPRIGHT
from ..collision.convex import Convex, piece_of
from ..collision.shapes import Shape
from .cast import Edges
from .nearby import Survey
from .space import Search, Space
from .stops import BOUNDS, PROBE, TILES, Blocker
from .world import Terrain


def space_of(
    mover: Any,
    shape: Shape,
    floor_y: float = -1e-9,
    outer: Transform = UPRIGHT,
    survey: Survey | None = None,
) -> Space:
    """Returns a mover's Space, whose +y is that of `outer`. It has left any slight overlap."""
    collider = mover._blocked_collider
    if shape[4] and mover._terrain and not mover._terrain.has_shapes:
        # Square cells have blocked its bounding box, which may now come to overlap them.
        mover._always_casts = True
    frame = None if outer is UPRIGHT else _unscaled(outer)
    reach = survey.reach - PROBE if survey else None
    search = _search(mover, shape, survey.blockers_in if survey else mover._blockers_in)
    space = Space(collider.world_pieces(), search, floor_y, frame, reach)
    # A shape that turns can turn into a wall.
    space.push_out(space.size / 2 if collider.turns is True else space.lip)
    return space


def _search(mover: Any, shape: Shape, blockers_in: Callable[[Shape], Any]) -> Search:
    def search(area: Edges) -> list[tuple[Convex, Blocker]]:
        found: list[tuple[Convex, Blocker]] = list(mover._extra_pieces)
        if terrain := mover._terrain:
            if has_pieces(terrain):
                found += [(each, TILES) for each in terrain.pieces_in(*area)]
            else:
                room = _room_in(terrain, shape, area, not mover._through_platforms)
                found += [(each, TILES) for each in _walls(room, shape, area)]
        if mover._world_bounds:
            x, y, width, height = mover._world_bounds.bounds
            found += [(each, BOUNDS) for each in _walls((x, y, x + width, y + height), shape, area)]
        for collider, fixed in blockers_in((*area, 0.0)):
            if collider is not mover._carrying_collider:
                if pose := mover._earlier_poses.get(collider):
                    pieces = pose.pieces
                elif collider.is_simple:
                    pieces = [piece_of(fixed, collider.one_way)]
                else:
                    pieces = collider.world_pieces()
                blocker = Blocker(collider.layer, collider)
                found += [(each, blocker) for each in pieces]
        if mover._through_platforms:
            return [each for each in found if not each[0].one_way]
        return found

    return search


def has_pieces(terrain: Terrain) -> bool:
    return type(terrain).pieces_in is not Terrain.pieces_in


def _room_in(terrain: Terrain, shape: Shape, area: Edges, one_way: bool) -> Edges:
    """Returns how far a mover's bounds can go each way in a terrain that gives only sweeps."""
    left, top, right, bottom, _ = shape
    box, reach = Rect(left, top, right - left, bottom - top), 2 * math.dist(area[:2], area[2:])
    return (
        left + terrain.sweep_x(box, -reach),
        top + terrain.sweep_y(box, -reach),
        right + terrain.sweep_x(box, reach),
        bottom + terrain.sweep_y(box, reach, one_way),
    )


def _walls(room: Edges, shape: Shape, area: Edges) -> list[Convex]:
    """Returns boxes for the parts of an area beyond a room. A mover outside can go no further."""
    left, top, right, bottom = area[0] - 1, area[1] - 1, area[2] + 1, area[3] + 1
    boxes = (
        (left, top, min(room[0], shape[0]), bottom),
        (left, top, right, min(room[1], shape[1])),
        (max(room[2], shape[2]), top, right, bottom),
        (left, max(room[3], shape[3]), right, bottom),
    )
    return [Convex.box(*box) for box in boxes if box[0] < box[2] and box[1] < box[3]]


def _unscaled(axes: Transform) -> Transform:
    """Returns the turn and mirroring of some axes, without their scale."""
    length, sign = math.hypot(axes.vx, axes.vy), math.copysign(1.0, axes.determinant)
    x, y = axes.vx / length, axes.vy / length
    return Transform(0.0, 0.0, sign * y, -sign * x, x, y)
