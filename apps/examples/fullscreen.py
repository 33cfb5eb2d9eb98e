"""Fullscreen, and the four ways to fit a game into a window of another size.

F toggles fullscreen and Space picks the next scale mode. Resize the window to compare them.
"""

from tussock.draw import Canvas
from tussock.game import Game, ScaleMode
from tussock.scenegraph import Actions, InputMap, Node2D, View
from tussock.values import Color

MODES: dict[ScaleMode, str] = {
    "letterbox": "keeps the shape, and adds bars",
    "integer": "scales by whole numbers only",
    "stretch": "fills the window, whatever its shape",
    "disabled": "makes the game the size of the window",
}


class Screen(Node2D):
    def on_control(self, actions: Actions) -> None:
        game, modes = self.system(Game), list(MODES)
        if actions.pressed("fullscreen"):
            game.fullscreen = not game.fullscreen
        if actions.pressed("next_mode"):
            game.scale_mode = modes[(modes.index(game.scale_mode) + 1) % len(modes)]

    def on_draw(self, canvas: Canvas, view: View) -> None:
        for left in range(0, int(view.width), 640):
            for top in range(0, int(view.height), 480):
                canvas.image("meadow.png", left, top, anchor=(0, 0), scale=2)
        canvas.rect(0, 0, view.width, view.height, color=Color(255, 210, 62), outline=4)
        x, y = view.width / 2, view.height / 2
        mode = self.system(Game).scale_mode
        canvas.circle(x, y, 190, color=Color(20, 40, 30, 200))
        canvas.image("bee.png", x, y - 100, scale=5)
        canvas.text(mode, x, y - 44, size=44, align="center")
        canvas.text(MODES[mode], x, y + 8, align="center")
        canvas.text(f"{view.width} x {view.height}", x, y + 40, align="center")
        canvas.text("F: fullscreen    Space: next mode", x, y + 100, size=16, align="center")


def create() -> Game:
    keys = InputMap({"fullscreen": ["F", "Pad.Y"], "next_mode": ["Space", "Pad.A"]})
    return Game(Screen(), caption="Fullscreen", input_map=keys)


if __name__ == "__main__":
    create().run()
