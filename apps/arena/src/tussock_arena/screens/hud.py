"""What each player sees over their own view."""

from tussock.draw import Canvas
from tussock.scenegraph import Node2D, View, Viewports
from tussock.values import Rect

from .. import strings
from ..art import DANGER, GEM, INK, Art
from ..world.battle import Battle
from ..world.ship import FULL_SHIELDS, GUN_PRICES, Ship
from .layout import fit_scale, meter, panel
from .radar import draw_radar

_MARGIN = 8


class Hud(Node2D):
    """Score, shields, guns, dash and radar, on the side of the view that is the screen's edge."""

    def __init__(self, battle: Battle, ship: Ship) -> None:
        super().__init__()
        self._battle, self._ship = battle, ship

    def on_draw(self, canvas: Canvas, view: View) -> None:
        def outer(width: float) -> float:
            return view.width - width - _MARGIN if view.x else _MARGIN

        with canvas.translated(outer(112), _MARGIN):
            self._draw_status(canvas)
        width = 68 if view.height < 300 else 108
        height = width * 3 / 4
        radar = Rect(outer(width), view.height - height - _MARGIN, width, height)
        draw_radar(canvas, radar, self._battle)
        if not self._ship.shields:
            x, y = view.width / 2, view.height / 2 + 24
            canvas.text(strings.REBUILDING, x, y, size=18, color=INK, align="center")

    def _draw_status(self, canvas: Canvas) -> None:
        ship = self._ship
        panel(canvas, Rect(0, 0, 112, 42))
        canvas.rect(0, 0, 2, 42, color=ship.tint)
        name = strings.PLAYER_SHORT.format(number=ship.player.index + 1)
        canvas.text(name, 8, 6, size=14, color=ship.tint)
        canvas.text(strings.SCORE.format(score=ship.score), 106, 3, color=INK, align="right")
        for n in range(FULL_SHIELDS):
            color = ship.tint if ship.shields > 1 else DANGER
            meter(canvas, Rect(8 + 20 * n, 25, 18, 5), ship.shields > n, color)
        meter(canvas, Rect(70, 25, 36, 5), ship.dash_charge, INK)
        for n, (price, before) in enumerate(zip(GUN_PRICES, (-1, *GUN_PRICES), strict=False)):
            paid = min(max((ship.gems - before) / (price - before), 0), 1)
            meter(canvas, Rect(8 + 20 * n, 33, 18, 3), paid, GEM)


class Hints(Node2D):
    """Arrows around a ship, pointing at the core and the open gates when they are out of sight."""

    def __init__(self, art: Art, battle: Battle, ship: Ship) -> None:
        super().__init__()
        self._arrow, self._battle, self._ship = art.arrow, battle, ship

    def on_draw(self, canvas: Canvas, view: View) -> None:
        viewports, core = self.system(Viewports), self._battle.core
        if (world := viewports.view_for(self._ship.player)) is None:
            return
        sight, scale = world.world_rect, fit_scale(viewports)
        marks = [(gate.position, DANGER) for gate in self._battle.waves.gates if gate.open]
        for place, color in [*marks, (core.position, core.color)]:
            if not sight.contains(*place):
                way = (place - sight.center).normalized()
                x, y = view.width * (0.5 + 0.42 * way.x), view.height * (0.5 + 0.42 * way.y)
                canvas.image(self._arrow, x, y, angle=way.angle, scale=0.45 * scale, color=color)
