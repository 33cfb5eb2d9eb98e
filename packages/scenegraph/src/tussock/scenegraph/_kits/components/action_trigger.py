"""ActionTrigger, by which a held action fires again and again."""

from collections.abc import Mapping

from tussock.input import Actions
from tussock.values import Signal

from ..._tree.component import Component

# Fifteen ticks of 1/60 s must end a cooldown of a quarter second, however they round.
_ROUNDING = 1e-9


class ActionTrigger(Component):
    """A component that fires while an action is down: at once, and then after each cooldown.

    Tapping is no faster than holding.
    """

    def __init__(self, cooldowns: Mapping[str, float]) -> None:
        self.cooldowns = dict(cooldowns)
        """The seconds between firings, by action name."""
        self.triggered: Signal[str] = Signal()
        """Emits the action's name each time that it fires."""
        self._left: dict[str, float] = {}

    def time_left(self, action: str) -> float:
        """Returns the seconds until an action can fire again."""
        return self._left.get(action, 0.0)

    def on_attach(self) -> None:
        self._left = {}

    def on_control(self, actions: Actions) -> None:
        for action, cooldown in tuple(self.cooldowns.items()):
            if actions.down(action) and action not in self._left:
                self._left[action] = cooldown
                self.triggered.emit(action)

    def on_update(self, dt: float) -> None:
        if self._left:
            self.stay_awake()
            self._left = {name: t - dt for name, t in self._left.items() if t - dt > _ROUNDING}
