"""Keeps the GIL and the garbage collector from starving the thread that feeds the device."""

import gc
import sys
import time
from collections.abc import Callable

# A thread that wants the GIL back from busy Python code waits this long, after every large NumPy
# call. At the default of 5 ms, a few such calls use up the device's whole buffer.
_SWITCH_SECONDS = 0.0001
# CPython waits in whole milliseconds there, so with less the waiting thread would spin.
_WINDOWS_SWITCH_SECONDS = 0.001

_FULL_COLLECTION = 2
_FIRST_GUESS_SECONDS_PER_BLOCK = 1e-7
_SAFETY_FACTOR = 1.2
# The device's own buffer covers this much of a pause.
_BUFFERED_SECONDS = 0.015


class GilTuning:
    """Shortens the switch interval, and announces long collections, until it is released.

    A full collection holds the GIL from start to end. `before_pause` is called first, in the
    collecting thread, with the seconds that it should last, going by the heap's size.
    """

    def __init__(self, before_pause: Callable[[float], None]) -> None:
        self._before_pause = before_pause
        self._interval = _WINDOWS_SWITCH_SECONDS if sys.platform == "win32" else _SWITCH_SECONDS
        self._usual_interval: float | None = None
        self._seconds_per_block: dict[bool, float] = {}
        """By whether a collection is automatic, since only those skip a game's frozen objects."""
        self._automatic = False
        self._blocks, self._began = 0, 0.0
        gc.callbacks.append(self._on_collection)

    def shorten_interval(self) -> None:
        """Sets the short switch interval. Call it for each block, as another output may undo it."""
        if (interval := sys.getswitchinterval()) > self._interval * 1.01:
            self._usual_interval = interval
            sys.setswitchinterval(self._interval)

    def release(self) -> None:
        """Stops watching collections, and restores the switch interval."""
        if self._on_collection in gc.callbacks:
            gc.callbacks.remove(self._on_collection)
        self.restore_interval()

    def restore_interval(self) -> None:
        """Puts back the switch interval that the program had."""
        if self._usual_interval is not None:
            # The interval is stored in whole microseconds, rounded down.
            sys.setswitchinterval(self._usual_interval + 1e-7)
            self._usual_interval = None

    def _on_collection(self, phase: str, info: dict[str, int]) -> None:
        if info["generation"] != _FULL_COLLECTION:
            return
        if phase == "start":
            self._blocks = sys.getallocatedblocks()
            self._automatic = gc.get_count()[0] > gc.get_threshold()[0]
            cost = self._seconds_per_block.get(self._automatic, _FIRST_GUESS_SECONDS_PER_BLOCK)
            if (seconds := self._blocks * cost * _SAFETY_FACTOR - _BUFFERED_SECONDS) > 0:
                self._before_pause(seconds)
            self._began = time.perf_counter()
        elif self._blocks:
            # Too short a guess is a gap and too long a one only a delay, so it falls slowly.
            cost = (time.perf_counter() - self._began) / self._blocks
            before = self._seconds_per_block.get(self._automatic, 0)
            self._seconds_per_block[self._automatic] = max(cost, 0.9 * before)
