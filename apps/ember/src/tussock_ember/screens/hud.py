"""The hearts, the count of sparks, hints, the room's name and the boss's health."""

from tussock.scenegraph import animate
from tussock.ui import Column, Hud, Label, Panel, Picture, ProgressBar, Row
from tussock.values import Tween, TweenSequence

from .. import strings
from ..progress import Progress
from ..theme import FIRE, GOLD, ICE, SPANS
from ..world.hero import HEARTS, Hero
from ..world.moth import Moth
from ..world.things import Sign


class Hearts(Row):
    def __init__(self, hero: Hero) -> None:
        super().__init__(gap=0)
        self._hero, self._shown = hero, HEARTS
        self._pictures = [self.add_node(Picture("heart.png")) for _ in range(HEARTS)]

    def on_update(self, dt: float) -> None:
        if self._shown != self._hero.hearts:
            self._shown = self._hero.hearts
            for n, picture in enumerate(self._pictures):
                picture.image = "heart.png" if n < self._shown else "heart_lost.png"


class Status(Hud):
    def __init__(self, heroes: list[Hero], progress: Progress) -> None:
        super().__init__(padding=4)
        self._heroes = heroes
        self.boss: Moth | None = None
        rows = self.add_node(Column(anchor="top-start", gap=0))
        for hero, color in zip(heroes, (FIRE, ICE), strict=False):
            number = Label(str(hero.player.index + 1), text_color=color, visible=len(heroes) > 1)
            rows.add_node(Row(number, Hearts(hero), gap=2))
        count = Label(lambda: str(len(progress.sparks)), text_color=GOLD)
        self.add_node(Row(Picture("spark.png"), count, anchor="top-end", gap=1))
        self._room = self.add_node(Label("", anchor="top", role="title"))
        self._words = Label("", spans=SPANS)
        self._hint = self.add_node(Panel(self._words, anchor="bottom", visible=False))
        self._health = ProgressBar(1, fill=FIRE, width=140)
        self._boss_bar = Row(Label(strings.MOTH), self._health, anchor="bottom", visible=False)
        self.add_node(self._boss_bar)

    def announce(self, room: str) -> None:
        self._room.text = strings.ROOMS[room]
        animate(self._room, "opacity", TweenSequence(Tween(0, 1, 0.4), 2, Tween(1, 0, 0.8)))

    def on_update(self, dt: float) -> None:
        near = (each.node for hero in self._heroes for each in hero.box.contacts)
        sign = next((node for node in near if isinstance(node, Sign)), None)
        self._hint.visible, self._boss_bar.visible = bool(sign), bool(self.boss)
        if sign:
            self._words.text = strings.SIGNS[sign.name]
        if self.boss:
            self._health.value = self.boss.health / self.boss.full_health
