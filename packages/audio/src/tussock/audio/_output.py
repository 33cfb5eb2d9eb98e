"""Plays a Mixer on the sound device, or keeps its time while there is none."""

import atexit
import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from tussock.audio._device import (
    BLOCK_FRAMES,
    LATENCY_SECONDS,
    Device,
    NoDeviceError,
    NoLibraryError,
    abandon,
)
from tussock.audio._interpreter import Interpreter
from tussock.audio._mixer import Mixer

_FADE_SECONDS = 0.02
_SILENT_STEP_SECONDS = 0.02
_FIRST_RETRY_SECONDS, _SLOWEST_RETRY_SECONDS = 0.25, 3.0
_CLOSE_SECONDS = 2.0
_LONGEST_PAUSE_SECONDS = 1.0
_MOST_BLOCKS = 4
_PIECE_FRAMES = 2048

_log = logging.getLogger("tussock.audio")


class Output:
    """A thread that opens the default device and feeds it from `mixer`, until it is closed.

    Making one never waits for the device, and the mixer stands still until that has opened or
    failed. `latency` is the buffer asked of PortAudio, in seconds; drivers add to it.
    """

    def __init__(self, mixer: Mixer, *, latency: float = LATENCY_SECONDS) -> None:
        if not 0 < latency <= 1:
            raise ValueError(f"latency is in seconds, above 0 and at most 1, not {latency!r}.")
        self.underruns = 0
        """How often the device has reported running dry."""
        self._mixer, self._latency = mixer, latency
        self._was_realtime, mixer.realtime = mixer.realtime, True
        self._device: Device | None = None
        self._calls: deque[Callable[[], object]] = deque()
        self._closing = threading.Event()
        self._pause: tuple[float, threading.Event] | None = None
        self._warned = self._sounding = False
        self._interpreter = Interpreter(self._cover_pause)
        self._thread = threading.Thread(target=self._run, name="tussock-output", daemon=True)
        atexit.register(self.close)
        self._thread.start()

    def __enter__(self) -> "Output":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def audible(self) -> bool:
        """Whether a device is open now."""
        return self._device is not None

    def call(self, function: Callable[[], object]) -> None:
        """Has the output's thread call it between two blocks, so all it does shares a sample."""
        if self._thread.is_alive():
            self._calls.append(function)

    def close(self) -> None:
        """Fades out and lets go of the device. A driver that hangs is left after two seconds."""
        if self._closing.is_set():
            return
        self._closing.set()
        self._thread.join(_CLOSE_SECONDS)
        if self._thread.is_alive():
            abandon()
        atexit.unregister(self.close)
        self._interpreter.release()
        self._mixer.realtime = self._was_realtime

    def _run(self) -> None:
        retry, rescan = _FIRST_RETRY_SECONDS, False
        silent_since: float | None = None
        while not self._closing.is_set():
            try:
                device = Device(self._mixer.rate, self._latency, rescan=rescan)
                if silent_since is not None:
                    self._keep_time(silent_since, 0)
                silent_since, retry = None, _FIRST_RETRY_SECONDS
                self._play_on(device, fade_in=rescan)
            except NoDeviceError as error:
                if not self._warned:
                    self._warned = True
                    _log.warning("Playing silently: %s.", error)
                wait = float("inf") if isinstance(error, NoLibraryError) else retry
                silent_since = self._keep_time(silent_since or time.monotonic(), wait)
                retry, rescan = min(retry * 2, _SLOWEST_RETRY_SECONDS), True

    def _keep_time(self, since: float, seconds: float) -> float:
        """Moves the mixer on with the clock for a while. Returns the time that it has reached."""
        end = time.monotonic() + seconds
        while True:
            if frames := int((time.monotonic() - since) * self._mixer.rate):
                self._mixer.skip(frames)
                since += frames / self._mixer.rate
            self._make_calls()
            if since >= end - _SILENT_STEP_SECONDS or self._closing.wait(_SILENT_STEP_SECONDS):
                return since

    def _play_on(self, device: Device, *, fade_in: bool) -> None:
        rate = self._mixer.rate
        ramp = np.linspace(0, 1, int(_FADE_SECONDS * rate), dtype=np.float32)[:, None]
        try:
            # Exit handlers run latest first, and this must precede the one that ends PortAudio.
            atexit.unregister(self.close)
            atexit.register(self.close)
            self._device = device
            # A buffer's worth: it starts the device, and later pushes the last sound out of it.
            silence = np.zeros((device.room() + 2 * BLOCK_FRAMES, 2), np.float32)
            device.write(silence)
            if fade_in:
                device.write(self._mixer.render(len(ramp)) * ramp)
            due = 0.0
            while not self._closing.is_set():
                self._interpreter.hurry()
                self._make_calls()
                frames = self._feed(device)
                # A device that takes anything at once, such as ALSA's null, is paced by the clock.
                now = time.monotonic()
                due = max(due, now - 0.5) + 0.99 * frames / rate
                if due > now + 0.5:
                    self._closing.wait(due - now - 0.5)
            with suppress(NoDeviceError):
                device.write(self._mixer.render(len(ramp)) * ramp[::-1])
                device.write(silence)
        finally:
            self._device = None
            self._interpreter.relax()
            device.close()

    def _feed(self, device: Device) -> int:
        pause, self._pause = self._pause, None
        if pause is None:
            # After a delay, one large block catches up with fewer waits for the GIL than several.
            blocks = min(max(device.room() // BLOCK_FRAMES, 1), _MOST_BLOCKS)
            frames = self._mixer.render(blocks * BLOCK_FRAMES)
            self._sounding = bool(frames[::8].any())  # Few enough for NumPy to keep the GIL.
        else:
            seconds, covered = pause
            try:
                frames = self._mix_ahead(device, int(seconds * self._mixer.rate))
            finally:
                covered.set()
        self.underruns += device.write(frames)
        return len(frames)

    def _mix_ahead(self, device: Device, count: int) -> NDArray[np.float32]:
        """Mixes a block and `count` frames more. Returns those that the device has no room for."""
        ahead = self._mixer.render(BLOCK_FRAMES)
        for done in range(0, count, _PIECE_FRAMES):
            piece = self._mixer.render(min(count - done, _PIECE_FRAMES))
            ahead = np.concatenate([ahead, piece])
            if room := min(device.room(), len(ahead) - 1):
                self.underruns += device.write(ahead[:room])
                ahead = ahead[room:]
        return ahead

    def _cover_pause(self, seconds: float) -> None:
        """Returns once PortAudio holds that much sound, which it plays without the GIL."""
        if self._device is None or threading.current_thread() is self._thread:
            return
        if not self._sounding:
            return
        seconds, covered = min(seconds, _LONGEST_PAUSE_SECONDS), threading.Event()
        self._pause = seconds, covered
        # The last long write may still be under way. The limit is for a driver that hangs.
        if covered.wait(0.1 + seconds):
            time.sleep(0.0005)  # The other thread is a few bytecodes short of its write.
        self._pause = None

    def _make_calls(self) -> None:
        for _ in range(len(self._calls)):
            try:
                self._calls.popleft()()
            except Exception:
                _log.exception("A call on the sound thread failed.")
