"""Game menu: a pause menu, with a page of settings and a question before quitting.

Escape or Start opens and closes it. While it is open, the keys that fly the bee work the menu.
"""

from tussock.game import Game
from tussock.i18n import _
from tussock.scenegraph import Actions, InputMap, Node2D, Sprite
from tussock.ui import (
    Button,
    Dialog,
    Hud,
    Label,
    LanguagePicker,
    Menu,
    Panel,
    Prompt,
    Slider,
    Toggle,
)
from tussock.values import Rect, Vec2

FIELD = Rect(20, 20, 600, 440)


class Bee(Sprite):
    def __init__(self) -> None:
        super().__init__("bee.png", x=120, y=240, scale=2)
        self.speed, self.heading = 200.0, Vec2()

    def on_control(self, actions: Actions) -> None:
        self.heading = actions.vector().limited(1)

    def on_update(self, dt: float) -> None:
        self.position = FIELD.clamp(*self.position + self.heading * self.speed * dt)

    def set_speed(self, speed: float) -> None:
        self.speed = speed


class PauseMenu(Menu):
    def __init__(self, bee: Bee) -> None:
        self.bee = bee
        panel = Panel(
            Label(_("Paused"), role="title", text_align="center"),
            Button(_("Resume"), self.close),
            Button(_("Settings"), self.show_settings),
            Button(_("Quit"), self.ask_to_quit),
            min_width=240,
        )
        super().__init__(panel, toggle="pause", role="shaded")

    def show_settings(self) -> None:
        game, bee = self.system(Game), self.bee
        page = Dialog(
            Slider(_("Speed"), bee.set_speed, value=bee.speed, minimum=100, maximum=400, step=50),
            Toggle(_("Fullscreen"), self.set_fullscreen, value=game.fullscreen),
            LanguagePicker(),
            title=_("Settings"),
        )
        page.panel.add_node(Button(_("Back"), page.close))
        page.open_over(self)

    def set_fullscreen(self, on: bool) -> None:
        self.system(Game).fullscreen = on

    def ask_to_quit(self) -> None:
        answers = {False: _("Keep playing"), True: _("Quit")}
        Dialog.ask(self, _("Leave the meadow?"), answers, self.quit_if)

    def quit_if(self, sure: bool | None) -> None:
        if sure:
            self.system(Game).close()


def create() -> Game:
    root = Node2D()
    root.add_node(Sprite("meadow.png", anchor=(0, 0), scale=2))
    bee = root.add_node(Bee())
    root.add_node(Hud(Panel(Prompt("pause", _("Menu")), anchor="bottom-start", padding=8)))
    root.add_node(PauseMenu(bee)).open()
    controls = InputMap.default().merge({"pause": ["Escape", "Pad.Start"]})
    return Game(root, caption=_("Game menu"), catalogs="ui_translations", input_map=controls)


if __name__ == "__main__":
    create().run()
