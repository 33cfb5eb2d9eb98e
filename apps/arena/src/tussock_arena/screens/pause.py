"""The pause screen. The scene stack stops the round while this covers it."""

from tussock.draw import Band
from tussock.scenegraph import Actions, Input, Player, Players
from tussock.ui import Button, Column, Menu, Panel, Prompt
from tussock.values import Signal, Speaker

from .. import controls, strings
from ..art import CORE, NIGHT, PILOTS
from .theme import DESIGN_SIZE, frame, label


class Pause(Menu):
    def __init__(self, unplugged: Player | None) -> None:
        shortcuts = ("pause", "abandon", "ui_cancel")
        super().__init__(
            role="shaded", design_size=DESIGN_SIZE, band=Band.OVERLAY, passes=shortcuts
        )
        self.resumed: Signal[()] = Signal()
        self.abandoned: Signal[()] = Signal()
        self._unplugged = unplugged
        self._notice = Column(visible=unplugged is not None)
        if unplugged:
            whose = strings.UNPLUGGED.format(number=unplugged.index + 1)
            for line in (whose, strings.PLUG_IN.format(button=controls.PAD_CONFIRM)):
                self._notice.add_node(label(line, 18, PILOTS[unplugged.index]))
        self._choices = Column(
            Button(strings.RESUME, self.resumed.emit),
            Button(strings.ABANDON, self.abandoned.emit),
        )
        for button, action in zip(self._choices.widgets, shortcuts, strict=False):
            button.add_node(Prompt(action, anchor="end"))
        parts = label(strings.PAUSED, 40), self._notice, self._choices
        self.add_node(Panel(*parts, role=frame(CORE, NIGHT), padding=20, gap=14, min_width=380))

    def on_add(self) -> None:
        self.system(Speaker).bus("music").fade_to(0.35, 0.3)

    def on_remove(self) -> None:
        self.system(Speaker).bus("music").fade_to(1, 0.3)

    def on_control(self, actions: Actions) -> None:
        players, back = self.system(Players), self.system(Input).pressed(controls.BACK)
        if players.who_pressed("abandon") or (back and not players.active):
            self.abandoned.emit()
        elif back or any(players.who_pressed(a) for a in ("pause", "ui_cancel")):
            self.resumed.emit()

    def on_update(self, dt: float) -> None:
        self._notice.visible = bool(self._unplugged and not self._unplugged.active)
        self._choices.visible = bool(self.system(Players).active)
