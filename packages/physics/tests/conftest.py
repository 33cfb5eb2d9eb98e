import pytest

from tussock.physics import PhysicsWorld, RigidBody
from tussock.scenegraph import BoxCollider, Node2D, Stage

CENTRE = 0.5, 0.5


class Yard:
    """A running scene with a PhysicsWorld, and a floor whose top is at y = 100."""

    def __init__(self, *systems, floor=True, **world):
        self.scene = Node2D()
        self.world = self.scene.add_component(PhysicsWorld(**world))
        for system in systems:
            self.scene.add_component(system)
        self.floor = self.block(-1000, 100, 2000, 20) if floor else None
        self.stage = Stage(self.scene)
        self.stage.start()

    def add(self, x, y, *components, parent=None):
        node = Node2D(x=x, y=y)
        for component in components:
            node.add_component(component)
        return (parent or self.scene).add_node(node)

    def block(self, x, y, width, height, **collider):
        return self.add(x, y, BoxCollider(width, height, **collider))

    def crate(self, x, y, *, size=16, parent=None, layer="default", **settings):
        body = RigidBody(**settings)
        self.add(x, y, BoxCollider(size, size, anchor=CENTRE, layer=layer), body, parent=parent)
        return body

    def run(self, ticks, dt=1 / 60):
        for _ in range(ticks):
            self.stage.tick(dt)


@pytest.fixture
def make_yard():
    return Yard


@pytest.fixture
def yard():
    return Yard()
