"""The pause screen. The scene stack stops the round while this covers it."""

from tussock.draw import Band, Canvas
from tussock.scenegraph import Actions, Input, Node2D, Player, Players, View
from tussock.values import Rect, Signal

from .. import controls, strings
from ..art import CORE, FAINT, INK, NIGHT, PILOTS
from .layout import Fitted, centered, label, panel


class Pause(Node2D):
    def __init__(self, unplugged: Player | None) -> None:
        super().__init__()
        self.resumed: Signal[()] = Signal()
        self.abandoned: Signal[()] = Signal()
        self.add_node(Fitted(Notice(unplugged), Band.OVERLAY))

    def on_control(self, actions: Actions) -> None:
        players, back = self.system(Players), self.system(Input).pressed(controls.BACK)
        if players.who_pressed("abandon") or (back and not players.active):
            self.abandoned.emit()
        elif back or any(players.who_pressed(a) for a in ("pause", "ui_confirm")):
            self.resumed.emit()


class Notice(Node2D):
    def __init__(self, unplugged: Player | None) -> None:
        super().__init__()
        self._unplugged = unplugged

    def on_draw(self, canvas: Canvas, view: View) -> None:
        players, lines = self.system(Players), []
        if self._unplugged and not self._unplugged.active:
            seat = self._unplugged.index
            lines.append((strings.UNPLUGGED.format(number=seat + 1), PILOTS[seat]))
            lines.append((strings.PLUG_IN.format(button=controls.PAD_CONFIRM), PILOTS[seat]))
        if players.active:
            resume, abandon = (controls.prompts(players, a) for a in ("ui_confirm", "abandon"))
            lines.append((strings.RESUME.format(buttons=resume), INK))
            lines.append((strings.ABANDON.format(buttons=abandon), FAINT))
        canvas.rect(0, 0, view.width, view.height, color=NIGHT.with_alpha(150))
        x, y = view.width / 2, view.height / 2
        widest = max((canvas.layout(line).width for line, _ in lines), default=0)
        room = min(max(widest, 300), view.width - 60)
        box = Rect.from_center(x, y, room + 40, 88 + 26 * len(lines))
        canvas.rect(*box, color=NIGHT)
        panel(canvas, box, CORE)
        label(canvas, strings.PAUSED, centered(x, box.y + 16, room, 40), INK)
        for row, (line, color) in enumerate(lines):
            label(canvas, line, centered(x, box.y + 72 + 26 * row, room, 18), color)
