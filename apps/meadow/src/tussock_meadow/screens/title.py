"""The title screen, where players take their seats."""

import math

from tussock.draw import Band, Canvas
from tussock.game import Game
from tussock.scenegraph import Actions, Clock, Node2D, Player, Players, View
from tussock.values import Device, Signal

from .. import controls, strings
from ..art import CREAM, FAINT, HEROES, INK, NIGHT, Art
from ..progress import Progress
from ..world.countryside import Countryside
from .layout import Fitted, banner, label, look_at, panel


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
        elif game.input.pressed(controls.SHARE_KEYBOARD):
            controls.toggle_shared_keyboard(players)
        elif players.who_pressed("ui_confirm"):
            self.started.emit()
        else:
            for player in [each for each in players.active if each.actions.pressed("leave")]:
                controls.leave(players, player)


class Lobby(Node2D):
    """The logo, a card for each seat, and what to press."""

    def __init__(self, art: Art) -> None:
        super().__init__()
        self._art = art

    def on_draw(self, canvas: Canvas, view: View) -> None:
        game, seconds = self.system(Game), self.system(Clock).seconds
        x, top, bottom = round(view.width / 2), round(view.height / 7), view.height
        canvas.image(self._art.logo, x, top + round(1.5 * math.sin(2 * seconds)))
        banner(canvas, self._art, strings.TAGLINE, x, top + 32)
        if game.players.active:
            start = strings.START.format(button=controls.prompt(game.players, "ui_confirm"))
            banner(canvas, self._art, start, x, bottom - 89, size=11)
        for player in game.players:
            self._draw_card(canvas, x + (player.index - 1.5) * 78, bottom - 38, player, seconds)
        hints = (
            strings.SHARE_KEYBOARD.format(key=game.key_label(controls.SHARE_KEYBOARD)),
            strings.FULLSCREEN.format(key=game.key_label(controls.FULLSCREEN)),
            strings.QUIT.format(key=game.key_label(controls.BACK)),
        )
        canvas.rect(0, bottom - 12, view.width, 12, color=NIGHT.with_alpha(170))
        label(canvas, "   ·   ".join(hints), x, bottom - 6, 7, CREAM)

    def _draw_card(self, canvas: Canvas, x: float, y: float, player: Player, time: float) -> None:
        card = panel(canvas, self._art, x, y, 74, 42)
        sheet = self._art.heroes[player.index]
        canvas.image(sheet.frame_at("walk_down", time if player.active else 0), x, card.y - 7)
        name, tint = strings.HEROES[player.index], HEROES[player.index]
        label(canvas, name, x, card.y + 13, 10, tint if player.active else INK)
        for row, line in enumerate(_instructions(player, self.system(Players))):
            label(canvas, line, x, card.y + 24 + 8 * row, 7, FAINT)


def _instructions(player: Player, players: Players) -> tuple[str, str]:
    if not player.active:
        if any(each.device is Device.KEYBOARD for each in players):
            return strings.JOIN_PAD.format(button=controls.PAD_CONFIRM), strings.TO_JOIN
        join = strings.JOIN.format(key=player.prompt("ui_confirm"), button=controls.PAD_CONFIRM)
        return join, strings.TO_JOIN
    keys = strings.WALK_KEYS.format(
        up=player.prompt("move_y", -1),
        left=player.prompt("move_x", -1),
        down=player.prompt("move_y", 1),
        right=player.prompt("move_x", 1),
    )
    walk = keys if player.device is Device.KEYBOARD else strings.WALK_STICK
    return walk, strings.HOP.format(button=player.prompt("hop"))
