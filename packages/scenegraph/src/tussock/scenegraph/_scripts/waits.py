"""The kinds of wait. A script has one at a time, which it yields to be woken by."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any

from tussock.values import Signal

SECOND = 705_600_000_000
"""Time is counted in whole units, which the usual tick rates divide, so that it never drifts."""
ROUNDING = SECOND // 10**8


class ScriptCancelled(BaseException):
    """Raised at a script's `await` when it, or what it awaits, is cancelled. It ends quietly."""


class Wait:
    """Something that a script waits for. It is in a system's lists only while its node runs."""

    __slots__ = ("script", "system")

    resets_time = True
    """Whether a timer that follows it counts from its end, and not from the timer before."""
    script: Any
    system: Any

    def __await__(self) -> Generator[Any, Any, Any]:
        self.system = None
        return (yield self)

    def begin(self) -> None:
        self.move_to(self.script._runner.system)

    def end(self) -> None:
        self.move_to(None)
        self.script._wait = None

    def move_to(self, system: Any) -> None:
        """Leaves the lists of its system, and joins those of another, or of none."""
        if self.system is not None:
            self.leave(self.system)
        self.system = system
        if system is not None:
            self.join(system)

    def join(self, system: Any) -> None:
        pass

    def leave(self, system: Any) -> None:
        pass


class TimeWait(Wait):
    """A timer."""

    __slots__ = ("_entry", "left")

    resets_time = False

    def __init__(self, seconds: float) -> None:
        self.left = round(seconds * SECOND)
        """The time to go, as of when it last joined or left a system."""

    def begin(self) -> None:
        self.left -= self.script._late
        if self.left <= ROUNDING:
            self.ring()
        else:
            super().begin()

    def join(self, system: Any) -> None:
        system.timer_count += 1
        self._entry = system.now + self.left, system.timer_count
        insort(system.timers, (*self._entry, self))
        self.script._runner.awake_timer.requested = True

    def leave(self, system: Any) -> None:
        del system.timers[bisect_left(system.timers, self._entry)]
        self.left = self._entry[0] - system.now

    def ring(self) -> None:
        self.move_to(None)
        self.script._late = -self.left
        self.script._wake()

    def skip(self, seconds: float) -> None:
        system = self.system
        self.move_to(None)
        self.left -= round(seconds * SECOND)
        if self.left <= ROUNDING:
            self.ring()
        else:
            self.move_to(system)


class TickWait(Wait):
    """A wait for the next tick."""

    __slots__ = ()

    def join(self, system: Any) -> None:
        system.next_tick[self] = None
        self.script._runner.awake_timer.requested = True

    def leave(self, system: Any) -> None:
        del system.next_tick[self]

    def skip(self, seconds: float) -> None:
        self.script._wake(seconds)


class ConditionWait(Wait):
    """A wait for a function to return something true."""

    __slots__ = ("condition",)

    def __init__(self, condition: Callable[[], object]) -> None:
        self.condition = condition

    def begin(self) -> None:
        if value := self.condition():
            self.script._wake(value)
        else:
            super().begin()

    def join(self, system: Any) -> None:
        system.conditions[self] = None

    def leave(self, system: Any) -> None:
        del system.conditions[self]


def check_conditions(waits: Iterable[ConditionWait], errors: list[BaseException]) -> bool:
    """Wakes the scripts whose conditions hold, and returns whether there were any."""
    woke = False
    for wait in waits:
        if wait.system is not None:
            error = None
            try:
                if not (value := wait.condition()):
                    continue
            except Exception as failure:
                value, error = None, failure
            if wait.script._wait is wait:
                woke = True
                try:
                    wait.script._wake(value, error)
                except BaseException as failure:
                    errors.append(failure)
    return woke


class SignalWait(Wait):
    """A wait for a signal's next emit."""

    __slots__ = ("_connection", "_signal")

    def __init__(self, signal: Signal[*tuple[Any, ...]]) -> None:
        self._signal, self.system = signal, None

    def begin(self) -> None:
        self._connection = self._signal.connect(self._hear)

    def end(self) -> None:
        self._connection.disconnect()
        super().end()

    def _hear(self, *payload: Any) -> None:
        self.script._wake(payload[0] if len(payload) == 1 else payload or None)


class Join(Wait):
    """A wait for all of some scripts to end, or for the first, which it then gives."""

    __slots__ = ("_count", "_takes_first", "scripts")

    def __init__(self, scripts: Sequence[Any], takes_first: bool = False) -> None:
        self.scripts, self._takes_first, self._count = scripts, takes_first, len(scripts)
        self.system = None

    def begin(self) -> None:
        for each in self.scripts:
            if each is self.script:
                raise RuntimeError("A script cannot await itself.")
            if each.done:
                self.note_end(each)
            elif self.script._wait is self:
                each._joins = each._joins or {}
                each._joins[self] = None

    def end(self) -> None:
        for each in self.scripts:
            if each._joins:
                each._joins.pop(self, None)
        super().end()

    def note_end(self, ended: Any) -> bool:
        """Returns whether the script that waits should now be run."""
        self._count -= 1
        error = ended._error or (ScriptCancelled() if ended.cancelled else None)
        if self._takes_first and ended.cancelled and not ended._error:
            is_over = not self._count
        else:
            is_over = bool(error or self._takes_first or not self._count)
        return is_over and self.script._wait is self and self.script._set_outcome(ended, error)
