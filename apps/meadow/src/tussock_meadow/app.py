"""The game's wiring, and the way from one screen to the next."""

from functools import partial

from tussock.game import Assets, Game
from tussock.scenegraph import Actions, Fresh, Input, Node2D, Replace, SceneStack
from tussock.text import FontStack

from . import controls, strings
from .art import HEROES, NIGHT, Art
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
    """The root. A scene takes an edge by name, and only this says where each leads."""

    def __init__(self, art: Art) -> None:
        super().__init__()
        scenes = {"title": Title, "adventure": Adventure, "ending": Ending}
        stack = SceneStack(
            "title",
            scenes={name: Fresh(partial(kind, art)) for name, kind in scenes.items()},
            edges={
                "title": {"play": "adventure"},
                "adventure": {"abandon": "title", "finish": Replace("ending", fade=1)},
                "ending": {"dismiss": "title"},
            },
        )
        self.add_component(stack)
        self.add_component(FitCameras())

    def on_control(self, actions: Actions) -> None:
        if self.system(Input).pressed(controls.FULLSCREEN):
            game = self.system(Game)
            game.fullscreen = not game.fullscreen
