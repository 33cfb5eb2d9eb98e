"""Hop, a jump for a game that is seen from above."""

from weakref import ref

from tussock.input import Actions
from tussock.values import Signal

from ..._tree.sprite import Sprite
from .sprite_driver import SpriteDriver

_ROUNDING = 1e-9


class Hop(SpriteDriver[Sprite]):
    """A component that lifts a sprite's image and sets it down, as a jump seen from above.

    The node's position, sorting and colliders stay on the ground.
    """

    def __init__(
        self,
        peak: float = 16.0,
        duration: float = 0.4,
        *,
        action: str | None = None,
        sprite: Sprite | None = None,
    ) -> None:
        if not duration > 0:
            raise ValueError(f"A hop takes a positive number of seconds, not {duration}.")
        super().__init__(Sprite, sprite)
        self.peak = peak
        """The height of a hop, in the sprite's own units."""
        self.duration = duration
        """The length of a hop, in seconds."""
        self.action = action
        """The action whose press starts a hop, or None."""
        self.started: Signal[()] = Signal()
        """Emits when a hop begins."""
        self.landed: Signal[()] = Signal()
        """Emits when a hop ends."""
        self._elapsed: float | None = None
        self._lifted: ref[Sprite] | None = None

    @property
    def in_air(self) -> bool:
        """Whether a hop is under way."""
        return self._elapsed is not None

    def start(self) -> None:
        """Starts a hop, unless one is under way."""
        if self._elapsed is None:
            self._elapsed = 0.0
            self.stay_awake()
            self.started.emit()

    def on_detach(self) -> None:
        self._land()

    def on_control(self, actions: Actions) -> None:
        if self.action and actions.pressed(self.action):
            self.start()

    def on_update(self, dt: float) -> None:
        if self._elapsed is None:
            return
        self.stay_awake()
        self._elapsed += dt
        t = self._elapsed / self.duration
        if t + _ROUNDING < 1:
            sprite = self.sprite
            sprite.elevation, self._lifted = self.peak * 4 * t * (1 - t), ref(sprite)
        else:
            self._land()
            self.landed.emit()

    def _land(self) -> None:
        if self._lifted and (sprite := self._lifted()) is not None:
            sprite.elevation = 0.0
        self._elapsed = self._lifted = None
