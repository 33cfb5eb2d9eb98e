"""A round: the battle, with a camera and a HUD for each player."""

from tussock.draw import Canvas
from tussock.fx import Bloom
from tussock.game import Game
from tussock.scenegraph import Actions, Node2D, Player, PlayerLayer, View
from tussock.values import Signal, Speaker, WindowFocused

from .. import controls
from ..art import Art
from ..world.battle import Battle
from ..world.geometry import BOUNDS
from .ending import Ending
from .hud import Hints, PilotHud
from .scoreboard import Scoreboard


class Glow(Node2D):
    """One bloom over all the views and under the HUDs, which is quicker than one in each view."""

    def __init__(self) -> None:
        super().__init__()
        self._bloom = Bloom(strength=1.5)

    def on_draw(self, canvas: Canvas, view: View) -> None:
        self._bloom["radius"] = 40 * self.system(Game).players[0].camera.zoom
        canvas.apply_effects([self._bloom])


class Round(Node2D):
    def __init__(self, art: Art) -> None:
        super().__init__()
        self.interrupted: Signal[Player | None] = Signal()
        """Asks for a pause. It carries the player whose pad came out, if that is why."""
        self.finished: Signal[()] = Signal()
        self._art = art
        self._battle = self.add_node(Battle(art))
        self._battle.decided.connect(self._end)
        self.add_node(Glow())
        self._scoreboard = self.add_node(Scoreboard(self._battle))

    def on_add(self) -> None:
        self._game = self.system(Game)
        self._game.viewports.split()
        self.system(Speaker).play_music("music/battle.ogg", fade=0.5)
        self._playing = self._game.players.active
        for player in self._playing:
            self._launch(player)
        self._refit()
        joined, left = self._game.players.joined, self._game.players.left
        self._seating = [joined.connect(self._launch)]
        self._seating += [signal.connect(self._refit) for signal in (joined, left)]

    def on_remove(self) -> None:
        for connection in self._seating:
            connection.disconnect()

    def on_control(self, actions: Actions) -> None:
        game, players = self._game, self._game.players
        unplugged = next((player for player in self._playing if not player.active), None)
        self._playing = players.active
        if not self._battle.over and (
            unplugged
            or not players.active
            or players.who_pressed("pause")
            or game.input.pressed(controls.BACK)
            or WindowFocused(False) in game.input.events
        ):
            self.interrupted.emit(unplugged)

    def _launch(self, player: Player) -> None:
        """Gives a new player a ship. A player whose pad has come back still has theirs."""
        if self._battle.over or any(ship.player is player for ship in self._battle.ships):
            return
        ship = self._battle.add_ship(player)
        player.camera.bounds = BOUNDS.grown(60)
        player.camera.smoothing = 0.12
        player.camera.follow(ship)
        player.camera.snap()
        layer = self.add_node(PlayerLayer(player))
        layer.add_node(Hints(self._art, self._battle, ship))
        layer.add_node(PilotHud(self._battle, ship))

    def _refit(self, player: Player | None = None) -> None:
        """Fits the round to its views. A signal calls it, as pads also come and go in a pause."""
        for node in self.walk():
            if isinstance(node, PilotHud | Scoreboard):
                node.refit(self._game.players.active)

    def _end(self, won: bool) -> None:
        self._scoreboard.queue_free()
        ending = Ending(self._art, self._battle, won)
        ending.dismissed.connect(self.finished.emit)
        self.add_node(ending)
