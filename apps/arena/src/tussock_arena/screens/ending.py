"""The end of a round: one view of the core for everyone, and the results."""

from tussock.draw import Canvas
from tussock.game import Game
from tussock.scenegraph import Actions, Camera, Node2D, Timer, View
from tussock.values import Rect, Signal, Vec2

from .. import controls, strings
from ..art import DANGER, FAINT, GEM, INK, PILOTS, Art
from ..world.battle import Battle
from .layout import fit_zoom, panel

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
        canvas.text(verdict, x, y - 200, size=52, color=color, align="center")
        ranking = self._battle.ranking()
        box = Rect(x - 210, y + 104 - 15 * len(ranking), 420, 36 + 30 * len(ranking))
        panel(canvas, box, ranking[0].tint)
        columns = (x + 20, x + 95, x + 194)
        for right, title in zip(
            columns, (strings.KILLS, strings.GEMS, strings.POINTS), strict=True
        ):
            canvas.text(title, right, box.y + 9, size=13, color=FAINT, align="right")
        for row, ship in enumerate(ranking):
            top, seat = box.y + 30 + 30 * row, ship.player.index
            canvas.image(self._art.ship(seat), box.x + 26, top + 11, angle=-90, scale=0.3)
            name = strings.PLAYER.format(number=seat + 1)
            canvas.text(name, box.x + 48, top, size=21, color=ship.tint)
            for right, figure in zip(columns, (ship.kills, ship.gems, ship.score), strict=True):
                text = strings.SCORE.format(score=figure)
                canvas.text(text, right, top, size=21, color=INK, align="right")
        if self._age > _DEAF_SECONDS:
            button = controls.prompt(self._game.players, "ui_confirm")
            onward = strings.CONTINUE.format(button=button)
            canvas.text(onward, x, y + 210, size=16, color=INK, align="center")

    def _firework(self) -> None:
        random = self._game.random
        if self.won:
            at = Vec2(random.uniform(-420, 420), random.uniform(-200, 220))
            self._battle.blast(at, random.choice(PILOTS), 3)
        else:
            at = Vec2.from_angle(random.uniform(0, 360), random.uniform(0, 70))
            self._battle.blast(at, DANGER, 1.5)
