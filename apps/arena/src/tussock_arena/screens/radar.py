"""The whole arena in miniature."""

from tussock.draw import Canvas
from tussock.scenegraph import View
from tussock.ui import Widget

from ..art import DANGER
from ..world.battle import Battle
from ..world.geometry import BOUNDS


class Radar(Widget):
    """A minimap. Its frame is painted once, and its moving blips are drawn in `on_draw`."""

    def __init__(self, battle: Battle, width: float) -> None:
        super().__init__(role="panel", width=width, height=width * 3 / 4)
        self._battle = battle

    def on_draw(self, canvas: Canvas, view: View) -> None:
        battle, scale, blip = self._battle, self.width / BOUNDS.width, 1 + self.width / 150
        with canvas.translated(*self.rect.center):
            for gate in battle.waves.gates:
                if gate.open:
                    canvas.circle(*gate.position * scale, 2.2 * blip, color=DANGER, outline=1)
            canvas.circle(0, 0, 2 * blip, color=battle.core.color, outline=blip)
            for x, y in (battle.drones.positions * scale - blip / 2).tolist():
                canvas.rect(x, y, blip, blip, color=DANGER)
            for ship in battle.ships:
                if ship.flying:
                    canvas.circle(*ship.position * scale, 1.4 * blip, color=ship.tint)
