"""Physics: crates to push and topple, a rope bridge, a swinging weight and a motor.

Left and Right run, and Space or A jumps. Down throws a ball, and Up cuts the bridge.
"""

from tussock.draw import Canvas
from tussock.game import Game
from tussock.physics import Chain, Contact, Motor, PhysicsWorld, PinJoint, RigidBody
from tussock.scenegraph import (
    Actions,
    AnimatedSprite,
    BoxCollider,
    CircleCollider,
    Collider,
    CollisionWorld,
    Node2D,
    PlatformerBody,
    PlayerController,
    Sprite,
    View,
    WalkAnimation,
    WorldView,
)
from tussock.tiles import MapNode
from tussock.values import Color, Speaker

ROPE, WOOD, DARK_WOOD = Color(150, 116, 76), Color(226, 172, 104), Color(74, 44, 36)
HARD_KNOCK = 150


class Prop(Sprite):
    """A body that is heard when it is knocked, and is freed when it has fallen out of sight."""

    def __init__(self, name: str, x: float, y: float, shape: Collider, body: RigidBody) -> None:
        super().__init__(f"gorge/{name}.png", x=x, y=y)
        self.add_component(shape)
        self.body = self.add_component(body)
        body.collided.connect(self._knock)

    def on_update(self, dt: float) -> None:
        if self.y > 400:
            self.queue_free()

    def _knock(self, contact: Contact) -> None:
        if contact.impulse > HARD_KNOCK:
            self.system(Speaker).play("blip.wav", volume=min(contact.impulse / 2000, 0.3))


class Post(Node2D):
    def on_draw(self, canvas: Canvas, view: View) -> None:
        canvas.polygon([(-2, 0), (2, 0), (5, 77), (-5, 77)], color=(150, 150, 140))
        canvas.polygon([(0, 0), (2, 0), (5, 77), (1, 77)], color=(122, 128, 124))


class Paddle(Node2D):
    def __init__(self, x: float, y: float) -> None:
        super().__init__(x=x, y=y)
        self.add_component(BoxCollider(52, 5, anchor=(0.5, 0.5)))
        self.add_component(RigidBody(mass=4))
        self.add_component(PinJoint())
        self.add_component(Motor(speed=120))

    def on_draw(self, canvas: Canvas, view: View) -> None:
        canvas.rect(-26, -2.5, 52, 5, color=DARK_WOOD, radius=2)
        canvas.rect(-25, -1.5, 50, 3, color=WOOD, radius=1)
        canvas.circle(0, 0, 4, color=DARK_WOOD)
        canvas.circle(0, 0, 2, color=(190, 198, 214))


class Hero(AnimatedSprite):
    def __init__(self) -> None:
        super().__init__("runner.json", anchor=(0.5, 1), x=40, y=160)
        self.add_component(BoxCollider(10, 20, layer="hero"))
        blockers = "tiles", "default"
        self.body = self.add_component(PlatformerBody(90, acceleration=900, blocked_by=blockers))
        self.add_component(PlayerController())
        self.add_component(WalkAnimation())

    def on_update(self, dt: float) -> None:
        if self.y > 300:
            self.teleport(40, 100)


class Gorge(Node2D):
    def __init__(self) -> None:
        super().__init__()
        self.add_component(CollisionWorld())  # Only for the hero, whom bodies block.
        self.add_component(PhysicsWorld(gravity=(0, 900), iterations=20))
        level = self.add_node(WorldView()).add_node(MapNode("gorge.tmx"))
        self.things = level.add_node(Node2D(z=1000))
        add = self.things.add_node
        self.hero, self.facing = add(Hero()), 1
        self.bridge = add(Chain((144, 162), (256, 162), 10, sag=5, image="gorge/plank.png"))
        add(Post(x=110, y=84, z=-1))
        add(Paddle(110, 84))
        pyramid = [(316 + 9 * row + 18 * at, row) for row in range(3) for at in range(3 - row)]
        for x, row in [(84, 0), *pyramid]:
            add(Prop("crate", x, 152 - 16 * row, BoxCollider(), RigidBody()))
        rope = add(Chain((280, 0), (222, 76), 10, loose_end=True, thickness=2, color=ROPE))
        weight = add(Prop("weight", 222, 76, CircleCollider(8), RigidBody(mass=8)))
        weight.add_component(PinJoint(rope.links[-1]))
        self.add_node(Hint(z=1))

    def on_control(self, actions: Actions) -> None:
        if across := self.hero.body.heading.x:
            self.facing = 1 if across > 0 else -1
        if actions.pressed("ui_down"):
            body = RigidBody(mass=2, bounce=0.6, velocity=(380 * self.facing, -260))
            x, y = self.hero.x + 11 * self.facing, self.hero.y - 20
            self.things.add_node(Prop("ball", x, y, CircleCollider(5), body))
        if actions.pressed("ui_up"):
            self.bridge.links[5].queue_free()


class Hint(Node2D):
    def on_draw(self, canvas: Canvas, view: View) -> None:
        canvas.text("Down: throw    Up: cut the bridge", 8, 6, size=10, color=Color.NAVY)


def create() -> Game:
    return Game(Gorge(), width=384, height=240, window_size=(1152, 720), caption="Physics")


if __name__ == "__main__":
    create().run()
