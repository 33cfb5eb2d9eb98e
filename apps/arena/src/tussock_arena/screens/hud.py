"""What each player sees over their own view."""

from tussock.draw import Canvas
from tussock.i18n import Translator
from tussock.scenegraph import Node2D, Player, View, Viewports
from tussock.ui import Hud, Panel, Row
from tussock.values import Rect

from .. import strings
from ..art import DANGER, GEM, INK, Art
from ..world.battle import Battle
from ..world.ship import FULL_SHIELDS, GUN_PRICES, Ship
from .radar import Radar
from .theme import DESIGN_SIZE, label, meter


class PilotHud(Hud):
    """The status and the radar, on the side of the view that is the screen's edge."""

    def __init__(self, battle: Battle, ship: Ship) -> None:
        self._ship, self._status, self._radar = ship, Status(ship), Radar(battle, 108)
        self._wrecked = label(strings.REBUILDING, 18)
        self._wrecked.margin, self._wrecked.visible = (0, 66, 0, 0), False
        super().__init__(self._status, self._radar, self._wrecked)

    def refit(self, active: tuple[Player, ...]) -> None:
        """Moves the HUD to the view's outer edge, or to the language's side if both are outer."""
        player, side = self._ship.player, "start"
        columns, rows = 1 + (len(active) > 2), 1 + (len(active) > 1)
        if columns > 1:
            side = "right" if player in active[1::2] else "left"
        self.design_size = DESIGN_SIZE[0] / columns, DESIGN_SIZE[1] / rows
        self._status.anchor, self._radar.anchor = f"top-{side}", f"bottom-{side}"
        self._radar.max_width, self._radar.max_height = (68, 51) if rows > 1 else (108, 81)

    def on_update(self, dt: float) -> None:
        if self._wrecked.visible != (wrecked := not self._ship.shields):
            self._wrecked.visible = wrecked


class Status(Panel):
    """The score, over the shields and the dash's charge, over the guns."""

    def __init__(self, ship: Ship) -> None:
        self._ship, self._score = ship, label("", 18, side="end", grow=1)
        self._shields = [meter(ship.tint, width=18, height=5) for _ in range(FULL_SHIELDS)]
        self._dash = meter(INK, height=5, grow=1, margin=(2, 0, 0, 0))
        self._guns = [meter(GEM, width=18, height=3) for _ in GUN_PRICES]
        name = label(strings.PLAYER_SHORT.format(number=ship.player.index + 1), 14, ship.tint)
        rows = Row(*self._shields, self._dash, gap=2), Row(*self._guns, gap=2)
        super().__init__(Row(name, self._score, gap=4), *rows, padding=(8, 3, 6, 6))

    def on_add(self) -> None:
        self.on_update(0)

    def on_update(self, dt: float) -> None:
        ship = self._ship
        self._score.text = self.system(Translator).for_player(ship.player).format_value(ship.score)
        self._dash.value = ship.dash_charge
        for n, bar in enumerate(self._shields):
            bar.value, bar.fill = ship.shields > n, ship.tint if ship.shields > 1 else DANGER
        for bar, price, before in zip(self._guns, GUN_PRICES, (-1, *GUN_PRICES), strict=False):
            bar.value = min(max((ship.gems - before) / (price - before), 0), 1)

    def on_paint(self, canvas: Canvas) -> None:
        canvas.rect(*self.mirrored(Rect(0, 0, 2, self.height)), color=self._ship.tint)


class Hints(Node2D):
    """Arrows around a ship, pointing at the core and the open gates when they are out of sight."""

    def __init__(self, art: Art, battle: Battle, ship: Ship) -> None:
        super().__init__()
        self._arrow, self._battle, self._ship = art.arrow, battle, ship

    def on_draw(self, canvas: Canvas, view: View) -> None:
        viewports, core = self.system(Viewports), self._battle.core
        if (world := viewports.view_for(self._ship.player)) is None:
            return
        sight = world.world_rect
        scale = min(viewports.width / DESIGN_SIZE[0], viewports.height / DESIGN_SIZE[1])
        marks = [(gate.position, DANGER) for gate in self._battle.waves.gates if gate.open]
        for place, color in [*marks, (core.position, core.color)]:
            if not sight.contains(*place):
                way = (place - sight.center).normalized()
                x, y = view.width * (0.5 + 0.42 * way.x), view.height * (0.5 + 0.42 * way.y)
                canvas.image(self._arrow, x, y, angle=way.angle, scale=0.45 * scale, color=color)
