"""Cutscene: one `async def` fades in, walks, talks, asks a question and mends a windmill.

Enter or Space goes on and chooses, and Escape skips. Afterwards the arrows walk, and Space by the
miller starts it again.
"""

from tussock.draw import Canvas
from tussock.game import Game
from tussock.scenegraph import (
    Actions,
    AnimatedSprite,
    CharacterBody,
    InputMap,
    Node2D,
    PlayerController,
    Sprite,
    View,
    WalkAnimation,
    all_of,
    animate,
    wait,
    walk_to,
)
from tussock.ui import DialogueBox, DialogueChoice, DialogueLine, Hud, Prompt
from tussock.values import Color, Ease, Rect, Tween

TREES = [(18, 62), (52, 46), (96, 54), (150, 44), (300, 60), (272, 44), (308, 132), (24, 150)]
FLOWERS = [(70, 76), (80, 84), (168, 66), (256, 112), (268, 120), (244, 150), (110, 140)]
PUSH, WATCH = DialogueChoice("Give them a push"), DialogueChoice("Wait for the wind")


class Hero(AnimatedSprite):
    def __init__(self) -> None:
        super().__init__("walker.aseprite", anchor=(0.5, 1))
        self.add_component(CharacterBody(56))
        self.add_component(WalkAnimation())


class Sails(Sprite):
    spin = 0.0

    def on_update(self, dt: float) -> None:
        self.angle += self.spin * dt


class Curtain(Node2D):
    """Black bars of `depth` pixels. At 90 they meet."""

    depth = 90.0

    def on_draw(self, canvas: Canvas, view: View) -> None:
        canvas.rect(0, 0, 320, self.depth, color=Color.BLACK)
        canvas.rect(0, 180 - self.depth, 320, self.depth, color=Color.BLACK)


class Mill(Node2D):
    def __init__(self) -> None:
        super().__init__()
        field = self.add_node(Node2D(y_sort=True))
        field.add_node(Sprite("meadow.png", anchor=(0, 0)))
        for image, points in ("tree.png", TREES), ("flower.png", FLOWERS):
            for x, y in points:
                field.add_node(Sprite(image, x=x, y=y, anchor=(0.5, 1)))
        tower = field.add_node(Sprite("windmill/tower.png", x=220, y=98, anchor=(0.5, 1)))
        self.sails = tower.add_node(Sails("windmill/sails.png", y=-46, angle=20))
        self.miller = field.add_node(Sprite("bunny.png", x=186, y=104, anchor=(0.5, 1)))
        self.hero = field.add_node(Hero())
        self.controller = self.hero.add_component(PlayerController())
        self.curtain = self.add_node(Curtain())
        self.shade = self.add_node(Curtain())
        self.hint = self.add_node(Hud(Prompt("skip", "Skip", anchor="top-end", margin=3)))
        self.box = self.add_node(DialogueBox(rows=2, passes=["skip"]))
        self.pushed = False

    def on_add(self) -> None:
        self.cutscene = self.run_script(self.intro())

    def on_control(self, actions: Actions) -> None:
        if actions.pressed("skip"):
            self.cutscene.skip()
        is_near = self.hero.position.distance_to(self.miller.position) < 40
        if actions.pressed("fire") and is_near and self.cutscene.done:
            self.cutscene = self.run_script(self.intro())

    def on_update(self, dt: float) -> None:
        if self.cutscene.done:
            self.hero.position = Rect(8, 28, 304, 148).clamp(*self.hero.position)

    async def intro(self) -> None:
        self.hero.remove_component(self.controller)
        self.hero.teleport(-10, 116)
        self.hint.visible, self.curtain.depth, self.sails.spin = True, 22, 0
        await all_of(animate(self.shade, "opacity", Tween(1, 0, 1.5)), walk_to(self.hero, 120))
        await self.hop()
        await walk_to(self.hero, 162, 104)
        await self.say("A visitor! My sails have not turned since Tuesday.")
        self.pushed = await self.say("What would you do?", PUSH, WATCH) is PUSH
        if self.pushed:
            await walk_to(self.hero, 196, 114)
            await walk_to(self.hero, 220, 100)
            await animate(self.sails, "angle", Tween(20, 0, 0.3, yoyo=True, repeat=2))
        else:
            await wait(2)
        await all_of(animate(self.sails, "spin", Tween(0, 70, 2)), self.hop(3))
        await self.say("Strong arms! Thank you." if self.pushed else "Patience! I must try that.")
        await animate(self.curtain, "depth", Tween(22, 0, 0.5))
        self.hint.visible = False
        self.hero.add_component(self.controller)

    async def say(self, text: str, *choices: DialogueChoice) -> DialogueChoice | None:
        return await self.box.say(DialogueLine(text, speaker="Miller", choices=choices))

    async def hop(self, times: int = 1) -> None:
        for _ in range(times):
            await animate(self.miller, "y", Tween(104, 94, 0.16, ease=Ease.OUT_QUAD))
            await animate(self.miller, "y", Tween(94, 104, 0.16, ease=Ease.IN_QUAD))


def create() -> Game:
    return Game(
        Mill(),
        width=320,
        height=180,
        window_size=(1280, 720),
        pixel_art=True,
        theme="pixel",
        input_map=InputMap.default().merge({"skip": ["Escape", "Pad.Start"]}),
        caption="Cutscene",
    )


if __name__ == "__main__":
    create().run()
