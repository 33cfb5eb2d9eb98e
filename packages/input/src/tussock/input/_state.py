"""Input, which holds the state of every device and advances it one tick at a time."""

from __future__ import annotations

from typing import NamedTuple

from tussock.values import (
    PAD_SLOTS,
    PAD_TRIGGERS,
    AnyButton,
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
    PadConnected,
    PadDisconnected,
    PadMoved,
    PadPressed,
    PadReleased,
    TextEntered,
    Vec2,
    WheelMoved,
    WindowFocused,
    parse_button,
    parse_control,
)

from ._queue import EventQueue, Queued

Held = tuple[Device, AnyButton]

# From here on a trigger counts as pulled, so that a quick pull gets a tick as a tap does.
_TRIGGER_DOWN = 0.6
# A worn stick never quite comes back to the middle.
_STICK_REST = 0.15


class Mouse(NamedTuple):
    """The mouse in one tick."""

    position: Vec2 = Vec2()
    """Where the pointer is on the game's screen."""
    motion: Vec2 = Vec2()
    """How far the pointer moved in this tick."""
    wheel: Vec2 = Vec2()
    """How far the wheel turned in this tick."""


def _button(button: AnyButton | str) -> AnyButton:
    return parse_button(button) if isinstance(button, str) else button


class Input:
    """The state of the keyboard, the mouse and the gamepads in one tick, built from their events.

    The taps of a slow frame are played out over the next ticks, in the order that they were made.
    """

    def __init__(self) -> None:
        self.events: tuple[Event, ...] = ()
        """This tick's events, file drops and window events included."""
        self.mouse = Mouse()
        """The mouse in this tick."""
        self.text = ""
        """The text that was typed in this tick."""
        self.pads: dict[int, str] = {}
        """The connected gamepads' names, by slot."""
        self.needs_advance = False
        """Whether `advance` would change anything. While it is False, the call can be skipped."""
        self.keeps_order = True
        """Whether different buttons' taps are played in order. A replay of format 1 turns it off.
        """
        self.presses: list[Held] = []
        """The device and button of each press in this tick, in order."""
        self._queue = EventQueue()
        self._awaiting_release: set[Device] = set()
        self._latest_held: dict[Held, None] = {}
        self._held: set[Held] = set()
        self._released: set[Held] = set()
        self._kept_presses: frozenset[Held] = frozenset()
        self._kept_releases: frozenset[Held] = frozenset()
        """The presses and releases of a hit-stop, in the first tick after it."""
        self._pressed_again: set[Held] = set()
        """Pressed in this tick after a release, so that an action may have been up in between."""
        self._axes: dict[tuple[Device, Control], float] = {}
        self._latest_axes: dict[tuple[Device, Control], float] = {}
        self._pointer: Vec2 | None = None
        self._tick_pointer = Vec2()

    def down(self, button: AnyButton | str, device: Device = Device.KEYBOARD) -> bool:
        """Returns whether a button is down in this tick."""
        held = device, _button(button)
        return held in self._held or held in self._kept_presses

    def down_now(self, button: AnyButton | str, device: Device = Device.KEYBOARD) -> bool:
        """Returns whether a button is down by the latest event, which may be ahead of the ticks."""
        return (device, _button(button)) in self._latest_held

    def pressed(self, button: AnyButton | str, device: Device = Device.KEYBOARD) -> bool:
        """Returns whether a button went down in this tick."""
        held = device, _button(button)
        return held in self.presses or held in self._kept_presses

    def released(self, button: AnyButton | str, device: Device = Device.KEYBOARD) -> bool:
        """Returns whether a button went up in this tick."""
        held = device, _button(button)
        return held in self._released or held in self._kept_releases

    def axis(self, axis: PadAxis | str, device: Device) -> float:
        """Returns an axis by the latest event, with no dead zone, or 0 if the device lacks it."""
        control = parse_control(axis) if isinstance(axis, str) else axis
        return self._latest_axes.get((device, control), 0.0)

    @property
    def pointer(self) -> Vec2:
        """The mouse's position by the latest event."""
        return self._pointer or Vec2()

    @property
    def busy(self) -> bool:
        """Whether the next tick has input: a tap in the queue, a held button or a pushed stick."""
        return (
            self.needs_advance
            or bool(self._latest_held)
            or any(abs(value) > _STICK_REST for value in self._latest_axes.values())
        )

    def feed(self, event: Event) -> list[Event]:
        """Queues an event for a coming tick, and returns the events that it amounts to.

        Those are none if it changes nothing. A loss of focus comes after a release of each key and
        mouse button that was held.
        """
        events = self._releases(event)
        events.append(event)
        events = [each for each in events if self._apply(each)]
        self.needs_advance |= bool(events)
        return events

    def advance(self) -> None:
        """Starts a tick, by taking its share of the queued events."""
        queue = self._queue
        arrived = [each for each in queue.waiting if each.is_new]
        taken = queue.take(self._awaiting_release, self.keeps_order)
        self._awaiting_release.clear()
        self.events = tuple(each.event for each in (taken if self.keeps_order else arrived))
        self.needs_advance = bool(taken)
        self.presses, self._released, self._pressed_again = [], set(), set()
        for each in taken:
            self._start_event(each)
        if not self.keeps_order:
            changed = [(each.device, each.control) for each in taken]
            self.presses.sort(key=changed.index)
        later = (each.pointer for each in queue.waiting if each.device is Device.KEYBOARD)
        position = next(later, self._pointer) if self.keeps_order else self._pointer
        was, now = self._tick_pointer, self._tick_pointer if position is None else position
        turns = [Vec2(each.dx, each.dy) for each in self.events if isinstance(each, WheelMoved)]
        self.mouse, self._tick_pointer = Mouse(now, now - was, sum(turns, Vec2())), now
        self.text = "".join(each.text for each in self.events if isinstance(each, TextEntered))

    def await_release(self, device: Device) -> None:
        """Ends the next tick's input from this device at a release, so that the rest waits."""
        self._awaiting_release.add(device)

    def _start_event(self, queued: Queued) -> None:
        event, device, button = queued.event, queued.device, queued.control
        if isinstance(event, PadMoved):
            self._axes[device, event.axis] = _clamped(event.value)
        elif isinstance(event, PadDisconnected):
            self._axes = {key: value for key, value in self._axes.items() if key[0] is not device}
        if button is None or isinstance(button, PadAxis):
            return
        held = device, button
        if not queued.down:
            self._held.discard(held)
            self._released.add(held)
            return
        self._held.add(held)
        self.presses.append(held)
        if held in self._released or (self.keeps_order and device in dict(self._released)):
            self._pressed_again.add(held)

    def _releases(self, event: Event) -> list[Event]:
        events: list[Event] = []
        if isinstance(event, WindowFocused) and not event.focused:
            for _, button in self._latest_held:
                if isinstance(button, Key):
                    events.append(KeyReleased(button))
                elif isinstance(button, MouseButton):
                    events.append(MouseReleased(button, *self.pointer))
        return events

    def _apply(self, event: Event) -> bool:
        """Queues the event, and returns True, unless it says nothing new."""
        queued = Queued(event, Device.KEYBOARD, self._pointer)
        match event:
            case KeyPressed(key, repeat=False) | KeyReleased(key):
                return self._set(queued, key, isinstance(event, KeyPressed))
            case MouseMoved(x, y):
                self._point_at(x, y)
            case MousePressed(button, x, y) | MouseReleased(button, x, y):
                self._point_at(x, y)
                return self._set(queued, button, isinstance(event, MousePressed))
            case PadConnected(slot, name):
                if slot in self.pads or not 0 <= slot < PAD_SLOTS:
                    return False
                self.pads[slot], queued.device = name, Device.pad(slot)
            case PadDisconnected() | PadPressed() | PadReleased() | PadMoved():
                return event.slot in self.pads and self._apply_pad(queued)
        self._queue.add(queued, self.keeps_order)
        return True

    def _apply_pad(self, queued: Queued) -> bool:
        match event := queued.event:
            case PadPressed(slot, button) | PadReleased(slot, button):
                queued.device = Device.pad(slot)
                return self._set(queued, button, isinstance(event, PadPressed))
            case PadMoved(slot, axis, value):
                device = queued.device = Device.pad(slot)
                was_pulled = self.axis(axis, device) >= _TRIGGER_DOWN
                self._latest_axes[device, axis] = _clamped(value)
                if (
                    self.keeps_order
                    and axis in PAD_TRIGGERS
                    and (value >= _TRIGGER_DOWN) != was_pulled
                ):
                    queued.control, queued.down = axis, not was_pulled
            case PadDisconnected(slot):
                queued.device = Device.pad(slot)
                del self.pads[slot]
                self._unplug(queued.device)
        self._queue.add(queued, self.keeps_order)
        return True

    def _set(self, queued: Queued, button: AnyButton, down: bool) -> bool:
        held = queued.device, button
        if (held in self._latest_held) == down:
            return False
        if down:
            self._latest_held[held] = None
        else:
            del self._latest_held[held]
        queued.control, queued.down = button, down
        self._queue.add(queued, self.keeps_order)
        return True

    def _point_at(self, x: float, y: float) -> None:
        if self._pointer is None:
            self._tick_pointer = Vec2(x, y)
        self._pointer = Vec2(x, y)

    def _unplug(self, device: Device) -> None:
        self._latest_held = {held: None for held in self._latest_held if held[0] is not device}
        self._held = {held for held in self._held if held[0] is not device}
        self._latest_axes = {
            key: at for key, at in self._latest_axes.items() if key[0] is not device
        }
        self._queue.drop_presses(device)


def _clamped(value: float) -> float:
    return min(max(value, -1), 1) if value == value else 0
