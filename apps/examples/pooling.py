"""Pooling: freed nodes are used again, so a steady stream of them makes no new objects.

Watch "created" stop while "spawned" goes on. Left and Right aim the fountain, and holding Space
triples it.
"""

from tussock.draw import Canvas
from tussock.game import Game
from tussock.scenegraph import Actions, Node2D, Pool, Random, Sprite, View
from tussock.values import Color, Vec2

GRAVITY = Vec2(0, 600)


class Flower(Sprite):
    def __init__(self) -> None:
        super().__init__("flower.png", scale=3)
        self.velocity = Vec2()

    def launch(self, velocity: Vec2, color: Color) -> None:
        """A pooled node keeps its old state, so this sets everything that a flight changes."""
        self.x, self.y, self.angle = 320, 490, 0
        self.velocity, self.color = velocity, color

    def on_update(self, dt: float) -> None:
        self.velocity += GRAVITY * dt
        self.position += self.velocity * dt
        self.angle += self.velocity.x * dt
        if self.y > 500:
            self.queue_free()


class Fountain(Node2D):
    def __init__(self) -> None:
        super().__init__()
        self.pool = self.add_component(Pool(Flower))
        self.spawned = 0
        self.aim, self.flow = -90.0, 1

    def on_control(self, actions: Actions) -> None:
        self.aim = -90 + 15 * actions.axis("move_x")
        self.flow = 3 if actions.down("fire") else 1

    def on_update(self, dt: float) -> None:
        random = self.system(Random)
        for _ in range(self.flow):
            velocity = Vec2.from_angle(random.gauss(self.aim, 8), random.uniform(520, 700))
            color = Color(255, random.randrange(150, 256), random.randrange(150, 256))
            self.pool.spawn(Flower.launch, velocity, color)
            self.spawned += 1

    def on_draw(self, canvas: Canvas, view: View) -> None:
        canvas.text(f"spawned {self.spawned}", 16, 16)
        canvas.text(f"created {self.pool.created}", 16, 40)
        canvas.text(f"idle {self.pool.idle}", 16, 64)


def create() -> Game:
    return Game(Fountain(), caption="Pooling", background=Color.parse("#27405e"))


if __name__ == "__main__":
    create().run()
