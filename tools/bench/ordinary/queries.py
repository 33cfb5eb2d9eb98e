"""Colliders, their contacts, and a hundred questions about them. Nothing is drawn."""

import math
from collections.abc import Callable
from typing import Any

from scene import DT

from ordinary.comparison import MANY, Comparison, Frame
from ordinary.inputs import points, starts
from ordinary.ours import play
from tussock.scenegraph import CircleCollider, CollisionWorld, Node2D, PolygonCollider, Stage

Rays = list[tuple[float, float, float, float]]


def _scene(count: int, side: float) -> tuple[Node2D, CollisionWorld]:
    scene = Node2D()
    world = scene.add_component(CollisionWorld())
    for x, y in points(count, side, side):
        scene.add_node(Node2D(x=x, y=y)).add_component(CircleCollider(8))
    return scene, world


def _rays(count: int) -> Rays:
    return [
        (x, y, x + 30 * a, y + 30 * b) for x, y, a, b in starts(count + 100, 3000, 3000)[count:]
    ]


def queries(
    name: str,
    ours: Callable[[CollisionWorld, Rays], object],
    theirs: Callable[[Any, Any, Rays], object],
    goal: float = 5,
) -> Comparison:
    """`theirs` takes pymunk's space, a filter that passes every shape, and the rays."""

    def tussock(count: int) -> Frame:
        (scene, world), rays = _scene(count, 3000), _rays(count)
        play(scene)()
        return lambda: ours(world, rays)

    def peer(count: int) -> Frame:
        import pymunk

        space, any_shape, rays = pymunk.Space(), pymunk.ShapeFilter(), _rays(count)
        for x, y in points(count, 3000, 3000):
            space.add(pymunk.Circle(space.static_body, 8, (x, y)))
        return lambda: theirs(space, any_shape, rays)

    return Comparison(name, MANY, tussock, {"pymunk": peer}, goal)


def still_colliders(count: int) -> Frame:
    stage = Stage(_scene(count, 9000)[0])
    stage.start()
    return lambda: stage.tick(DT)


def pymunk_still(count: int) -> Frame:
    """Its bodies are kinematic, as any of Tussock's nodes may be moved."""
    import pymunk

    space = pymunk.Space()
    for x, y in points(count, 9000, 9000):
        body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        space.add(body, pymunk.Circle(body, 8, (x, y)))
    return lambda: space.step(DT)


WEDGE = (-8, 8), (8, 8), (8, -8)


def moving_polygons(name: str, spin: float) -> Comparison:
    """Polygons that drift and report contacts, and turn by `spin` degrees a tick."""

    def tussock(count: int) -> Frame:
        scene = Node2D()
        scene.add_component(CollisionWorld())
        nodes = [scene.add_node(Node2D(x=x, y=y)) for x, y in points(count, 3000, 3000)]
        for node in nodes:
            node.add_component(PolygonCollider(WEDGE))
        stage = Stage(scene)
        stage.start()

        def frame() -> None:
            for node in nodes:
                node.x += 0.5
                node.angle += spin
            stage.tick(DT)

        return frame

    def peer(count: int) -> Frame:
        import pymunk

        space, bodies = pymunk.Space(), []
        for place in points(count, 3000, 3000):
            bodies.append(body := pymunk.Body(1, 1))
            body.position, shape = (place[0], place[1]), pymunk.Poly(body, WEDGE)
            shape.sensor = True
            space.add(body, shape)

        def frame() -> None:
            for body in bodies:
                body.position += 0.5, 0
                if spin:
                    body.angle += math.radians(spin)
            space.step(DT)

        return frame

    return Comparison(name, MANY, tussock, {"pymunk": peer}, 1.5)


CORE = [
    queries(
        "raycasts_100",
        lambda world, rays: [world.raycast((a, b), (c, d)) for a, b, c, d in rays],
        lambda space, mask, rays: [
            space.segment_query_first((a, b), (c, d), 0, mask) for a, b, c, d in rays
        ],
    ),
    queries(
        "nearest_100",
        lambda world, rays: [world.nearest(a, b, within=200) for a, b, *_ in rays],
        lambda space, mask, rays: [
            space.point_query_nearest((a, b), 200, mask) for a, b, *_ in rays
        ],
    ),
    queries(
        "in_circle_100",
        lambda world, rays: [world.in_circle(a, b, 80) for a, b, *_ in rays],
        lambda space, mask, rays: [space.point_query((a, b), 80, mask) for a, b, *_ in rays],
        1.5,
    ),
    Comparison("still_colliders", MANY, still_colliders, {"pymunk": pymunk_still}, 1.5),
]
MORE = [moving_polygons("moving_polygons", 0), moving_polygons("turning_polygons", 1)]
