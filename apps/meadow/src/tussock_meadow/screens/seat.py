"""Seat: one player's part of the screen, with their HUD and whichever menu they have open."""

from tussock.scenegraph import Actions, PlayerLayer
from tussock.ui import Dialog, Menu
from tussock.values import AnyText, Signal

from ..art import MIN_SCALE, VIEW, Art
from ..menus.bag import BagMenu
from ..menus.name import NameMenu
from ..menus.pause import PauseMenu
from ..menus.settings import SettingsMenu
from ..menus.talk import Talk
from ..world.countryside import Countryside
from ..world.hero import Hero
from .hud import Guide, Status


class Seat(PlayerLayer):
    def __init__(self, art: Art, world: Countryside, hero: Hero) -> None:
        super().__init__(hero.player)
        self.abandoned: Signal[()] = Signal()
        self.hero = hero
        self._art, self._world = art, world
        self._menu: Menu | None = None
        self.add_node(Guide(art, world, hero))
        self._status = self.add_node(Status(art, world, hero))
        if hero.typed_name is None:
            hero.rename("")
            self._open(NameMenu(art, hero))

    @property
    def is_busy(self) -> bool:
        return self._menu is not None and self._menu.is_open

    @property
    def is_paused(self) -> bool:
        """Whether this player is in a menu that pauses. Talking does not, as it is part of play."""
        return self.is_busy and not isinstance(self._menu, Talk)

    def pause(self, why: AnyText = "") -> None:
        if not self.is_busy:
            menu = PauseMenu(why, self._world)
            menu.answered.connect(self._go_from_pause)
            menu.abandoned.connect(self.abandoned.emit)
            self._open(menu)

    def on_control(self, actions: Actions) -> None:
        """An open menu takes the player's input, so none of this happens under one."""
        if actions.pressed("pause"):
            self.pause()
        elif actions.pressed("bag"):
            self._open_bag()
        elif actions.pressed("talk") and self._world.can_talk(self.hero):
            self._open(Talk(self._art, self.hero))

    def on_update(self, dt: float) -> None:
        self._status.visible = not self.is_busy

    def _open(self, menu: Menu) -> None:
        self._menu, menu.design_size, menu.min_scale = menu, VIEW, MIN_SCALE
        self._status.visible = False
        self.add_node(menu).open()

    def _open_bag(self) -> None:
        bag = BagMenu(self._art, self.hero)
        bag.answered.connect(self._use)
        self._open(bag)

    def _use(self, item: str | None) -> None:
        if item:
            self._world.use(self.hero, item)

    def _go_from_pause(self, to: str | None) -> None:
        if to == "bag":
            self._open_bag()
        elif to:
            menu: Dialog = NameMenu(self._art, self.hero) if to == "name" else SettingsMenu()
            menu.answered.connect(lambda _: self.pause())
            self._open(menu)
