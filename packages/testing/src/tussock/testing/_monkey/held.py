"""The buttons that random play has down, and when each comes up."""

from __future__ import annotations

from tussock.values import (
    Control,
    Device,
    Event,
    Key,
    KeyPressed,
    KeyReleased,
    MouseButton,
    MouseMoved,
    MousePressed,
    MouseReleased,
    PadAxis,
    PadButton,
    PadMoved,
    PadPressed,
    PadReleased,
    Vec2,
)

from .._session import Session

# A desktop's usual key repeat, in ticks at 60 a second.
_REPEAT_AFTER, _REPEAT_EVERY = 30, 2


class HeldControls:
    """Sends only what a device could: nothing goes down twice, or comes from an unplugged pad."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._down: dict[tuple[Device, Control], tuple[int, int]] = {}
        """The ticks in which each went down and will come up."""
        self._pointer = Vec2()
        self._tick = 0

    def hold(self, device: Device, control: Control, ticks: int, value: float = 1.0) -> None:
        """Holds a control for some ticks. With 0, it is up again before the game's next tick.

        `value` is for an axis.
        """
        if not isinstance(control, PadAxis):
            self._release(device, control)
        self._down[device, control] = self._tick, self._tick + ticks
        self._send(device, control, value)
        if not ticks:
            self._release(device, control)

    def point(self, x: float, y: float) -> None:
        """Moves the pointer to a point of the game's screen."""
        self._pointer = self._session.app.screen_fit.transform.apply(x, y)
        self._session.send(MouseMoved(*self._pointer))

    def forget(self, device: Device) -> None:
        """Forgets the controls of a device that was unplugged, and sends no release."""
        self._down = {held: span for held, span in self._down.items() if held[0] is not device}

    def advance(self) -> None:
        """Counts a tick, and sends the releases and key repeats that are due."""
        self._tick += 1
        for (device, control), (since, until) in list(self._down.items()):
            age = self._tick - since
            if self._tick >= until:
                self._release(device, control)
            elif isinstance(control, Key) and age >= _REPEAT_AFTER and not age % _REPEAT_EVERY:
                self._session.send(KeyPressed(control, repeat=True))

    def release_all(self) -> None:
        for device, control in list(self._down):
            self._release(device, control)

    def _release(self, device: Device, control: Control) -> None:
        if self._down.pop((device, control), None):
            self._send(device, control, 0.0)

    def _send(self, device: Device, control: Control, value: float) -> None:
        event: Event
        if isinstance(control, PadAxis):
            event = PadMoved(device.slot or 0, control, value)
        elif isinstance(control, PadButton):
            event = (PadPressed if value else PadReleased)(device.slot or 0, control)
        elif isinstance(control, MouseButton):
            event = (MousePressed if value else MouseReleased)(control, *self._pointer)
        else:
            event = KeyPressed(control) if value else KeyReleased(control)
        self._session.send(event)
