"""Turns a gamepad's state into events."""

from collections.abc import Iterator

from .._controls import PadAxis, PadButton
from .._events import Event, PadDisconnected, PadMoved, PadPressed, PadReleased


class PadState:
    """What has been reported about one pad so far. Its methods yield only what is new."""

    def __init__(self, slot: int) -> None:
        self.slot = slot
        self._held: set[PadButton] = set()
        self._axes = dict.fromkeys(PadAxis, 0.0)

    def set_button(self, button: PadButton, down: bool) -> Iterator[Event]:
        """Yields a press or a release."""
        if down != (button in self._held):
            self._held ^= {button}
            yield (PadPressed if down else PadReleased)(self.slot, button)

    def set_axis(self, axis: PadAxis, value: float) -> Iterator[Event]:
        """Yields a move, rounded to 1/1024. Finer steps are noise, which would enlarge replays."""
        value = round(min(max(value, -1.0), 1.0) * 1024) / 1024
        if value != self._axes[axis]:
            self._axes[axis] = value
            yield PadMoved(self.slot, axis, value)

    def disconnect(self) -> Iterator[Event]:
        """Releases all that the pad held, so that nothing sticks, and reports that it is gone."""
        for button in sorted(self._held):
            yield from self.set_button(button, False)
        for axis in PadAxis:
            yield from self.set_axis(axis, 0.0)
        yield PadDisconnected(self.slot)
