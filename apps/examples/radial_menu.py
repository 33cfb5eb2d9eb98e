"""Radial menu: a wheel that is open while a button is held.

Hold Space or the left trigger, point with the arrows, the stick or the mouse, and let go to plant.
The bee stays still meanwhile, as the menu takes its player's input.
"""

from functools import partial

from tussock.game import Game
from tussock.i18n import _
from tussock.scenegraph import Actions, InputMap, Node2D, Sprite
from tussock.ui import Hud, Panel, Prompt, RadialItem, RadialMenu, Row
from tussock.values import Rect, Vec2

FIELD = Rect(20, 40, 600, 380)
THINGS = [
    (_("Flower"), "flower.png"),
    (_("Berries"), "tiles/props/berries.png"),
    (_("Tree"), "tree.png"),
    (_("Bunny"), "bunny.png"),
    (_("Queen"), "bee.png"),
]


class Bee(Sprite):
    def __init__(self, garden: Node2D) -> None:
        super().__init__("bee.png", x=320, y=240, scale=2)
        self.garden, self.heading = garden, Vec2()

    def on_control(self, actions: Actions) -> None:
        self.heading = actions.vector().limited(1)

    def on_update(self, dt: float) -> None:
        self.position = FIELD.clamp(*self.position + self.heading * 200 * dt)

    def plant(self, image: str) -> None:
        self.garden.add_node(Sprite(image, x=self.x, y=self.y + 40, scale=2, anchor=(0.5, 1)))


def create() -> Game:
    root = Node2D()
    root.add_node(Sprite("meadow.png", anchor=(0, 0), scale=2))
    bee = root.add_node(Bee(root.add_node(Node2D(y_sort=True))))
    items = [
        RadialItem(image, text, partial(bee.plant, image), zoom=3, width=56, height=56)
        for text, image in THINGS
    ]
    items[-1].enabled = False
    hints = Row(Prompt(["move_x", "move_y"], _("Fly")), Prompt("wheel", _("Plant")), gap=16)
    root.add_node(Hud(Panel(hints, anchor="bottom", padding=(12, 6))))
    root.add_node(RadialMenu(*items, trigger="wheel"))
    controls = InputMap.default().merge({"wheel": ["Space", "Pad.LeftTrigger"]})
    return Game(root, caption=_("Radial menu"), catalogs="ui_translations", input_map=controls)


if __name__ == "__main__":
    create().run()
