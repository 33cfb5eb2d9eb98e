"""The game's wiring, and the way from one scene to the next."""

from tussock.game import Game
from tussock.scenegraph import Fresh, Replace, SceneStack

from . import controls, strings
from .progress import Progress
from .screens.adventure import Adventure
from .screens.title import Title
from .theme import NIGHT, dusk


def create(width: int = 1280, height: int = 720) -> Game:
    """Returns the game, for a window of this size. config.toml has its other options."""
    scenes = SceneStack(
        "title",
        scenes={
            "title": Fresh(Title),
            "adventure": Fresh(lambda progress=None: Adventure(progress or Progress())),
        },
        edges={
            "title": {"play": Replace("adventure", fade=0.8)},
            "adventure": {
                "retry": Replace("adventure", fade=0.6),
                "leave": Replace("title", fade=0.8),
            },
        },
    )
    return Game(
        scenes,
        window_size=(width, height),
        caption=strings.CAPTION,
        theme=dusk(),
        background=NIGHT,
        seats=2,
        input_map=controls.whole_keyboard(),
    )
