"""Hero: a player's figure."""

from tussock.scenegraph import CameraFollow, CharacterBody, Player, PlayerController, WalkAnimation
from tussock.values import AnyText, Signal

from ..art import Art
from .figure import Figure

SPEED = 84


class Hero(Figure):
    def __init__(self, art: Art, player: Player) -> None:
        super().__init__(art, art.heroes[player.index], "hero")
        self.input_owner = self.player = player
        self.told: Signal[AnyText] = Signal()
        """Carries a line for this player's HUD."""
        self.arrived: Signal[str] = Signal()
        """Carries the name of the place that a door led to."""
        self.hop.action = "hop"
        self.add_component(CharacterBody(SPEED, blocked_by=("tiles", "bounds")))
        self.add_component(PlayerController())
        self.add_component(WalkAnimation())
        self.add_component(CameraFollow(offset=(0, -10)))

    def on_update(self, dt: float) -> None:
        self.opacity = 1.0 if self.player.active else 0.5
