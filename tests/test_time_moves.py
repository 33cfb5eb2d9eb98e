"""Scripts, platformer moves and rigid bodies in slow motion, at a scale of 0 and in hit-stop."""

import pytest

from tussock.physics import PhysicsWorld, RigidBody
from tussock.scenegraph import (
    BoxCollider,
    CollisionWorld,
    Node2D,
    PlatformerBody,
    PolygonCollider,
    Stage,
    animate,
    wait,
    walk_to,
)
from tussock.values import Tween


class Course(Node2D):
    """A hero whose script makes each move in turn, and a crate that falls onto a slope."""

    def __init__(self):
        super().__init__()
        self.add_component(CollisionWorld())
        self.add_component(PhysicsWorld())
        self.put(-300, 16, BoxCollider(600, 20, layer="solid"))
        self.put(100, -300, BoxCollider(20, 316, layer="solid"))
        self.put(0, -200, BoxCollider(8, 216, layer="ladder", sensor=True))
        self.put(-200, 16, PolygonCollider([(0, 0), (0, -60), (80, 0)], layer="solid"))
        self.crate = self.put(-190, -100, BoxCollider(8, 8), RigidBody())
        self.body = PlatformerBody(
            100, blocked_by="solid", ladders="ladder", wall_slide_speed=20, wall_jump_speed=90
        )
        self.hero = self.put(-30, 0, BoxCollider(8, 16), self.body)
        self.marks = []
        self.script = self.hero.run_script(self.play())
        self.stage = Stage(self)
        self.stage.start()

    def put(self, x, y, *components):
        node = Node2D(x=x, y=y)
        for each in components:
            node.add_component(each)
        return self.add_node(node)

    async def mark(self, seconds):
        await wait(seconds)
        self.marks.extend(self.hero.position)

    async def play(self):
        body = self.body
        assert await walk_to(self.hero, 0)
        body.intent = 0, -1
        await self.mark(1)
        body.intent = 1, 0
        body.dash(600, duration=0.2)
        await self.mark(0.7)
        assert body.is_on_wall
        body.jump()
        await self.mark(0.1)
        body.knock_back(-200, -50)
        await self.mark(0.2)
        await animate(self.hero, "opacity", Tween(1, 0, 0.1))

    def run(self, before_tick=lambda course: None):
        while not self.script.done:
            before_tick(self)
            self.stage.tick(1 / 60)
        return [*self.marks, *self.crate.position]


def stop_the_game(course):
    course.stage.clock.time_scale = course.stage.clock.ticks % 3 == 0


def stop_the_scene(course):
    course.time_scale = course.stage.clock.ticks % 3 == 0


def freeze(course):
    if not course.stage.clock.is_frozen:
        course.stage.tick(1 / 60)
    course.stage.clock.freeze(1 / 60)
    course.stage.tick(1 / 60)


@pytest.mark.parametrize("interrupt", [stop_the_game, stop_the_scene, freeze])
def test_ticks_in_which_time_stands_still_change_nothing(interrupt):
    assert Course().run(interrupt) == pytest.approx(Course().run(), abs=1e-6)


def test_slow_motion_makes_the_same_moves_in_more_ticks():
    usual, slow = Course(), Course()
    slow.time_scale = 0.25
    assert slow.run()[:-2] == pytest.approx(usual.run()[:-2], abs=3)
    assert slow.stage.clock.ticks == pytest.approx(4 * usual.stage.clock.ticks, abs=12)
