"""The title screen, where players take their seats."""

from tussock.game import Game
from tussock.i18n import locale_name
from tussock.scenegraph import Actions, Clock, Node2D, Offer, Player, Players
from tussock.ui import (
    Button,
    Column,
    Label,
    Menu,
    Panel,
    Paragraph,
    Picture,
    Row,
    Stack,
    action_label,
    control_label,
)
from tussock.values import AnyText, Device, Key, MouseButton, Signal

from .. import controls, strings
from ..art import SCREEN, VIEW, Art
from ..menus.settings import SettingsMenu
from ..progress import Progress
from ..world.countryside import Countryside
from .cameras import look_at


class Title(Node2D):
    """The engine seats whoever presses confirm. The menu then answers all who have a seat."""

    def __init__(self, art: Art, progress: Progress) -> None:
        super().__init__()
        self.started: Signal[()] = Signal()
        self._art, self._progress = art, progress
        self._meadow = self.add_node(Countryside(art, Progress())).meadow
        self._settings: SettingsMenu | None = None
        self._cards = Row(justify="center")
        self._invitation = Label(role="heading")
        self._waiting = Panel(self._invitation, role="note")
        self._buttons = Column(
            Button(strings.START, self.started.emit),
            Button(strings.SETTINGS, self._open_settings),
            Button(strings.QUIT, self._quit),
            min_width=200,
            gap=6,
        )
        self._language = Label(role="small")
        pad_button = Label(
            control_label(controls.LANGUAGE_BUTTON),
            role="pad_y",
            text_align="center",
            width=22,
            height=22,
            padding=0,
        )
        page = Column(
            Picture(art.logo, zoom=2),
            Panel(Paragraph(strings.TAGLINE, role="small", max_width=600), role="note"),
            Stack(self._waiting, self._buttons, grow=1),
            self._cards,
            Row(
                _key_hint(controls.SHARE_KEYBOARD, Label(strings.SHARE_KEYBOARD, role="small")),
                _key_hint(controls.LANGUAGE, pad_button, self._language),
                _key_hint(controls.FULLSCREEN, Label(strings.FULLSCREEN, role="small")),
                role="note",
                gap=18,
            ),
            align="center",
            anchor="fill",
            gap=6,
        )
        self._menu = self.add_node(_TitleMenu(page, design_size=SCREEN, passes="leave"))

    def on_add(self) -> None:
        game = self.system(Game)
        look_at(game, *self._meadow.position_of("farm"), self._meadow.bounds)
        for player in game.players:
            self._cards.add_node(Card(self._art, player, self._progress.name_of(player.index)))
        self.on_update(0)

    def on_control(self, actions: Actions) -> None:
        game = self.system(Game)
        players = game.players
        if self._settings:
            return
        if game.input.pressed(controls.BACK):
            game.close()
        elif controls.wants_next_language(game):
            game.locale = game.translator.next_locale()
        elif game.input.pressed(controls.SHARE_KEYBOARD):
            controls.toggle_shared_keyboard(players)
        elif game.input.pressed(MouseButton.LEFT) and not players.active:
            players.seat(Device.KEYBOARD)
        for player in [each for each in players.active if each.actions.pressed("leave")]:
            players.unseat(player)

    def on_update(self, dt: float) -> None:
        players, settings = self.system(Players), self._settings
        if settings and not (settings.is_open and settings.owner in players.active):
            settings.close()
            self._settings = None
        self._language.text = locale_name(self.system(Game).translator.catalog_locale)
        self._menu.visible = self._settings is None
        self._buttons.visible, self._waiting.visible = bool(players.active), not players.active
        if not players.active:
            buttons = [action_label(players.primary, "ui_confirm"), controls.PAD_CONFIRM]
            self._invitation.text = strings.PRESS_TO_JOIN.format(buttons=buttons)

    def _open_settings(self) -> None:
        settings = self._settings = SettingsMenu(self.system(Game))
        settings.input_owner, settings.design_size = self._menu.player, VIEW
        self.add_node(settings)

    def _quit(self) -> None:
        self.system(Game).close()


def _key_hint(key: Key, *after: Label) -> Row:
    """For a key that works with no seat, and so is in no input map."""
    return Row(Label(control_label(key), role="keycap"), *after, gap=5)


class _TitleMenu(Menu):
    def on_grab(self, offer: Offer) -> bool:
        """Here Tab shares the keyboard, so it must not move the focus too."""
        return offer.pressed(controls.SHARE_KEYBOARD)


class Card(Panel):
    """A seat: how to take it, or its player's keys."""

    def __init__(self, art: Art, seat: Player, called: AnyText) -> None:
        self._seat, self._sheet = seat, art.heroes[seat.index]
        self._figure = Picture(zoom=2)
        self._lines = Label(role="small"), Label(role="small")
        top = Row(self._figure, Label(called, role="name"), justify="center")
        super().__init__(top, *self._lines, role="note", align="center", gap=0, min_width=148)

    def on_add(self) -> None:
        self.on_update(0)

    def on_update(self, dt: float) -> None:
        active = self._seat.active
        self._figure.image = self._sheet.frame_at("walk_down", self.system(Clock).seconds * active)
        self._figure.opacity = 1 if active else 0.45
        self._lines[0].text, self._lines[1].text = self._instructions()

    def _instructions(self) -> tuple[AnyText, AnyText]:
        seat, pad = self._seat, controls.PAD_CONFIRM
        if seat.active:
            hop = strings.HOP.format(button=action_label(seat, "hop"))
            typing = seat.device is Device.KEYBOARD
            return controls.steering_keys(seat) if typing else strings.WALK_STICK, hop
        if self.system(Players).on_keyboard:
            return strings.TO_JOIN, strings.JOIN_PAD.format(button=pad)
        return strings.TO_JOIN, strings.JOIN.format(
            key=action_label(seat, "ui_confirm"), button=pad
        )
