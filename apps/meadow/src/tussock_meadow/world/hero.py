"""Hero: a player's figure."""

from tussock.fx import PointLight
from tussock.scenegraph import (
    CameraFollow,
    CharacterBody,
    Listener,
    Player,
    PlayerController,
    WalkAnimation,
)
from tussock.values import AnyText, Color, Signal

from ..art import Art
from ..progress import Progress
from .figure import Figure

SPEED = 84
_IN_BOOTS, _RUNNING = 1.25, 1.5
_LANTERN = Color.parse("#ffdcaa")
"""The light that a hero carries, which shows only where it is dark."""
_SEAT_PITCHES = (1, 0.84, 1.12, 0.75)
"""A pitch for each seat."""


class Hero(Figure):
    def __init__(self, art: Art, player: Player, progress: Progress) -> None:
        super().__init__(art, art.heroes[player.index], "hero")
        self.input_owner = self.player = player
        self._progress, self.bag = progress, progress.bags[player.index]
        self.running_seconds = progress.running.get(player.index, 0.0)
        self.told: Signal[AnyText] = Signal()
        """Emitted with a line for this player's HUD."""
        self.arrived: Signal[str] = Signal()
        """Emitted with the name of the place that a door or a feather led to."""
        self.hop.action = "hop"
        self.hop.started.connect(self._squeak)
        self._body = self.add_component(CharacterBody(SPEED, blocked_by=("tiles", "bounds")))
        self.add_component(PlayerController())
        self.add_component(WalkAnimation())
        self.add_component(CameraFollow(offset=(0, -10)))
        self.add_component(Listener())
        self.add_node(PointLight(y=-3, radius=120, color=_LANTERN, intensity=1.2, shadows=True))

    @property
    def called(self) -> AnyText:
        return self._progress.name_of(self.player.index)

    @property
    def typed_name(self) -> str | None:
        return self._progress.names[self.player.index]

    @property
    def pace(self) -> float:
        boots = _IN_BOOTS if "boots" in self.bag else 1
        return SPEED * boots * (_RUNNING if self.running_seconds > 0 else 1)

    def rename(self, name: str) -> None:
        self._progress.names[self.player.index] = name

    def take(self, item: str, count: int = 1) -> None:
        self.bag[item] = self.bag.get(item, 0) + count

    def spend(self, item: str) -> None:
        self.bag[item] -= 1
        if not self.bag[item]:
            del self.bag[item]

    def on_update(self, dt: float) -> None:
        self.opacity = 1.0 if self.player.active else 0.5
        self.running_seconds = max(self.running_seconds - dt, 0)
        self._body.speed = self.pace

    def _squeak(self) -> None:
        self.sound("hop", pitch=_SEAT_PITCHES[self.player.index])
