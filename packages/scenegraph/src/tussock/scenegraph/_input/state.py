"""Input: the state of every device, advanced one tick at a time."""

from __future__ import annotations

from collections import deque
from typing import NamedTuple

from tussock.values import (
    PAD_SLOTS,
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

Held = tuple[Device, AnyButton]

# Presses and releases of one button that may wait for their ticks. After a stall, further taps
# are dropped rather than played out long after the player made them.
_MOST_WAITING = 6
# A worn stick never quite comes back to the middle.
_AT_REST = 0.15


class Mouse(NamedTuple):
    """Where the pointer is on the game's screen, and how it and the wheel moved in this tick."""

    position: Vec2 = Vec2()
    motion: Vec2 = Vec2()
    wheel: Vec2 = Vec2()


def _button(button: AnyButton | str) -> AnyButton:
    return parse_button(button) if isinstance(button, str) else button


class Input:
    """A system for games that need more than actions: raw buttons, gamepads and events.

    Each press gets a tick of its own, so a tap between two ticks is down for exactly one.
    """

    def __init__(self) -> None:
        self.events: tuple[Event, ...] = ()
        """All that arrived before this tick, file drops and window events included."""
        self.mouse = Mouse()
        self.text = ""
        """What was typed before this tick."""
        self.pads: dict[int, str] = {}
        """The connected gamepads' names, by slot."""
        self.stirred = False
        """Whether `advance` has anything to do."""
        self._arrived: list[Event] = []
        self._live: dict[Held, None] = {}
        self._held: set[Held] = set()
        self._fresh: list[Held] = []
        self._lifted: set[Held] = set()
        self._dipped: set[Held] = set()
        """Released and pressed again since the last tick."""
        self._waiting: dict[Held, deque[bool]] = {}
        self._axes: dict[tuple[Device, Control], float] = {}
        self._pointer: Vec2 | None = None
        self._motion = Vec2()

    def down(self, button: AnyButton | str, device: Device = Device.KEYBOARD) -> bool:
        """Whether the button is down in this tick."""
        return (device, _button(button)) in self._held

    def down_now(self, button: AnyButton | str, device: Device = Device.KEYBOARD) -> bool:
        """Whether the button is down by the latest event, which may be ahead of the ticks."""
        return (device, _button(button)) in self._live

    def pressed(self, button: AnyButton | str, device: Device = Device.KEYBOARD) -> bool:
        """Whether the button went down in this tick."""
        return (device, _button(button)) in self._fresh

    def released(self, button: AnyButton | str, device: Device = Device.KEYBOARD) -> bool:
        """Whether the button went up in this tick."""
        return (device, _button(button)) in self._lifted

    def axis(self, axis: PadAxis | str, device: Device) -> float:
        """With no dead zone. 0 for a device that has no such axis."""
        control = parse_control(axis) if isinstance(axis, str) else axis
        return self._axes.get((device, control), 0.0)

    @property
    def pointer(self) -> Vec2:
        """Where the mouse is by the latest event."""
        return self._pointer or Vec2()

    @property
    def busy(self) -> bool:
        """Whether the next tick has input: a tap in the queue, a held button or a pushed stick."""
        return (
            self.stirred
            or bool(self._live)
            or any(abs(value) > _AT_REST for value in self._axes.values())
        )

    def feed(self, event: Event) -> list[Event]:
        """Takes an event and returns what it amounts to.

        That is nothing for news that is already known, and releases first when a loss of focus
        would otherwise leave something held.
        """
        events = self._releases(event)
        events.append(event)
        events = [each for each in events if self._apply(each)]
        self._arrived += events
        self.stirred |= bool(events)
        return events

    def advance(self) -> None:
        """Starts a tick."""
        self.events, self._arrived = tuple(self._arrived), []
        self.stirred = bool(self.events or self._waiting)
        self._fresh, self._dipped = [], set()
        self._lifted = {held for held, changes in self._waiting.items() if not changes[0]}
        for held, changes in list(self._waiting.items()):
            if len(changes) > 1 and not changes[0]:
                changes.popleft()
                self._dipped.add(held)
            if changes.popleft():
                self._held.add(held)
                self._fresh.append(held)
            else:
                self._held.discard(held)
            if not changes:
                del self._waiting[held]
        turns = [Vec2(each.dx, each.dy) for each in self.events if isinstance(each, WheelMoved)]
        self.mouse = Mouse(self.pointer, self._motion, sum(turns, Vec2()))
        self._motion = Vec2()
        self.text = "".join(each.text for each in self.events if isinstance(each, TextEntered))

    def _releases(self, event: Event) -> list[Event]:
        events: list[Event] = []
        if isinstance(event, WindowFocused) and not event.focused:
            for _, button in self._live:
                if isinstance(button, Key):
                    events.append(KeyReleased(button))
                elif isinstance(button, MouseButton):
                    events.append(MouseReleased(button, *self.pointer))
        return events

    def _apply(self, event: Event) -> bool:
        match event:
            case KeyPressed(key, repeat):
                return repeat or self._set((Device.KEYBOARD, key), True)
            case KeyReleased(key):
                return self._set((Device.KEYBOARD, key), False)
            case MouseMoved(x, y):
                self._point_at(x, y)
            case MousePressed(button, x, y) | MouseReleased(button, x, y):
                self._point_at(x, y)
                return self._set((Device.KEYBOARD, button), isinstance(event, MousePressed))
            case PadConnected(slot, name):
                if slot in self.pads or not 0 <= slot < PAD_SLOTS:
                    return False
                self.pads[slot] = name
            case PadDisconnected(slot):
                return self._unplug(slot)
            case PadPressed(slot, pad_button) | PadReleased(slot, pad_button):
                down = isinstance(event, PadPressed)
                return slot in self.pads and self._set((Device.pad(slot), pad_button), down)
            case PadMoved(slot, axis, value):
                if slot not in self.pads:
                    return False
                self._axes[Device.pad(slot), axis] = min(max(value, -1), 1) if value == value else 0
        return True

    def _set(self, held: Held, down: bool) -> bool:
        if (held in self._live) == down:
            return False
        if down:
            self._live[held] = None
        else:
            del self._live[held]
        changes = self._waiting.setdefault(held, deque())
        if len(changes) < _MOST_WAITING:
            changes.append(down)
        else:
            changes.pop()
        return True

    def _point_at(self, x: float, y: float) -> None:
        if self._pointer is not None:
            self._motion += Vec2(x, y) - self._pointer
        self._pointer = Vec2(x, y)

    def _unplug(self, slot: int) -> bool:
        if self.pads.pop(slot, None) is None:
            return False
        device = Device.pad(slot)
        self._live = {held: None for held in self._live if held[0] is not device}
        self._held = {held for held in self._held if held[0] is not device}
        self._waiting = {held: c for held, c in self._waiting.items() if held[0] is not device}
        self._axes = {key: value for key, value in self._axes.items() if key[0] is not device}
        return True
