"""The title screen, where players take their seats."""

from tussock.game import Game
from tussock.i18n import locale_name
from tussock.scenegraph import Actions, Clock, Node2D, Offer, Player, Players, SceneStack
from tussock.ui import (
    Button,
    Column,
    Dialog,
    Label,
    Menu,
    Panel,
    Paragraph,
    Picture,
    Prompt,
    Row,
    Stack,
    action_label,
    control_label,
)
from tussock.values import AnyText, Device, Speaker

from .. import controls, saving, strings
from ..art import SCREEN, VIEW, Art
from ..menus.settings import SettingsMenu
from ..progress import Progress
from ..world.countryside import Countryside
from .cameras import look_at


class Title(Node2D):
    """The title scene. The engine seats whoever presses confirm, and they can then use the menu."""

    def __init__(self, art: Art) -> None:
        super().__init__()
        self._art, self._save = art, saving.Found()
        self._meadow = self.add_node(Countryside(art, Progress())).meadow
        self._dialog: Dialog | None = None
        self._cards = Row(justify="center")
        self._invitation = Label(role="heading")
        self._waiting = Panel(self._invitation, role="note")
        self._tagline = Paragraph(strings.TAGLINE, role="small", max_width=600, text_align="center")
        self._load = Button(strings.LOAD, self._continue_game, visible=False, grow=1)
        self._start = Button(strings.START, self._ask_to_start, grow=1)
        self._buttons = Column(
            Row(self._load, self._start, even=True, gap=6),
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
            Panel(self._tagline, role="note"),
            Stack(self._waiting, self._buttons, grow=1),
            self._cards,
            Row(
                Row(
                    Prompt(controls.SHARE_KEYBOARD),
                    Label(strings.SHARE_KEYBOARD, role="small"),
                    gap=5,
                ),
                Row(Prompt(controls.LANGUAGE), pad_button, self._language, gap=5),
                Row(Prompt(controls.FULLSCREEN), Label(strings.FULLSCREEN, role="small"), gap=5),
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
        self.system(Speaker).play_music("music/meadow.ogg", fade=1)
        saved, news, _ = self._save = saving.load(self)
        if saved and not saved.finished:
            self._load.visible, self._start.text = True, strings.NEW_GAME
        if news:
            self._tagline.text, self._tagline.role = news, "name"
        for player in game.players:
            called = (saved or Progress()).name_of(player.index)
            self._cards.add_node(Card(self._art, player, called))
        self.on_update(0)

    def on_control(self, actions: Actions) -> None:
        game = self.system(Game)
        players = game.players
        if self._dialog:
            return
        if game.input.pressed(controls.BACK):
            game.close()
        elif controls.wants_next_language(game):
            game.locale = game.translator.next_locale()
        elif game.input.pressed(controls.SHARE_KEYBOARD):
            controls.toggle_shared_keyboard(players)
        for player in [each for each in players.active if each.actions.pressed("leave")]:
            players.unseat(player)

    def on_update(self, dt: float) -> None:
        players, dialog = self.system(Players), self._dialog
        if dialog and not (dialog.is_open and dialog.owner in players.active):
            dialog.close()
            self._dialog = None
        self._language.text = locale_name(self.system(Game).translator.catalog_locale)
        self._menu.visible = self._dialog is None
        self._buttons.visible, self._waiting.visible = bool(players.active), not players.active
        if not players.active:
            buttons = [action_label(players.primary, "ui_confirm"), controls.PAD_CONFIRM]
            self._invitation.text = strings.PRESS_TO_JOIN.format(buttons=buttons)

    def _continue_game(self) -> None:
        if self._save.progress:
            self.system(SceneStack).go("play", self._save.progress)

    def _ask_to_start(self) -> None:
        if warning := self._save.warning:
            buttons = {False: strings.BACK, True: strings.NEW_GAME}
            dialog = self._dialog = Dialog.ask(self, warning, buttons, self._start_new_game)
            dialog.input_owner, dialog.design_size = self._menu.player, SCREEN
        else:
            self._start_new_game(True)

    def _start_new_game(self, sure: bool | None) -> None:
        """Starts a new game, in which the players keep their names."""
        if sure:
            saved = self._save.progress
            progress = Progress(names=saved.names) if saved else Progress()
            self.system(SceneStack).go("play", progress)

    def _open_settings(self) -> None:
        settings = self._dialog = SettingsMenu()
        settings.input_owner, settings.design_size = self._menu.player, VIEW
        self.add_node(settings)

    def _quit(self) -> None:
        self.system(Game).close()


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
