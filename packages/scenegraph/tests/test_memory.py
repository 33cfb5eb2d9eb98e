"""What is freed goes without the collector, and a node is small."""

import gc
import tracemalloc
import weakref

import pytest

from tussock.draw import Animation, Image, SpriteSheet
from tussock.scenegraph import (
    AnimatedSprite,
    Node2D,
    Pool,
    SceneStack,
    Sprite,
    Swarm,
    Timer,
    WorldView,
)


@pytest.fixture
def no_collector():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


class Enemy(Sprite):
    """Has every kind of part, and listens to them with its own methods."""

    def __init__(self):
        image = Image.solid(4, 2)
        super().__init__(image)
        self.add_component(Timer(2.5)).timeout.connect(self.queue_free)
        self.pool = self.add_component(Pool(Node2D))
        self.add_component(SceneStack(Sprite(image))).changed.connect(self.hear)
        self.add_node(Swarm(image, 3))
        sheet = SpriteSheet(image, 2, 2, {"pop": Animation([0, 1], loop=False)})
        self.add_node(AnimatedSprite(sheet, "pop")).finished.connect(self.hear)
        self.freed.connect(self.hear)

    def hear(self, news): ...

    def on_control(self, actions): ...

    def on_update(self, dt):
        self.pool.spawn(Node2D.teleport, 0, 0).queue_free()

    def on_draw(self, canvas, view):
        canvas.rect(0, 0, 1, 1)

    def on_draw_children(self, canvas, view, draw):
        draw(canvas, view)


def watch(node):
    parts = [part for each in node.walk() for part in (each, *each.components)]
    return [weakref.ref(each) for each in (*parts, node.image, node.image.texture)]


def alive(watched):
    return [each() for each in watched if each() is not None]


@pytest.mark.usefixtures("no_collector")
def test_a_thousand_frames_of_spawning_and_freeing_leave_no_cycles(stage, frame_of):
    stack = stage.root.add_component(SceneStack())

    def play(frames):
        for frame in range(frames):
            if frame % 50 == 0:
                world = stack.replace(WorldView(y_sort=True))
            if frame % 4 == 0:
                stage.players.primary.camera.follow(world.add_node(Enemy()))
            stage.tick(1, interpolate=True)
            frame_of(stage, 0.5)

    play(50)
    gc.collect()
    play(1000)
    assert gc.collect() == 0


@pytest.mark.usefixtures("no_collector")
@pytest.mark.parametrize("drawn", [True, False])
def test_a_freed_node_its_parts_and_its_image_die(stage, frame_of, drawn):
    enemy = stage.root.add_node(Enemy())
    stage.players.primary.camera.follow(enemy)
    stage.players.joined.connect(enemy.hear)
    stage.tick(1)
    watched = watch(enemy)
    del enemy
    for _ in range(2):
        assert alive(watched)
        stage.tick(1, interpolate=drawn)
        if drawn:
            frame_of(stage)
    assert alive(watched) == []


@pytest.mark.usefixtures("no_collector")
def test_a_replaced_image_dies(stage, frame_of, image):
    sprite = stage.root.add_node(Sprite(Image.solid(1, 1)))
    texture = weakref.ref(sprite.image.texture)
    frame_of(stage)
    sprite.image = image
    frame_of(stage)
    assert texture() is None


@pytest.mark.usefixtures("no_collector")
def test_a_stopped_stage_and_a_node_alone_die_whole(start, frame_of):
    stage, loner = start(Enemy()), Enemy()
    stage.tick(1, interpolate=True)
    loner.update(1)
    frame_of(stage)
    frame_of(loner)
    watched = watch(stage.root) + watch(loner)
    stage.stop()
    del stage, loner
    assert alive(watched) == []


def traced(action):
    """The bytes that are still held after `action`."""
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()


class Bee(Sprite):
    def on_update(self, dt):
        self.x += dt


@pytest.mark.parametrize("kind", [Sprite, Bee])
def test_a_drawn_sprite_takes_under_1_kb(stage, frame_of, image, kind):
    def fill():
        for number in range(5000):
            stage.root.add_node(kind(image, x=number / 50, y=number / 70))
        for _ in range(2):
            stage.tick(0.5, interpolate=True)
            frame_of(stage, 0.5)

    assert traced(fill) / 5000 < 1000


@pytest.mark.parametrize("drawn", [True, False])
def test_churn_does_not_grow_the_tree(stage, frame_of, image, drawn):
    def churn():
        for _ in range(100):
            for node in stage.root.children:
                node.queue_free()
            for _ in range(50):
                stage.root.add_node(Bee(image))
            stage.tick(1, interpolate=drawn)
            if drawn:
                frame_of(stage)

    churn()
    assert traced(churn) < 200_000
