"""A mover or a tween does the same alone as among so many that they are updated as arrays."""

import random
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tussock.game import Game
from tussock.grids import SolidGrid
from tussock.scenegraph import (
    BoxCollider,
    CharacterBody,
    CircleCollider,
    CollisionWorld,
    Component,
    Node2D,
    PlatformerBody,
    Sprite,
    Stage,
    Timer,
    Velocity,
    WorldBounds,
    animate,
)
from tussock.tiles import MapNode, TileWorld
from tussock.values import Color, Ease, Rect, Steps, Tween, Vec2

CROWD, TICKS = 130, 90


def started(root):
    stage = Stage(root)
    stage.start()
    return stage


class Actor(Sprite):
    """Does a random thing now and then, and notes all that can be seen of its mover."""

    def __init__(self, kind, seed, blocked_by):
        self.rng = rng = random.Random(seed)
        super().__init__(x=rng.uniform(20, 460), y=rng.uniform(20, 200), width=10, height=14)
        shapes = [BoxCollider(), BoxCollider(12, 12), CircleCollider(5), BoxCollider(150, 3)]
        self.shape = self.add_component(rng.choices(shapes, [5, 5, 5, 1])[0])
        if kind is Velocity:
            body = Velocity(rng.uniform(-90, 90), rng.uniform(-90, 90), blocked_by=blocked_by)
        else:
            body = kind(rng.choice([0, 60, 95.5, 900]), blocked_by=blocked_by)
            body.intent = rng.choice([(1, 0), Vec2(-1, 1), (0.3, -0.2), (0, 0)])
        self.body, self.log = self.add_component(body), []
        for name in ("blocked", "unblocked", "landed", "jumped"):
            if signal := getattr(body, name, None):
                signal.connect(lambda *payload, name=name: self.log.append((name, payload)))

    def on_update(self, dt):
        body, rng = self.body, self.rng
        names = ("vx", "vy", "heading", "blockers", "is_on_floor", "is_on_wall", "is_on_ceiling")
        self.log.append((self.x, self.y, self.angle, [getattr(body, n, 0) for n in names]))
        if rng.random() > 0.12:
            return
        name = rng.choice(["jump", "jump", "cut_jump", "drop"])
        target, attribute, value = rng.choice(
            [
                (body, "intent", (rng.uniform(-2, 2), rng.uniform(-2, 2))),
                (body, "vy", rng.uniform(-300, 300)),
                (body, "acceleration", 400),
                (body, "spin", rng.choice([0, 90])),
                (self, "y", self.y + rng.uniform(-9, 9)),
                (self, "scale", rng.choice([1, 1.5])),
                (self, "anchor", (0.5, 1)),
                (self.shape, "enabled", rng.random() < 0.7),
            ]
        )
        if rng.random() < 0.4 and hasattr(body, name):
            getattr(body, name)()
        elif rng.random() < 0.1:
            self.teleport(rng.uniform(20, 460), 30)
        elif rng.random() < 0.1:
            body.move(rng.uniform(-30, 30), rng.uniform(-30, 30))
        else:
            setattr(target, attribute, value)


def play(actors, seed, scale):
    cells = np.random.default_rng(seed).random((2, 20, 30)) < 0.05
    cells[0, -1] = cells[0, 12, 3:20] = True
    solid, one_way = map(SolidGrid.from_array, cells)
    level = Node2D(x=7.25, scale=scale)
    level.add_component(TileWorld(solid, 16, 16, one_way=one_way))
    for actor in actors:
        level.add_node(actor)
    stage = started(level)
    for tick in range(TICKS):
        if tick == 50:
            solid.fill(3, 12, 9, 1, solid=False)
        stage.tick(1 / 60)
    return [actor.log for actor in actors]


@pytest.mark.parametrize("kind", [CharacterBody, PlatformerBody, Velocity])
@pytest.mark.parametrize("blocked_by", ["tiles", ("tiles", "bounds"), ()])
@settings(max_examples=2, phases=[Phase.generate])
@given(seed=st.integers(0, 999), scale=st.sampled_from([1, 1, 2]))
def test_a_mover_does_the_same_in_a_crowd_as_among_a_few(kind, seed, blocked_by, scale):
    def actors():
        return [Actor(kind, seed * CROWD + number, blocked_by) for number in range(CROWD)]

    crowd, apart = play(actors(), seed, scale), actors()
    few = [log for at in range(0, CROWD, 10) for log in play(apart[at : at + 10], seed, scale)]
    assert [at for at in range(CROWD) if crowd[at] != few[at]] == []


@pytest.mark.parametrize(
    ("kind", "scale"), [(PlatformerBody, 1), (CharacterBody, 1), (Velocity, 2)]
)
def test_a_crowd_on_a_tiled_map_follows_a_reload_as_a_few_do(kind, scale, tmp_path, harness):
    media = Path(__file__).parents[1] / "apps/examples/media"
    shutil.copytree(media / "tiles", tmp_path / "tiles")
    text, file = (media / "platforms.tmx").read_text("utf-8"), tmp_path / "level.tmx"

    def logs(numbers):
        file.write_text(text, "utf-8")
        level = MapNode("level.tmx", x=7.25, scale=scale)
        actors = [level.actors.add_node(Actor(kind, n, ("tiles", "bounds"))) for n in numbers]
        game = Game(level, width=8, height=8, media_root=tmp_path)
        game.assets.hot_reload = True
        h = harness(game)
        h.step(30)
        assert level.is_solid(3, 12)
        file.write_text(text.replace("\n" + "2," * 9, "\n" + "0," * 9) + "\n", "utf-8")
        h.step(50)
        assert not level.is_solid(3, 12)
        h.close()
        return [actor.log for actor in actors]

    crowd = logs(range(CROWD))
    assert logs(range(40)) == crowd[:40]


@pytest.mark.parametrize("y", [50, 76], ids=["in the open", "along a wall"])
def test_a_crowd_that_meets_nothing_asks_the_terrain_nothing_one_by_one(y):
    class Counted(TileWorld):
        asked = 0

        def ground_in(self, *edges):
            self.asked += 1
            return super().ground_in(*edges)

    level = Node2D()
    terrain = level.add_component(Counted(SolidGrid(40, 40), 16, 16))
    terrain.solid.fill(0, 5, 40, 1)
    for number in range(CROWD):
        node = level.add_node(Node2D(x=number + 9, y=y))
        node.add_component(CircleCollider(4))
        node.add_component(Velocity(60, 0, blocked_by="tiles"))
    stage = started(level)
    for _ in range(10):
        stage.tick(1 / 60)
    assert terrain.asked == CROWD
    assert level.children[0].x == pytest.approx(19)


@settings(max_examples=6)
@given(st.integers(0, 999))
def test_a_tween_gives_the_same_in_a_crowd_as_alone(seed):
    rng, root, tweeners, ends = random.Random(seed), Node2D(), [], []
    for _ in range(CROWD):
        name, start, end = rng.choice(
            [("x", rng.uniform(-9, 9), 40)] * 3
            + [("angle", 0, 1), ("position", (0, 1), (5, 9)), ("color", Color.RED, Color.BLUE)]
        )
        tween = Tween(
            start,
            end,
            rng.choice([0.25, 0.4, 3]),
            ease=rng.choice([*Ease, Steps(3)]),
            delay=rng.choice([0, 0.1]),
            repeat=rng.choice([1, 2, "loop"]),
            yoyo=rng.random() < 0.5,
        )
        tweeners.append(tweener := animate(node := root.add_node(Sprite()), name, tween))
        tweener.finished.connect(lambda tweener=tweener: ends.append(tweener))
        node.tweener = tweener
    stage = started(root)
    for tick in range(60):
        if tick == 20 and tweeners[0].attribute == "x":
            tweeners[0].tween = Tween(100.0, 200.0, 9)
        stage.tick(1 / 60)
        for node in root.children:
            tweener = node.tweener
            assert getattr(node, tweener.attribute) == tweener.tween.value_at(tweener.time)
    assert sorted(map(id, ends)) == sorted(id(each) for each in tweeners if not each.has_node)
    assert {round(each.time, 6) for each in tweeners if each.has_node} == {1}


class Watcher(Component):
    def __init__(self, watched):
        self.watched, self.seen = watched, []

    def on_update(self, dt):
        self.seen.append(self.watched.x)


def walker():
    node = Node2D(width=4, height=4)
    node.add_component(BoxCollider())
    return node


def test_other_nodes_see_tweens_and_movers_already_updated():
    root, tweened, walking, flying = Node2D(), Node2D(), walker(), Node2D()
    root.add_component(WorldBounds(99, 99))
    animate(tweened, "x", Tween(0, 10, 10))
    walking.add_component(Velocity(1, 0, blocked_by="bounds"))
    flying.add_component(Velocity(1, 0))
    nodes = [root.add_node(each) for each in (tweened, walking, flying)]
    watchers = [root.add_component(Watcher(each), str(id(each))) for each in nodes]
    started(root).tick(1)
    assert [each.seen for each in watchers] == [[1], [1], [1]]


def test_a_query_finds_each_of_a_crowd_where_it_has_just_moved():
    class Level(Node2D):
        def on_update(self, dt):
            self.found = len(world.in_box(Rect(self.children[0].x - 5, -5, 10, 10)))

    level = Level()
    world = level.add_component(CollisionWorld())
    for _ in range(CROWD):
        node = level.add_node(Node2D())
        node.add_component(CircleCollider(1))
        node.add_component(CharacterBody(100)).intent = 1, 0
    stage = started(level)
    for tick in range(1, 4):
        stage.tick(1)
        assert (level.children[0].x, level.found) == (100 * tick, CROWD)


def test_the_order_on_one_node_is_the_order_added():
    root, node = Node2D(), walker()
    root.add_component(WorldBounds(99, 99))
    before = node.add_component(Watcher(node), "before")
    body = node.add_component(Velocity(1, 0, blocked_by="bounds"))
    after = node.add_component(Watcher(node), "after")
    root.add_node(node)
    started(root).tick(1)
    assert (before.seen, after.seen, body.node.x) == ([0], [1], 1)


def test_a_tween_that_starts_in_an_update_waits_for_the_next():
    root = Node2D()
    late = root.add_node(Node2D())
    root.add_component(Timer(1, one_shot=True)).timeout.connect(
        lambda: animate(late, "x", Tween(0, 10, 10))
    )
    animate(root.add_node(Node2D()), "x", Tween(0, 1, 1)).finished.connect(
        lambda: animate(late, "y", Tween(0, 10, 10))
    )
    stage = started(root)
    stage.tick(1)
    assert late.position == (0, 0)
    stage.tick(1)
    assert late.position == (1, 1)


@pytest.mark.parametrize("count", [5, CROWD])
@pytest.mark.parametrize("kind", [CharacterBody, PlatformerBody, Velocity])
def test_a_formation_that_turns_at_a_wall_keeps_its_shape_at_any_size(kind, count):
    root, bodies, heard = Node2D(), [], []
    root.add_component(WorldBounds(1000, 1e6))

    def steer(way):
        for body in bodies:
            body.intent, body.vx = (way, 0), way * 60

    for number in range(count):
        node = root.add_node(Node2D(x=988.5 if number in (1, 3) else 500, y=9))
        node.add_component(CircleCollider(2))
        bodies.append(body := node.add_component(kind(60, blocked_by="bounds")))
        body.blocked.connect(lambda *_, number=number: (heard.append(number), steer(-1)))
    steer(1)
    stage = started(root)
    for _ in range(30):
        stage.tick(1 / 60)
    assert heard == [1, 3]
    assert len({body.node.x for body in bodies}) == 2
    assert bodies[0].node.x < 500
