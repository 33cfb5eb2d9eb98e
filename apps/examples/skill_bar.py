"""Skill bar: buttons on a Hud, with hotkeys and cooldowns, while the game goes on.

1, 2 and 3, or X, Y and B on a pad, or a click, plant something under the bee. The arrows fly it.
"""

from tussock.game import Game
from tussock.i18n import _
from tussock.scenegraph import Actions, InputMap, Node2D, Sprite
from tussock.ui import Column, Hud, IconButton, Panel, Prompt, Row
from tussock.values import AnyText, Rect, Vec2

FIELD = Rect(20, 40, 600, 290)
HOTKEYS = {"flower": ["1", "Pad.X"], "berries": ["2", "Pad.Y"], "tree": ["3", "Pad.B"]}


class Bee(Sprite):
    def __init__(self, garden: Node2D) -> None:
        super().__init__("bee.png", x=320, y=200, scale=2)
        self.garden, self.heading = garden, Vec2()

    def on_control(self, actions: Actions) -> None:
        self.heading = actions.vector().limited(1)

    def on_update(self, dt: float) -> None:
        self.position = FIELD.clamp(*self.position + self.heading * 200 * dt)

    def plant(self, image: str) -> None:
        self.garden.add_node(Sprite(image, x=self.x, y=self.y + 24, scale=2, anchor=(0.5, 1)))


class Skill(IconButton):
    def __init__(self, bee: Bee, hotkey: str, text: AnyText, image: str, seconds: float) -> None:
        super().__init__(image, text, zoom=3, hotkey=hotkey, height=76, min_width=76)
        self.bee, self.image, self.seconds = bee, image, seconds
        self.count = self.seeds = 9

    def on_activate(self) -> None:
        if not self.cooldown:
            self.bee.plant(self.image)
            self.count = self.seeds = self.seeds - 1
            self.cooldown, self.enabled = 1, self.seeds > 0

    def on_update(self, dt: float) -> None:
        self.cooldown = max(self.cooldown - dt / self.seconds, 0)


def create() -> Game:
    root = Node2D()
    root.add_node(Sprite("meadow.png", anchor=(0, 0), scale=2))
    bee = root.add_node(Bee(root.add_node(Node2D(y_sort=True, name="garden"))))
    skills = [
        Skill(bee, "flower", _("Flower"), "flower.png", seconds=0.5),
        Skill(bee, "berries", _("Berries"), "tiles/props/berries.png", seconds=2),
        Skill(bee, "tree", _("Tree"), "tree.png", seconds=5),
    ]
    slots = [
        Column(skill, Prompt(hotkey, anchor="center"), gap=6)
        for skill, hotkey in zip(skills, HOTKEYS, strict=True)
    ]
    root.add_node(Hud(Panel(Row(*slots, even=True), anchor="bottom", padding=10)))
    controls = InputMap.default().merge(HOTKEYS)
    return Game(root, caption=_("Skill bar"), catalogs="ui_translations", input_map=controls)


if __name__ == "__main__":
    create().run()
