"""Plays a Mixer on the sound device, or keeps its time while there is none."""

import atexit
import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from tussock.audio._device import Device, NoLibraryError, skip_shutdown
from tussock.audio._files.frames import Frames
from tussock.audio._gil import GilTuning
from tussock.audio._mixer import Mixer
from tussock.audio._systems import library_advice
from tussock.audio._writers import BLOCK_FRAMES, NoDeviceError, Writer

_FADE_SECONDS = 0.02
_SILENT_STEP_SECONDS = 0.02
_FIRST_RETRY_SECONDS, _MAX_RETRY_SECONDS = 0.25, 3.0
_CLOSE_SECONDS = 2.0
_MAX_PAUSE_SECONDS = 1.0
_MAX_BLOCKS = 4
_PIECE_FRAMES = 2048

_log = logging.getLogger("tussock.audio")


class Output:
    """Plays a Mixer on the default sound device, from a thread of its own, until it is closed.

    Making one never waits for the device, and the mixer stands still until that has opened or
    failed. `latency` is the seconds of sound kept ahead of the device, which drivers add to. Its
    default depends on the system.
    """

    def __init__(self, mixer: Mixer, *, latency: float | None = None) -> None:
        if latency is not None and not 0 < latency <= 1:
            raise ValueError(f"latency is in seconds, above 0 and at most 1, not {latency!r}.")
        self.underruns = 0
        """The number of times that the device has run out of sound."""
        self._mixer, self._latency = mixer, latency
        self._was_realtime, mixer.realtime = mixer.realtime, True
        self._device: Device | None = None
        self._calls: deque[Callable[[], object]] = deque()
        self._closing = threading.Event()
        self._pause: tuple[float, threading.Event] | None = None
        self._warned = self._sounding = False
        self._fed_at: float | None = None
        self._gil = GilTuning(self._buffer_for_pause)
        self._thread = threading.Thread(target=self._run, name="tussock-output", daemon=True)
        atexit.register(self.close)
        self._thread.start()

    def __enter__(self) -> "Output":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def audible(self) -> bool:
        """Whether a device is open and has begun to take sound."""
        return self._device is not None

    def call(self, function: Callable[[], object]) -> None:
        """Has the output's thread call a function between two blocks.

        All that the function does to the mixer then takes effect on the same frame.
        """
        if self._thread.is_alive():
            self._calls.append(function)

    def close(self) -> None:
        """Fades out and closes the device. It waits at most two seconds for a driver that hangs."""
        if self._closing.is_set():
            return
        self._closing.set()
        self._thread.join(_CLOSE_SECONDS)
        if self._thread.is_alive():
            skip_shutdown()
        atexit.unregister(self.close)
        self._gil.release()
        self._mixer.realtime = self._was_realtime

    def _run(self) -> None:
        retry, rescan = _FIRST_RETRY_SECONDS, False
        silent_since: float | None = None
        while not self._closing.is_set():
            try:
                device = Device(self._mixer.rate, self._latency, rescan=rescan)
                if silent_since is not None:
                    self._run_silently(silent_since, 0)
                silent_since, retry = None, _FIRST_RETRY_SECONDS
                self._play_on(device, fade_in=rescan)
            except NoDeviceError as error:
                is_permanent = isinstance(error, NoLibraryError)
                if not self._warned:
                    self._warned = True
                    advice = f" {library_advice()}" if is_permanent else ""
                    _log.warning("Playing silently: %s.%s", error, advice)
                since = silent_since or self._fed_at or time.monotonic()
                silent_since = self._run_silently(since, float("inf") if is_permanent else retry)
                retry, rescan = min(retry * 2, _MAX_RETRY_SECONDS), True

    def _run_silently(self, since: float, seconds: float) -> float:
        """Advances the mixer with the clock for `seconds`. Returns the time that it has reached."""
        end = time.monotonic() + seconds
        while True:
            if frames := int((time.monotonic() - since) * self._mixer.rate):
                self._mixer.skip(frames)
                since += frames / self._mixer.rate
            self._run_calls()
            if since >= end - _SILENT_STEP_SECONDS or self._closing.wait(_SILENT_STEP_SECONDS):
                return since

    def _play_on(self, device: Device, *, fade_in: bool) -> None:
        rate, writer = self._mixer.rate, device.writer
        self._fed_at = time.monotonic()
        ramp = np.linspace(0, 1, int(_FADE_SECONDS * rate), dtype=np.float32)[:, None]
        try:
            # Exit handlers run latest first, and this must precede the one that ends PortAudio.
            atexit.unregister(self.close)
            atexit.register(self.close)
            if not self._wait_for_room(writer):
                return
            self._device = device
            # A buffer's worth: it starts the device, and later pushes the last sound out of it.
            silence = np.zeros((writer.room() + 2 * BLOCK_FRAMES, 2), np.float32)
            writer.write(silence)
            if fade_in:
                writer.write(self._mixer.render(len(ramp)) * ramp)
            due = 0.0
            while wanted := self._wait_for_room(writer):
                frames = self._feed(writer, wanted)
                # A device that takes anything at once, such as ALSA's null, is paced by the clock.
                now = self._fed_at = time.monotonic()
                due = max(due, now - 0.5) + 0.99 * frames / rate
                if due > now + 0.5:
                    self._closing.wait(due - now - 0.5)
            with suppress(NoDeviceError):
                writer.write(self._mixer.render(len(ramp)) * ramp[::-1])
                writer.write(silence)
        finally:
            self._device = None
            self._gil.restore_interval()
            device.close()

    def _wait_for_room(self, writer: Writer) -> int:
        """Makes calls until the device wants frames. Returns how many, or 0 on closing."""
        while not self._closing.is_set():
            self._gil.shorten_interval()
            self._run_calls()
            if wanted := writer.frames_wanted():
                return wanted
        return 0

    def _feed(self, writer: Writer, wanted: int) -> int:
        pause, self._pause = self._pause, None
        if pause is None:
            # After a delay, one large block catches up with fewer waits for the GIL than several.
            frames = self._mixer.render(min(wanted // BLOCK_FRAMES, _MAX_BLOCKS) * BLOCK_FRAMES)
            self._sounding = bool(frames[::8].any())  # Few enough for NumPy to keep the GIL.
            self.underruns += writer.write(frames)
        else:
            seconds, covered = pause
            try:
                frames = self._mix_ahead(writer, int(seconds * self._mixer.rate))
                self.underruns += writer.write_ahead(frames, covered.set)
            finally:
                covered.set()
        return len(frames)

    def _mix_ahead(self, writer: Writer, count: int) -> Frames:
        """Mixes a block and `count` frames more. Returns those that the device has no room for."""
        ahead = self._mixer.render(BLOCK_FRAMES)
        for done in range(0, count, _PIECE_FRAMES):
            piece = self._mixer.render(min(count - done, _PIECE_FRAMES))
            ahead = np.concatenate([ahead, piece])
            if room := min(writer.room(), len(ahead) - 1):
                self.underruns += writer.write(ahead[:room])
                ahead = ahead[room:]
        return ahead

    def _buffer_for_pause(self, seconds: float) -> None:
        """Returns once PortAudio holds that much sound, which it plays without the GIL."""
        if self._device is None or threading.current_thread() is self._thread:
            return
        if not self._sounding:
            return
        seconds, covered = min(seconds, _MAX_PAUSE_SECONDS), threading.Event()
        self._pause = seconds, covered
        # The last long write may still be under way. The limit is for a driver that hangs.
        if covered.wait(0.1 + seconds):
            time.sleep(0.0005)  # The other thread is a few bytecodes short of its write.
        self._pause = None

    def _run_calls(self) -> None:
        for _ in range(len(self._calls)):
            try:
                self._calls.popleft()()
            except Exception:
                _log.exception("A call on the sound thread failed.")
