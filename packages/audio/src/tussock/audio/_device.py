"""The system's default sound device, through PortAudio. Nothing else imports sounddevice."""

import atexit
import sys
import threading
from contextlib import ExitStack, suppress
from typing import Any

from tussock.audio._systems import alsa_quiet, device_advice, library_advice, windows_audio_thread
from tussock.audio._writers import BLOCK_FRAMES, NoDeviceError, PollingWriter, Writer
from tussock.values import Diagnosis

_LATENCY_SECONDS = 0.027
"""With the next smaller buffer that ALSA gives, 10 ms less, a busy game drops out at times."""
_WASAPI_LATENCY_SECONDS = 0.06
"""WASAPI reads 10 ms at a time, and on Windows each wait for the GIL lasts 1 to 2 ms."""
_MIN_MME_LATENCY_SECONDS = 0.09
"""The least that PortAudio itself suggests for MME."""

# PortAudio keeps one state for the whole process, and does not guard it.
_PORTAUDIO = threading.Lock()


class NoLibraryError(NoDeviceError):
    """Raised when PortAudio cannot be loaded, so that trying again will not help."""


class Device:
    """An open stream, used by one thread. With `rescan`, it sees newly plugged devices.

    A `latency` of None is the default for the host API that opens.
    """

    def __init__(self, rate: int, latency: float | None, *, rescan: bool) -> None:
        with _PORTAUDIO, ExitStack() as undo:
            undo.enter_context(windows_audio_thread())
            self._library = library = _import_library()
            undo.enter_context(alsa_quiet())
            try:
                # PortAudio counts its users, and lists devices only when the first arrives. The
                # import is one, and each open Device another: a rescan never closes their streams.
                if rescan and library._initialized:
                    library._terminate()
                if not library._initialized or rescan:
                    library._initialize()
                library._initialize()
                undo.callback(library._terminate)
                self._stream, self.writer = _open_stream(library, rate, latency)
                undo.callback(self._stream.close)
                self._stream.start()
            except library.PortAudioError as error:
                raise NoDeviceError(f"no sound device opens ({error})") from None
            self._undo = undo.pop_all()

    def close(self) -> None:
        """Closes the stream, and drops whatever has not been played yet."""
        with _PORTAUDIO, suppress(self._library.PortAudioError):
            self._undo.close()


def diagnose(rate: int) -> Diagnosis:
    """Opens the default device and returns what it is, or why it does not open."""
    try:
        device = Device(rate, None, rescan=False)
    except NoDeviceError as error:
        fix = library_advice() if isinstance(error, NoLibraryError) else device_advice()
        return Diagnosis("Sound", False, f"Games play silently: {error}.", fix)
    try:
        stream, library = device._stream, device._library
        about = library.query_devices(stream.device)
        api = library.query_hostapis(about["hostapi"])["name"]
        latency = _LATENCY_SECONDS if api == "Core Audio" else stream.latency
        detail = f"{about['name']} via {api}, {latency * 1000:.0f} ms of buffer"
        return Diagnosis("Sound", True, detail)
    finally:
        device.close()


def skip_shutdown() -> None:
    """Stops PortAudio from shutting down at exit, which hangs if a thread is stuck in a driver."""
    if handler := getattr(sys.modules.get("sounddevice"), "_exit_handler", None):
        atexit.unregister(handler)


def _import_library() -> Any:
    try:
        import sounddevice
    except (ImportError, OSError) as error:
        raise NoLibraryError(f"PortAudio cannot be loaded ({error})") from None
    except Exception as error:  # Its PortAudioError, which has no name until the import succeeds.
        raise NoDeviceError(f"PortAudio does not start ({error})") from None
    return sounddevice


def _open_stream(library: Any, rate: int, latency: float | None) -> tuple[Any, Writer]:
    def open_on(api: dict[str, Any], seconds: float, settings: object = None) -> Any:
        device = api["default_output_device"]
        return library.OutputStream(
            samplerate=rate,
            blocksize=BLOCK_FRAMES,
            device=device,
            channels=min(2, library.query_devices(device)["max_output_channels"]),
            dtype="float32",
            latency=seconds,
            extra_settings=settings,
        )

    # PortAudio's default on Windows is MME, which needs a longer buffer.
    for api in library.query_hostapis():
        if "WASAPI" in api["name"] and api["default_output_device"] >= 0:
            with suppress(library.PortAudioError):
                settings = library.WasapiSettings(auto_convert=True)
                stream = open_on(api, latency or _WASAPI_LATENCY_SECONDS, settings)
                return stream, PollingWriter(library, stream, rate, None)
    api = library.query_hostapis(library.default.hostapi)
    if api["default_output_device"] < 0:
        raise NoDeviceError("there is no sound device")
    latency = latency or _LATENCY_SECONDS
    if api["name"] == "MME":
        stream = open_on(api, max(latency, _MIN_MME_LATENCY_SECONDS))
        return stream, PollingWriter(library, stream, rate, None)
    if api["name"] == "Core Audio":
        # The device gets a buffer of the size asked for, behind one of at least twice that.
        stream = open_on(api, latency / 2)
        return stream, PollingWriter(library, stream, rate, latency)
    stream = open_on(api, latency)
    return stream, Writer(library, stream)
