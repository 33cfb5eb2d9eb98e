"""Colliders, and the signals by which a CollisionWorld reports their contacts."""

import gc
import math
import random
import weakref
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.draw import Image
from tussock.scenegraph import (
    BoxCollider,
    CircleCollider,
    CollisionWorld,
    FeetCollider,
    Node2D,
    PlatformerBody,
    Pool,
    SceneStack,
    Sprite,
    Targeting,
    Velocity,
    WorldBounds,
    WorldView,
)
from tussock.values import UnknownNameError

DT = 1 / 60


class Thing(Node2D):
    """A box that notes what it hears, by the other node's name."""

    def __init__(self, name="", x=0, y=0, layer="default"):
        super().__init__(x=x, y=y, width=10, height=10, name=name)
        self.heard = []
        self.box = self.add_component(BoxCollider(layer=layer))
        self.box.hit.connect(self.note_hit)
        self.box.separated.connect(self.note_separated)

    def note_hit(self, other):
        self.heard.append(f"+{other.node.name}")

    def note_separated(self, other):
        self.heard.append(f"-{other.node.name}")


@pytest.fixture
def stage(start):
    root = Node2D()
    root.add_component(CollisionWorld())
    return start(root)


def add(stage, *things):
    return [stage.root.add_node(thing) for thing in things]


def truly_overlap(a, b):
    """Exact for whole numbers."""
    (ax, ay, aw, ah), (bx, by, bw, bh) = a.bounds, b.bounds
    if not math.isfinite(ax + ay + aw + bx + by + bw):
        return False
    if isinstance(a, CircleCollider) and isinstance(b, CircleCollider):
        return (a.node.x - b.node.x) ** 2 + (a.node.y - b.node.y) ** 2 < (a.radius + b.radius) ** 2
    if isinstance(b, CircleCollider):
        return truly_overlap(b, a)
    if isinstance(a, CircleCollider):
        x, y = a.node.position
        dx, dy = min(max(x, bx), bx + bw) - x, min(max(y, by), by + bh) - y
        return dx * dx + dy * dy < a.radius**2
    return ax < bx + bw and bx < ax + aw and ay < by + bh and by < ay + ah


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    seed=st.integers(0, 999),
    count=st.sampled_from([0, 1, 2, 24, 25, 70]),
    origin=st.sampled_from([0, -100, 10**9, -(10**12)]),
    cell_size=st.sampled_from([None, None, 0.01, 8, 1000]),
)
def test_contacts_are_those_that_brute_force_finds(start, seed, count, origin, cell_size):
    rng, stage, colliders, heard = random.Random(seed), start(), [], set()
    stage.root.add_component(CollisionWorld(cell_size=cell_size))
    for _ in range(count):
        sizes = rng.choices([1, 4, 8, 16, 40, 300, 10**10], [4, 9, 9, 9, 3, 1, 1], k=2)
        shape = BoxCollider(*sizes) if rng.random() < 0.6 else CircleCollider(min(sizes[0], 300))
        colliders.append(stage.root.add_node(Node2D()).add_component(shape))
        shape.hit.connect(lambda other, me=shape: heard.add((me, other)))
        shape.separated.connect(lambda other, me=shape: heard.remove((me, other)))
    for _ in range(3):
        for each in colliders:
            each.node.position = (origin + 4 * rng.randrange(40), origin + 4 * rng.randrange(40))
            each.node.scale = math.inf if rng.random() < 0.02 else 1
            if rng.random() < 0.05:
                each.node.x = rng.choice([math.nan, math.inf, -math.inf, 1e308, -1e308])
        stage.tick(DT)
        sane = [each for each in colliders if abs(each.node.x) < 1e300]
        pairs = {(a, b) for a, b in combinations(sane, 2) if truly_overlap(a, b)}
        assert heard == pairs | {(b, a) for a, b in pairs}
        assert heard == {(a, b) for a in colliders for b in a.contacts}


def test_both_hear_once_in_the_tick_of_the_move_and_hits_come_first(stage):
    a, b, _ = add(stage, Thing("a"), Thing("b", 10), Thing("c", 24))
    stage.tick(DT)
    assert a.heard == []
    a.add_component(Velocity(4))
    for _ in range(2):
        stage.tick(1)
        assert (a.heard, b.heard) == (["+b"], ["+a"])
    a.x = 20
    stage.tick(0)
    assert a.heard == ["+b", "+c", "-b"]


def test_colliders_lie_about_their_node_as_its_picture_does():
    sprite = Sprite(Image.solid(20, 30), x=100, y=100)
    assert sprite.add_component(BoxCollider()).bounds == (90, 85, 20, 30)
    assert sprite.add_component(BoxCollider(4, 6), "small").bounds == (98, 97, 4, 6)
    assert sprite.add_component(FeetCollider(8, 4)).bounds == (96, 111, 8, 4)
    circle = sprite.add_component(CircleCollider(5, offset=(10, 0)))
    sprite.scale, sprite.angle = (-2, 1), 30
    assert circle.bounds == (70, 90, 20, 20)
    view = WorldView(x=500)
    parent = view.add_node(Node2D(x=10, angle=90, scale=2))
    box = parent.add_node(Node2D(x=5)).add_component(BoxCollider(3, 4))
    assert box.bounds == (10, 10, 6, 8)


def test_wrong_colliders_and_worlds_are_refused():
    for make in (
        lambda: BoxCollider(5),
        lambda: BoxCollider(0, 5),
        lambda: CircleCollider(math.nan),
        lambda: CircleCollider(1, layer="tiles"),
        lambda: CollisionWorld(cell_size=0),
        lambda: CollisionWorld(pairs=("hero", "coin")),
    ):
        with pytest.raises(ValueError, match=r"collider|box|cell_size|pairs"):
            make()
    node = Node2D()
    with pytest.raises(ValueError, match="has none"):
        _ = node.add_component(FeetCollider(2, 2)).bounds


def test_only_listed_pairs_of_layers_touch(start):
    stage = start()
    stage.root.add_component(CollisionWorld(pairs=[("hero", "coin")]))
    hero, coin, *_ = add(stage, *(Thing(n, layer=n) for n in ("hero", "coin", "coin", "rock")))
    stage.tick(DT)
    assert (hero.heard, coin.heard) == (["+coin", "+coin"], ["+hero"])


def test_with_layers_declared_a_misspelt_one_is_an_error(start):
    stage = start()
    world = stage.root.add_component(CollisionWorld(layers=["wall", "hero"]))
    (hero,) = add(stage, Thing(layer="hero"))
    for slip in (
        lambda: add(stage, Thing(layer="wal")),
        lambda: hero.add_component(Velocity(blocked_by="walls")),
        lambda: hero.add_component(Targeting(5, "wal")),
        lambda: world.nearest(0, 0, ["hero", "wal"]),
        lambda: CollisionWorld(layers=["wall"], pairs=[("wall", "wal")]),
    ):
        with pytest.raises(UnknownNameError, match="Did you mean 'wall'"):
            slip()


def test_one_nodes_colliders_do_not_touch_and_a_disabled_one_parts(stage):
    a, b = add(stage, Thing("a"), Thing("b", 9))
    a.add_component(CircleCollider(3))
    stage.tick(DT)
    b.box.enabled = False
    stage.tick(DT)
    assert (a.heard, b.heard) == (["+b", "-b"], ["+a", "-a"])


def test_a_shot_that_frees_itself_hits_one_thing_which_hears_it_go_in_that_tick(stage):
    shot, a, b = add(stage, Thing("shot"), Thing("a", -6), Thing("b", 6))
    shot.box.hit.connect(lambda other: shot.queue_free())
    stage.tick(DT)
    assert (shot.heard, a.heard, b.heard) == (["+a"], ["+shot", "-shot"], [])


def test_one_that_a_listener_sends_away_hits_nothing_more(stage):
    hero, *_ = add(stage, Thing("hero"), Thing("a", -6), Thing("b", 6))
    hero.box.hit.connect(lambda other: hero.teleport(500, 0))
    stage.tick(DT)
    assert hero.heard == ["+a"]


def test_a_removed_collider_still_names_its_node_to_listeners(stage):
    a, b = add(stage, Thing("a"), Thing("b"))
    a.box.hit.connect(lambda other: a.remove_component(a.box))
    stage.tick(DT)
    assert b.heard == ["+a", "-a"]


def test_a_pooled_node_parts_before_it_hits_again(stage):
    (wall,) = add(stage, Thing("wall"))
    pool = stage.root.add_component(Pool(lambda: Thing("shot")))
    for _ in range(2):
        shot = pool.spawn(Node2D.teleport, 1, 1)
        stage.tick(DT)
        shot.queue_free()
        stage.tick(DT)
    pool.spawn(Node2D.teleport, 1, 1)
    stage.tick(DT)
    stage.root.add_node(stage.root.remove_node(shot))
    stage.tick(DT)
    assert wall.heard == ["+shot", "-shot"] * 3 + ["+shot"]
    assert (pool.created, shot.heard) == (1, ["+wall"] * 4)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(0, 9999))
def test_signals_alternate_whatever_listeners_do(start, seed):
    rng, stage = random.Random(seed), start()
    root, world = stage.root, stage.root.add_component(CollisionWorld())
    (witness,) = add(stage, Thing("witness", 10, 10))
    things = add(stage, *(Thing(str(i), rng.randrange(25), rng.randrange(25)) for i in range(9)))
    budget = [40]

    def meddle(other):
        thing, deed = rng.choice(things), rng.randrange(6)
        budget[0] -= 1
        if budget[0] < 0:
            return
        if thing.parent is None:
            root.add_node(thing)
        elif deed == 0:
            thing.queue_free()
        elif deed == 1:
            root.add_node(root.remove_node(thing))
        elif deed == 2:
            thing.add_component(thing.remove_component(thing.box))
        elif deed == 3:
            root.remove_node(thing)
        else:
            thing.teleport(rng.randrange(25), rng.randrange(25))
            world.in_box((0, 0, 30, 30))

    for thing in things:
        thing.box.hit.connect(meddle)
        thing.box.separated.connect(meddle)
    for _ in range(6):
        stage.tick(DT)
    budget[0] = 0
    stage.tick(DT)
    for thing in things:
        news = "".join(each[0] for each in witness.heard if each[1:] == thing.name)
        touching = thing.in_tree and truly_overlap(thing.box, witness.box)
        assert news == "+-" * (len(news) // 2) + "+" * touching
        assert (thing.box in witness.box.contacts) == touching


def test_colliders_follow_the_nearest_world_as_worlds_come_and_go(stage):
    room = stage.root.add_node(Node2D())
    inside, (outside,) = room.add_node(Thing("in")), add(stage, Thing("out"))
    stage.tick(DT)
    inner = room.add_component(CollisionWorld())
    stage.tick(DT)
    assert inner.colliders == (inside.box,)
    room.remove_component(inner)
    stage.tick(DT)
    assert outside.heard == ["+in", "-in", "+in"]


def test_subclasses_need_no_super_in_their_hooks(start):
    class Quiet:
        def on_attach(self): ...

        def on_detach(self): ...

        def on_update(self, dt): ...

    class Box(Quiet, BoxCollider): ...

    class Physics(Quiet, CollisionWorld): ...

    stage = start()
    (thing,) = add(stage, Thing())
    stage.root.add_component(Physics())
    other = stage.root.add_node(Node2D(name="other"))
    other.add_component(Box(5, 5))
    stage.tick(DT)
    other.queue_free()
    stage.tick(DT)
    assert thing.heard == ["+other", "-other"]


def test_contacts_are_found_with_no_running_tree_and_go_on_in_one(start):
    scene = Node2D()
    scene.add_component(CollisionWorld())
    a, b, c = (scene.add_node(Thing(name)) for name in "abc")
    scene.update(DT)
    c.queue_free()
    scene.sweep()
    scene.update(DT)
    assert a.heard == ["+b", "+c", "-c"]
    start(scene).tick(DT)
    assert a.box.contacts == (b.box,)


def test_a_scene_goes_in_silence_and_without_the_collector(start):
    stage, scene = start(), Node2D()
    scene.add_component(CollisionWorld())
    scene.add_component(WorldBounds(100, 100))
    stage.root.add_component(stack := SceneStack(scene))
    scene.add_node(Thing("floor", 0, 10, layer="wall"))
    for name in "ab":
        scene.add_node(Thing(name)).add_component(PlatformerBody(5, blocked_by=["wall", "bounds"]))
        scene.children[-1].add_component(Targeting(50))
    for _ in range(3):
        stage.tick(DT)
    heard = [each.heard for each in scene.children]
    watched = [weakref.ref(part) for n in scene.walk() for part in (n, *n.components)]
    del scene
    gc.disable()
    try:
        stack.pop()
        stage.tick(DT)
        assert [each() for each in watched if each()] == []
    finally:
        gc.enable()
    assert heard == [[], ["+b"], ["+a"]]
