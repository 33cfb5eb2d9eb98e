"""The title screen, where players take their seats."""

import math
from functools import partial

from tussock.fx import Bloom
from tussock.game import Game
from tussock.scenegraph import Actions, Camera, Node2D, Player, Sprite, WorldView
from tussock.ui import (
    Button,
    Column,
    LanguagePicker,
    Menu,
    Panel,
    Paragraph,
    Picture,
    Row,
    Spacer,
    action_label,
    control_label,
)
from tussock.values import AnyText, Device, Signal, Speaker, Vec2

from .. import controls, record, strings
from ..art import EDGE, FAINT, GEM, INK, PILOTS, SCALE, Art
from ..world.battle import ROUND_SECONDS
from ..world.core import Core
from ..world.scenery import Floor, Sky
from ..world.sparks import exhaust
from .theme import DESIGN_SIZE, Emblem, fit_zoom, frame, label


class Title(Node2D):
    """The title scene. The engine seats whoever presses confirm, and they can then use the menu."""

    def __init__(self, art: Art) -> None:
        super().__init__()
        self.started: Signal[()] = Signal()
        self._camera = Camera()
        self._camera.center_on(0, 0)
        world = self.add_node(WorldView(effects=[Bloom(strength=1.5, radius=40)]))
        for scenery in (Sky(art), Floor(art), Core(art, scale=0.7)):
            world.add_node(scenery)
        for seat in range(len(PILOTS)):
            world.add_node(Flyby(art, seat))
        self.add_node(Lobby(art, self.started))

    def on_add(self) -> None:
        self._game = self.system(Game)
        self._game.players.accepting_joins = self._game.cursor_visible = True
        self._game.viewports.solo(self._camera)
        self.system(Speaker).play_music("music/hangar.ogg", fade=1.5)
        self._camera.zoom = fit_zoom(self._game.viewports)

    def on_control(self, actions: Actions) -> None:
        game, players = self._game, self._game.players
        if game.input.pressed(controls.BACK):
            game.close()
        elif controls.wants_next_language(game):
            game.locale = game.translator.next_locale()
        elif game.input.pressed(controls.SHARE_KEYBOARD):
            controls.toggle_shared_keyboard(game)
        else:
            for player in [each for each in players.active if each.actions.pressed("leave")]:
                players.unseat(player)

    def on_update(self, dt: float) -> None:
        self._camera.zoom = fit_zoom(self._game.viewports)


class Flyby(Sprite):
    """A ship that circles the core for show."""

    def __init__(self, art: Art, seat: int) -> None:
        super().__init__(art.ship(seat), scale=SCALE)
        self.add_node(exhaust(art, PILOTS[seat]))
        self._turn = seat * math.tau / len(PILOTS) + 0.5
        self.on_update(0)

    def on_update(self, dt: float) -> None:
        self._turn += 0.9 * dt
        cos, sin = math.cos(self._turn), math.sin(self._turn)
        self.position = Vec2(310 * cos, 58 * sin).rotated(-5)
        self.angle = Vec2(-310 * sin, 58 * cos).angle - 5


class Lobby(Menu):
    """The logo, a card for each seat, and the menu around them."""

    def __init__(self, art: Art, started: Signal[()]) -> None:
        super().__init__(design_size=DESIGN_SIZE, padding=4, passes="leave")
        self._art, self._seats = art, list[object]()
        self._start = Button(strings.START, started.emit, min_width=180, margin=(0, 0, 0, 8))
        self._cards = Row(even=True, gap=10)

    def on_add(self) -> None:
        game = self._game = self.system(Game)
        shortcuts = (
            (strings.SHARE_KEYBOARD, controls.SHARE_KEYBOARD, controls.toggle_shared_keyboard),
            (strings.FULLSCREEN, controls.FULLSCREEN, controls.toggle_fullscreen),
            (strings.QUIT, controls.BACK, Game.close),
        )
        footer = Row(gap=0)
        for text, key, action in shortcuts:
            caption = text.format(key=control_label(key, game.players.primary))
            footer.add_node(Button(caption, partial(action, game), role="quiet"))
        letter = game.key_label(controls.LANGUAGE)
        how = strings.LANGUAGE.format(key=letter, button=controls.PAD_LANGUAGE)
        heading = (
            LanguagePicker(how, role="quiet"),
            Picture(self._art.logo, zoom=0.42, margin=(0, -14)),
            label(strings.TAGLINE.format(n=ROUND_SECONDS), 20),
            Paragraph(strings.RULES, role="hint", text_align="center", max_width=616),
        )
        best = label(record.describe(self), 16, GEM)
        parts = *heading, Spacer(), best, self._start, self._cards, footer
        self.add_node(Column(*parts, align="center", gap=4, height=472))
        self.on_update(0)

    def on_update(self, dt: float) -> None:
        players = self._game.players
        seats: list[object] = [(each.device, _instructions(each)) for each in players]
        if seats != self._seats:
            self._seats = seats
            for card in list(self._cards.children):
                self._cards.remove_node(card)
            for player in players:
                self._cards.add_node(self._card(player))
            self._start.opacity = 1 if players.active else 0.35
            self._start.grab_focus()

    def _card(self, player: Player) -> Panel:
        tint, name = PILOTS[player.index], strings.PLAYER.format(number=player.index + 1)
        plate = Row(Emblem(self._art, player.index, 37), label(name, 19, tint), gap=5)
        plate.opacity = 1 if player.active else 0.45
        lines = (label(line, 14, FAINT if player.active else INK) for line in _instructions(player))
        return Panel(plate, *lines, role=frame(tint if player.active else EDGE), min_width=142)


def _instructions(player: Player) -> tuple[AnyText, AnyText]:
    if not player.active:
        key = action_label(player, "ui_confirm")
        return strings.TO_JOIN, strings.JOIN.format(key=key, button=controls.PAD_CONFIRM)
    typing = player.device is Device.KEYBOARD
    dash = strings.DASH.format(button=action_label(player, "dash"))
    return controls.steering_keys(player) if typing else strings.FLY_STICK, dash
