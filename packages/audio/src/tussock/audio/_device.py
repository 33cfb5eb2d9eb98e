"""The system's default sound device, through PortAudio. Nothing else imports sounddevice."""

import atexit
import ctypes
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tussock.values import Diagnosis

BLOCK_FRAMES = 256
LATENCY_SECONDS = 0.027
"""With the next smaller buffer that PortAudio gives, 10 ms less, a busy game drops out at times."""

# PortAudio keeps one state for the whole process, and does not guard it.
_PORTAUDIO = threading.Lock()


class NoDeviceError(Exception):
    """No device opens, or the open one has gone. The message says why."""


class NoLibraryError(NoDeviceError):
    """Trying again will not help."""


class Device:
    """An open stream, used by one thread. With `rescan`, it sees newly plugged devices."""

    def __init__(self, rate: int, latency: float, *, rescan: bool) -> None:
        with _PORTAUDIO, ExitStack() as undo:
            self._library = library = _import_library()
            undo.enter_context(_alsa_quiet())
            try:
                # PortAudio counts its users, and lists devices only when the first arrives. The
                # import is one, and each open Device another: a rescan never closes their streams.
                if rescan and library._initialized:
                    library._terminate()
                if not library._initialized or rescan:
                    library._initialize()
                library._initialize()
                undo.callback(library._terminate)
                self._stream = _open_stream(library, rate, latency)
                undo.callback(self._stream.close)
                self._stream.start()
            except library.PortAudioError as error:
                raise NoDeviceError(f"no sound device opens ({error})") from None
            self._undo = undo.pop_all()

    def write(self, frames: NDArray[np.float32]) -> bool:
        """Waits, without the GIL, until the device has taken them all. True if it had run dry."""
        if self._stream.channels == 1:
            frames = frames.mean(axis=1, keepdims=True)
        try:
            return bool(self._stream.write(frames))
        except self._library.PortAudioError as error:
            raise NoDeviceError(f"the sound device was lost ({error})") from None

    def room(self) -> int:
        """How many frames `write` would take without waiting."""
        try:
            return int(self._stream.write_available)
        except self._library.PortAudioError:
            return 0  # The next write reports it.

    def close(self) -> None:
        """Drops whatever has not been heard yet."""
        with _PORTAUDIO, suppress(self._library.PortAudioError):
            self._undo.close()


def diagnose(rate: int) -> Diagnosis:
    try:
        device = Device(rate, LATENCY_SECONDS, rescan=False)
    except NoDeviceError as error:
        if isinstance(error, NoLibraryError):
            linux = "Install PortAudio: libportaudio2 there, and portaudio on Fedora and Arch."
            other = "Run `pip install --force-reinstall sounddevice`, whose wheel has PortAudio."
        else:
            linux = (
                "Start PipeWire or PulseAudio, and install its ALSA plugin (on Debian and Ubuntu, "
                "pipewire-alsa or libasound2-plugins)."
            )
            other = "Connect an output, and make it the default in the system's sound settings."
        fix = linux if sys.platform == "linux" else other
        return Diagnosis("Sound", False, f"Games play silently: {error}.", fix)
    try:
        stream, library = device._stream, device._library
        about = library.query_devices(stream.device)
        api = library.query_hostapis(about["hostapi"])["name"]
        detail = f"{about['name']} via {api}, {stream.latency * 1000:.0f} ms of buffer"
        return Diagnosis("Sound", True, detail)
    finally:
        device.close()


def abandon() -> None:
    """For a thread stuck in a driver: shutting PortAudio down under it would hang or crash."""
    if handler := getattr(sys.modules.get("sounddevice"), "_exit_handler", None):
        atexit.unregister(handler)


@contextmanager
def _alsa_quiet() -> Iterator[None]:
    """ALSA prints a line for every underrun, over a terminal game too. Only this thread's go."""
    try:
        set_handler = ctypes.CDLL("libasound.so.2").snd_lib_error_set_local
    except OSError:
        yield
        return
    ignore = ctypes.CFUNCTYPE(None)(lambda: None)
    set_handler(ignore)
    try:
        yield
    finally:
        set_handler(None)


def _import_library() -> Any:
    try:
        import sounddevice
    except (ImportError, OSError) as error:
        advice = "; on Debian or Ubuntu, install libportaudio2" if sys.platform == "linux" else ""
        raise NoLibraryError(f"PortAudio cannot be loaded ({error}){advice}") from None
    except Exception as error:  # Its PortAudioError, which has no name until the import succeeds.
        raise NoDeviceError(f"PortAudio does not start ({error})") from None
    return sounddevice


def _open_stream(library: Any, rate: int, latency: float) -> Any:
    def open_on(device: int, settings: object = None) -> Any:
        return library.OutputStream(
            samplerate=rate,
            blocksize=BLOCK_FRAMES,
            device=device,
            channels=min(2, library.query_devices(device)["max_output_channels"]),
            dtype="float32",
            latency=latency,
            extra_settings=settings,
        )

    # PortAudio's default on Windows is MME, which needs about 90 ms of buffer.
    for api in library.query_hostapis():
        if "WASAPI" in api["name"] and api["default_output_device"] >= 0:
            with suppress(library.PortAudioError):
                settings = library.WasapiSettings(auto_convert=True)
                return open_on(api["default_output_device"], settings)
    device = library.query_hostapis(library.default.hostapi)["default_output_device"]
    if device < 0:
        raise NoDeviceError("there is no sound device")
    return open_on(device)
