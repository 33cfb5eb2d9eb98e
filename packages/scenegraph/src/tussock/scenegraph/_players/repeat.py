"""Key repeat for held buttons and directions."""

from __future__ import annotations

from tussock.input import Actions

from .offer import Offer

_DELAY, _INTERVAL = 0.4, 0.08
_STICK_ON, _STICK_OFF = 0.55, 0.35
"""A stick must come back further than it went out, so that a trembling one steps once."""

_STEPS = {"ui_up": (0, -1), "ui_down": (0, 1), "ui_left": (-1, 0), "ui_right": (1, 0)}


class Repeat:
    """Key repeat: fires on a press, again after `delay` seconds, and then quickly while held."""

    def __init__(self, delay: float = _DELAY) -> None:
        self._delay = delay
        self.count = 0
        """How many times it has fired since the press, not counting that."""
        self._wait: float | None = None

    @property
    def repeating(self) -> bool:
        """Whether it has fired again since the press."""
        return self.count > 0

    @property
    def held(self) -> bool:
        """Whether the button is still down since its press."""
        return self._wait is not None

    def fires(self, pressed: bool, down: bool, dt: float) -> bool:
        """Advances by a tick of `dt` seconds, and returns whether it fires in that tick."""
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
    """Turns a player's four `ui_*` directions and `ui_radial_*` stick into repeating steps."""

    def __init__(self, repeat: Repeat | None = None) -> None:
        self.repeat = repeat or Repeat()
        """The Repeat that times the steps."""
        self._held: str | None = None
        self._stick_direction: str | None = ""
        """Empty until the stick has been read: one that is already pushed is no step."""

    def read(self, offer: Offer) -> tuple[int, int] | None:
        """Advances by the offer's tick, and returns its step as (dx, dy), or None."""
        bindings = offer.player.input_map
        sticks = bindings["ui_radial_x"].stick, bindings["ui_radial_y"].stick
        x, y = (0.0 if stick is None else offer.axis(stick) for stick in sticks)
        return self.advance(offer.actions, (x, y), offer.dt)

    def advance(
        self, actions: Actions, stick: tuple[float, float], dt: float
    ) -> tuple[int, int] | None:
        """Advances by a tick of `dt` seconds, and returns its step as (dx, dy), or None."""
        was = self._stick_direction
        self._stick_direction = direction = self._direction_of(*stick)
        fresh = next((name for name in _STEPS if actions.pressed(name)), None)
        if fresh is None and was != "" and direction != was:
            fresh = direction
        held = self._held = fresh or self._held
        if held is None:
            return None
        down = actions.down(held) or direction == held
        if not down:
            self._held = None
        return _STEPS[held] if self.repeat.fires(fresh is not None, down, dt) else None

    def _direction_of(self, x: float, y: float) -> str | None:
        if not (x or y):
            return None
        push = {name: x * dx + y * dy for name, (dx, dy) in _STEPS.items()}
        if self._stick_direction and push[self._stick_direction] > _STICK_OFF:
            return self._stick_direction
        strongest = max(push, key=push.__getitem__)
        return strongest if push[strongest] > _STICK_ON else None
