"""EventQueue, which shares the events of a slow frame out among ticks, in order."""

from __future__ import annotations

import math
from collections import defaultdict, deque
from collections.abc import Container
from dataclasses import dataclass
from itertools import count

from tussock.values import Control, Device, Event, Key, PadAxis, Vec2, WindowFocused

MAX_UNORDERED_CHANGES = 6
"""The most waiting presses and releases of one button, in a replay of unordered input."""
MAX_WAITING_CHANGES = 64
"""The most waiting presses and releases of a device, so that input is never played out late."""

_MODIFIERS = frozenset(key for key in Key if key.name.endswith(("SHIFT", "CTRL", "ALT", "SUPER")))


@dataclass(slots=True, eq=False)
class Queued:
    """An event that is waiting for its tick."""

    event: Event
    device: Device
    """The event's device. The keyboard stands for the mouse and the window too."""
    pointer: Vec2 | None
    """Where the mouse was before this event."""
    control: Control | None = None
    """The button or trigger that it presses or releases, if any."""
    down: bool = False
    released_at: float = math.inf
    """For a press, the place of its release among the releases, once that has arrived."""
    is_new: bool = True
    """Whether it arrived after the last tick began."""


class EventQueue:
    """The events that wait for a tick, in order for each device, so no player delays another."""

    def __init__(self) -> None:
        self.waiting: list[Queued] = []
        self._changes: defaultdict[Device, dict[Control, deque[Queued]]] = defaultdict(dict)
        self._releases = count()

    def add(self, queued: Queued, by_device: bool) -> None:
        """Queues an event. A tap over either limit keeps its events, but presses no button."""
        self.waiting.append(queued)
        if queued.control is None:
            return
        buttons = self._changes[queued.device]
        changes = buttons.setdefault(queued.control, deque())
        is_over_limit = not by_device and len(changes) >= MAX_UNORDERED_CHANGES
        if is_over_limit or (changes and sum(map(len, buttons.values())) >= MAX_WAITING_CHANGES):
            changes.pop().control = queued.control = None
            return
        if changes and not queued.down:
            changes[-1].released_at = next(self._releases)
        changes.append(queued)

    def drop_presses(self, device: Device) -> None:
        for changes in self._changes.pop(device, {}).values():
            for each in changes:
                each.control = None

    def take(self, awaiting_release: Container[Device], by_device: bool) -> list[Queued]:
        """Removes and returns one tick's events, in order by device, or else by button."""
        taken: list[Queued] = []
        changed: defaultdict[object, list[Queued]] = defaultdict(list)
        stopped: set[object] = set()
        waiting, self.waiting = self.waiting, []
        for each in waiting:
            each.is_new = False
            order = each.device if by_device else (each.device, each.control)
            awaiting = by_device and each.device in awaiting_release
            if order in stopped or _must_wait(each, changed[order], awaiting):
                stopped.add(order)
                self.waiting.append(each)
                continue
            taken.append(each)
            if each.control is not None:
                changed[order].append(self._changes[each.device][each.control].popleft())
        return taken


def _must_wait(queued: Queued, changed: list[Queued], awaiting_release: bool) -> bool:
    """Whether a tick that has these presses and releases would lose this event, or its order."""
    is_release = queued.control is not None and not queued.down
    is_press = queued.control is not None and queued.down
    for earlier in changed:
        if earlier.control is queued.control and (
            is_release or isinstance(earlier.control, PadAxis)
        ):
            return True
        # Taps that overlap come one after the other. One inside another, or with Shift, is a chord.
        overlaps = is_press and earlier.down and earlier.released_at < queued.released_at
        if overlaps and earlier.control not in _MODIFIERS:
            return True
        if awaiting_release and not (earlier.down or is_release):
            # A loss of focus stays with the releases that it caused, which were not meant.
            return not isinstance(queued.event, WindowFocused)
    return False
