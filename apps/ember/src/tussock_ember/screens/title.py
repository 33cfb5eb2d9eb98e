"""The title, over the village."""

from functools import partial

from tussock.scenegraph import (
    AnimatedSprite,
    Node2D,
    Player,
    Players,
    Quit,
    SceneStack,
    Viewports,
)
from tussock.ui import Button, Column, Dialog, Menu, Paragraph, Picture
from tussock.values import Speaker

from .. import controls, strings
from ..progress import Progress
from ..world.effects import embers, fireflies
from ..world.land import Land
from .menus import open_settings


class Title(Node2D):
    def __init__(self) -> None:
        super().__init__()
        self._land = self.add_node(Land(Progress()))
        self._menu = self.add_node(Menu())
        buttons = Column(
            Button(strings.ONE_PLAYER, partial(self._start, 1)),
            Button(strings.TWO_PLAYERS, self._invite),
            Button(strings.SETTINGS, partial(open_settings, self._menu)),
            Button(strings.QUIT, Quit()),
            min_width=96,
        )
        logo = Picture("logo.png")
        self._menu.add_node(Column(logo, buttons, anchor="top-end", align="center", margin=(8, 6)))

    def on_enter(self, value: object) -> None:
        players = self._players = self.system(Players)
        players.unseat(players[1])
        players.policy = "takeover"
        players.joined.connect(self._joined)
        start, camera = self._land.rooms.position_of("village#start"), players.primary.camera
        hero = AnimatedSprite("hero_1.aseprite", "idle", x=start.x - 40, y=start.y, anchor=(0.5, 1))
        self._land.rooms.actors.add_node(hero).add_node(embers(6, y=-24))
        hero.add_node(fireflies())
        if keeper := self._land.rooms.node_of("keeper"):
            keeper.x = hero.x + 24
        camera.teleport(160, 100)
        self.system(Viewports).solo(camera)
        self.system(Speaker).play_music("music/title.ogg", fade=1.5)

    def _invite(self) -> None:
        """Waits for a second player, who takes a pad or half of the keyboard."""
        self._players.policy = "join"
        dialog = Dialog(
            Paragraph(strings.JOIN, max_width=220, text_align="center"),
            Button(strings.SHARE_KEYBOARD, partial(controls.share_keyboard, self._players)),
            Paragraph(strings.SHARED_KEYS, role="hint", max_width=220, text_align="center"),
            title=strings.TWO_PLAYERS,
        )
        dialog.cancelled.connect(lambda: setattr(self._players, "policy", "takeover"))
        dialog.open_over(self._menu)

    def _joined(self, player: Player) -> None:
        if len(self._players.active) == 2:
            self._start(2)

    def _start(self, players: int) -> None:
        self.system(SceneStack).go("play", Progress(players))
