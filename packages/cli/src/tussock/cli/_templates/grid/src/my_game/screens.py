"""The screen turns input into moves, and the state of the game into a view."""

from tussock.i18n import _, ngettext
from tussock.scenegraph import Quit, Screen, ScreenActions, Skins

from .rules import PLANS, Room
from .skins import glyphs
from .views import WarehouseView

TITLE = _("Room {number} of {total}")
MOVES = ngettext("{n} move", "{n} moves")
GOAL = _("Push every crate onto a mark.")
SOLVED = _("Solved! Press Enter.")
HELP = _("Arrows: move   Backspace: undo   Esc: quit")


class Warehouse(Screen):
    skins = Skins(glyphs=glyphs)

    def __init__(self) -> None:
        super().__init__()
        self.start(0)

    def start(self, number: int) -> None:
        self.number = number
        self.history = [Room.parse(PLANS[number])]

    def on_input(self, actions: ScreenActions) -> Quit | None:
        room = self.history[-1]
        if actions.pressed("ui_cancel"):
            return Quit()
        if actions.repeated("undo") and len(self.history) > 1:
            self.history.pop()
        elif room.solved:
            if actions.pressed("ui_confirm"):
                self.start((self.number + 1) % len(PLANS))
        elif actions.step and (after := room.after(*actions.step)) != room:
            self.history.append(after)
        return None

    def view(self) -> WarehouseView:
        room = self.history[-1]
        return WarehouseView(
            room,
            title=TITLE.format(number=self.number + 1, total=len(PLANS)),
            moves=MOVES.format(n=len(self.history) - 1),
            news=SOLVED if room.solved else GOAL,
            help=HELP,
        )
