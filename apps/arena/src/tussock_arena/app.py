"""The game's wiring, and the way from one screen to the next."""

from tussock.game import Assets, Game
from tussock.scenegraph import Actions, Input, Node2D, Player, SceneStack
from tussock.text import FontStack

from . import controls, strings
from .art import NIGHT, PILOTS, Art
from .screens.pause import Pause
from .screens.round import Round
from .screens.theme import fit_zoom, neon
from .screens.title import Title

_JAPANESE = "fonts/NotoSansCJKjp-Subset.otf"


def create(width: int | None = None, height: int | None = None) -> Game:
    """The game, ready to `run` or to hand to a Harness. config.toml has its defaults."""
    assets = Assets("media")
    return Game(
        Arena(Art.load(assets)),
        window_size=(width, height) if width and height else None,
        caption=strings.CAPTION,
        assets=assets,
        catalogs="locales",
        font=FontStack(locales={"ja": _JAPANESE}),
        systems=[neon()],
        background=NIGHT,
        seats=len(PILOTS),
        device=None,
        input_map=controls.whole_keyboard(),
    )


class Arena(Node2D):
    """The root. Screens say what happened by signal, and only this decides what comes next."""

    def __init__(self, art: Art) -> None:
        super().__init__()
        self._art = art
        self._scenes = self.add_component(SceneStack())
        self._show_title()

    def on_add(self) -> None:
        self._game = self.system(Game)

    def on_control(self, actions: Actions) -> None:
        if self.system(Input).pressed(controls.FULLSCREEN):
            controls.toggle_fullscreen(self._game)

    def on_update(self, dt: float) -> None:
        players = self._game.players
        zoom = fit_zoom(self._game.viewports, len(players.active))
        for player in players:
            player.camera.zoom = zoom

    def _show_title(self) -> None:
        self._scenes.reset(Title(self._art)).started.connect(self._start_round)

    def _start_round(self) -> None:
        self._game.cursor_visible = False
        scene = self._scenes.reset(Round(self._art))
        scene.interrupted.connect(self._pause)
        scene.finished.connect(self._show_title)

    def _pause(self, unplugged: Player | None) -> None:
        self._game.cursor_visible = True
        scene = self._scenes.push(Pause(unplugged))
        scene.resumed.connect(self._resume)
        scene.abandoned.connect(self._show_title)

    def _resume(self) -> None:
        self._game.cursor_visible = False
        self._scenes.pop()
