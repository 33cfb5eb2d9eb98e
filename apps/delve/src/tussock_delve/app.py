"""The game's wiring, and the graph of its scenes."""

from functools import partial

from tussock.game import Game
from tussock.scenegraph import Actions, Fresh, Node2D, Push, Quit, Replace, Reset, SceneStack

from . import controls, strings
from .adventure import Adventure
from .rules import BOTTOM
from .screens.floor import FloorScreen
from .screens.menus import Confirm, Pause, Title
from .screens.pages import Ending, Help, Pack
from .skins import next_skin
from .skins.brush import COLUMNS, ROWS

_FADE = 0.25


def create() -> Game:
    """The game, ready to `run` or to hand to a Harness."""
    return Game(
        Delve(),
        systems=[Adventure()],
        caption=strings.CAPTION,
        console=(COLUMNS, ROWS),
        pacing="turns",
        palette="palette.toml",
        skin="sprites",
        input_map=controls.input_map(),
    )


class Delve(Node2D):
    """The root. Screens name the edge that they leave by, and only this knows where it leads."""

    def __init__(self) -> None:
        super().__init__()
        floors = {depth: f"floor {depth}" for depth in range(1, BOTTOM + 1)}
        to = {depth: Replace(name, fade=_FADE) for depth, name in floors.items()}
        self.scenes = self.add_component(
            SceneStack(
                "title",
                scenes={
                    "title": Title,
                    **{name: partial(FloorScreen, depth) for depth, name in floors.items()},
                    "pack": Pack,
                    "help": Help,
                    "pause": Fresh(Pause),
                    "confirm": Fresh(Confirm),
                    "ending": Ending,
                },
                edges={
                    "title": {
                        **{name: to[depth] for depth, name in floors.items()},
                        "confirm": Push("confirm"),
                        "help": Push("help"),
                        "quit": Quit(),
                    },
                    **{
                        name: {
                            **({"up": to[depth - 1]} if depth > 1 else {}),
                            **({"down": to[depth + 1]} if depth < BOTTOM else {}),
                            "pack": Push("pack"),
                            "help": Push("help"),
                            "menu": Push("pause"),
                            "end": Push("ending"),
                        }
                        for depth, name in floors.items()
                    },
                    "pause": {"help": Push("help"), "leave": Reset("title", fade=_FADE)},
                    "ending": {"leave": Reset("title", fade=_FADE)},
                },
            )
        )

    def on_control(self, actions: Actions) -> None:
        if actions.pressed("skin"):
            next_skin(self.system(Game))
