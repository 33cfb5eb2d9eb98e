"""The game that test_real_game.py plays. Its caption tells what the screen cannot."""

import sys

from tussock.game import Game
from tussock.scenegraph import Node2D
from tussock.values import Color, Key, MousePressed, WindowFocused

GREEN = Color.parse("#7ad07a")


class Hero(Node2D):
    def __init__(self):
        super().__init__(x=150, y=90, width=16, height=16)
        self.dx = self.dy = 0.0

    def on_control(self, actions):
        self.dx, self.dy = actions.axis("move_x"), actions.axis("move_y")

    def on_update(self, dt):
        self.x = min(max(self.x + self.dx * 10, 0), 320 - self.width)
        self.y = min(max(self.y + self.dy * 10, 0), 200 - self.height)

    def on_draw(self, canvas, view):
        canvas.rect(0, 0, self.width, self.height, color=GREEN)


class Walker(Game):
    """A click puts the hero there. F toggles fullscreen, Q quits and X makes a hook fail."""

    def __init__(self, fullscreen):
        root = Node2D()
        self.hero = root.add_node(Hero())
        self.focused = False
        super().__init__(root, width=320, height=200, caption="Walker", fullscreen=fullscreen)
        self.cursor_visible = False

    def on_event(self, event):
        if isinstance(event, MousePressed):
            self.hero.x, self.hero.y = event.x, event.y
        elif isinstance(event, WindowFocused):
            self.focused = event.focused

    def on_key_pressed(self, key):
        if key is Key.F:
            self.fullscreen = not self.fullscreen
        elif key is Key.Q:
            self.close()
        elif key is Key.X:
            raise ZeroDivisionError("a fault in the game")

    def on_update(self, dt):
        focus = "focused" if self.focused else "unfocused"
        motion = "walking" if self.hero.dx or self.hero.dy else "still"
        caption = f"Walker {type(self.renderer).__name__} {self.key_label(Key.W)} {focus} {motion}"
        if caption != self.caption:
            self.caption = caption


if __name__ == "__main__":
    for renderer in sys.argv[1].split(","):
        Walker("fullscreen" in sys.argv).run(renderer=None if renderer == "any" else renderer)
