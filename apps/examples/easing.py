"""Tweens: values as functions of time, drawn directly or played on a node.

Each graph is an ease. Its dot needs no update: a tween gives its place from the clock.
Left and Right change the mode, and `animate` slides the chart in.
"""

from itertools import pairwise

from tussock.draw import Canvas
from tussock.game import Game
from tussock.scenegraph import Actions, Clock, Node2D, View, animate
from tussock.values import Color, Ease, Tween

MODES = ("out", "in_out", "out_in", "in")
FAMILIES = ("sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "elastic", "bounce")
CARD, LINE, DOT = Color.parse("#262b40"), Color.parse("#7ad07a"), Color.parse("#ffcd60")


class Chart(Node2D):
    mode = 0

    def on_add(self) -> None:
        animate(self, "opacity", Tween(0, 1, 0.5))

    def on_control(self, actions: Actions) -> None:
        if step := actions.pressed("ui_right") - actions.pressed("ui_left"):
            self.mode = (self.mode + step) % len(MODES)
            animate(self, "x", Tween(60 * step, 0, 0.4, ease=Ease.OUT_BACK))

    def on_draw(self, canvas: Canvas, view: View) -> None:
        canvas.text("Left and Right change the mode", 320, 24, align="center")
        for i, family in enumerate(FAMILIES):
            with canvas.translated(14 + i % 5 * 124, 70 + i // 5 * 200):
                self.draw_card(canvas, Ease(f"{MODES[self.mode]}_{family}"))

    def draw_card(self, canvas: Canvas, ease: Ease) -> None:
        canvas.rect(0, 0, 116, 190, color=CARD, radius=8)
        canvas.text(ease.value, 58, 168, size=15, align="center")
        curve = [(10 + 2 * i, 130 - 90 * ease(i / 40)) for i in range(41)]
        for a, b in pairwise(curve):
            canvas.line(*a, *b, color=LINE, thickness=2)
        rise = Tween(130.0, 40.0, 1.5, ease=ease, delay=0.25)
        canvas.circle(103, rise.value_at(self.system(Clock).seconds % 2.25), 6, color=DOT)


def create() -> Game:
    return Game(Chart(), caption="Easing")


if __name__ == "__main__":
    create().run()
