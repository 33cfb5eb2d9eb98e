"""Lamb: grazes where the storm left it, follows whoever finds it, and stays in the pen."""

from tussock.scenegraph import Sprite, Timer
from tussock.values import Rect, Signal

from ..art import HEROES, Art
from .animals import Animal
from .hero import SPEED, Hero


class Lamb(Animal):
    def __init__(self, art: Art, key: str, number: int) -> None:
        super().__init__(art, art.lamb, stroll_speed=22)
        self.key = key
        self.leader: Hero | None = None
        self.is_home = False
        self.met: Signal[Lamb, Hero] = Signal()
        """Emits when it is astray and a hero comes by."""
        self._gap = 0.0
        self._heart = self.add_node(Sprite(art.heart, y=-18, visible=False))
        # No two share a voice or a rhythm.
        self._pitch = 0.88 + 0.04 * (number % 7)
        self.add_component(Timer(6 + 0.7 * (number % 7)), "call").timeout.connect(self._call)

    @property
    def is_astray(self) -> bool:
        return not (self.leader or self.is_home)

    def follow(self, hero: Hero, lambs_ahead: int) -> None:
        self.leader, self._gap = hero, 18 + 14 * lambs_ahead
        self._heart.color = HEROES[hero.player.index]
        self.hop.start()

    def bleat(self, volume: float = 1) -> None:
        self.sound("bleat", self._pitch, volume)

    def settle(self, pen: Rect) -> None:
        self.leader, self.is_home, self.pasture = None, True, pen.grown(-12)
        self.go_to(self.somewhere_in(self.pasture), SPEED)

    def think(self) -> None:
        if self.leader and not self.leader.player.active:
            self.leader, self.pasture = None, Rect.from_center(*self.world_position, 48, 48)
        if self.leader is None:
            if self.is_astray and (hero := self.hero_within(22)):
                self.met.emit(self, hero)
            else:
                super().think()
        elif (behind := self._behind(self.leader)) > 8:
            pace = self.leader.pace
            self.go_to(self.leader.feet.bounds.center, min(0.7 * pace + behind, 1.5 * pace))

    def on_update(self, dt: float) -> None:
        super().on_update(dt)
        self._heart.visible = self.leader is not None
        self._heart.elevation = self.sprite.elevation
        if self.leader and self._behind(self.leader) < 0:
            self.navigator.stop()
        if self.leader and self.leader.sprite.elevation > 7:
            self.hop.start()

    def _call(self) -> None:
        if self.is_astray:
            self.bleat(volume=0.6)

    def _behind(self, leader: Hero) -> float:
        """How far it is from its place in the line."""
        return self.position.distance_to(leader.position) - self._gap
