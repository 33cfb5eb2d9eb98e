"""What each player sees over their own view."""

from tussock.draw import Canvas
from tussock.scenegraph import Node2D, Timer, View, Viewports
from tussock.values import AnyText, Rect, Vec2

from .. import strings
from ..art import HEROES, INK, NIGHT, Art
from ..world.countryside import Countryside
from ..world.hero import Hero
from .layout import label, mirrored, note, panel

_NOTICE_SECONDS = 3.5
_FADE_SECONDS = 0.4


class Hud(Node2D):
    """The counts, a passing notice, and an arrow to the nearest errand that is out of sight."""

    def __init__(self, art: Art, world: Countryside, hero: Hero) -> None:
        super().__init__()
        self._art, self._world, self._hero = art, world, hero
        self._dark = _FADE_SECONDS
        self._errand: Vec2 | None = None
        self.add_component(Timer(0.2)).timeout.connect(self._seek_errand)
        self._show(strings.GOAL)
        hero.told.connect(self._show)
        hero.arrived.connect(self._arrive)

    def on_update(self, dt: float) -> None:
        self._notice_left -= dt
        self._dark -= dt

    def on_draw(self, canvas: Canvas, view: View) -> None:
        if self._dark > 0:
            with canvas.faded(self._dark / _FADE_SECONDS):
                canvas.rect(0, 0, view.width, view.height, color=NIGHT)
        if len(self.system(Viewports).views) > 1:
            canvas.rect(0, 0, view.width, view.height, color=NIGHT, outline=1)
        self._draw_arrow(canvas, view)
        self._draw_counts(canvas, view)
        if self._notice_left > 0:
            with canvas.faded(min(self._notice_left / _FADE_SECONDS, 1)):
                notice, x, y = [(self._notice, 11, INK)], view.width / 2, view.height - 7
                note(canvas, self._art, notice, x, y, view.width - 16, anchor=1)

    def _seek_errand(self) -> None:
        self._errand = self._world.errand_for(self._hero)

    def _show(self, notice: AnyText) -> None:
        self._notice, self._notice_left = notice, _NOTICE_SECONDS

    def _arrive(self, place: str) -> None:
        self._seek_errand()
        self._dark = _FADE_SECONDS
        self._show(strings.PLACES[place])

    def _draw_counts(self, canvas: Canvas, view: View) -> None:
        art, world, seat = self._art, self._world, self._hero.player.index

        def place(x: float, y: float, width: float, height: float) -> Rect:
            return mirrored(canvas, Rect(x, y, width, height), round(view.width) / 2)

        panel(canvas, art, *place(4, 4, 118, 22).center, 118, 22)
        face = art.heroes[seat].frames[0].subimage(0, 0, 16, 17)
        for icon, x, y in ((face, 8, 6), (art.lamb.frames[0], 29, 5), (art.star, 70, 9)):
            canvas.image(icon, *place(x, y, icon.width, icon.height).position, anchor=(0, 0))
        lambs = f"{len(world.progress.lambs)}/{len(world.lambs)}"
        stars = f"{len(world.progress.stars)}/{world.star_count}"
        for count, box in ((lambs, place(46, 4, 22, 22)), (stars, place(85, 4, 32, 22))):
            label(canvas, count, *box.center, box.width, 11)

    def _draw_arrow(self, canvas: Canvas, view: View) -> None:
        player, errand = self._hero.player, self._errand
        sight = self.system(Viewports).view_for(player)
        if errand is None or sight is None or sight.world_rect.contains(*errand):
            return
        rim = Rect(10, 36, view.width - 20, view.height - 70)
        beyond = errand - sight.world_rect.position
        at = Vec2(*rim.clamp(*beyond))
        tint = HEROES[player.index]
        canvas.image(self._art.arrow, *at, angle=round((beyond - at).angle / 45) * 45, color=tint)
