"""Signals: a flower says that it was picked, without knowing who is listening.

The basket counts it and the bee grows. Arrows, WASD or a pad fly the bee into the flowers.
"""

from tussock.draw import Canvas
from tussock.game import Game
from tussock.scenegraph import Actions, Node2D, Sprite, View
from tussock.values import Color, Signal, Vec2

PETALS = [Color.parse(each) for each in ("#ffffff", "#ffb3d1", "#ffe680", "#c9b8ff")]
FLOWERS = 8


class Bee(Sprite):
    def __init__(self) -> None:
        super().__init__("bee.png", x=320, y=260, scale=2, z=1)
        self.heading = Vec2()

    def on_control(self, actions: Actions) -> None:
        self.heading = actions.vector().limited(1)

    def on_update(self, dt: float) -> None:
        self.position += self.heading * 220 * dt
        if self.heading.x:
            self.flip_x = self.heading.x < 0

    def grow(self, color: Color) -> None:
        self.scale += (0.25, 0.25)


class Flower(Sprite):
    def __init__(self, bee: Bee, at: Vec2, color: Color) -> None:
        super().__init__("flower.png", x=at.x, y=at.y, scale=4, color=color)
        self.picked: Signal[Color] = Signal()
        self.bee = bee

    def on_update(self, dt: float) -> None:
        if self.position.distance_to(self.bee.position) < 32:
            self.picked.emit(self.color)
            self.queue_free()


class Basket(Node2D):
    def __init__(self) -> None:
        super().__init__(x=12, y=12, z=2)
        self.flowers: list[Color] = []

    def add(self, color: Color) -> None:
        self.flowers.append(color)

    def on_draw(self, canvas: Canvas, view: View) -> None:
        canvas.rect(0, 0, 320, 38, color=Color(20, 40, 30, 190), radius=8)
        canvas.text(f"Picked {len(self.flowers)} of {FLOWERS}", 12, 10)
        for place, color in enumerate(self.flowers):
            canvas.image("flower.png", 146 + 22 * place, 19, scale=2, color=color)


def create() -> Game:
    root = Node2D()
    root.add_node(Sprite("meadow.png", anchor=(0, 0), scale=2))
    bee, basket = root.add_node(Bee()), root.add_node(Basket())
    for n in range(FLOWERS):
        at = bee.position + Vec2.from_angle(360 * n / FLOWERS, 160)
        flower = root.add_node(Flower(bee, at, PETALS[n % len(PETALS)]))
        flower.picked.connect(basket.add)
        flower.picked.connect(bee.grow)
    return Game(root, caption="Signals")


if __name__ == "__main__":
    create().run()
