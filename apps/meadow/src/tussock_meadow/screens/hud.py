"""What each player sees over their own view."""

from tussock.draw import Canvas
from tussock.scenegraph import Node2D, Timer, View, Viewports
from tussock.ui import Column, Hud, Label, Panel, Paragraph, Picture, Prompt, Row
from tussock.values import AnyText, Rect, Vec2

from .. import strings
from ..art import HEROES, MIN_SCALE, NIGHT, VIEW, Art
from ..world.countryside import Countryside
from ..world.hero import Hero

_NOTICE_SECONDS = 3.5
_FADE_SECONDS = 0.4


class Status(Hud):
    """The player's name, the counts, what can be pressed, and a passing notice."""

    def __init__(self, art: Art, world: Countryside, hero: Hero) -> None:
        self._world, self._hero = world, hero
        self._called, self._lambs, self._stars = Label(role="name"), Label(), Label()
        self._words = Paragraph(text_align="center")
        self._notice = Panel(self._words, role="note", anchor="bottom")
        self._talk = Panel(Prompt("talk", strings.TALK), role="note", anchor="bottom")
        counts = Row(
            Picture(art.lamb.frames[0].subimage(0, 4, 16, 12), zoom=2),
            self._lambs,
            Picture(art.star, zoom=2),
            self._stars,
            gap=5,
        )
        face = Picture(art.face(hero.player.index), zoom=2)
        card = Row(face, Column(self._called, counts, gap=0), role="note", gap=8, padding=(10, 4))
        bag = Panel(Prompt("bag", strings.BAG), role="note")
        top = Row(card, bag, justify="spread", align="top", anchor="top-fill")
        super().__init__(top, self._notice, self._talk, design_size=VIEW, min_scale=MIN_SCALE)
        self._show(strings.GOAL)
        hero.told.connect(self._show)
        hero.arrived.connect(lambda place: self._show(strings.PLACES[place]))

    def on_add(self) -> None:
        self.on_update(0)

    def on_update(self, dt: float) -> None:
        world, progress = self._world, self._world.progress
        self._called.text = self._hero.called
        self._lambs.text = f"{len(progress.lambs)}/{len(world.lambs)}"
        self._stars.text = f"{len(progress.stars)}/{world.star_count}"
        if self.visible:
            self._notice_left -= dt
        self._talk.visible = world.can_talk(self._hero)
        self._notice.visible = self._notice_left > 0 and not self._talk.visible
        self._notice.opacity = min(max(self._notice_left / _FADE_SECONDS, 0), 1)

    def _show(self, notice: AnyText) -> None:
        self._words.text, self._notice_left = notice, _NOTICE_SECONDS


class Guide(Node2D):
    """The view's frame, its fade at a door, and an arrow to an errand that is out of sight."""

    def __init__(self, art: Art, world: Countryside, hero: Hero) -> None:
        super().__init__()
        self._art, self._world, self._hero = art, world, hero
        self._dark = _FADE_SECONDS
        self._errand: Vec2 | None = None
        self.add_component(Timer(0.2)).timeout.connect(self._seek_errand)
        hero.arrived.connect(self._arrive)

    def on_update(self, dt: float) -> None:
        self._dark -= dt

    def on_draw(self, canvas: Canvas, view: View) -> None:
        if self._dark > 0:
            with canvas.faded(self._dark / _FADE_SECONDS):
                canvas.rect(0, 0, view.width, view.height, color=NIGHT)
        if len(self.system(Viewports).views) > 1:
            canvas.rect(0, 0, view.width, view.height, color=NIGHT, outline=2)
        self._draw_arrow(canvas)

    def _seek_errand(self) -> None:
        self._errand = self._world.errand_for(self._hero)

    def _arrive(self, place: str) -> None:
        self._seek_errand()
        self._dark = _FADE_SECONDS

    def _draw_arrow(self, canvas: Canvas) -> None:
        player, errand = self._hero.player, self._errand
        sight = self.system(Viewports).view_for(player)
        if errand is None or sight is None or sight.world_rect.contains(*errand):
            return
        seen = sight.world_rect
        beyond = errand - seen.position
        at = Vec2(*Rect(10, 58, seen.width - 20, seen.height - 100).clamp(*beyond))
        angle, tint = round((beyond - at).angle / 45) * 45, HEROES[player.index]
        canvas.image(self._art.arrow, *at * sight.zoom, angle=angle, scale=sight.zoom, color=tint)
