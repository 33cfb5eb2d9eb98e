"""The game itself: the countryside, with a camera and a Seat for each player."""

from tussock.game import Game
from tussock.scenegraph import Actions, Node2D, Player, SceneStack, Timer
from tussock.ui import Hud, Label, Panel
from tussock.values import AnyText, Speaker, WindowFocused

from .. import controls, saving, strings
from ..art import SCREEN, Art
from ..progress import Progress
from ..world.countryside import Countryside
from .chart import SpareCell
from .seat import Seat

_AUTOSAVE_SECONDS = 20
_CROSSFADE_SECONDS = 2


class Adventure(Node2D):
    """The scene in which the game is played.

    The world stops while every player is paused. It is saved every so often, and whenever the scene
    ends, as when the window closes.
    """

    def __init__(self, art: Art, progress: Progress) -> None:
        super().__init__()
        self._art = art
        self._seats: dict[Player, Seat] = {}
        self._world = self.add_node(Countryside(art, progress))
        self.add_node(SpareCell(self._world))
        self._unplugged = Label(role="heading", text_align="center")
        advice = Label(strings.PLUG_IN.format(button=controls.PAD_CONFIRM), text_align="center")
        banner = Panel(self._unplugged, advice)
        self._banner = self.add_node(Hud(banner, design_size=SCREEN, visible=False))
        self._last_look = self.add_component(Timer(1.5, one_shot=True, autostart=False))
        self._last_look.timeout.connect(self._finish)
        self._world.add_component(Timer(_AUTOSAVE_SECONDS)).timeout.connect(self._autosave)
        self._tune = ""

    def on_add(self) -> None:
        game = self.system(Game)
        game.viewports.split()
        for player in game.players.active:
            self._on_player_joined(player)
        self._joining = game.players.joined.connect(self._on_player_joined)
        self._leaving = game.players.left.connect(self._on_player_lost)

    def on_remove(self) -> None:
        self._joining.disconnect()
        self._leaving.disconnect()
        saving.store(self, self._world.record_positions())

    def on_control(self, actions: Actions) -> None:
        game = self.system(Game)
        if WindowFocused(False) in game.input.events:
            self._pause_all()
        elif not game.players.active and game.input.pressed(controls.BACK):
            self._abandon()

    def on_update(self, dt: float) -> None:
        seats = [seat for player, seat in self._seats.items() if player.active]
        self._world.paused = all(seat.is_paused for seat in seats)
        self._banner.visible = not seats
        if self._world.paused:
            return
        self._choose_music([self._world.place_of(seat.hero).name for seat in seats])
        if not self._world.is_all_home:
            self._world.progress.seconds += dt
        elif not self._last_look.running:
            self._last_look.start()

    def _choose_music(self, places: list[str]) -> None:
        """Plays the tune of the place with the most players. A tie changes nothing."""
        busiest = max(places, key=places.count)
        if places.count(busiest) > places.count(self._tune):
            self._tune = busiest
            self.system(Speaker).play_music(f"music/{busiest}.ogg", fade=_CROSSFADE_SECONDS)

    def _autosave(self) -> None:
        if not saving.store(self, self._world.record_positions()):
            for hero in self._world.heroes:
                hero.told.emit(strings.NOT_SAVED)

    def _on_player_joined(self, player: Player) -> None:
        """Gives a new player a hero. A player whose pad has come back still has theirs."""
        if player in self._seats:
            return
        seat = self.add_node(Seat(self._art, self._world, self._world.add_hero(player)))
        seat.abandoned.connect(self._abandon)
        self._seats[player] = seat

    def _on_player_lost(self, player: Player) -> None:
        """Reports a lost pad in the others' pause menus, or in the banner if nobody is left."""
        self._unplugged.text = strings.UNPLUGGED.format(name=self._seats[player].hero.called)
        self._pause_all(self._unplugged.text)

    def _pause_all(self, why: AnyText = "") -> None:
        for player, seat in self._seats.items():
            seat.pause(why if player.active else "")

    def _abandon(self) -> None:
        self.system(SceneStack).go("abandon")

    def _finish(self) -> None:
        self._world.progress.finished = True
        self.system(SceneStack).go("finish", self._world.progress)
