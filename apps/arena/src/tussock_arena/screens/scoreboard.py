"""What all the players share: the clock, the core's health, and the lines between their views."""

import math

from tussock.draw import Canvas
from tussock.i18n import Translator
from tussock.scenegraph import Node2D, Players, View
from tussock.values import Rect, Vec2

from .. import controls, strings
from ..art import EDGE, FAINT, INK, NIGHT
from ..world.battle import Battle
from ..world.core import FULL_HEALTH
from ..world.waves import WAVES
from .layout import centered, label, meter, mirrored, panel
from .radar import draw_radar

_BANNER_SECONDS = 2.5


class Scoreboard(Node2D):
    def __init__(self, battle: Battle) -> None:
        super().__init__()
        self._battle = battle

    def on_draw(self, canvas: Canvas, view: View) -> None:
        views = len(self.system(Players).active)
        x, y = view.width / 2, view.height / 2
        if views == 3:
            self._draw_spare_cell(canvas, Rect(x, y, x, y))
        if views > 1:
            canvas.rect(0, y - 1, view.width, 2, color=EDGE)
        if views > 2:
            canvas.rect(x - 1, 0, 2, view.height, color=EDGE)
        self._draw_clock(canvas, Vec2(x, y if views > 1 else 31))

    def _draw_clock(self, canvas: Canvas, at: Vec2) -> None:
        core, waves = self._battle.core, self._battle.waves
        box = Rect.from_center(*at, 116, 46)
        panel(canvas, box, EDGE.lerp(core.color, core.alarm))
        minutes, seconds = divmod(math.ceil(self._battle.timer.time_left), 60)
        clock = f"{minutes}:{seconds:02}"
        wave = strings.LAST_WAVE if waves.number == WAVES else strings.WAVE
        wave = wave.format(number=waves.number)
        # A new wave's name takes the clock's place for a moment.
        headline, size = (wave, 21) if waves.age < _BANNER_SECONDS else (clock, 26)
        label(canvas, headline, Rect.from_center(at.x, at.y - 6, box.width - 10, size), INK)
        bar = Rect(box.x + 8, box.bottom - 13, box.width - 16, 6)
        meter(canvas, bar, core.health / FULL_HEALTH, core.color)

    def _draw_spare_cell(self, canvas: Canvas, cell: Rect) -> None:
        """Three views leave a quarter of the screen for a large radar and the standings."""
        canvas.rect(*cell, color=NIGHT)
        x, y = cell.center
        draw_radar(canvas, mirrored(canvas, Rect(x - 148, y - 78, 192, 144), x), self._battle)
        for row, ship in enumerate(self._battle.ranking()):
            top = y - 78 + 37 * row
            name = strings.PLAYER.format(number=ship.player.index + 1)
            score = self.system(Translator).format_value(ship.score)
            label(canvas, name, mirrored(canvas, Rect(x + 60, top, 90, 14), x), ship.tint, "start")
            label(canvas, score, mirrored(canvas, Rect(x + 60, top + 15, 90, 18), x), INK, "start")
        invitation = strings.DROP_IN.format(button=controls.PAD_CONFIRM)
        label(canvas, invitation, centered(x, y + 84, cell.width - 16, 14), FAINT)
