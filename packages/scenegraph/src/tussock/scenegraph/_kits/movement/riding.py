"""Carries and pushes a PlatformerBody as the colliders around it have moved and turned."""

from __future__ import annotations

import math
from contextlib import suppress
from typing import Any

from tussock.values import Transform, Vec2

from ..._tree.queries import UPRIGHT, parent_axes
from ..collision.convex import Convex, piece_of
from ..collision.shapes import SLACK, Shape
from .cast import Moving, Obstacle
from .collisions import contact_point
from .nearby import REACH, Movement, Nearby, grown
from .space import Space
from .stops import TILES


def note_nearby(body: Any) -> None:
    """Remembers where the blockers around a body are now."""
    body._near = None
    shape = (body._blocking_world or not body._is_bound) and body._shape()
    if shape and (found := body._blockers_in(grown(shape, REACH))):
        body._near = Nearby(body.node_ref(), found, body._earlier_poses)


def note_new_place(body: Any) -> None:
    """Does so for a body that has just been added or teleported."""
    # A node may be given its size later. If it is not, the first update says so.
    with suppress(ValueError):
        note_nearby(body)
    ride_later(body)


def ride_later(body: Any) -> None:
    """Has its system call `ride` once the platforms have moved in this tick."""
    if body._near and body._due_to_ride is not None:
        body._due_to_ride.append(body)


def ride(body: Any) -> None:
    """Goes with the floor, and gives way to other blockers, as they moved since it looked."""
    node, floor = body.node_ref(), body._floor
    if body._near and (movements := body._near.movements(node, body._survey)):
        if len(movements) > 1:
            movements.sort(key=lambda each: each.collider is not floor)
        outer, shape = parent_axes(node), None
        for each in movements if outer.determinant else ():
            shape = shape or body._shape()
            if shape and math.isfinite(sum(each.offset)) and _follow(body, each, shape, outer):
                shape = None
        note_nearby(body)


def _follow(body: Any, movement: Movement, shape: Shape, outer: Transform) -> bool:
    """Moves as one blocker's movement carries or pushes it, and returns False if it did not."""
    collider, normal = movement.collider, None
    is_floor = collider is body._floor
    step: tuple[float, float]
    if movement.pose or not body._blocked_collider.is_simple:
        step, normal = _step_with(body, movement, is_floor)
        carried, is_lifted = step if is_floor else movement.offset, normal is not None
    else:
        carried = movement.offset
        step = carried if is_floor else movement.push(shape)
        is_lifted = step[1] < 0
    if not is_floor:
        if not any(step):
            return False
        if is_lifted:
            # A lift has caught up with it from below, which is a landing.
            body._floor, body._carried, body.vy = collider, Vec2(), max(body.vy, 0.0)
            body._floor_normal, is_floor = normal, True
    if outer is not UPRIGHT:
        step, carried = outer.inverse().apply(*step), outer.inverse().apply(*carried)
    if is_floor:
        body._ridden = collider
        body._carried += carried
    body._carrying_collider = collider
    try:
        body._shift(*body._slide(step[0], step[1], {}))
    finally:
        body._carrying_collider = None
    return True


def _step_with(body: Any, movement: Movement, is_floor: bool) -> tuple[Vec2, Vec2 | None]:
    """Returns how far a shape moves a body, and the normal of a floor that lifted it, if any."""
    collider, pose, (dx, dy) = movement.collider, movement.pose, movement.offset
    own, floor_y = body._blocked_collider.world_pieces(), body._floor_y
    before = pose.pieces if pose else [piece_of(movement.before, collider.one_way)]
    step, lift = Vec2(), None
    if is_floor:
        step = Vec2(dx, dy)
        if pose and pose.frame and pose.frame.determinant:
            point = contact_point(own, before, *(body._floor_normal or (0.0, -1.0)))
            step = collider.node.world_transform.apply(*pose.frame.inverse().apply(*point)) - point
    elif hit := Space(own, lambda _: [(each, TILES) for each in before], floor_y).cast(-dx, -dy):
        depth = (dx * hit.nx + dy * hit.ny) * (1.0 - hit.share)
        step, lift = _way_out(depth, hit.nx, hit.ny, floor_y)
    # What turns also comes at the body in ways that no one offset shows.
    for part in map(Moving, own):
        for old, new in zip(before, collider.world_pieces(), strict=False):
            gap, nx, ny = Obstacle(part, new, TILES).separation(*step)
            if -REACH < gap < -SLACK / 4 and _pushes(part, old, ny, floor_y):
                push, normal = _way_out(-gap, nx, ny, floor_y)
                step, lift = step + push, normal or lift
    return step, lift


def _pushes(part: Moving, old: Convex, ny: float, floor_y: float) -> bool:
    """Whether a piece that now overlaps a body pushes it. A one-way piece only lifts."""
    if not old.one_way:
        return True
    gap, _, old_ny = Obstacle(part, old, TILES).separation(0.0, 0.0)
    return gap > -4 * SLACK and max(ny, old_ny) <= floor_y


def _way_out(depth: float, nx: float, ny: float, floor_y: float) -> tuple[Vec2, Vec2 | None]:
    """Returns the step out of a surface, straight up from a floor, and a floor's normal."""
    if ny <= floor_y:
        return Vec2(0.0, depth / ny), Vec2(nx, ny)
    return Vec2(nx * depth, ny * depth), None
