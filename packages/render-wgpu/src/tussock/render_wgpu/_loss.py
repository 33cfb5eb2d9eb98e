"""Notices a lost device, and gives the game a chance to stop before wgpu aborts the process.

wgpu reports a device that it already knows to be lost. When the driver is first to say so, in the
middle of a call, wgpu panics instead, as it does if the window vanishes under it.
"""

import ctypes
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import wgpu

from tussock.values import BackendLostError

from ._device import describe

_HANDOVER_SECONDS = 10.0
_HANDOVER_INTERVAL_SECONDS = 0.05
_SIGACTION_BYTES = 512  # More than the struct takes on any system.

_probe_lock = threading.RLock()


class LossMonitor:
    """Tracks whether one device is still usable."""

    def __init__(self, device: wgpu.GPUDevice) -> None:
        self._device = device
        self._name = describe(device.adapter)
        self._reported = threading.Event()
        self.problem = ""
        """Why the device cannot be used, once it cannot."""

    def check(self) -> None:
        """Raises BackendLostError if the device is known to be lost."""
        if self.problem:
            self._reported.set()
            raise BackendLostError(self.problem) from None

    def new_encoder(self) -> wgpu.GPUCommandEncoder:
        """Returns a command encoder, or raises BackendLostError before wgpu can abort."""
        self.check()
        encoder = self._probe()
        self.check()
        return encoder

    def is_lost(self) -> bool:
        if not self.problem:
            self._probe()
        return bool(self.problem)

    @contextmanager
    def catching_aborts(
        self, stop: Callable[[BackendLostError], None], wake: Callable[[], None]
    ) -> Iterator[None]:
        """Calls `stop` if wgpu aborts on this thread. The process ends when that returns.

        If wgpu's polling thread aborts, it is held, and the next `check` raises. `wake` must end
        any wait for that thread.
        """
        if sys.platform == "win32":  # There, Rust aborts with no signal.
            yield
            return
        owner = threading.get_ident()

        def handle(number: int) -> None:
            caller = sys._getframe().f_back
            # After any other abort, memory may be corrupt, and must not be saved.
            if caller and caller.f_globals.get("__name__", "").startswith("wgpu."):
                if threading.get_ident() != owner:
                    self._hand_over(wake)
                else:
                    if not self.is_lost():
                        self.problem = f"wgpu can no longer draw with {self._name}."
                    self._reported.set()
                    stop(BackendLostError(self.problem))
            libc.sigaction(signal.SIGABRT, before, None)
            signal.raise_signal(signal.SIGABRT)

        # Python's own handlers run only after the call has returned, which this one never does.
        libc, handler = ctypes.CDLL(None), ctypes.CFUNCTYPE(None, ctypes.c_int)(handle)
        before = ctypes.create_string_buffer(_SIGACTION_BYTES)
        libc.sigaction(signal.SIGABRT, None, before)
        libc.signal(signal.SIGABRT, handler)
        try:
            yield
        finally:
            libc.sigaction(signal.SIGABRT, before, None)

    def _hand_over(self, wake: Callable[[], None]) -> None:
        """Blocks this thread for good, unless the device works or the game's thread misses it."""
        deadline = time.monotonic() + _HANDOVER_SECONDS
        while self.is_lost() and time.monotonic() < deadline:
            wake()
            if self._reported.wait(_HANDOVER_INTERVAL_SECONDS):
                threading.Event().wait()

    def _probe(self) -> wgpu.GPUCommandEncoder:
        """Makes an encoder, which is safe on a lost device, and notes a loss that wgpu logs.

        The logger's method is replaced meanwhile, as a filter hears nothing once logging is off.
        """
        logger = wgpu.logger

        def notice(message: object, *arguments: Any) -> None:
            if message == "DEVICE LOST!":
                self.problem = (
                    f"The graphics device was lost ({self._name}), "
                    "as happens when its driver is reset or it is unplugged."
                )
            type(logger).error(logger, message, *arguments)

        with _probe_lock:
            vars(logger)["error"] = notice
            try:
                return self._device.create_command_encoder()
            finally:
                vars(logger).pop("error", None)
