"""A platformer's move through a Space: along floors, down steep walls and under ceilings."""

from __future__ import annotations

import math

from .space import MAX_CONTACTS, Hit, Space
from .stops import BOTTOM_SIDE, MAX_STEPS, PROBE, TOP_SIDE, Stops, side

_MAX_GRADIENT = 8.0
"""Limits how far down a body looks for its floor, where any angle counts as one."""


def walk_or_fly(
    space: Space, dx: float, dy: float, floor: tuple[float, float] | None, stops: Stops
) -> Hit | None:
    """Makes a tick's move from a floor with this normal, or from the air. Returns the new floor."""
    longest = abs(dx) if floor else min(abs(dx), abs(dy))
    steps = math.ceil(min(2 * longest / (space.size or math.inf), MAX_STEPS)) or 1
    across, down, found, is_stopped = dx / steps, dy / steps, None, False
    for _ in range(steps):
        before = space.x, space.y
        # The rise comes first, or a slope ahead would add to the height of a jump.
        if down < 0.0:
            _go_up_or_down(space, down, stops)
        is_stopped = _go_across(space, across, floor, stops) or is_stopped
        found = _snap(space, abs(across), floor) if floor else None
        if not found and down >= 0.0:
            found = _go_up_or_down(space, down, stops) or _floor_within(space, PROBE)
        floor = (found.nx, found.ny) if found else None
        if (space.x, space.y) == before:
            break
    if found:
        space.note(stops, found, BOTTOM_SIDE)
    elif not (stops or is_stopped) and math.dist((space.x, space.y), (dx, dy)) < 1e-9:
        space.x, space.y = dx, dy  # As in a crowd, to the last digit.
    return found


def step_onto_floor(space: Space, reach: float) -> None:
    """Stands a body on a floor that it was put up to `reach` into."""
    space.advance(0.0, -reach)
    if not space.advance(0.0, -space.y):
        space.y = 0.0


def _go_across(space: Space, dx: float, floor: tuple[float, float] | None, stops: Stops) -> bool:
    """Covers a distance along floors and ceilings, and returns whether a wall ended it."""
    way, rest, last = math.copysign(1.0, dx), abs(dx), None
    nx, ny = floor or (0.0, -1.0)
    for _ in range(MAX_CONTACTS):
        step_x, step_y = way * abs(ny), way * (nx if ny < 0.0 else -nx)
        if not (hit := space.advance(step_x * rest, step_y * rest)):
            return False
        is_wedged = last and last.ny * hit.ny < 0.0 and hit.share * rest < PROBE
        rest *= 1.0 - hit.share
        is_wall = abs(hit.ny) < -space.floor_y
        if is_wall or is_wedged:
            if floor and space.step_over(way * rest, 0.0, 0.0, -1.0, -space.floor_y):
                return False
            if last and not is_wall:
                hit = (hit if hit.ny > 0.0 else last)._replace(nx=-way, ny=0.0)
            space.note(stops, hit, side(0, way > 0.0))
            return True
        nx, ny, last = hit.nx, hit.ny, hit
    return False


def _go_up_or_down(space: Space, dy: float, stops: Stops) -> Hit | None:
    """Rises or falls, sliding along walls, and returns the floor that it lands on."""
    way, rest, last = math.copysign(1.0, dy), abs(dy), None
    step_x, step_y = 0.0, way
    for _ in range(MAX_CONTACTS):
        if not (hit := space.advance(step_x * rest, step_y * rest)):
            return None
        is_flat = hit.ny * way <= space.floor_y
        if is_flat or (last and last.nx * hit.nx < 0.0):
            # Two walls that meet hold a body as level ground does.
            hit = hit if is_flat else hit._replace(nx=0.0, ny=-way)
            if way > 0.0:
                return hit
            space.note(stops, hit, TOP_SIDE)
            return None
        space.note(stops, hit, side(0, hit.nx < 0.0))
        rest *= 1.0 - hit.share
        step_x, step_y, last = -way * hit.ny * hit.nx, way * hit.nx * hit.nx, hit
    return None


def _snap(space: Space, distance: float, floor: tuple[float, float]) -> Hit | None:
    """Goes down to the floor, if the steepest one could have fallen so far in this distance."""
    steepest = min(math.sqrt(1.0 - space.floor_y**2) / -space.floor_y, _MAX_GRADIENT)
    reach = space.lip + distance * (abs(floor[0]) + steepest)
    hit = _floor_within(space, reach)
    if hit and reach * hit.share > 1e-9:  # Rounding must not stir a body at rest.
        space.y += reach * hit.share
    return hit


def _floor_within(space: Space, reach: float) -> Hit | None:
    hit = space.cast(0.0, reach)
    return hit if hit and hit.ny <= space.floor_y else None
