"""What each player sees over their own view."""

from tussock.draw import Canvas
from tussock.i18n import Translator
from tussock.scenegraph import Node2D, View, Viewports
from tussock.values import Rect

from .. import strings
from ..art import DANGER, GEM, INK, Art
from ..world.battle import Battle
from ..world.ship import FULL_SHIELDS, GUN_PRICES, Ship
from .layout import centered, fit_scale, label, meter, mirrored, panel, right_to_left
from .radar import draw_radar

_MARGIN = 8


class Hud(Node2D):
    """Score, shields, guns, dash and radar, on the side of the view that is the screen's edge."""

    def __init__(self, battle: Battle, ship: Ship) -> None:
        super().__init__()
        self._battle, self._ship = battle, ship

    def on_draw(self, canvas: Canvas, view: View) -> None:
        # A view that spans the screen has both its edges, and takes the one that lines start at.
        spans_screen = len(self.system(Viewports).views) <= 2
        on_right = right_to_left(canvas) if spans_screen else view.x > 0

        def outer(width: float) -> float:
            return view.width - width - _MARGIN if on_right else _MARGIN

        with canvas.translated(outer(112), _MARGIN):
            self._draw_status(canvas)
        width = 68 if view.height < 300 else 108
        height = width * 3 / 4
        radar = Rect(outer(width), view.height - height - _MARGIN, width, height)
        draw_radar(canvas, radar, self._battle)
        if not self._ship.shields:
            x, y = view.width / 2, view.height / 2 + 24
            label(canvas, strings.REBUILDING, centered(x, y, view.width - 40, 18), INK)

    def _draw_status(self, canvas: Canvas) -> None:
        def place(x: float, y: float, width: float, height: float) -> Rect:
            return mirrored(canvas, Rect(x, y, width, height), 56)

        ship = self._ship
        panel(canvas, Rect(0, 0, 112, 42))
        canvas.rect(*place(0, 0, 2, 42), color=ship.tint)
        name = strings.PLAYER_SHORT.format(number=ship.player.index + 1)
        label(canvas, name, place(8, 6, 38, 14), ship.tint, "start")
        score = self.system(Translator).for_player(ship.player).format_value(ship.score)
        label(canvas, score, place(48, 3, 58, 18), INK, "end")
        for n in range(FULL_SHIELDS):
            color = ship.tint if ship.shields > 1 else DANGER
            meter(canvas, place(8 + 20 * n, 25, 18, 5), ship.shields > n, color)
        meter(canvas, place(70, 25, 36, 5), ship.dash_charge, INK)
        for n, (price, before) in enumerate(zip(GUN_PRICES, (-1, *GUN_PRICES), strict=False)):
            paid = min(max((ship.gems - before) / (price - before), 0), 1)
            meter(canvas, place(8 + 20 * n, 33, 18, 3), paid, GEM)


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
