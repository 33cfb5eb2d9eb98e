"""The overlays that cover a floor: the pack, the help and the ending."""

from tussock.scenegraph import Pop, Screen, ScreenActions

from ..adventure import Adventure
from ..controls import prompts
from ..rules import Drop, Use
from ..skins import in_every_look
from ..skins.pages import paint_ending, paint_help, paint_pack
from ..views import EndingView, PackView, Prompts


class Pack(Screen):
    """Pops with the command that was chosen. It keeps its place in the list when it is closed."""

    skins = in_every_look(paint_pack)
    overlay = True

    def __init__(self) -> None:
        super().__init__()
        self._slot = 0

    def on_add(self) -> None:
        self._items = tuple(self.system(Adventure).run.hero.pack)
        self._slot = max(min(self._slot, len(self._items) - 1), 0)

    def on_input(self, actions: ScreenActions) -> Pop | None:
        if actions.pressed("ui_cancel") or actions.pressed("pack"):
            return Pop()
        if not self._items:
            return None
        if way := actions.step:
            self._slot = (self._slot + way[1]) % len(self._items)
        if actions.pressed("act"):
            return Pop(Use(self._slot))
        return Pop(Drop(self._slot)) if actions.pressed("drop") else None

    def view(self) -> PackView:
        return PackView(self._items, self._slot, prompts(self))


class Help(Screen):
    skins = in_every_look(paint_help)
    overlay = True

    def on_input(self, actions: ScreenActions) -> Pop | None:
        return Pop() if any(map(actions.pressed, ("ui_cancel", "ui_confirm", "help"))) else None

    def view(self) -> Prompts:
        return prompts(self)


class Ending(Screen):
    """The ending. Only cancel closes it, as whoever has just died may still be tapping confirm."""

    skins = in_every_look(paint_ending)
    overlay = True

    def on_input(self, actions: ScreenActions) -> str | None:
        return "leave" if actions.pressed("ui_cancel") else None

    def view(self) -> EndingView:
        run = self.system(Adventure).run
        return EndingView(
            run.fate, run.killer, run.depth, run.turn, run.hero.kills, run.score, prompts(self)
        )
