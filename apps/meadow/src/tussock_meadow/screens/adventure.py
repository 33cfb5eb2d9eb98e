"""The game itself: the countryside, with a camera and a HUD for each player."""

from tussock.game import Game
from tussock.scenegraph import Actions, Node2D, Player, PlayerLayer, Timer
from tussock.values import Signal, WindowFocused

from .. import controls
from ..art import Art
from ..progress import Progress
from ..world.countryside import Countryside
from .chart import SpareCell
from .hud import Hud
from .layout import Fitted


class Adventure(Node2D):
    def __init__(self, art: Art, progress: Progress) -> None:
        super().__init__()
        self.interrupted: Signal[Player | None] = Signal()
        """Asks for a pause. It carries the player whose pad came out, if that is why."""
        self.finished: Signal[Progress] = Signal()
        self._art = art
        self._world = self.add_node(Countryside(art, progress))
        self.add_node(SpareCell(art, self._world))
        self._last_look = self.add_component(Timer(1.5, one_shot=True, autostart=False))
        self._last_look.timeout.connect(self._finish)

    def on_add(self) -> None:
        game = self.system(Game)
        game.viewports.split()
        self._playing = game.players.active
        for player in self._playing:
            self._welcome(player)
        self._joining = game.players.joined.connect(self._welcome)

    def on_remove(self) -> None:
        self._joining.disconnect()

    def on_control(self, actions: Actions) -> None:
        game = self.system(Game)
        players = game.players
        unplugged = next((player for player in self._playing if not player.active), None)
        self._playing = players.active
        if (
            unplugged
            or not players.active
            or players.who_pressed("pause")
            or game.input.pressed(controls.BACK)
            or WindowFocused(False) in game.input.events
        ):
            self.interrupted.emit(unplugged)

    def on_update(self, dt: float) -> None:
        if not self._world.is_all_home:
            self._world.progress.seconds += dt
        elif not self._last_look.running:
            self._last_look.start()

    def _welcome(self, player: Player) -> None:
        """A newcomer gets a hero. A player whose pad is back still has theirs."""
        if all(hero.player is not player for hero in self._world.heroes):
            hud = Hud(self._art, self._world, self._world.add_hero(player))
            self.add_node(PlayerLayer(player)).add_node(Fitted(hud))

    def _finish(self) -> None:
        self.finished.emit(self._world.progress)
