"""Rebinding: a screen of controls, whose changes are kept as plain data.

Escape or Start opens and closes it. A game would put `Garden.stored` in its settings file, and
start with `DEFAULTS.with_data(stored)`.
"""

from tussock.game import Game
from tussock.i18n import _
from tussock.scenegraph import Actions, InputMap, Node2D, Player, Sprite
from tussock.ui import Hud, Label, Menu, Panel, Prompt, Rebinder
from tussock.values import AnyText, Rect, Vec2

FIELD = Rect(20, 20, 600, 440)
DEFAULTS = InputMap.default().merge(
    {
        "hurry": ["LeftShift", "Pad.RightTrigger"],
        "spin": ["Space", "Pad.A"],
        "grow": ["Mouse.Left", "Pad.X"],
        "pause": ["Escape", "Pad.Start"],
    }
)
ROWS: dict[str, AnyText | tuple[AnyText, AnyText]] = {
    "move_y": (_("Fly up"), _("Fly down")),
    "move_x": (_("Fly left"), _("Fly right")),
    "hurry": _("Hurry"),
    "spin": _("Spin"),
    "grow": _("Puff up"),
}


class Bee(Sprite):
    def __init__(self) -> None:
        super().__init__("bee.png", x=320, y=240, scale=2)
        self.velocity, self.spin = Vec2(), 0.0

    def on_control(self, actions: Actions) -> None:
        self.velocity = actions.vector().limited(1) * (160 + 240 * actions.axis("hurry"))
        self.spin = 720 * actions.axis("spin")
        self.scale = 2 + 2 * actions.axis("grow")

    def on_update(self, dt: float) -> None:
        self.position = FIELD.clamp(*self.position + self.velocity * dt)
        self.angle = self.angle + self.spin * dt if self.spin else 0


class Garden(Node2D):
    def __init__(self) -> None:
        super().__init__()
        self.stored = DEFAULTS.to_data(DEFAULTS)
        self.add_node(Sprite("meadow.png", anchor=(0, 0), scale=2))
        self.add_node(Bee())
        hints = Panel(Prompt("spin", _("Spin")), Prompt("pause", _("Controls")), padding=8)
        hud = self.add_node(Hud(hints, align="bottom-start"))

        screen = Rebinder(ROWS, DEFAULTS, reserved=DEFAULTS["pause"].controls)
        screen.changed.connect(self.store)
        title = Label(_("Controls"), role="heading", text_align="center")
        menu = self.add_node(Menu(Panel(title, screen), toggle="pause", role="shaded"))
        menu.opened.connect(lambda: setattr(hud, "visible", False))
        menu.closed.connect(lambda: setattr(hud, "visible", True))
        menu.open()

    def store(self, player: Player) -> None:
        self.stored = player.input_map.to_data(DEFAULTS)


def create() -> Game:
    return Game(Garden(), caption=_("Rebinding"), catalogs="ui_translations", input_map=DEFAULTS)


if __name__ == "__main__":
    create().run()
