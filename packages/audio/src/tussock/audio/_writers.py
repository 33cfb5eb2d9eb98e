"""Writes frames to an open PortAudio stream, in the way that its host API needs."""

import math
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tussock.audio._files.frames import Frames

BLOCK_FRAMES = 256

_POLL_SECONDS = 0.002
_LOST_SECONDS = 1.0
"""A device that takes nothing for this long has gone."""
_DRAINED_SECONDS = 0.02
"""With the latency, this is longer than Core Audio waits between two reads of its buffer."""


class NoDeviceError(Exception):
    """Raised when no device opens, or the open one is lost. The message says why."""


class Writer:
    """Writes to a stream with PortAudio's blocking write, which is reliable on Linux."""

    def __init__(self, library: Any, stream: Any) -> None:
        self._error, self._stream = library.PortAudioError, stream

    def room(self) -> int:
        """Returns how many frames `write` would take without waiting."""
        try:
            return int(self._stream.write_available)
        except self._error:
            return 0  # The next write reports it.

    def frames_wanted(self) -> int:
        """Returns how many frames to write now: a block or more, or else 0 after a short wait."""
        return max(self.room(), BLOCK_FRAMES)

    def write(self, frames: Frames) -> bool:
        """Writes all the frames, waiting without the GIL. Returns True after an underrun."""
        return self._send(frames)

    def write_ahead(self, frames: Frames, starting: Callable[[], None]) -> bool:
        """Writes more than there is room for, with no need of the GIL once `starting` is called."""
        return self._send(frames, starting)

    def _send(self, frames: Frames, starting: Callable[[], None] | None = None) -> bool:
        if self._stream.channels == 1:
            frames = frames.mean(axis=1, keepdims=True)
        if starting:
            starting()
        try:
            return bool(self._stream.write(frames))
        except self._error as error:
            raise NoDeviceError(f"the sound device was lost ({error})") from None


class PollingWriter(Writer):
    """Writes only what there is room for, and does the waiting itself, for macOS and Windows.

    In PortAudio 19.7, the blocking writes of Core Audio and MME wait for ever on a device that has
    stopped, WASAPI's sleeps by the system timer, and neither Windows one reports running dry.

    `core_audio_latency` is the seconds to keep in Core Audio's buffer, which is up to six times
    what was asked for. That buffer starts full of silence, and its size shows once it has drained.
    """

    def __init__(
        self, library: Any, stream: Any, rate: int, core_audio_latency: float | None
    ) -> None:
        super().__init__(library, stream)
        self._rate, self._latency = rate, core_audio_latency
        self._drain_seconds = core_audio_latency and core_audio_latency + _DRAINED_SECONDS
        self._free = self._size = 0
        self._last_progress = math.inf

    def room(self) -> int:
        now = time.monotonic()
        try:
            free = int(self._stream.write_available)
        except self._error as error:
            raise NoDeviceError(f"the sound device was lost ({error})") from None
        if free != self._free:
            self._free, self._size, self._last_progress = free, max(self._size, free), now
        self._last_progress = min(self._last_progress, now)  # A device may be slow to start.
        idle = now - self._last_progress
        if self._drain_seconds and free and idle > self._drain_seconds:
            self._drain_seconds = None
        room = 0 if self._drain_seconds else max(0, free - self._unused())
        if room < BLOCK_FRAMES and idle > _LOST_SECONDS:
            raise NoDeviceError("the sound device was lost (it has stopped taking sound)")
        return room

    def frames_wanted(self) -> int:
        if (room := self.room()) >= BLOCK_FRAMES:
            return room
        time.sleep(_POLL_SECONDS)  # On Windows, this has a high-resolution timer of its own.
        return 0

    def write(self, frames: Frames) -> bool:
        underran = False
        while len(frames):
            if room := self.room():
                underran |= self._free == self._size
                underran |= self._send(frames[:room])
                self._free -= min(room, len(frames))
                self._last_progress = time.monotonic()
                frames = frames[room:]
            else:
                time.sleep(_POLL_SECONDS)
        return underran

    def write_ahead(self, frames: Frames, starting: Callable[[], None]) -> bool:
        """This has to block in PortAudio, so a second thread ends it if the device goes."""
        done = threading.Event()
        watchdog = threading.Thread(
            target=self._stop_if_stuck,
            args=(done, len(frames) / self._rate),
            name="tussock-output-watchdog",
            daemon=True,
        )
        watchdog.start()
        try:
            return self._send(frames, starting)
        finally:
            done.set()
            watchdog.join()
            self._last_progress = time.monotonic()

    def _stop_if_stuck(self, done: threading.Event, seconds: float) -> None:
        # The second wait begins only when Python runs again, which the writer needs too.
        if not done.wait(seconds) and not done.wait(_LOST_SECONDS):
            # Unlike `abort`, this lasts long enough for Core Audio's write to notice it.
            with suppress(self._error):
                self._stream.stop()

    def _unused(self) -> int:
        """Returns the frames of the buffer that are left empty."""
        if self._latency is None:
            return 0
        # Core Audio takes up to a third of the buffer at once, so there must be more than that.
        fill = max(math.ceil(self._latency * self._rate), self._size // 3) + BLOCK_FRAMES
        return max(0, self._size - fill)
