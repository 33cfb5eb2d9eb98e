"""walk_to, which takes a node to a point for a script."""

from __future__ import annotations

import math
from typing import Any

from tussock.values import Vec2

from ..._scripts.awaitables import until, wait
from ..._tree.component import Component
from ..._tree.node import Node2D, NotFoundError
from ..components.walk_animation import WalkAnimation
from .bodies import CharacterBody
from .path import PathFollow
from .platformer import PlatformerBody

ARRIVAL_DISTANCE = 0.01
MAX_STUCK_SECONDS = 1.0


async def walk_to(node: Node2D, x: float, y: float | None = None) -> bool:
    """Walks a node to a point of the world by its own mover, and gives whether it got there.

    A Navigator finds a route, a PlatformerBody goes by `x` alone, and a CharacterBody or PathFollow
    goes straight. It gives False with no route, when it gets no nearer for a second, and when the
    node leaves or is sent elsewhere. Cancelling it stops the node.
    """
    goal = Vec2(x, node.world_y if y is None else y)
    if not math.isfinite(goal.x + goal.y):
        raise ValueError(f"walk_to takes a finite point, not {x}, {y}.")
    mover = node.find_component(PathFollow) or node.find_component(CharacterBody)
    if mover is None:
        raise NotFoundError(
            f"{node!r} cannot walk. Give it a CharacterBody, PlatformerBody or Navigator."
        )
    if node.signals_muted:
        return False
    walker = node.find_component(_Walker) or node.add_component(_Walker())
    if walker.script:
        walker.script.cancel()
    walk = _follow(mover, goal) if isinstance(mover, PathFollow) else _steer(mover, goal)
    # On the node that walks, it has that node's time and pauses.
    script = walker.script = node.run_script(walk)
    walker.join_script()
    try:
        if not script.done:
            await until(lambda: script.done)
    finally:
        script.cancel()
    return bool(script.result)


class _Walker(Component):
    """Holds a node's one walk, and in a skip moves its body and keeps its animation in step."""

    script: Any = None

    def on_skip(self, dt: float) -> bool:
        if self.script.done or not self.has_node:
            return False
        for each in self.node.components:
            if isinstance(each, CharacterBody | WalkAnimation):
                each.on_update(dt)
        return True


async def _follow(mover: Any, goal: Vec2) -> bool:
    node = mover.node
    if not hasattr(mover, "go_to"):
        mover.follow([node.position, node.parent_to_world.inverse().apply(*goal)])
    elif not mover.go_to(*goal):
        return False
    arrivals: list[bool] = []
    connection = mover.finished.connect(lambda: arrivals.append(True))
    order, position, stuck = _order_of(mover), node.position, 0.0
    try:
        while _order_of(mover) == order and mover.following and stuck < MAX_STUCK_SECONDS:
            dt = await wait()
            position, stuck = node.position, stuck + dt if node.position == position else 0.0
        return bool(arrivals) and _order_of(mover) in (order, None)
    finally:
        connection.disconnect()
        if _order_of(mover) == order:
            mover.stop()


def _order_of(mover: Any) -> object:
    """Returns what a mover was last told: a Navigator's goal, or else its path."""
    return getattr(mover, "goal", mover.path)


async def _steer(body: CharacterBody, goal: Vec2) -> bool:
    node, nearest, stuck = body.node, math.inf, 0.0
    try:
        while stuck < MAX_STUCK_SECONDS:
            dt = await wait()
            way = node.parent_to_world.inverse().apply(*goal) - node.position
            way = Vec2(way.x, 0.0) if isinstance(body, PlatformerBody) else way
            if (distance := way.length) <= ARRIVAL_DISTANCE:
                if isinstance(body, PlatformerBody):
                    body.vx = 0.0
                return True
            nearest, stuck = (distance, 0.0) if distance < nearest - 1e-6 else (nearest, stuck + dt)
            if dt and body.speed:
                speed = min(
                    distance / dt, math.sqrt(distance * getattr(body, "acceleration", math.inf))
                )
                body.intent = way.normalized() * min(speed / body.speed, 1.0)
        return False
    finally:
        body.intent = Vec2()
