"""The screens that are a list of choices."""

from tussock.game import Game, Saves
from tussock.scenegraph import Pop, Random, Screen, ScreenActions

from ..adventure import Adventure
from ..skins import in_every_look, next_skin
from ..skins.menus import paint_dialog, paint_title
from ..views import MenuView


class _Menu(Screen):
    choices: tuple[str, ...] = ()

    def __init__(self) -> None:
        super().__init__()
        self._index = 0

    def choose(self, choice: str) -> Pop | str | None:
        game = self.system(Game)
        if choice == "skin":
            next_skin(game)
        elif choice == "language":
            game.locale = game.translator.next_locale()
        else:
            return choice
        return None

    def on_input(self, actions: ScreenActions) -> Pop | str | None:
        if way := actions.step:
            self._index = (self._index + way[1]) % len(self.choices)
        if actions.pressed("ui_confirm"):
            return self.choose(self.choices[self._index])
        if self.overlay and (actions.pressed("ui_cancel") or actions.pressed("menu")):
            return Pop()
        return None


class Title(_Menu):
    skins = in_every_look(paint_title)

    def on_add(self) -> None:
        self._adventure = self.system(Adventure)
        saved = ("continue",) if self._adventure.load(self.system(Saves)) else ()
        self.choices = (*saved, "new", "help", "skin", "language", "quit")
        self._index = 0

    def on_resume(self, value: object) -> None:
        if value is True:
            self.go(self._begin())

    def choose(self, choice: str) -> Pop | str | None:
        if choice == "continue":
            return f"floor {self._adventure.run.depth}"
        if choice == "new":
            return "confirm" if "continue" in self.choices else self._begin()
        return super().choose(choice)

    def _begin(self) -> str:
        self._adventure.begin(self.system(Random).getrandbits(32))
        return "floor 1"

    def view(self) -> MenuView:
        return MenuView("title", self.choices, self.choices[self._index], self._adventure.notice)


class Pause(_Menu):
    skins = in_every_look(paint_dialog)
    overlay = True
    choices = ("resume", "help", "skin", "language", "leave")

    def choose(self, choice: str) -> Pop | str | None:
        return Pop() if choice == "resume" else super().choose(choice)

    def view(self) -> MenuView:
        return MenuView("pause", self.choices, self.choices[self._index])


class Confirm(_Menu):
    """Pops with whether the saved game may be replaced."""

    skins = in_every_look(paint_dialog)
    overlay = True
    choices = ("keep", "replace")

    def choose(self, choice: str) -> Pop:
        return Pop(choice == "replace")

    def view(self) -> MenuView:
        return MenuView("confirm", self.choices, self.choices[self._index])
