"""A player's pause menu."""

from tussock.ui import Button, Dialog, Paragraph, Row
from tussock.values import AnyText, Signal

from .. import saving, strings
from ..world.countryside import Countryside


class PauseMenu(Dialog):
    """One player's pause menu. Its answer is the name of the menu to open next, if any."""

    def __init__(self, why: AnyText, world: Countryside) -> None:
        self.abandoned: Signal[()] = Signal()
        self._world = world
        self._trouble = Paragraph(why, role="error", text_align="center", visible=bool(why))
        self._saver = Button(strings.SAVE, self._save_now, grow=1)
        super().__init__(
            self._trouble,
            Button(strings.RESUME, self.close),
            Row(
                Button(strings.BAG, lambda: self.answer("bag"), grow=1),
                self._saver,
                even=True,
                gap=5,
            ),
            Button(strings.RENAME, lambda: self.answer("name")),
            Button(strings.SETTINGS, lambda: self.answer("settings")),
            Button(strings.ABANDON, self._ask),
            title=strings.PAUSED,
            toggle="pause",
        )
        self.panel.gap, self.panel.padding = 5, (24, 16)

    def _save(self) -> bool:
        return saving.store(self, self._world.record_positions())

    def _save_now(self) -> None:
        saved = self._save()
        self._saver.text = strings.SAVED if saved else strings.SAVE
        self._trouble.text, self._trouble.visible = strings.NOT_SAVED, not saved

    def _ask(self) -> None:
        buttons = {False: strings.BACK, True: strings.ABANDON}
        message = strings.REALLY_ABANDON if self._save() else strings.NOT_SAVED
        Dialog.ask(self, message, buttons, self._leave)

    def _leave(self, sure: bool | None) -> None:
        if sure:
            self.abandoned.emit()
