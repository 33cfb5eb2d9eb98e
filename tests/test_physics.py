"""Rigid bodies on maps, and in whole games."""

import json
import subprocess
import sys

import pytest
from pytest import approx  # noqa: PT013

from tussock.game import Game
from tussock.grids import SolidGrid
from tussock.physics import PhysicsWorld, RigidBody
from tussock.scenegraph import (
    BoxCollider,
    CameraFollow,
    CircleCollider,
    Node2D,
    Random,
    Stage,
    WorldView,
)
from tussock.testing import Harness
from tussock.tiles import MapNode, TileWorld, WorldNode
from tussock.values import Color

SLOPE = """<map version="1.8" orientation="orthogonal" width="40" height="10" tilewidth="16"
 tileheight="16"><objectgroup name="ground">
 <properties><property name="solid" type="bool" value="true"/></properties>
 <object id="1" x="0" y="40"><polygon points="0,0 200,100 0,100"/></object>
 <object id="2" x="0" y="140" width="640" height="20"/></objectgroup></map>"""


def crate_in(scene, x, y, **settings):
    node = scene.add_node(Node2D(x=x, y=y))
    node.add_component(BoxCollider(12, 12, anchor=(0.5, 0.5)))
    return node.add_component(RigidBody(**settings))


@pytest.fixture
def tiles():
    solid, one_way, scene = SolidGrid(2000, 20), SolidGrid(2000, 20), Node2D()
    for x in range(2000):
        (one_way if 30 <= x < 34 else solid).set(x, 10, True)
    scene.add_component(PhysicsWorld())
    stage = Stage(scene)
    stage.start()
    level = scene.add_node(Node2D())
    level.add_component(TileWorld(solid, 16, 16, one_way=one_way))
    return scene, level, solid, lambda ticks: [stage.tick(1 / 60) for _ in range(ticks)]


@pytest.mark.parametrize("speed", [317, 1500])
def test_a_crate_slides_along_tiles_and_platforms_without_catching(tiles, speed):
    scene, _, _, run = tiles
    body = crate_in(scene, 200, 154.09, friction=0, velocity=(speed, 0))
    run(120)
    assert body.node.position == approx((200 + 2 * speed, 154), abs=0.3)


def test_an_edit_or_the_maps_removal_wakes_a_crate(tiles):
    scene, level, solid, run = tiles
    near, far = crate_in(scene, 88, 150), crate_in(scene, 20_000, 150)
    run(60)
    assert near.is_sleeping
    solid.set(5, 10, False)
    run(30)
    assert (near.node.y > 200, far.is_sleeping) == (True, True)
    level.queue_free()
    run(30)
    assert far.node.y > 200


def test_a_ball_rolls_down_a_maps_slope(tmp_path, harness):
    (tmp_path / "slope.tmx").write_text(SLOPE)
    scene = Node2D()
    scene.add_component(PhysicsWorld())
    scene.add_node(MapNode(tmp_path / "slope.tmx"))
    ball = scene.add_node(Node2D(x=20, y=40))
    ball.add_component(CircleCollider(5))
    ball.add_component(RigidBody())
    h = harness(Game(scene))
    h.step(40)
    assert ball.y == approx(40 + ball.x / 2 - 5.6, abs=0.5)
    h.step(60)
    assert (ball.x > 250, ball.y) == (True, approx(135, abs=0.3))


class Thrower(Node2D):
    def on_add(self):
        self.add_component(PhysicsWorld())
        self.add_node(Node2D(x=-500, y=60)).add_component(BoxCollider(1000, 20))

    def on_control(self, actions):
        if actions.pressed("fire"):
            crate_in(self, 20 * self.system(Random).random(), 0, spin=200, bounce=0.3)


def test_a_replay_is_exact():
    first, second = Thrower(), Thrower()
    with Harness(Game(first), record=True) as h:
        h.keys("Space wait*7 " * 10)
        recording = h.recording()
    with Harness.replay(Game(second), recording):
        poses = [[each.transform for each in scene.children] for scene in (first, second)]
    assert len(poses[0]) == 11
    assert poses[0] == poses[1]


def test_a_game_without_physics_does_not_load_pymunk():
    code = "import sys, tussock.game, tussock.tiles, tussock.ui; sys.exit('pymunk' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_crate_slides_through_rooms_that_are_not_loaded(tmp_path, harness):
    maps = []
    for at in range(5):
        flat = SLOPE.replace('<polygon points="0,0 200,100 0,100"/>', "<point/>")
        (tmp_path / f"{at}.tmx").write_text(flat)
        maps.append({"fileName": f"{at}.tmx", "x": 640 * at, "y": 0})
    (tmp_path / "land.world").write_text(json.dumps({"type": "world", "maps": maps}))
    scene = WorldView()
    scene.add_component(PhysicsWorld())
    rooms = scene.add_node(WorldNode(tmp_path / "land.world"))
    far = crate_in(rooms.actors, 100, 134.09, friction=0, velocity=(900, 0))
    h = harness(Game(scene, width=320, height=180))
    h.step(180)
    assert far.node.position == approx((2800, 134), abs=0.3)
    assert len(rooms.loaded) < 3
    far.velocity = 0, 0
    far.node.add_component(CameraFollow())
    h.step(120)
    assert "4" in [each.name for each in rooms.loaded]
    assert far.node.position == approx((2800, 134), abs=0.3)


def test_a_body_is_drawn_between_its_steps(harness):
    class Dot(Node2D):
        def on_draw(self, canvas, view):
            canvas.rect(0, 0, 4, 4, color=Color.WHITE)

    scene = Node2D()
    scene.add_component(PhysicsWorld(gravity=(0, 0)))
    scene.add_node(Dot(x=10)).add_component(RigidBody(velocity=(240, 0)))
    h, lefts = harness(Game(scene, width=100, height=20)), []
    for _ in range(16):
        h.frame(1 / 240)
        picture = h.app.screenshot()
        lefts.append(next(x for x in range(100) if picture.getpixel((x, 1))[0] > 200))
    assert lefts[6:] == list(range(lefts[6], lefts[6] + 10))
