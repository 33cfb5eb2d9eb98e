"""What the thread that owns the sound device needs from each operating system."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_COINIT_APARTMENTTHREADED = 2


@contextmanager
def alsa_quiet() -> Iterator[None]:
    """Hides the line that ALSA prints for each of this thread's underruns."""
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


@contextmanager
def windows_audio_thread() -> Iterator[None]:
    """On Windows, gives this thread COM, and the process a timer of 1 ms.

    WASAPI opens only on a thread with COM, and PortAudio starts it only on the first thread to use
    it. Without the timer, each wait for the GIL or in a blocking write can last 15.6 ms.
    """
    with ExitStack() as undo:
        if windll := getattr(ctypes, "windll", None):
            # PortAudio asks for this mode too, so its own count keeps COM alive after ours ends.
            if windll.ole32.CoInitializeEx(None, _COINIT_APARTMENTTHREADED) >= 0:
                undo.callback(windll.ole32.CoUninitialize)
            if windll.winmm.timeBeginPeriod(1) == 0:
                undo.callback(windll.winmm.timeEndPeriod, 1)
        yield


def library_advice() -> str:
    """Returns how to get PortAudio on this system."""
    if sys.platform in ("win32", "darwin"):
        return "Run `pip install --force-reinstall sounddevice`, whose wheel has PortAudio."
    return "Install PortAudio: the package is libportaudio2 on Debian and Ubuntu, else portaudio."


def device_advice() -> str:
    """Returns how to get a default sound device on this system."""
    linux = (
        "Start PipeWire or PulseAudio, and install its ALSA plugin (on Debian and Ubuntu, "
        "pipewire-alsa or libasound2-plugins)."
    )
    other = "Connect an output, and make it the default in the system's sound settings."
    return linux if sys.platform == "linux" else other
