"""Components that are updated together keep their order, and get one update in each tick."""

import gc
import weakref

import pytest

from tussock.draw import Animation, Image, SpriteSheet
from tussock.grids import SolidGrid
from tussock.scenegraph import (
    AnimatedSprite,
    BoxCollider,
    CollisionWorld,
    Component,
    ComponentSystem,
    Node2D,
    Sprite,
    Stage,
    Timer,
    Velocity,
    WorldBounds,
    animate,
)
from tussock.tiles import TileWorld
from tussock.values import Tween

alone_and_in_a_crowd = pytest.mark.parametrize("others", [0, 100])


def started(root):
    stage = Stage(root)
    stage.start()
    return stage


def tweened(root, count=1):
    nodes = [root.add_node(Node2D()) for _ in range(count)]
    return [animate(node, "x", Tween(0, 16, 16)) for node in nodes]


def walker(root, *speeds, blocked_by="tiles"):
    node = root.add_node(Node2D())
    node.add_component(BoxCollider(4, 4, offset=(4, 4)))
    for number, speed in enumerate(speeds):
        node.add_component(Velocity(speed, 0, blocked_by=blocked_by), f"push {number}")
    return node


@alone_and_in_a_crowd
def test_the_later_of_two_tweens_on_a_node_has_the_last_word(others):
    root = Node2D()
    animate(root, "position", Tween((0, 0), (16, 16), 16))
    animate(root, "x", Tween(100, 116, 16))
    tweened(root, others)
    started(root).tick(1)
    assert root.position == (101, 1)


@alone_and_in_a_crowd
def test_a_listener_stops_rewinds_and_changes_the_tweens_after_it(others):
    root = Node2D()
    ending = animate(root, "y", Tween(0, 1, 2))
    stopped, rewound, changed, *_ = tweened(root, 3 + others)

    def meddle():
        stopped.stop()
        rewound.time = 8.0
        changed.tween = Tween(100.0, 116.0, 16)

    ending.finished.connect(meddle)
    stage = started(root)
    stage.tick(1)
    stage.tick(1)
    assert [node.x for node in root.children[:3]] == [1, 9, 102]


@alone_and_in_a_crowd
def test_a_setter_may_remove_a_later_tween_or_raise(others):
    class Fuse(Node2D):
        def burn(self, value):
            if value == 1:
                root.remove_node(removed.node)
            if value == 2:
                raise KeyError("bang")

        heat = property(lambda self: 0, burn)

    root = Fuse()
    animate(root, "heat", Tween(0, 16, 16))
    removed, kept, *_ = tweened(root, 2 + others)
    node, stage = removed.node, started(root)
    stage.tick(1)
    with pytest.raises(KeyError):
        stage.tick(1)
    stage.tick(1)
    assert (node.x, kept.node.x) == (0, 2)


@alone_and_in_a_crowd
def test_a_subclass_of_tween_gives_its_own_values(others):
    class Doubled(Tween):
        def value_at(self, time):
            return 2 * super().value_at(time)

    root = Node2D()
    animate(root, "x", Doubled(0, 16, 16))
    tweened(root, others)
    started(root).tick(1)
    assert root.x == 2


@alone_and_in_a_crowd
def test_two_movers_on_a_node_do_not_add_up_to_enter_a_wall(others):
    root, solid = Node2D(), SolidGrid(4, 1)
    solid.fill(2, 0, 1, 1)
    root.add_component(TileWorld(solid, 16, 16))
    nodes = [walker(root, 7, 7) for _ in range(1 + others)]
    stage = started(root)
    for _ in range(4):
        stage.tick(1)
    assert {node.component(BoxCollider).bounds.right for node in nodes} == {32}


@pytest.mark.parametrize("change", ["blocked_by", "an earlier tween ends"])
def test_a_new_tween_follows_a_mover_that_has_kept_its_place(change):
    root = Node2D()
    root.add_component(WorldBounds(999, 999))
    node = walker(root)
    if change != "blocked_by":
        animate(node, "y", Tween(0, 1, 1))
    root.add_component(CollisionWorld())
    names = "wall" if change == "blocked_by" else "bounds"
    body = node.add_component(Velocity(5, 0, blocked_by=names))
    stage = started(root)
    stage.tick(1)
    body.blocked_by = "bounds"
    animate(node, "x", Tween(0, 16, 16))
    stage.tick(1)
    assert node.x == 1


def test_a_sprite_plays_when_a_base_class_has_added_a_component_first():
    class Mortal(Sprite):
        def __init__(self, *arguments, **keywords):
            super().__init__(*arguments, **keywords)
            self.add_component(Timer(9))

    class Bat(AnimatedSprite, Mortal):
        pass

    sheet = SpriteSheet(Image.solid(2, 1), 1, 1, animations={"fly": Animation([0, 1], fps=1)})
    bat = Bat(sheet, "fly")
    started(bat).tick(1.5)
    assert bat.image is sheet.frames[1]


@pytest.mark.parametrize("running", [False, True])
def test_an_update_by_hand_skips_what_a_listener_pauses_or_removes(running):
    root = Node2D()
    ending = animate(root, "y", Tween(0, 1, 1))
    paused, removed, kept = (each.node for each in tweened(root, 3))
    ending.finished.connect(lambda: (setattr(paused, "paused", True), root.remove_node(removed)))
    seen = []
    root.add_component(Timer(1)).timeout.connect(lambda: seen.append(kept.x))
    stage = started(root) if running else None
    root.update(1)
    assert (paused.x, removed.x, kept.x, seen) == (0, 0, 1, [1])
    if stage:
        stage.tick(1)
        assert (paused.x, removed.x, kept.x) == (0, 0, 2)


@alone_and_in_a_crowd
def test_an_update_by_hand_in_a_tick_adds_to_the_ticks_own(others):
    root = Node2D()
    ending = animate(root, "y", Tween(0, 1, 1))
    node = tweened(root, 1 + others)[0].node
    ending.finished.connect(lambda: node.update(4))
    started(root).tick(1)
    assert node.x == 5


def test_a_crowd_lets_the_game_sleep_and_is_freed_without_the_collector():
    root = Node2D()
    root.add_component(WorldBounds(999, 999))
    group = root.add_node(Node2D())
    bodies = [walker(group, 0, blocked_by="bounds").component(Velocity) for _ in range(100)]
    tweened(group, 100)
    stage, busy = started(root), []
    for dt, speed in [(8, 0), (1, 0), (8, 0), (1, 0), (1, 1), (1, 1), (1, 0)]:
        bodies[-1].vx = speed
        stage.tick(dt)
        busy.append(stage.busy)
    assert busy == [True, True, True, False, True, True, False]
    tweened(group, 100)
    stage.tick(1)
    links = [weakref.ref(part) for node in group.children for part in (node, *node.components)]
    gc.disable()
    try:
        root.remove_node(group)
        del group, bodies
        assert not any(link() for link in links)
    finally:
        gc.enable()


def logging_component(log, order):
    class System(ComponentSystem):
        @classmethod
        def takes_over(cls, component):
            return component.name != "declined"

        def on_update(self, dt):
            for each in self.due:
                if each.is_due:
                    log.append(each.name.upper())
                    each.then()

    class Logged(Component):
        system_class = type("Ordered", (System,), {"order": order})

        def __init__(self, name, then=lambda: None):
            self.name, self.then = name, then

        def on_update(self, dt):
            log.append(self.name)

    return Logged


def holding(root, *components):
    node = root.add_node(Node2D())
    for component in components:
        node.add_component(component)
    return node


def test_a_games_systems_take_over_by_order_where_a_nodes_order_allows():
    root, log = Node2D(), []
    late, tied, early = (logging_component(log, order) for order in (9, 9, 3))
    holding(root, late("declined"))
    holding(root, late("a"), early("b"))
    holding(root, early("c"), tied("d"), late("e"))
    started(root).tick(1)
    assert log == ["C", "A", "D", "declined", "b", "e"]


def test_a_component_is_due_from_the_next_update_until_it_is_paused():
    root, log = Node2D(), []
    logged = logging_component(log, 0)

    def meddle():
        first.then, second.paused = lambda: None, True
        holding(root, logged("new"))

    holding(root, first := logged("first", meddle))
    second = holding(root, logged("second"))
    stage = started(root)
    stage.tick(1)
    second.paused = False
    stage.tick(1)
    assert log == ["FIRST", "FIRST", "NEW", "SECOND"]


@pytest.mark.parametrize("order", [-1, 256, 1.5])
def test_an_order_out_of_range_is_refused(order):
    with pytest.raises(ValueError, match=r"Ordered\.order is a whole number from 0 to 255"):
        logging_component([], order)


def test_a_timer_of_a_games_own_may_have_an_is_due():
    class Rent(Timer):
        @property
        def is_due(self):
            return "soon"

    assert Rent(1).is_due == "soon"


def test_a_system_takes_over_only_the_components_that_override_nothing_that_it_replaces():
    class Counting(ComponentSystem):
        replaces = "on_update", "step"

        def on_update(self, dt):
            for each in self.due:
                each.updated_by = "system"

    class Counter(Component):
        system_class = Counting
        step = property(lambda self: 1)

        def on_update(self, dt):
            self.updated_by = "itself"

    class Renamed(Counter):
        pass

    class Longer(Counter):
        step = property(lambda self: 2)

    class Own(Counter):
        def on_update(self, dt):
            super().on_update(dt)

    root = Node2D()
    counters = [root.add_node(Node2D()).add_component(k()) for k in (Counter, Renamed, Longer, Own)]
    started(root).tick(1)
    assert [each.updated_by for each in counters] == ["system", "system", "itself", "itself"]
