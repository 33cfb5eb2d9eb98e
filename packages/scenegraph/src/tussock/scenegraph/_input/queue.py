"""EventQueue: shares the events of a slow frame out among ticks, in the order that they came."""

from __future__ import annotations

import math
from collections import defaultdict, deque
from collections.abc import Container
from dataclasses import dataclass
from itertools import count

from tussock.values import Control, Device, Event, Key, PadAxis, Vec2, WindowFocused

MAX_UNORDERED_CHANGES = 6
"""Waiting presses and releases of one button, in a replay whose input was not kept in order."""
MAX_WAITING_CHANGES = 64
"""Of all of a device's buttons, so that input is never played out long after it was made."""

_MODIFIERS = frozenset(key for key in Key if key.name.endswith(("SHIFT", "CTRL", "ALT", "SUPER")))


@dataclass(slots=True, eq=False)
class Queued:
    """An event that is waiting for its tick."""

    event: Event
    device: Device
    """The keyboard stands for the mouse and the window too."""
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
    """Each device has its own order, so one player's taps never delay another's."""

    def __init__(self) -> None:
        self.waiting: list[Queued] = []
        self._changes: defaultdict[Device, dict[Control, deque[Queued]]] = defaultdict(dict)
        self._releases = count()

    def add(self, queued: Queued, by_device: bool) -> None:
        """A tap over either limit keeps its events, but does not press its button."""
        self.waiting.append(queued)
        if queued.control is None:
            return
        buttons = self._changes[queued.device]
        changes = buttons.setdefault(queued.control, deque())
        is_mashed = not by_device and len(changes) >= MAX_UNORDERED_CHANGES
        if is_mashed or (changes and sum(map(len, buttons.values())) >= MAX_WAITING_CHANGES):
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
        """Removes one tick's events. Unless `by_device`, each button has its own order."""
        taken: list[Queued] = []
        changed: defaultdict[object, list[Queued]] = defaultdict(list)
        stopped: set[object] = set()
        waiting, self.waiting = self.waiting, []
        for each in waiting:
            each.is_new = False
            lane = each.device if by_device else (each.device, each.control)
            awaiting = by_device and each.device in awaiting_release
            if lane in stopped or _must_wait(each, changed[lane], awaiting):
                stopped.add(lane)
                self.waiting.append(each)
                continue
            taken.append(each)
            if each.control is not None:
                changed[lane].append(self._changes[each.device][each.control].popleft())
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
