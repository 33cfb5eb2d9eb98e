"""What each player sees over their own view."""

from tussock.draw import Canvas, Image
from tussock.scenegraph import Node2D, Timer, View, Viewports
from tussock.values import Rect, Vec2

from .. import strings
from ..art import HEROES, NIGHT, Art
from ..world.countryside import Countryside
from ..world.hero import Hero
from .layout import banner, label, panel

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
        self._draw_counts(canvas)
        if self._notice_left > 0:
            with canvas.faded(min(self._notice_left / _FADE_SECONDS, 1)):
                banner(canvas, self._art, self._notice, view.width / 2, view.height - 16)

    def _seek_errand(self) -> None:
        self._errand = self._world.errand_for(self._hero)

    def _show(self, notice: str) -> None:
        self._notice, self._notice_left = notice, _NOTICE_SECONDS

    def _arrive(self, place: str) -> None:
        self._seek_errand()
        self._dark = _FADE_SECONDS
        self._show(strings.PLACES[place])

    def _draw_counts(self, canvas: Canvas) -> None:
        art, world, seat = self._art, self._world, self._hero.player.index
        panel(canvas, art, 61, 15, 114, 22)
        canvas.image(art.heroes[seat].frames[0].subimage(0, 0, 16, 17), 8, 6, anchor=(0, 0))

        def count(icon: Image, x: int, y: int, found: int, total: int) -> None:
            canvas.image(icon, x, y, anchor=(0, 0))
            label(canvas, strings.COUNT.format(found=found, total=total), x + 28, 15)

        count(art.lamb.frames[0], 29, 5, len(world.progress.lambs), len(world.lambs))
        count(art.star, 70, 9, len(world.progress.stars), world.star_count)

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
