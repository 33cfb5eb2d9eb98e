"""Timer: a component that emits a signal at intervals of game time.

A repeating timer plants a flower twice a second, and each flower's one-shot timer wilts it.
Space pauses the garden, and its timers with it.
"""

from tussock.draw import Canvas
from tussock.game import Game
from tussock.scenegraph import Actions, Node2D, Sprite, Timer, View
from tussock.values import Color, Vec2

LIFETIME = 5.2


class Flower(Sprite):
    def __init__(self, at: Vec2) -> None:
        super().__init__("flower.png", x=at.x, y=at.y, scale=0)
        self.life = self.add_component(Timer(LIFETIME, one_shot=True))
        self.life.timeout.connect(self.queue_free)

    def on_update(self, dt: float) -> None:
        left = self.life.time_left
        self.scale = 5 * min(5 * (LIFETIME - left), left, 1)


class Garden(Node2D):
    def __init__(self) -> None:
        super().__init__(x=320, y=240)
        self.planted = 0
        self.timer = self.add_component(Timer(0.5))
        self.timer.timeout.connect(self.plant)

    def plant(self) -> None:
        self.add_node(Flower(Vec2.from_angle(30 * self.planted - 90, 170)))
        self.planted += 1

    def on_draw(self, canvas: Canvas, view: View) -> None:
        canvas.circle(0, 0, 100, color=Color(20, 40, 30, 190))
        canvas.text(f"{self.planted} planted", 0, -40, size=30, align="center")
        canvas.rect(-60, 4, 120 * self.timer.time_left / self.timer.interval, 8, radius=4)
        canvas.text("Paused" if self.paused else "Space pauses", 0, 28, align="center")


class Root(Node2D):
    """The root, which reads the pause key because a paused node gets no input."""

    def __init__(self) -> None:
        super().__init__()
        self.add_node(Sprite("meadow.png", anchor=(0, 0), scale=2))
        self.garden = self.add_node(Garden())

    def on_control(self, actions: Actions) -> None:
        if actions.pressed("fire"):
            self.garden.paused = not self.garden.paused


def create() -> Game:
    return Game(Root(), caption="Timer")


if __name__ == "__main__":
    create().run()
