"""The title screen, where players take their seats."""

import math

from tussock.draw import Band, Canvas
from tussock.game import Game
from tussock.scenegraph import Actions, Camera, Clock, Node2D, Player, Sprite, View, WorldView
from tussock.values import Device, Rect, Signal, Vec2

from .. import controls, strings
from ..art import EDGE, FAINT, INK, PILOTS, SCALE, Art
from ..world.battle import ROUND_SECONDS
from ..world.core import Core
from ..world.scenery import Floor, Sky
from ..world.sparks import Sparks
from .layout import Fitted, fit_zoom, panel


class Title(Node2D):
    """The engine seats whoever presses confirm. Their next press starts the round."""

    def __init__(self, art: Art) -> None:
        super().__init__()
        self.started: Signal[()] = Signal()
        self._camera = Camera()
        self._camera.center_on(0, 0)
        world = self.add_node(WorldView())
        for scenery in (Sky(art), Floor(art), Core(art, scale=0.7)):
            world.add_node(scenery)
        sparks = world.add_node(Sparks(art))
        for seat in range(len(PILOTS)):
            world.add_node(Flyby(art, seat, sparks))
        self.add_node(Fitted(Lobby(art), Band.HUD))

    def on_add(self) -> None:
        self._game = self.system(Game)
        self._game.players.accepting_joins = True
        self._game.viewports.solo(self._camera)
        self._camera.zoom = fit_zoom(self._game.viewports)

    def on_control(self, actions: Actions) -> None:
        game, players = self._game, self._game.players
        if game.input.pressed(controls.BACK):
            game.close()
        elif game.input.pressed(controls.SHARE_KEYBOARD):
            controls.toggle_shared_keyboard(players)
        elif players.who_pressed("ui_confirm"):
            self.started.emit()
        else:
            for player in [each for each in players.active if each.actions.pressed("leave")]:
                controls.leave(players, player)

    def on_update(self, dt: float) -> None:
        self._camera.zoom = fit_zoom(self._game.viewports)


class Flyby(Sprite):
    """A ship that circles the core for show."""

    def __init__(self, art: Art, seat: int, sparks: Sparks) -> None:
        super().__init__(art.ship(seat), scale=SCALE)
        self._tint, self._sparks = PILOTS[seat], sparks
        self._turn = seat * math.tau / len(PILOTS) + 0.5
        self._advance(0)

    def on_update(self, dt: float) -> None:
        self._advance(dt)
        self._sparks.trail(self.position, self.angle + 180, self._tint, 3)

    def _advance(self, dt: float) -> None:
        self._turn += 0.9 * dt
        cos, sin = math.cos(self._turn), math.sin(self._turn)
        self.position = Vec2(310 * cos, 58 * sin).rotated(-5)
        self.angle = Vec2(-310 * sin, 58 * cos).angle - 5


class Lobby(Node2D):
    """The logo, a card for each seat, and what to press."""

    def __init__(self, art: Art) -> None:
        super().__init__()
        self._art = art

    def on_draw(self, canvas: Canvas, view: View) -> None:
        game = self.system(Game)
        x, y = view.width / 2, view.height / 2
        canvas.image(self._art.logo, x, y - 172, scale=0.42)
        tagline = strings.TAGLINE.format(seconds=ROUND_SECONDS)
        canvas.text(tagline, x, y - 122, size=20, color=INK, align="center")
        canvas.text(strings.RULES, x, y - 97, size=13, color=FAINT, align="center")
        if game.players.active:
            start = strings.START.format(button=controls.prompt(game.players, "ui_confirm"))
            with canvas.faded(0.8 + 0.2 * math.sin(6 * self.system(Clock).seconds)):
                canvas.text(start, x, y + 80, size=20, color=INK, align="center")
        for player in game.players:
            card = Rect.from_center(x + (player.index - 1.5) * 152, y + 158, 142, 92)
            self._draw_card(canvas, card, player)
        hints = (
            strings.SHARE_KEYBOARD.format(key=game.key_label(controls.SHARE_KEYBOARD)),
            strings.FULLSCREEN.format(key=game.key_label(controls.FULLSCREEN)),
            strings.QUIT.format(key=game.key_label(controls.BACK)),
        )
        canvas.text("   ·   ".join(hints), x, y + 215, size=13, color=FAINT, align="center")

    def _draw_card(self, canvas: Canvas, card: Rect, player: Player) -> None:
        tint, x = PILOTS[player.index], card.center.x
        panel(canvas, card, tint if player.active else EDGE)
        with canvas.faded(1 if player.active else 0.45):
            ship = self._art.ship(player.index)
            canvas.image(ship, card.x + 28, card.y + 26, angle=-90, scale=0.42)
            name = strings.PLAYER.format(number=player.index + 1)
            canvas.text(name, card.x + 52, card.y + 16, size=19, color=tint)
        for row, line in enumerate(_instructions(player)):
            color = FAINT if player.active else INK
            canvas.text(line, x, card.y + 51 + 17 * row, size=13, color=color, align="center")


def _instructions(player: Player) -> tuple[str, str]:
    if not player.active:
        join = strings.JOIN.format(key=player.prompt("ui_confirm"), button=controls.PAD_CONFIRM)
        return join, strings.TO_JOIN
    keys = strings.FLY_KEYS.format(
        up=player.prompt("move_y", -1),
        left=player.prompt("move_x", -1),
        down=player.prompt("move_y", 1),
        right=player.prompt("move_x", 1),
    )
    fly = keys if player.device is Device.KEYBOARD else strings.FLY_STICK
    return fly, strings.DASH.format(button=player.prompt("dash"))
