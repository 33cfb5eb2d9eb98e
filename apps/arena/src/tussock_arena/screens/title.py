"""The title screen, where players take their seats."""

import math

from tussock.draw import Band, Canvas
from tussock.game import Game
from tussock.i18n import locale_name
from tussock.scenegraph import Actions, Camera, Clock, Node2D, Player, Sprite, View, WorldView
from tussock.values import AnyText, Color, Device, Rect, Signal, Vec2

from .. import controls, strings
from ..art import EDGE, FAINT, GEM, INK, PILOTS, SCALE, Art
from ..world.battle import ROUND_SECONDS
from ..world.core import Core
from ..world.scenery import Floor, Sky
from ..world.sparks import Sparks
from .layout import Fitted, centered, fit_zoom, label, mirrored, panel, right_to_left, row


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
        elif controls.wants_next_language(game):
            game.locale = game.translator.next_locale()
        elif game.input.pressed(controls.SHARE_KEYBOARD):
            controls.toggle_shared_keyboard(players)
        elif players.who_pressed("ui_confirm"):
            self.started.emit()
        else:
            for player in [each for each in players.active if each.actions.pressed("leave")]:
                players.unseat(player)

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
        room = view.width - 24
        label(canvas, strings.TAGLINE.format(n=ROUND_SECONDS), centered(x, y - 124, room, 20), INK)
        canvas.text(strings.RULES, 12, y - 99, size=14, color=FAINT, width=room, align="center")
        if game.players.active:
            start = strings.START.format(buttons=controls.prompts(game.players, "ui_confirm"))
            with canvas.faded(0.8 + 0.2 * math.sin(6 * self.system(Clock).seconds)):
                label(canvas, start, centered(x, y + 80, room, 20), INK)
        for player in game.players:
            card = Rect.from_center(x + (player.index - 1.5) * 152, y + 158, 142, 92)
            self._draw_card(canvas, mirrored(canvas, card, x), player)
        row(canvas, _languages(game, canvas), centered(x, y - 233, room, 14))
        row(canvas, _hints(game, canvas), centered(x, y + 215, room, 14))

    def _draw_card(self, canvas: Canvas, card: Rect, player: Player) -> None:
        tint, x = PILOTS[player.index], card.center.x
        panel(canvas, card, tint if player.active else EDGE)
        with canvas.faded(1 if player.active else 0.45):
            berth = mirrored(canvas, Rect(card.x, card.y, 56, 52), x)
            canvas.image(self._art.ship(player.index), *berth.center, angle=-90, scale=0.42)
            name = strings.PLAYER.format(number=player.index + 1)
            plate = mirrored(canvas, Rect(card.x + 52, card.y + 16, 85, 19), x)
            label(canvas, name, plate, tint, "start")
        for n, line in enumerate(_instructions(player)):
            color = FAINT if player.active else INK
            label(canvas, line, centered(x, card.y + 50 + 18 * n, 132, 14), color)


def _hints(game: Game, canvas: Canvas) -> list[tuple[AnyText, Color]]:
    keys = (
        (strings.SHARE_KEYBOARD, controls.SHARE_KEYBOARD),
        (strings.FULLSCREEN, controls.FULLSCREEN),
        (strings.QUIT, controls.BACK),
    )
    hints = [hint.format(key=controls.named(game.key_label(key))) for hint, key in keys]
    return [(hint, FAINT) for hint in (reversed(hints) if right_to_left(canvas) else hints)]


def _languages(game: Game, canvas: Canvas) -> list[tuple[AnyText, Color]]:
    """Each under its own name. They keep their order, so the mark moves one way as they cycle."""
    key, current = game.key_label(controls.LANGUAGE), game.translator.catalog_locale
    how = strings.LANGUAGE.format(key=key, button=controls.PAD_LANGUAGE), FAINT
    locales = game.translator.catalogs.locales
    names = [(locale_name(each), GEM if each == current else FAINT) for each in locales]
    return [*names, how] if right_to_left(canvas) else [how, *names]


def _instructions(player: Player) -> tuple[AnyText, AnyText]:
    if not player.active:
        key = controls.named(player.prompt("ui_confirm"))
        return strings.TO_JOIN, strings.JOIN.format(key=key, button=controls.PAD_CONFIRM)
    typing = player.device is Device.KEYBOARD
    dash = strings.DASH.format(button=controls.named(player.prompt("dash")))
    return controls.steering_keys(player) if typing else strings.FLY_STICK, dash
