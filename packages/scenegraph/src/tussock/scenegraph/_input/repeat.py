"""Held directions that repeat."""

from __future__ import annotations

from .actions import Actions
from .offer import Offer

_DELAY, _INTERVAL = 0.4, 0.08
_STICK_ON, _STICK_OFF = 0.55, 0.35
"""A stick must come back further than it went out, so that a trembling one steps once."""

_STEPS = {"ui_up": (0, -1), "ui_down": (0, 1), "ui_left": (-1, 0), "ui_right": (1, 0)}


class Repeat:
    """Fires when something goes down, and then again and again while it is held."""

    def __init__(self, delay: float = _DELAY) -> None:
        self._delay = delay
        self.count = 0
        """How many times it has fired since the press, not counting that."""
        self._wait: float | None = None

    @property
    def repeating(self) -> bool:
        return self.count > 0

    @property
    def held(self) -> bool:
        return self._wait is not None

    def fires(self, pressed: bool, down: bool, dt: float) -> bool:
        if pressed:
            self._wait, self.count = self._delay, 0
        elif not down or self._wait is None:
            self._wait = None
            return False
        else:
            self._wait -= dt
            if self._wait > 1e-9:
                return False
            self._wait, self.count = max(self._wait + _INTERVAL, 0), self.count + 1
        return True


class Stepper:
    """One player's steps, from the four `ui_*` directions and the stick of `ui_radial_*`."""

    def __init__(self, repeat: Repeat | None = None) -> None:
        self.repeat = repeat or Repeat()
        self._held: str | None = None
        self._leaning: str | None = ""
        """Empty until the stick has been read: one that is already pushed is no step."""

    def read(self, offer: Offer) -> tuple[int, int] | None:
        bindings = offer.player.input_map
        sticks = bindings["ui_radial_x"].stick, bindings["ui_radial_y"].stick
        x, y = (0.0 if stick is None else offer.axis(stick) for stick in sticks)
        return self.advance(offer.actions, (x, y), offer.dt)

    def advance(
        self, actions: Actions, stick: tuple[float, float], dt: float
    ) -> tuple[int, int] | None:
        """Moves on a tick, and gives its step if it has one."""
        was = self._leaning
        self._leaning = lean = self._lean(*stick)
        fresh = next((name for name in _STEPS if actions.pressed(name)), None)
        if fresh is None and was != "" and lean != was:
            fresh = lean
        held = self._held = fresh or self._held
        if held is None:
            return None
        down = actions.down(held) or lean == held
        if not down:
            self._held = None
        return _STEPS[held] if self.repeat.fires(fresh is not None, down, dt) else None

    def _lean(self, x: float, y: float) -> str | None:
        if not (x or y):
            return None
        push = {name: x * dx + y * dy for name, (dx, dy) in _STEPS.items()}
        if self._leaning and push[self._leaning] > _STICK_OFF:
            return self._leaning
        strongest = max(push, key=push.__getitem__)
        return strongest if push[strongest] > _STICK_ON else None
