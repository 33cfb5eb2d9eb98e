"""The whole arena in miniature."""

from tussock.draw import Canvas
from tussock.values import Rect

from ..art import DANGER
from ..world.battle import Battle
from ..world.geometry import BOUNDS
from .layout import panel


def draw_radar(canvas: Canvas, box: Rect, battle: Battle) -> None:
    panel(canvas, box)
    scale, blip = box.width / BOUNDS.width, 1 + box.width / 150
    with canvas.translated(*box.center):
        for gate in battle.waves.gates:
            if gate.open:
                canvas.circle(*gate.position * scale, 2.2 * blip, color=DANGER, outline=1)
        canvas.circle(0, 0, 2 * blip, color=battle.core.color, outline=blip)
        for x, y in (battle.drones.positions * scale - blip / 2).tolist():
            canvas.rect(x, y, blip, blip, color=DANGER)
        for ship in battle.ships:
            if ship.flying:
                canvas.circle(*ship.position * scale, 1.4 * blip, color=ship.tint)
