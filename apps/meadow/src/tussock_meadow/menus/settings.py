"""The settings. The language and the display are everyone's, and the controls are one player's."""

from tussock.game import Game
from tussock.ui import Button, Column, Dialog, LanguagePicker, Paragraph, Rebinder, Tabs, Toggle
from tussock.values import AnyText

from .. import controls, strings

_ACTIONS: dict[str, AnyText | tuple[AnyText, AnyText]] = {
    "move_y": (strings.UP, strings.DOWN),
    "move_x": (strings.LEFT, strings.RIGHT),
    "hop": strings.JUMP,
    "talk": strings.TALK,
    "bag": strings.BAG,
    "pause": strings.PAUSE,
}


class SettingsMenu(Dialog):
    def __init__(self, game: Game) -> None:
        self._game = game
        self._fullscreen = Toggle(strings.FULLSCREEN, self._set_fullscreen, value=game.fullscreen)
        rebinder = Rebinder(_ACTIONS, controls.whole_keyboard(), reserved=[controls.FULLSCREEN])
        pages = {
            strings.GENERAL: Column(
                LanguagePicker(),
                self._fullscreen,
                Paragraph(strings.SHARED, role="hint", padding=10),
                gap=4,
            ),
            strings.CONTROLS: rebinder,
        }
        super().__init__(
            Tabs(pages, grow=1), Button(strings.BACK, self.close, anchor="center", min_width=140)
        )
        self.panel.gap, self.panel.padding = 6, 14

    def on_update(self, dt: float) -> None:
        """A key, or another player's settings, may have changed it."""
        self._fullscreen.value = self._game.fullscreen

    def _set_fullscreen(self, on: bool) -> None:
        self._game.fullscreen = on
