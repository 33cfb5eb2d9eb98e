"""Sprite: an image in the tree, which can be turned, scaled, flipped, tinted and faded.

Children go wherever their parent goes. Left and Right turn the big bee, Up and Down scale it,
and Space flips it.
"""

from tussock.draw import Canvas
from tussock.game import Game
from tussock.scenegraph import Actions, Node2D, Sprite, View
from tussock.values import Color, Vec2


class Queen(Sprite):
    def __init__(self) -> None:
        super().__init__("bee.png", x=320, y=180, scale=5)
        self.stick = Vec2()
        for angle in range(0, 360, 60):
            x, y = Vec2.from_angle(angle, 22)
            self.add_node(Sprite("bee.png", x=x, y=y, angle=angle + 90, scale=0.4))

    def on_control(self, actions: Actions) -> None:
        self.stick = actions.vector()
        if actions.pressed("fire"):
            self.flip_x = not self.flip_x

    def on_update(self, dt: float) -> None:
        self.angle += self.stick.x * 120 * dt
        self.scale = min(max(self.scale.x - self.stick.y * 4 * dt, 1), 8)


class Gallery(Node2D):
    def __init__(self) -> None:
        super().__init__(y=400)
        samples = [
            Sprite("bee.png", name="angle", angle=-30),
            Sprite("bee.png", name="flip_x", flip_x=True),
            Sprite("bee.png", name="color", color=Color(255, 130, 200)),
            Sprite("bee.png", name="opacity", opacity=0.4),
            Sprite("bee.png", name="filter", filter="linear"),
        ]
        for place, sample in enumerate(samples):
            sample.x, sample.scale = 80 + 120 * place, 3
            self.add_node(sample)

    def on_draw(self, canvas: Canvas, view: View) -> None:
        for sample in self.children:
            canvas.rect(sample.x - 52, -40, 104, 102, color=Color(255, 255, 255, 130), radius=10)
            canvas.text(sample.name, sample.x, 34, color=Color(43, 34, 51), align="center")


def create() -> Game:
    root = Node2D()
    root.add_node(Gallery())
    root.add_node(Queen())
    return Game(root, caption="Sprite", background=Color.parse("#8fd0f0"))


if __name__ == "__main__":
    create().run()
