"""The components that steer movers, and those that go with them."""

import random
from itertools import pairwise

import pytest

from tussock.draw import Animation, Image, SpriteSheet
from tussock.scenegraph import (
    Actions,
    ActionTrigger,
    AnimatedSprite,
    BoxCollider,
    CameraFollow,
    CharacterBody,
    CircleCollider,
    CollisionWorld,
    Hop,
    Node2D,
    NotFoundError,
    PlayerController,
    SceneStack,
    Sprite,
    Targeting,
    ThrustController,
    Velocity,
    WalkAnimation,
    WanderController,
    WorldBounds,
)

DT = 1 / 60


def having(*components, node=None):
    node = Node2D() if node is None else node
    for component in components:
        node.add_component(component)
    return node


def play(node, ticks=1, dt=DT, **actions):
    for _ in range(ticks):
        node.control(Actions(**actions))
        node.update(dt)


def test_a_player_steers_a_body_with_no_tree():
    node = having(PlayerController(), CharacterBody(60))
    play(node, 60, axes={"move_x": 0.5})
    assert node.position == pytest.approx((30, 0))


@pytest.mark.parametrize(
    "make",
    [PlayerController, WanderController, ThrustController, WalkAnimation, lambda: Targeting(5)],
)
def test_a_component_names_what_it_lacks_on_attach(stage, make):
    with pytest.raises(NotFoundError, match=r"CharacterBody|Velocity|Mover|CollisionWorld"):
        stage.root.add_component(make())


def test_a_wanderer_rests_or_goes_eight_ways_and_repeats_with_the_seed(start):
    def stroll():
        stage = start(having(body := CharacterBody(9), WanderController()), seed=4)
        return [stage.tick(0.5) or body.intent for _ in range(400)]

    intents = stroll()
    assert (len(set(intents)), intents) == (9, stroll())
    assert 60 < sum(a != b for a, b in pairwise(intents)) < 130


def test_a_wanderer_that_is_stuck_chooses_again(start):
    stage = start(having(WorldBounds(10, 10)))
    wander = WanderController(idle_chance=0, interval=(99, 99), rng=random.Random(1))
    body = CharacterBody(9, blocked_by="bounds")
    stage.root.add_node(having(BoxCollider(10, 10), body, wander))
    assert len({stage.tick(DT) or body.intent for _ in range(60)}) == 8


def test_thrust_turns_accelerates_drags_and_is_limited():
    ship = having(thrust := ThrustController(100, drag=0, max_speed=150), body := Velocity())
    play(ship, 30, axes={"move_x": 1})
    play(ship, 60, axes={"move_y": -1})
    assert (ship.angle, thrust.throttle) == (pytest.approx(90), 1)
    assert body.velocity == pytest.approx((0, 100), abs=1e-6)
    play(ship, 60, axes={"move_y": -1})
    assert body.vy == pytest.approx(150)
    thrust.drag = 0.5
    play(ship, 1, dt=1, axes={"move_y": 1})
    assert body.vy == pytest.approx(75)


@pytest.mark.parametrize("tapping", [False, True])
def test_a_trigger_fires_at_once_and_then_after_each_cooldown(tapping):
    node, fired, ticks = having(trigger := ActionTrigger({"fire": 0.25})), [], []
    trigger.triggered.connect(lambda action: fired.append((action, len(ticks))))
    for tick in range(31):
        play(node, down=[] if tapping and tick % 3 else ["fire"])
        ticks.append(tick)
    assert fired == [("fire", 0), ("fire", 15), ("fire", 30)]
    assert trigger.time_left("fire") == pytest.approx(0.25 - DT)


@pytest.mark.parametrize("running", [True, False])
def test_targeting_keeps_to_the_nearest_that_is_in_range_and_alive(start, running):
    root = having(CollisionWorld())
    root.add_node(having(CircleCollider(1, layer="foe"), aim := Targeting(50, "foe")))
    far, mid, close = (
        root.add_node(having(CircleCollider(1, layer="foe"), node=Node2D(x=x))) for x in (51, 50, 9)
    )
    tick = start(root).tick if running else root.update
    for target in (close, mid):
        tick(DT)
        assert aim.target is target
        target.queue_free()
        assert aim.target is None
    tick(DT)
    assert (aim.target, far.is_queued) == (None, False)


def test_a_target_that_is_used_again_elsewhere_is_no_longer_the_target(start):
    stage = start(having(CollisionWorld()))
    stage.root.add_node(having(aim := Targeting(50)))
    foe = stage.root.add_node(having(CircleCollider(1)))
    stage.tick(DT)
    assert aim.target is foe
    stage.root.add_node(stage.root.remove_node(foe)).x = 900
    assert aim.target is None


def test_a_hop_lifts_the_picture_alone_and_ignores_presses_in_the_air(image):
    node, news = having(hop := Hop(20, 0.5, action="fire")), []
    sprite = node.add_node(Sprite(image))
    hop.started.connect(lambda: news.append("up"))
    hop.landed.connect(lambda: news.append("down"))
    play(node, 15, pressed=["fire"])
    assert (sprite.elevation, sprite.y, hop.in_air) == (pytest.approx(20), 0, True)
    play(node, 15, pressed=["fire"])
    assert (sprite.elevation, news) == (0, ["up", "down"])
    node.add_node(Sprite(image))
    with pytest.raises(NotFoundError, match="sprite="):
        _ = hop.sprite


def test_a_hop_that_is_removed_sets_the_sprite_down(stage, image):
    sprite = stage.root.add_node(having(hop := Hop(), node=Sprite(image)))
    hop.start()
    stage.tick(0.2)
    assert sprite.elevation == 16
    sprite.remove_component(hop)
    assert (sprite.elevation, hop.in_air) == (0, False)


WALKS = ["walk_left", "walk_right", "walk_up", "walk_down"]


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        ([*WALKS, "stand"], "stand walk_left walk_up stand"),
        ([*WALKS, "stand", "stand_up"], "stand walk_left walk_up stand_up"),
        (WALKS, "walk_down. walk_left walk_up walk_up."),
        (WALKS[:2], "walk_right. walk_left walk_right walk_right."),
    ],
)
def test_a_sprite_walks_and_stands_with_what_its_sheet_has(names, shown):
    sheet = SpriteSheet(Image.solid(4, 2), 2, 2, {name: Animation([0, 1]) for name in names})
    sprite = having(body := CharacterBody(1), WalkAnimation(), node=AnimatedSprite(sheet))
    seen = []
    for body.intent in [(0, 0), (-1, 1), (0.1, -1), (0, 0)]:
        sprite.update(DT)
        seen.append(sprite.animation + ("" if sprite.playing else "."))
    assert " ".join(seen) == shown


def test_a_camera_follows_the_owners_node_within_the_world(start):
    stage = start(having(WorldBounds(900, 900)), seats=2)
    first, second = stage.players[0], stage.players[1]
    hero = having(Velocity(10), CameraFollow(offset=(0, 5)), node=Node2D(x=50))
    stage.root.add_node(Node2D(input_owner=second)).add_node(hero)
    stage.tick(1)
    assert (second.camera.center, second.camera.bounds) == ((60, 5), (0, 0, 900, 900))
    assert first.camera.center is None


def test_a_camera_comes_back_after_a_pushed_scene_and_keeps_no_old_bounds(start):
    def scene(x, *systems):
        root = having(*systems)
        root.add_node(having(CameraFollow(), node=Node2D(x=x)))
        return root

    stage = start(having(stack := SceneStack(scene(1, WorldBounds(900, 900)))))
    camera = stage.players.primary.camera
    for switch, x, bounds in [
        (lambda: stack.push(scene(2, WorldBounds(50, 50))), 25, (0, 0, 50, 50)),
        (stack.pop, 100, (0, 0, 900, 900)),
        (lambda: stack.replace(scene(3)), 3, None),
    ]:
        switch()
        stage.tick(DT)
        stage.tick(DT)
        assert (camera.center.x, camera.bounds) == (x, bounds)
