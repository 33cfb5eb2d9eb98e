"""The pause screen. The scene stack stops the adventure while this covers it."""

from tussock.draw import Band, Canvas
from tussock.scenegraph import Actions, Input, Node2D, Player, Players, View
from tussock.values import Signal

from .. import controls, strings
from ..art import FAINT, HEROES, INK, NIGHT, Art
from .layout import Fitted, note


class Pause(Node2D):
    def __init__(self, art: Art, unplugged: Player | None) -> None:
        super().__init__()
        self.resumed: Signal[()] = Signal()
        self.abandoned: Signal[()] = Signal()
        self.add_node(Fitted(Notice(art, unplugged), Band.OVERLAY))

    def on_control(self, actions: Actions) -> None:
        players, back = self.system(Players), self.system(Input).pressed(controls.BACK)
        if players.who_pressed("abandon") or (back and not players.active):
            self.abandoned.emit()
        elif back or any(players.who_pressed(a) for a in ("pause", "ui_confirm")):
            self.resumed.emit()


class Notice(Node2D):
    def __init__(self, art: Art, unplugged: Player | None) -> None:
        super().__init__()
        self._art, self._unplugged = art, unplugged

    def on_draw(self, canvas: Canvas, view: View) -> None:
        players, lines = self.system(Players), []
        if self._unplugged and not self._unplugged.active:
            seat = self._unplugged.index
            lines.append((strings.UNPLUGGED.format(name=strings.HEROES[seat]), HEROES[seat]))
            lines.append((strings.PLUG_IN.format(button=controls.PAD_CONFIRM), HEROES[seat]))
        if players.active:
            resume, abandon = (controls.prompts(players, a) for a in ("ui_confirm", "abandon"))
            lines.append((strings.RESUME.format(buttons=resume), INK))
            lines.append((strings.ABANDON.format(buttons=abandon), FAINT))
        canvas.rect(0, 0, view.width, view.height, color=NIGHT.with_alpha(130))
        texts = [(strings.PAUSED, 16, INK), *((line, 9, color) for line, color in lines)]
        x, y = view.width / 2, view.height / 2
        box = note(canvas, self._art, texts, x, y, view.width - 16, padding=10)
        canvas.image(self._art.lamb.frames[0], box.x + 24, box.y - 7)
