"""The ending: night falls on the farm, and the stars go back up."""

import math

from tussock.draw import Blend, Canvas
from tussock.game import Game
from tussock.scenegraph import Actions, Input, Node2D, Players, SceneStack, Timer, View
from tussock.ui import Hud, Label, Panel, Paragraph, Prompt
from tussock.values import Color, Speaker, Vec2

from .. import controls, strings
from ..art import GOLD, SCREEN, Art
from ..progress import Progress
from ..world.countryside import Countryside
from ..world.figure import Figure
from ..world.place import Place
from .cameras import look_at

_FALLING_SECONDS = 3.0
_MOONLIGHT = Color.parse("#7c80d4")
_LAMPLIGHT = Color.parse("#ff9a3cb0")


class Ending(Node2D):
    def __init__(self, art: Art, progress: Progress) -> None:
        super().__init__()
        self._art = art
        world = self.add_node(Countryside(art, progress))
        self._meadow = world.meadow
        self._night = world.add_node(Night(art, world.meadow, len(progress.stars)))
        self._words = self.add_node(_farewell(progress))

    def on_add(self) -> None:
        game = self.system(Game)
        look_at(game, *self._meadow.position_of("farm") + Vec2(0, 24), self._meadow.bounds)
        speaker = self.system(Speaker)
        speaker.stop_music(fade=0.5)
        speaker.play("sounds/fanfare.ogg")
        for n, player in enumerate(game.players.active):
            friend = Figure(self._art, self._art.heroes[player.index], "friend")
            friend.add_component(Timer(0.7 + 0.13 * n)).timeout.connect(friend.hop.start)
            self._meadow.admit(friend, self._meadow.position_of("start") + Vec2(18 * n - 27, -14))

    def on_control(self, actions: Actions) -> None:
        confirmed = self._words.visible and self.system(Players).who_pressed("ui_confirm")
        if confirmed or self.system(Input).pressed(controls.BACK):
            self.system(SceneStack).go("dismiss")

    def on_update(self, dt: float) -> None:
        if not self._words.visible and self._night.seconds >= _FALLING_SECONDS:
            self._words.visible = True
            self.system(Speaker).play_music("music/meadow.ogg", fade=4)


class Night(Node2D):
    """Darkens whatever is under it, then adds the lanterns' light and an arch of stars."""

    def __init__(self, art: Art, meadow: Place, stars: int) -> None:
        super().__init__()
        self.seconds = 0.0
        self._art, self._stars = art, stars
        self._lamps = [meadow.level.object_position(each) for each in meadow.level.objects("Light")]

    def on_update(self, dt: float) -> None:
        self.seconds += dt

    def on_draw(self, canvas: Canvas, view: View) -> None:
        sky, fallen = view.world_rect, 1 - (1 - min(self.seconds / _FALLING_SECONDS, 1)) ** 3
        with canvas.blended(Blend.MULTIPLY):
            canvas.rect(*sky, color=Color.WHITE.lerp(_MOONLIGHT, fallen))
        with canvas.blended(Blend.ADD), canvas.faded(fallen):
            for x, y in self._lamps:
                canvas.image(self._art.glow, x, y - 15, scale=2, color=_LAMPLIGHT)
        for n in range(self._stars):
            along, bob = (2 * n + 1) / self._stars - 1, 2 * math.sin(2 * self.seconds + 2 * n)
            perch = Vec2(sky.center.x + 0.46 * sky.width * along, sky.y + 16 + 40 * along**2 + bob)
            at = sky.center.lerp(perch, fallen)
            with canvas.blended(Blend.ADD):
                canvas.image(self._art.glow, *at, color=GOLD.with_alpha(150))
            canvas.image(self._art.star, *at)


def _farewell(progress: Progress) -> Hud:
    minutes, seconds = divmod(round(progress.seconds), 60)
    time = strings.SECONDS.format(n=seconds)
    if minutes:
        whole = strings.MINUTES.format(n=minutes)
        time = strings.BOTH.format(minutes=whole, seconds=time) if seconds else whole
    panel = Panel(
        Label(strings.THE_END, role="title"),
        Paragraph(strings.TIME.format(time=time), text_align="center", max_width=560),
        Prompt("ui_confirm", strings.CONTINUE),
        align="center",
        anchor="bottom",
        gap=4,
    )
    return Hud(panel, design_size=SCREEN, visible=False)
