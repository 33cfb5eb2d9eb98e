"""What is drawn over the map. Keyboard, gamepad and mouse all work it."""

from tussock.i18n import _
from tussock.scenegraph import SceneStack
from tussock.ui import Button, Hud, Label, LanguagePicker, Menu, Panel, Prompt, VolumeSlider

THEME = "ui/wood.toml"
# Translators: {found} and {total} count stars.
STARS = _("Stars: {found} of {total}")
WON = _("You found every star!")


class Score(Hud):
    def __init__(self) -> None:
        self.label = Label("")
        super().__init__(
            Panel(self.label, anchor="top-start", padding=(20, 14)),
            Panel(Prompt("pause", _("Menu")), anchor="top-end", padding=(20, 14)),
            theme=THEME,
        )

    def show(self, found: int, total: int) -> None:
        self.label.text = WON if found == total else STARS.format(found=found, total=total)


class PauseMenu(Menu):
    """The engine remembers the volume and the language for the next run."""

    def __init__(self) -> None:
        panel = Panel(
            Label(_("Paused"), role="title", text_align="center"),
            Button(_("Resume"), self.close),
            VolumeSlider(),
            LanguagePicker(),
            Button(_("Start again"), self.restart),
            Button(_("Quit"), self.quit),
            min_width=340,
        )
        super().__init__(panel, toggle="pause", role="shaded", theme=THEME)

    def restart(self) -> None:
        self.system(SceneStack).go("restart")

    def quit(self) -> None:
        self.system(SceneStack).go("quit")
