"""Walk: actions move a character, who plays an animation for the way they face.

`y_sort` draws whatever stands lower on the screen in front. Arrows, WASD or a pad walk.
"""

from tussock.game import Game
from tussock.scenegraph import Actions, AnimatedSprite, Node2D, Sprite
from tussock.values import Rect, Vec2

SPEED = 140
FIELD = Rect(16, 48, 608, 428)
TREES = [(90, 130), (170, 100), (520, 140), (410, 250), (130, 380), (560, 420), (230, 290)]


class Walker(AnimatedSprite):
    def __init__(self) -> None:
        super().__init__("walker.aseprite", x=320, y=260, scale=2, anchor=(0.5, 1))
        self.heading = Vec2()
        self.facing = "down"

    def on_control(self, actions: Actions) -> None:
        x, y = self.heading = actions.vector().limited(1)
        if abs(x) > abs(y):
            self.facing = "right" if x > 0 else "left"
        elif y:
            self.facing = "down" if y > 0 else "up"
        self.play(f"walk_{self.facing}" if self.heading else f"stand_{self.facing}")

    def on_update(self, dt: float) -> None:
        self.position = FIELD.clamp(*self.position + self.heading * SPEED * dt)


def create() -> Game:
    root = Node2D(y_sort=True)
    root.add_node(Sprite("meadow.png", anchor=(0, 0), scale=2))
    for x, y in TREES:
        root.add_node(Sprite("tree.png", x=x, y=y, scale=2, anchor=(0.5, 0.95)))
    root.add_node(Walker())
    return Game(root, caption="Walk")


if __name__ == "__main__":
    create().run()
