"""ActionTrigger: a held action fires again and again."""

from collections.abc import Mapping

from tussock.input import Actions
from tussock.values import Signal

from .._tree.component import Component

# Fifteen ticks of 1/60 s must end a cooldown of a quarter second, however they round.
_ROUNDING = 1e-9


class ActionTrigger(Component):
    """Emits `triggered` with an action's name while it is down: at once, then after each of its
    `cooldowns` in seconds. Tapping is no faster than holding.
    """

    def __init__(self, cooldowns: Mapping[str, float]) -> None:
        self.cooldowns = dict(cooldowns)
        self.triggered: Signal[str] = Signal()
        self._left: dict[str, float] = {}

    def time_left(self, action: str) -> float:
        """Until the action can fire again."""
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
            self._component_stay_awake()
            self._left = {name: t - dt for name, t in self._left.items() if t - dt > _ROUNDING}
