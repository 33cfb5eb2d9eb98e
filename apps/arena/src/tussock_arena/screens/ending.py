"""The end of a round: one view of the core for everyone, and the results."""

from tussock.draw import Band
from tussock.game import Game
from tussock.scenegraph import Actions, Camera, Timer
from tussock.ui import Button, Column, Grid, Menu, Row, Spacer
from tussock.values import Signal, Speaker, Vec2

from .. import controls, record, strings
from ..art import DANGER, FAINT, GEM, PILOTS, Art
from ..world.battle import Battle
from .theme import DESIGN_SIZE, Emblem, fit_zoom, frame, label

_IGNORE_INPUT_SECONDS = 1.5
"""Input is ignored for this long, as confirm is also dash and must not skip the results."""


class Ending(Menu):
    """The results. They are a node of the round and not a scene over it, so the world goes on."""

    def __init__(self, art: Art, battle: Battle, won: bool) -> None:
        super().__init__(design_size=DESIGN_SIZE, band=Band.OVERLAY, modal=False)
        self.dismissed: Signal[()] = Signal()
        self.won = won
        self._art, self._battle = art, battle
        self._age = 0.0
        self._onward = Button(strings.CONTINUE, self.dismissed.emit, anchor="center", min_width=180)
        self._camera = Camera()
        self._camera.center_on(0, 60)
        self.add_component(Timer(0.15)).timeout.connect(self._firework)

    def on_add(self) -> None:
        self._game = self.system(Game)
        self._game.viewports.solo(self._camera)
        self._camera.shake(4 if self.won else 22, 1)
        self._game.cursor_visible = True
        verdict = label(strings.WON, 52, GEM) if self.won else label(strings.LOST, 52, DANGER)
        speaker = self.system(Speaker)
        speaker.play("sounds/won.ogg" if self.won else "sounds/lost.ogg", delay=0.4)
        speaker.stop_music(fade=0.6)
        best = label(record.submit_score(self, self._battle.ranking()[0].score), 21, GEM)
        parts = verdict, best, Spacer(), self._results(), self._onward
        self.add_node(Column(*parts, height=432, gap=12))
        self.on_update(0)

    def on_control(self, actions: Actions) -> None:
        if self._onward.enabled and self._game.input.pressed(controls.BACK):
            self.dismissed.emit()

    def on_update(self, dt: float) -> None:
        self._age += dt
        self.opacity = 2 * self._age - 0.6
        self._onward.enabled = self._age > _IGNORE_INPUT_SECONDS
        self._camera.zoom = fit_zoom(self._game.viewports) * (1 + 0.8 * 0.1**self._age)

    def _results(self) -> Grid:
        ranking, written = self._battle.ranking(), self._game.translator.format_value
        role = frame(ranking[0].tint).but(padding=(14, 8), gap=7, min_width=460)
        table = Grid(Spacer(grow=2), columns=4, role=role, anchor="center")
        for title in (strings.KILLS, strings.GEMS, strings.POINTS):
            table.add_node(label(title, 14, FAINT, "end", grow=1))
        for ship in ranking:
            name = label(strings.PLAYER.format(number=ship.player.index + 1), 21, ship.tint)
            table.add_node(Row(Emblem(self._art, ship.player.index, 25), name))
            for figure in (ship.kills, ship.gems, ship.score):
                table.add_node(label(written(figure), 21, side="end"))
        return table

    def _firework(self) -> None:
        random = self._game.random
        if self.won:
            at = Vec2(random.uniform(-420, 420), random.uniform(-200, 220))
            self._battle.blast(at, random.choice(PILOTS), 3)
        else:
            at = Vec2.from_angle(random.uniform(0, 360), random.uniform(0, 70))
            self._battle.blast(at, DANGER, 1.5)
