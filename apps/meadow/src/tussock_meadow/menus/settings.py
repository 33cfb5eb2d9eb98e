"""The language, the display and the sound are everyone's; the controls are one player's."""

from tussock.ui import (
    Button,
    Column,
    Dialog,
    FullscreenToggle,
    LanguagePicker,
    Paragraph,
    Rebinder,
    Tabs,
    VolumeSlider,
)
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
    def __init__(self) -> None:
        rebinder = Rebinder(_ACTIONS, controls.whole_keyboard(), reserved=[controls.FULLSCREEN])
        pages = {
            strings.GENERAL: Column(
                LanguagePicker(),
                FullscreenToggle(),
                Paragraph(strings.SHARED, role="hint", padding=10),
                gap=4,
            ),
            strings.SOUND: Column(
                *(VolumeSlider(bus=bus) for bus in ("master", "music", "effects")), gap=4
            ),
            strings.CONTROLS: rebinder,
        }
        super().__init__(
            Tabs(pages, grow=1), Button(strings.BACK, self.close, anchor="center", min_width=140)
        )
        self.panel.gap, self.panel.padding = 6, 14
