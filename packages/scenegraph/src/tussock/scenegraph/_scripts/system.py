"""ScriptSystem, which wakes the scripts that are due in each tick."""

from __future__ import annotations

from bisect import bisect_left
from typing import Any

from .._tree.failures import Failures
from .._tree.system import ComponentSystem
from .script import Script
from .waits import ROUNDING, SECOND, ConditionWait, TickWait, TimeWait, check_conditions


class ScriptSystem(ComponentSystem[Any]):
    """Wakes the scripts that are due. One that waits for a later time or a signal costs nothing.

    It runs before the other systems, so that what a script starts counts from the next tick, as
    its timers do, and the way that it steers a body counts in this one.
    """

    def __init__(self) -> None:
        super().__init__()
        self.now = self.timer_count = 0
        self.timers: list[tuple[int, int, TimeWait]] = []
        """Sorted by when they are due, and then by when they began."""
        self.next_tick: dict[TickWait, None] = {}
        self.conditions: dict[ConditionWait, None] = {}
        self.held: dict[Script[Any], None] = {}
        """The scripts that were started or woken while their node got no updates."""
        self.skips: dict[Script[Any], None] = {}

    def start(self, script: Script[Any]) -> None:
        script._run()

    def on_component_added(self, component: Any) -> None:
        component.system = self
        for script in component.scripts:
            if script._wait:
                script._wait.move_to(self)
            elif script._outcome:
                self.held[script] = None
            if script.skipping:
                self.skips[script] = None

    def on_component_removed(self, component: Any) -> None:
        component.system = None
        for script in component.scripts:
            if script._wait:
                script._wait.move_to(None)
            self.held.pop(script, None)
            self.skips.pop(script, None)

    def on_update(self, dt: float) -> None:
        step = round(dt * SECOND)
        self.now += step
        timers, limit = self.timers, self.now + ROUNDING
        if self.next_tick or self.held or (timers and timers[0][0] <= limit):
            failures, ticking = Failures(), list(self.next_tick)
            for script in list(self.held):
                if script in self.held:
                    del self.held[script]
                    script._late = step
                    failures.call(script._run)
            for _, _, timer in timers[: bisect_left(timers, (limit + 1,))]:
                if timer.system is self:
                    failures.call(timer.ring)
            for wait in ticking:
                if wait.system is self:
                    failures.call(wait.script._wake, dt)
            failures.raise_first()
        if timers:
            timers[0][2].script._runner.awake_timer.requested = True

    def on_late_update(self, dt: float) -> None:
        # In the sweep they see the whole tick, after which the loop may sleep.
        if self.conditions or self.skips:
            next(iter(self.components)).node.call_deferred(self._finish_tick)

    def _finish_tick(self) -> None:
        failures = Failures()
        if check_conditions(list(self.conditions), failures) and self.conditions:
            # A script that woke may have made an earlier condition true.
            next(iter(self.components)).stay_awake()
        for script in list(self.skips):
            failures.call(script._go_on_skipping)
            if not script.skipping:
                self.skips.pop(script, None)
        failures.raise_first()
