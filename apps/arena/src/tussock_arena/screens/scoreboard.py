"""What all the players share: the clock, the core's health, and the lines between their views."""

import math
from itertools import chain

from tussock.draw import Band, Canvas
from tussock.i18n import Translator
from tussock.scenegraph import Player
from tussock.ui import Column, Hud, Label, Look, Measured, Panel, Row, Shape, Style
from tussock.values import Rect

from .. import controls, strings
from ..art import CORE, EDGE, FAINT, NIGHT, PILOTS
from ..world.battle import Battle
from ..world.core import FULL_HEALTH
from ..world.waves import WAVES
from .radar import Radar
from .theme import DESIGN_SIZE, frame, label, meter

_BANNER_SECONDS = 2.5


class Scoreboard(Hud):
    views = Measured[int]()

    def __init__(self, battle: Battle) -> None:
        super().__init__(design_size=DESIGN_SIZE, band=Band.OVERLAY)
        self.views, self._battle = 1, battle
        self._spare = self.add_node(SpareCell(battle))
        self._headline, self._health = label("", 24), meter(CORE, height=6)
        self._clock = self.add_node(Panel(self._headline, self._health, min_width=116))

    def refit(self, active: tuple[Player, ...]) -> None:
        self.views = len(active)
        self._spare.visible = self.views == 3
        self._clock.anchor = "center" if self.views > 1 else "top"
        self.on_update(0)

    def on_update(self, dt: float) -> None:
        core, waves = self._battle.core, self._battle.waves
        if waves.age < _BANNER_SECONDS:  # A new wave's name takes the clock's place for a moment.
            wave = strings.LAST_WAVE if waves.number == WAVES else strings.WAVE
            self._headline.text = wave.format(number=max(waves.number, 1))
        else:
            minutes, seconds = divmod(math.ceil(self._battle.timer.time_left), 60)
            self._headline.text = f"{minutes}:{seconds:02}"
        self._health.value, self._health.fill = core.health / FULL_HEALTH, core.color
        self._clock.role = frame(EDGE.lerp(core.color, core.alarm))

    def on_arrange(self) -> None:
        x, y = self.rect.center
        self.place(self._spare, self.mirrored(Rect(x + 1, y + 1, x - 1, y - 1)))
        self.place(self._clock, self.inner)

    def on_paint(self, canvas: Canvas) -> None:
        x, y = self.rect.center
        if self.views > 1:
            canvas.rect(0, y - 1, self.width, 2, color=EDGE)
        if self.views > 2:
            canvas.rect(x - 1, 0, 2, self.height, color=EDGE)


class SpareCell(Column):
    """A large radar and the standings, in the quarter of the screen that three views leave."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._lines = [(Label(), label("", 18, side="start")) for _ in PILOTS]
        super().__init__(
            Row(
                Radar(battle, 192),
                Column(*chain(*self._lines), gap=2, min_width=90),
                gap=12,
                justify="center",
            ),
            label(strings.DROP_IN.format(button=controls.PAD_CONFIRM), 14, FAINT),
            role=Style(Look(Shape(NIGHT)), padding=(4, 26, 4, 0), gap=16),
            justify="center",
            anchor="fill",
        )

    def on_update(self, dt: float) -> None:
        if not self.visible:
            return
        for (name, score), ship in zip(self._lines, self._battle.ranking(), strict=False):
            name.text = strings.PLAYER.format(number=ship.player.index + 1)
            name.role = Style(Look(color=ship.tint), text_size=14)
            score.text = self.system(Translator).format_value(ship.score)
