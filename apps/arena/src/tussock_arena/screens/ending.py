"""The end of a round: one view of the core for everyone, and the results."""

from tussock.draw import Canvas
from tussock.game import Game
from tussock.scenegraph import Actions, Camera, Node2D, Timer, View
from tussock.values import Rect, Signal, Vec2

from .. import controls, strings
from ..art import DANGER, FAINT, GEM, INK, PILOTS, Art
from ..world.battle import Battle
from .layout import centered, fit_zoom, label, mirrored, panel

_DEAF_SECONDS = 1.5
"""Confirm is also dash, so a press that was meant for the fight must not skip the results."""


class Ending(Node2D):
    """It is part of the round rather than a scene over it, so the world goes on moving."""

    def __init__(self, art: Art, battle: Battle, won: bool) -> None:
        super().__init__(opacity=0)
        self.dismissed: Signal[()] = Signal()
        self.won = won
        self._art, self._battle = art, battle
        self._age = 0.0
        self._camera = Camera()
        self._camera.center_on(0, 60)
        self.add_component(Timer(0.15)).timeout.connect(self._firework)

    def on_add(self) -> None:
        self._game = self.system(Game)
        self._game.viewports.solo(self._camera)
        self._camera.shake(4 if self.won else 22, 1)
        self.on_update(0)

    def on_control(self, actions: Actions) -> None:
        game = self._game
        confirmed = game.players.who_pressed("ui_confirm")
        if self._age > _DEAF_SECONDS and (confirmed or game.input.pressed(controls.BACK)):
            self.dismissed.emit()

    def on_update(self, dt: float) -> None:
        self._age += dt
        self.opacity = 2 * self._age - 0.6
        self._camera.zoom = fit_zoom(self._game.viewports) * (1 + 0.8 * 0.1**self._age)

    def on_draw(self, canvas: Canvas, view: View) -> None:
        x, y = view.width / 2, view.height / 2
        verdict, color = (strings.WON, GEM) if self.won else (strings.LOST, DANGER)
        label(canvas, verdict, centered(x, y - 200, view.width - 40, 52), color)
        ranking = self._battle.ranking()
        box = centered(x, y + 104 - 15 * len(ranking), 460, 36 + 30 * len(ranking))
        panel(canvas, box, ranking[0].tint)

        def cell(left: float, top: float, width: float, height: float) -> Rect:
            return mirrored(canvas, Rect(box.x + left, box.y + top, width, height), x)

        columns = (180, 270, 360)
        titles = (strings.KILLS, strings.GEMS, strings.POINTS)
        for left, title in zip(columns, titles, strict=True):
            label(canvas, title, cell(left, 9, 84, 14), FAINT, "end")
        for row, ship in enumerate(ranking):
            top, seat = 30 + 30 * row, ship.player.index
            canvas.image(self._art.ship(seat), *cell(0, top, 52, 22).center, angle=-90, scale=0.3)
            name = strings.PLAYER.format(number=seat + 1)
            label(canvas, name, cell(48, top, 128, 21), ship.tint, "start")
            for left, figure in zip(columns, (ship.kills, ship.gems, ship.score), strict=True):
                text = self._game.translator.format_value(figure)
                label(canvas, text, cell(left, top, 84, 21), INK, "end")
        if self._age > _DEAF_SECONDS:
            buttons = controls.prompts(self._game.players, "ui_confirm")
            onward = strings.CONTINUE.format(buttons=buttons)
            label(canvas, onward, centered(x, y + 210, view.width - 40, 16), INK)

    def _firework(self) -> None:
        random = self._game.random
        if self.won:
            at = Vec2(random.uniform(-420, 420), random.uniform(-200, 220))
            self._battle.blast(at, random.choice(PILOTS), 3)
        else:
            at = Vec2.from_angle(random.uniform(0, 360), random.uniform(0, 70))
            self._battle.blast(at, DANGER, 1.5)
