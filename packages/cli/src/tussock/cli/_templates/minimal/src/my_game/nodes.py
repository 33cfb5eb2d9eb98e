"""The nodes of the game."""

from tussock.draw import Canvas
from tussock.i18n import _
from tussock.scenegraph import Actions, Node2D, View
from tussock.values import Vec2

SPEED = 240
HINT = _("Fly with the arrow keys")


class Bee(Node2D):
    velocity = Vec2()

    def on_control(self, actions: Actions) -> None:
        self.velocity = actions.vector("move_x", "move_y").limited(1) * SPEED

    def on_update(self, dt: float) -> None:
        self.position += self.velocity * dt

    def on_draw(self, canvas: Canvas, view: View) -> None:
        # A node draws around (0, 0), wherever it is.
        canvas.image("bee.png", 0, 0, scale=4)
        canvas.text(HINT, 0, 56, size=22, align="center")
