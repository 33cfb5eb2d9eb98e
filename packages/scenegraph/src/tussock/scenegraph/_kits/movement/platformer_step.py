"""A PlatformerBody's own move in a tick, by the quickest way that suits what is around it."""

from __future__ import annotations

import math
from typing import Any

from ..._tree.queries import UPRIGHT, parent_axes
from ..collision.shapes import SLACK, Shape
from .assists import correct_corner
from .nearby import REACH, SPARE, Survey, grown
from .riding import note_nearby, ride, ride_later
from .slope_steps import step_onto_floor, walk_or_fly
from .spans import FloorSpans, Walker
from .steering import ROUNDING, ZERO, steer
from .stops import (
    BOTTOM_SIDE,
    PROBE,
    STANDING,
    TILES,
    X_SIDES,
    Y_SIDES,
    Stops,
    normals_in,
    sides_of,
)
from .surroundings import has_pieces, space_of


def update(body: Any, dt: float) -> None:
    """Steers and moves a body for a tick, and emits its signals."""
    if body._floor is not None or body._on_floor:
        was_carried = body._last_dt and body._carried is not ZERO
        body._floor_velocity = body._carried / body._last_dt if was_carried else ZERO
    body._carried, body._last_dt = ZERO, dt
    jumped, vx, fall = steer(body, dt)
    is_plain = not (body._ladders or body._forced_time or body._dropped_from)
    stops: Stops = {}
    y, was_on_floor, impact = body.node_ref().y, body._on_floor, body.vy
    try:
        _step(body, (vx + body._drift) * dt, fall, dt, stops)
    finally:
        body._survey = None
    is_plain = is_plain and not jumped and _is_steady(body, stops, y)
    body._crowd_key = body._surroundings if is_plain else None
    if jumped:
        body._emit(body.jumped)
    body._report(STANDING if stops == STANDING else stops)
    if body._on_floor and not was_on_floor:
        body._emit(body.landed, impact)


def _step(body: Any, dx: float, dy: float, dt: float, stops: Stops) -> None:
    """Makes its own move and then rides. It emits nothing, so no blocker moves meanwhile."""
    if body._blocking_world and (shape := body._shape()):
        body._survey = Survey(shape, abs(dx) + abs(dy) + REACH + SPARE, body._search)
    body._tried = body.vx + body._drift, 0.0 if body._on_floor and dy >= 0 else body.vy
    if dy < 0 and body.corner_correction:
        correct_corner(body, dy)
    floors = _move_among_earlier(body, dx, dy, stops)
    body._on_floor = bool(floors)
    sides = sides_of(stops)
    body._on_ceiling = dy < 0 and bool(sides & Y_SIDES)
    body._floor = next(iter(floors)).collider if floors else None
    if body._on_floor or body._on_ceiling:
        body.vy = 0.0
    # A steep slope also stops the side of a body that is sliding away from it.
    is_ahead = sides & (2 if dx > 0 else 1)
    if sides & X_SIDES and (is_ahead or not any(map(normals_in, stops.values()))):
        body.vx = body._drift = 0.0
    if body._on_floor:
        if body._drift and body._floor is body._last_floor:
            # That floor is about to carry it for this tick too.
            nx, ny = body._floor_normal or (0.0, -1.0)
            body._shift(*body._slide(-body._drift * dt, body._drift * dt * nx / ny, {}))
        body._last_floor, body._dropped_from = body._floor, None
        body._drift, body._rising, body._since_floor = 0.0, False, 0.0
    else:
        body._rising &= body.vy < body._floor_velocity.y
        body._since_floor += dt
        body.awake_timer.requested = True
    body._since_jump_request += dt
    if body._since_jump_request > body.jump_buffer + ROUNDING:
        body._since_jump_request = math.inf
    if body._near:
        ride(body)
        ride_later(body)


def _is_steady(body: Any, stops: Stops, last_y: float) -> bool:
    """Whether it is only falling or walking on tiles, with no jump or platform to see to."""
    if body._since_jump_request < math.inf or body._drift or body._floor_velocity is not ZERO:
        return False
    if body._floor_normal:
        return body._span is not None and stops == STANDING
    if body._on_floor:
        stands_on_tiles = body._floor is None and stops.get(TILES, 0) & Y_SIDES == BOTTOM_SIDE
        return stands_on_tiles and len(stops) == 1 and bool(body.node_ref().y == last_y)
    return not (stops and (body.wall_slide_speed is not None or sides_of(stops) & Y_SIDES))


def _move_among_earlier(body: Any, dx: float, dy: float, stops: Stops) -> Stops:
    """Moves as if before any blocker did, so that update order changes nothing.

    Returns the floors under it. `ride` then follows what the blockers have done.
    """
    if body._near:
        for each in body._near.movements(body.node_ref(), body._survey):
            if each.collider is body._floor or max(map(abs, each.offset)) <= REACH + ROUNDING:
                body._earlier[each.collider] = each.before
                if each.pose:
                    body._earlier_poses[each.collider] = each.pose
    try:
        if shape := _shape_to_cast(body, dx, dy):
            floors = _cast(body, shape, dx, dy, stops)
            body._through_platforms = False
            note_nearby(body)
            return floors
        body._span = body._floor_normal = None
        if body._just_placed:
            body._just_placed = False
            _step_onto_box(body)
        moved_x, moved_y = body._slide(dx, dy, stops)
        body._shift(moved_x, moved_y)
        body._through_platforms = False
        note_nearby(body)
        if dy < 0:
            return {}
        if not (moved_y or body._near) and stops.get(TILES, 0) & BOTTOM_SIDE:
            return STANDING  # The move has found the floor, so there is no probe.
        return dict(body._floors())
    finally:
        if body._earlier:
            body._earlier.clear()
            body._earlier_poses.clear()


def _shape_to_cast(body: Any, dx: float, dy: float) -> Shape | None:
    """Returns its bounds, unless all that it can meet is level or upright."""
    if not body._is_bound:
        body._shape()
    collider, terrain, survey = body._blocked_collider, body._terrain, body._survey
    if collider is None:
        return None
    shape: Shape | None = None
    if (
        body._always_casts
        or body._extra_pieces
        or not collider.is_simple
        or (survey and survey.has_slants)
        or body._earlier_poses
    ):
        shape = body._shape()
    elif terrain and terrain.has_shapes and (shape := body._shape()):
        area = grown(shape, abs(dx) + abs(dy) + 2 * PROBE)[:4]
        is_flying = not body._on_floor and parent_axes(body.node_ref()) is UPRIGHT
        if is_flying and not (terrain.ground_in(*area) or terrain.has_shapes_in(*area)):
            return None
    return shape


def _cast(body: Any, shape: Shape, dx: float, dy: float, stops: Stops) -> Stops:
    """Moves among shapes at any angle, and returns the floor."""
    if not math.isfinite(dx + dy):
        raise ValueError(f"{body.node!r} cannot move by ({dx}, {dy}).")
    outer = parent_axes(body.node_ref())
    if not outer.determinant:
        body._shift(dx, dy)
        return {}
    walks = body._on_floor and dy >= 0 and not body._through_platforms
    is_alone = not (body._extra_pieces or (body._survey and body._survey.shapes))
    uses_spans = walks and is_alone and outer is UPRIGHT and body._terrain
    attempt = None
    if uses_spans and body._span:
        if _walk_span(body, shape, dx):
            stops[TILES] = BOTTOM_SIDE
            return STANDING
        # A body that leans on a wall would cast the same move in every tick.
        bounds = body._world_bounds and body._world_bounds.bounds
        attempt = shape, dx, dy, body._floor_normal, FloorSpans.of(body._terrain).serial, bounds
        if body._stuck and body._stuck[0] == attempt:
            stops.update(body._stuck[1])
            return STANDING

    space = space_of(body, shape, body._floor_y, outer)
    across, down = math.hypot(outer.ux, outer.uy), math.hypot(outer.vx, outer.vy)
    if body._just_placed:
        body._just_placed = False
        step_onto_floor(space, (shape[3] - shape[1]) / 2)
    floor = space.from_world(*body._floor_normal or space.to_world(0.0, -1.0)) if walks else None
    hit = walk_or_fly(space, dx * across, dy * down, floor, stops)
    body._shift(space.x / across, space.y / down)
    body._floor_normal, body._span = hit and space.to_world(hit.nx, hit.ny), None
    is_stuck = attempt and hit and hit.blocker is TILES and abs(space.x) + abs(space.y) < ROUNDING
    body._stuck = (attempt, dict(stops)) if is_stuck else None
    if hit is None:
        return {}
    if uses_spans and hit.blocker is TILES and has_pieces(body._terrain):
        _find_span(body, shape[0] + space.x, shape[1] + space.y)
    return {hit.blocker: BOTTOM_SIDE}


def _find_span(body: Any, x: float, y: float) -> None:
    """Looks for the span under a body, unless its size or the terrain is changing tick by tick."""
    terrain = body._terrain
    spans = FloorSpans.of(terrain)
    walker = Walker.of(body._blocked_collider.world_pieces(), body._floor_y)
    last, body._span_key = body._span_key, (walker, spans.serial)
    if walker and last == body._span_key:
        body._span = spans.find(terrain, walker, x, y, SLACK)


def _walk_span(body: Any, shape: Shape, distance: float) -> bool:
    """Walks along the spans as a crowd does, or returns False if it would leave them."""
    spans, span = FloorSpans.of(body._terrain), body._span
    if spans.serial != body._span_key[1] or not span.holds(shape):
        return False
    if distance:
        left, top, right, bottom, _ = shape
        if (found := spans.walk(body._terrain, span, left, distance)) is None:
            return False
        span, x = found
        dx, dy = x - left, span.y_at(x) - top
        if body._world_bounds:
            x, y, width, height = body._world_bounds.bounds
            is_within = x <= left + dx and right + dx <= x + width
            if not (is_within and y <= top + dy and bottom + dy <= y + height):
                return False
        body._shift(dx, dy)
    body._span, body._floor_normal = span, span.normal
    return True


def _step_onto_box(body: Any) -> None:
    """Stands it on a floor that it was put up to half way into, and would fall through."""
    node, shape = body.node, body._shape()
    stretch = abs(node.parent_to_world.vy)
    if shape is None or not (stretch and math.isfinite(shape[3] - shape[1])):
        return
    y = node.y
    floors: Stops = {}
    _, up = body._slide(0.0, (shape[1] - shape[3]) / 2 / stretch, {})
    node.y += up
    _, down = body._slide(0.0, -up, floors)
    node.y = y
    if floors:
        body._shift(0.0, up + down)
