"""The HUD and the pause menu, which work with the keyboard, a gamepad or the mouse."""

from collections.abc import Callable

from tussock.i18n import _
from tussock.scenegraph import Edge, Node2D
from tussock.ui import Button, Hud, Label, LanguagePicker, Menu, Panel, Prompt, VolumeSlider
from tussock.values import AnyText


class Score(Hud):
    def __init__(self, progress: Callable[[], AnyText]) -> None:
        super().__init__(
            Panel(Label(progress), anchor="top-start", padding=(20, 14)),
            Panel(Prompt("pause", _("Menu")), anchor="top-end", padding=(20, 14)),
        )


class PauseMenu(Menu):
    """The pause menu. The engine remembers the volume and the language for the next run."""

    def __init__(self, world: Node2D) -> None:
        panel = Panel(
            Label(_("Paused"), role="title", text_align="center"),
            Button(_("Resume"), self.close),
            VolumeSlider(),
            LanguagePicker(),
            Button(_("Start again"), Edge("restart")),
            Button(_("Quit"), Edge("quit")),
            min_width=340,
        )
        super().__init__(panel, toggle="pause", pauses=world, role="shaded")
