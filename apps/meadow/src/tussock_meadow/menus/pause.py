"""A player's pause menu."""

from tussock.ui import Button, Dialog, Paragraph
from tussock.values import AnyText, Signal

from .. import strings


class PauseMenu(Dialog):
    """Its answer is the name of the menu to open next, if any."""

    def __init__(self, why: AnyText) -> None:
        self.abandoned: Signal[()] = Signal()
        super().__init__(
            Paragraph(why, role="error", text_align="center", visible=bool(why)),
            Button(strings.RESUME, self.close),
            Button(strings.BAG, lambda: self.answer("bag")),
            Button(strings.RENAME, lambda: self.answer("name")),
            Button(strings.SETTINGS, lambda: self.answer("settings")),
            Button(strings.ABANDON, self._ask),
            title=strings.PAUSED,
            toggle="pause",
        )
        self.panel.gap, self.panel.padding = 5, (24, 16)

    def _ask(self) -> None:
        buttons = {False: strings.BACK, True: strings.ABANDON}
        Dialog.ask(self, strings.REALLY_ABANDON, buttons, self._leave)

    def _leave(self, sure: bool | None) -> None:
        if sure:
            self.abandoned.emit()
