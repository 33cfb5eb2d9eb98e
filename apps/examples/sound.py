"""Sound: effects with a pitch and a delay, and a sound that follows a node.

Space jumps, Enter plays three notes in exact time, and B makes a boom at the tree.
The arrows fly the bee, which listens: the chiming flower is louder as it comes near.
"""

from tussock.game import Game
from tussock.scenegraph import Actions, InputMap, Listener, Node2D, Random, Sprite
from tussock.ui import Hud, Panel, Prompt, Row
from tussock.values import Rect, Speaker, Vec2

FIELD = Rect(20, 20, 600, 400)
TREE = Vec2(80, 200)
KEYS = {"jump": ["Space", "Pad.A"], "notes": ["Enter", "Pad.X"], "boom": ["B", "Pad.B"]}


class Bee(Sprite):
    def __init__(self) -> None:
        super().__init__("bee.png", x=240, y=240, scale=2)
        self.heading = Vec2()
        self.add_component(Listener())

    def on_control(self, actions: Actions) -> None:
        self.heading = actions.vector().limited(1)
        speaker = self.system(Speaker)
        if actions.pressed("jump"):
            speaker.play("jump.wav", pitch=self.system(Random).uniform(0.9, 1.1))
        if actions.pressed("notes"):
            for beat, semitones in enumerate((0, 4, 7)):
                speaker.play("blip.wav", pitch=2 ** (semitones / 12), delay=beat * 0.12)
        if actions.pressed("boom"):
            speaker.play("boom.wav", at=TREE)

    def on_update(self, dt: float) -> None:
        self.position = FIELD.clamp(*self.position + self.heading * 200 * dt)


class Chime(Sprite):
    def on_add(self) -> None:
        self.voice = self.system(Speaker).play("coin.wav", loop=True, at=self, reach=260)


def create() -> Game:
    root = Node2D()
    root.add_node(Sprite("meadow.png", anchor=(0, 0), scale=2))
    root.add_node(Sprite("tree.png", x=TREE.x, y=TREE.y, scale=2))
    root.add_node(Chime("flower.png", x=540, y=240, scale=3))
    root.add_node(Bee())
    prompts = Row(*(Prompt(name, name.title()) for name in KEYS), gap=20)
    root.add_node(Hud(Panel(prompts, anchor="bottom", padding=8)))
    return Game(root, caption="Sound", input_map=InputMap.default().merge(KEYS))


if __name__ == "__main__":
    create().run()
