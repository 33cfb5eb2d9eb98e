"""The game's wiring, and the way from one screen to the next."""

from tussock.game import Assets, Game
from tussock.scenegraph import Actions, Input, Node2D, SceneStack
from tussock.text import FontStack

from . import controls, strings
from .art import HEROES, NIGHT, Art
from .progress import Progress
from .screens.adventure import Adventure
from .screens.cameras import FitCameras
from .screens.ending import Ending
from .screens.title import Title

_JAPANESE = "fonts/NotoSansCJKjp-Subset.otf"


def create(width: int | None = None, height: int | None = None) -> Game:
    """The game, ready to `run` or to hand to a Harness. config.toml has its defaults."""
    assets = Assets("media")
    art = Art.load(assets)
    return Game(
        Meadow(art),
        systems=[art.theme],
        window_size=(width, height) if width and height else None,
        caption=strings.CAPTION,
        assets=assets,
        catalogs="locales",
        font=FontStack(locales={"ja": _JAPANESE}),
        background=NIGHT,
        seats=len(HEROES),
        device=None,
        input_map=controls.whole_keyboard(),
    )


class Meadow(Node2D):
    """The root. Screens say what happened by signal, and only this decides what comes next."""

    def __init__(self, art: Art) -> None:
        super().__init__()
        self._art = art
        self._scenes = self.add_component(SceneStack())
        self.add_component(FitCameras())
        self.show_title()

    def on_control(self, actions: Actions) -> None:
        if self.system(Input).pressed(controls.FULLSCREEN):
            game = self.system(Game)
            game.fullscreen = not game.fullscreen

    def show_title(self) -> None:
        self._scenes.reset(Title(self._art)).started.connect(self.play)

    def play(self, progress: Progress) -> None:
        scene = self._scenes.reset(Adventure(self._art, progress))
        scene.abandoned.connect(self.show_title)
        scene.finished.connect(self._show_ending)

    def _show_ending(self, progress: Progress) -> None:
        self._scenes.reset(Ending(self._art, progress)).dismissed.connect(self.show_title)
