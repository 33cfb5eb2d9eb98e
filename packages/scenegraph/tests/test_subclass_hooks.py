"""A subclass's hook adds to the engine's, which runs once with or without `super()`."""

import pytest

from tussock import scenegraph
from tussock.scenegraph import (
    CameraFollow,
    Node2D,
    SceneStack,
    Sprite,
    Timer,
    Tweener,
    Velocity,
    WorldView,
)
from tussock.values import Tween


class Plain(Velocity):
    def on_update(self, dt):
        self.seen = self.node.x


class WithSuper(Velocity):
    def on_update(self, dt):
        super().on_update(dt)


class ByName(Velocity):
    def on_update(self, dt):
        Velocity.on_update(self, dt)


class ByModule(Velocity):
    def on_update(self, dt):
        scenegraph.Velocity.on_update(self, dt)


class ThroughHelper(Velocity):
    def on_update(self, dt):
        self._go(dt)

    def _go(self, dt):
        super().on_update(dt)


class Delegating(Velocity):
    def __init__(self, vx):
        super().__init__(vx)
        self.inner = Timer(9)

    def on_update(self, dt):
        self.inner.on_update(dt)


class SuperOfPlain(Plain):
    def on_update(self, dt):
        super().on_update(dt)


class PlainOfPlain(Plain):
    def on_update(self, dt): ...


class PlainOfSuper(WithSuper):
    def on_update(self, dt): ...


class Inheriting(Plain): ...


class Silent:
    def on_update(self, dt): ...


class Cooperative:
    def on_update(self, dt):
        super().on_update(dt)


class Mixed(Cooperative, Silent, Velocity): ...


class MixedCooperatively(Cooperative, Velocity): ...


def decorated(hook):
    return lambda self, dt: hook(self, dt)


class DecoratedSuper(Velocity):
    @decorated
    def on_update(self, dt):
        super().on_update(dt)


class DecoratedPlain(Velocity):
    @decorated
    def on_update(self, dt): ...


Base = Velocity


def advance(mover, dt):
    Base.on_update(mover, dt)


class ThroughFunction(Base):
    def on_update(self, dt):
        advance(self, dt)


class ThroughVariable(Velocity):
    def on_update(self, dt):
        inherited = super()
        inherited.on_update(dt)


class ThroughAttribute(Velocity):
    _advance = Velocity.on_update

    def on_update(self, dt):
        self._advance(dt)


class ThroughParentsHelper(ThroughHelper):
    def on_update(self, dt):
        self._go(dt)


class CallingBothBases(Silent, Velocity):
    def on_update(self, dt):
        Silent.on_update(self, dt)
        Velocity.on_update(self, dt)


class DelegatingToAResult(Velocity):
    def on_update(self, dt):
        Timer(9).on_update(dt)


def made_from(base):
    class Made(base):
        def on_update(self, dt):
            base.on_update(self, dt)

    return Made


MOVERS = [Plain, WithSuper, ByName, ByModule, ThroughHelper, Delegating, SuperOfPlain]
MOVERS += [PlainOfPlain, PlainOfSuper, Inheriting, Mixed, MixedCooperatively]
MOVERS += [DecoratedSuper, DecoratedPlain, ThroughFunction, ThroughVariable, ThroughAttribute]
MOVERS += [ThroughParentsHelper, CallingBothBases, DelegatingToAResult, made_from(Velocity)]


@pytest.mark.parametrize("kind", MOVERS)
def test_a_mover_moves_once_however_its_hook_is_overridden(stage, kind):
    stage.root.add_component(kind(10))
    stage.tick(1)
    assert stage.root.x == 10


def test_the_engines_part_comes_first(stage):
    mover = stage.root.add_component(Plain(10))
    stage.tick(1)
    assert mover.seen == 10
    mover.on_update(dt=1)
    assert mover.seen == 20


def test_an_override_that_calls_super_decides_whether_and_how_the_engines_part_runs(stage):
    class Stunnable(Velocity):
        stunned = False

        def on_update(self, dt):
            if not self.stunned:
                super().on_update(dt / 2)

    mover = stage.root.add_component(Stunnable(10))
    stage.tick(1)
    mover.stunned = True
    stage.tick(1)
    assert stage.root.x == 5


class Quiet:
    def on_attach(self): ...
    def on_detach(self): ...
    def on_control(self, actions): ...
    def on_update(self, dt):
        assert self.node is not None


def quiet(kind):
    return type("Mine", (Quiet, kind), {})


def test_other_components_keep_their_behaviour(start):
    root, fired = Node2D(x=900, y=700), []
    root.add_component(quiet(CameraFollow)())
    root.add_component(quiet(Timer)(1)).timeout.connect(lambda: fired.append("timer"))
    root.add_component(quiet(Tweener)("angle", Tween(0, 90, 1)))
    stack = root.add_component(quiet(SceneStack)("title", scenes={"title": Node2D}))
    stage = start(root)
    stage.tick(1)
    assert stage.players.primary.camera.center == (900, 700)
    assert (fired, root.angle, stack.names) == (["timer"], 90, ("title",))


def test_a_world_view_that_wraps_its_children_keeps_its_camera(start, look, image):
    class Doubled(WorldView):
        def on_draw_children(self, canvas, view, draw):
            draw(canvas, view)
            with canvas.translated(10, 0):
                draw(canvas, view)

    world = Doubled()
    bee = world.add_node(Sprite(image, x=500, y=500))
    stage = start(world)
    stage.players.primary.camera.follow(bee)
    assert look(stage).centres == [(100, 50), (110, 50)]
