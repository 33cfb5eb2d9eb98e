"""Effects: the stock shaders on sprites, over the world and over the screen.

The keys 1 to 5 switch the effects on and off, and Space sends out a shockwave. The sky is a
gradient and the fireflies' trails are polylines, which need no GPU.
"""

import numpy as np

from tussock import fx
from tussock.draw import Band, Canvas, Effect, Gradient, Shader
from tussock.game import Game
from tussock.scenegraph import Actions, AnimatedSprite, Input, Node2D, Sprite, View, WorldView
from tussock.values import Color, Key

INK, GOLD, DIM = Color.parse("#f4ecd8"), Color.parse("#ffd23e"), Color.parse("#8480a8")
SKY = Gradient({0: (10, 10, 36), 0.55: (58, 32, 92), 0.85: (140, 58, 96), 1: (176, 96, 80)})
GROUND = Gradient([(26, 44, 58), (8, 12, 24)])
TRAILS = [(255, 220, 90), (90, 240, 255), (255, 110, 200)]
STARS = np.random.default_rng(4).random((70, 3)) * (640, 220, 1)
KEYS = Key.DIGIT_1, Key.DIGIT_2, Key.DIGIT_3, Key.DIGIT_4, Key.DIGIT_5


class Dusk(WorldView):
    def __init__(self) -> None:
        super().__init__()
        self.seconds = 0.0
        self.add_node(Scenery())
        for x, scale in (36, 2), (104, 1.5), (548, 1.5), (606, 2):
            tree = Sprite("tree.png", x=x, y=330, scale=scale, anchor=(0.5, 0.9))
            self.add_node(tree).color = Color(80, 90, 140)
        self.dissolve = fx.Dissolve(size=4, color=GOLD)
        swap = fx.PaletteSwap([(217, 72, 75), (255, 210, 62)], [(70, 190, 120), (190, 130, 240)])
        self.shaders = [fx.Outline(1, GOLD), self.dissolve, swap, fx.Wave(1, length=12), fx.Blur(2)]
        for place, shader in enumerate(self.shaders):
            walker = AnimatedSprite("walker.json", x=100 + 110 * place, y=362, scale=3)
            walker.shader, walker.color = shader, Color(190, 185, 205)
            self.add_node(walker).play("walk_down")

    def on_update(self, dt: float) -> None:
        self.dissolve["amount"] = 0.45 - 0.45 * np.cos(self.seconds * 1.5)
        self.seconds += dt


class Scenery(Node2D):
    seconds = 0.0

    def on_update(self, dt: float) -> None:
        self.seconds += dt

    def on_draw(self, canvas: Canvas, view: View) -> None:
        canvas.rect(0, 0, 640, 320, color=SKY)
        for x, y, light in STARS:
            canvas.circle(x, y, 0.6 + light * 0.7, color=INK.with_alpha(int(70 + light * 185)))
        canvas.circle(520, 84, 30, color=Gradient([(255, 250, 225), (240, 200, 150)], angle=45))
        xs = np.linspace(0, 640, 41)
        for top, length, color in (268, 70, (52, 32, 78)), (296, 45, (30, 26, 60)):
            ridge = top + 14 * np.sin(xs / length) + 6 * np.sin(xs / 23 + top)
            canvas.polygon([*zip(xs, ridge, strict=True), (640, 320), (0, 320)], color=color)
        canvas.rect(0, 320, 640, 160, color=GROUND)
        for number, color in enumerate(TRAILS):
            times = self.seconds + number * 2.3 - np.linspace(1.1, 0, 40)
            path = np.stack([320 + 230 * np.sin(times), 160 + 80 * np.sin(times * 2.7 + number)], 1)
            canvas.polyline(path, thickness=(0, 7), color=Gradient([(*color, 0), color]))
            canvas.circle(path[-1, 0], path[-1, 1], 5, color=Color.WHITE)


class Switches(Node2D):
    """The root. It chooses the effects, and draws the labels, which only the CRT covers."""

    def __init__(self) -> None:
        super().__init__()
        self.world = self.add_node(Dusk())
        self.shockwave = fx.Shockwave((320, 200), 1, radius=380, width=90, strength=9)
        grade = fx.ColorGrade(saturation=0.2, contrast=1.1, tint=(255, 225, 180), brightness=1.3)
        self.choices: list[Shader | Effect]
        self.choices = [fx.Bloom(), fx.Vignette(), fx.Blur(8), grade, fx.Crt()]
        self.chosen = [True, True, False, False, False]

    def on_control(self, actions: Actions) -> None:
        for at, key in enumerate(KEYS):
            self.chosen[at] ^= self.system(Input).pressed(key)
        if actions.pressed("fire"):
            self.shockwave["progress"] = 0

    def on_update(self, dt: float) -> None:
        self.shockwave["progress"] += dt
        on = [each for each, chosen in zip(self.choices, self.chosen, strict=True) if chosen]
        self.system(Game).effects = [each for each in on if isinstance(each, fx.Crt)]
        self.world.effects = [each for each in on if not isinstance(each, fx.Crt)]
        if self.shockwave["progress"] < 1:
            self.world.effects.append(self.shockwave)

    def on_draw(self, canvas: Canvas, view: View) -> None:
        with canvas.in_band(Band.HUD):
            for place, shader in enumerate(self.world.shaders):
                name = type(shader).__name__
                canvas.text(name, 100 + 110 * place, 402, size=17, color=INK, align="center")
            for place, (effect, on) in enumerate(zip(self.choices, self.chosen, strict=True)):
                x, color = 100 + 110 * place, GOLD if on else DIM
                canvas.rect(x - 52, 436, 104, 26, radius=13, outline=1, color=color)
                label = f"{place + 1} {type(effect).__name__}"
                canvas.text(label, x, 440, size=17, color=color, align="center")


def create() -> Game:
    return Game(Switches(), caption="Effects")


if __name__ == "__main__":
    create().run()
