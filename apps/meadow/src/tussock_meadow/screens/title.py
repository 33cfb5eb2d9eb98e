"""The title screen, where players take their seats."""

import math

from tussock.draw import Band, Canvas
from tussock.game import Game
from tussock.i18n import locale_name
from tussock.scenegraph import Actions, Clock, Node2D, Player, Players, View
from tussock.values import AnyText, Color, Device, Rect, Signal

from .. import controls, strings
from ..art import CREAM, FAINT, GOLD, HEROES, INK, NIGHT, Art
from ..progress import Progress
from ..world.countryside import Countryside
from .layout import Fitted, label, look_at, note, panel, right_to_left, row

_UNLIT = CREAM.with_alpha(150)


class Title(Node2D):
    """The engine seats whoever presses confirm. Their next press starts the game."""

    def __init__(self, art: Art) -> None:
        super().__init__()
        self.started: Signal[()] = Signal()
        self._meadow = self.add_node(Countryside(art, Progress())).meadow
        self.add_node(Fitted(Lobby(art), Band.HUD))

    def on_add(self) -> None:
        look_at(self.system(Game), *self._meadow.position_of("farm"), self._meadow.bounds)

    def on_control(self, actions: Actions) -> None:
        game = self.system(Game)
        players = game.players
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


class Lobby(Node2D):
    """The logo, a card for each seat, and what to press."""

    def __init__(self, art: Art) -> None:
        super().__init__()
        self._art = art

    def on_draw(self, canvas: Canvas, view: View) -> None:
        game, seconds = self.system(Game), self.system(Clock).seconds
        x, top, bottom = round(view.width / 2), round(view.height / 6), view.height
        canvas.image(self._art.logo, x, top + round(1.5 * math.sin(2 * seconds)))
        room = view.width - 16
        note(canvas, self._art, [(strings.TAGLINE, 9, INK)], x, top + 23, room, anchor=0)
        if game.players.active:
            start = strings.START.format(buttons=controls.prompts(game.players, "ui_confirm"))
            note(canvas, self._art, [(start, 11, INK)], x, bottom - 79, room, anchor=1)
        step = -78 if right_to_left(canvas) else 78
        for player in game.players:
            self._draw_card(canvas, x + (player.index - 1.5) * step, bottom - 38, player, seconds)
        for y, items in ((0, _languages(game, canvas)), (bottom - 12, _hints(game, canvas))):
            canvas.rect(0, y, view.width, 12, color=NIGHT.with_alpha(190))
            row(canvas, items, Rect(0, y + 2, view.width, 8))

    def _draw_card(self, canvas: Canvas, x: float, y: float, player: Player, time: float) -> None:
        card = panel(canvas, self._art, x, y, 74, 42)
        sheet = self._art.heroes[player.index]
        canvas.image(sheet.frame_at("walk_down", time if player.active else 0), x, card.y - 7)
        name, tint = strings.HEROES[player.index], HEROES[player.index]
        label(canvas, name, x, card.y + 12, 66, 10, tint if player.active else INK)
        for n, line in enumerate(_instructions(player, self.system(Players))):
            label(canvas, line, x, card.y + 23 + 9 * n, 66, 8, FAINT)


def _hints(game: Game, canvas: Canvas) -> list[tuple[AnyText, Color]]:
    keys = (
        (strings.SHARE_KEYBOARD, controls.SHARE_KEYBOARD),
        (strings.FULLSCREEN, controls.FULLSCREEN),
        (strings.QUIT, controls.BACK),
    )
    hints = [hint.format(key=controls.named(game.key_label(key))) for hint, key in keys]
    return [(hint, CREAM) for hint in (reversed(hints) if right_to_left(canvas) else hints)]


def _languages(game: Game, canvas: Canvas) -> list[tuple[AnyText, Color]]:
    """Each under its own name. They keep their order, so the mark moves one way as they cycle."""
    key, current = game.key_label(controls.LANGUAGE), game.translator.catalog_locale
    how = strings.LANGUAGE.format(key=key, button=controls.PAD_LANGUAGE), CREAM
    locales = game.translator.catalogs.locales
    names = [(locale_name(each), GOLD if each == current else _UNLIT) for each in locales]
    return [*names, how] if right_to_left(canvas) else [how, *names]


def _instructions(player: Player, players: Players) -> tuple[AnyText, AnyText]:
    if not player.active:
        if any(each.device is Device.KEYBOARD for each in players):
            return strings.TO_JOIN, strings.JOIN_PAD.format(button=controls.PAD_CONFIRM)
        key = controls.named(player.prompt("ui_confirm"))
        return strings.TO_JOIN, strings.JOIN.format(key=key, button=controls.PAD_CONFIRM)
    typing = player.device is Device.KEYBOARD
    hop = strings.HOP.format(button=controls.named(player.prompt("hop")))
    return controls.steering_keys(player) if typing else strings.WALK_STICK, hop
