"""Loads SDL and starts it."""

import functools
import os
import sys
import threading
import warnings
from importlib.util import find_spec

from tussock.values import BackendUnavailableError

INSTALL_ADVICE = "To install the extra `sdl`, run: pip install pysdl2 pysdl2-dll"

# A variable of the same name in the environment overrules each of these.
_HINTS = {
    "SDL_NO_SIGNAL_HANDLERS": "1",
    "SDL_QUIT_ON_LAST_WINDOW_CLOSE": "0",
    "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",
    "SDL_GAMECONTROLLER_USE_BUTTON_LABELS": "0",  # Buttons go by position, also on Nintendo's pads.
    "SDL_JOYSTICK_HIDAPI_PS4_RUMBLE": "1",  # Over Bluetooth, these pads rumble only if asked.
    "SDL_JOYSTICK_HIDAPI_PS5_RUMBLE": "1",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_ENABLE_SCREEN_KEYBOARD": "0",  # Otherwise a Steam Deck opens its own over each new game.
    "SDL_IME_SHOW_UI": "1",
    "SDL_IME_SUPPORT_EXTENDED_TEXT": "1",  # Otherwise a composition is cut at 32 bytes.
    "SDL_WINDOWS_DPI_SCALING": "1",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",
}


def is_installed() -> bool:
    return all(map(find_spec, ("sdl2", "sdl2dll")))


@functools.cache
def start_sdl() -> str:
    """Makes `import sdl2` give a running library, and returns its version and video driver.

    SDL is never shut down, as a GPU library that outlives its display crashes.
    """
    if not is_installed():
        raise BackendUnavailableError(f"The sdl platform needs SDL. {INSTALL_ADVICE}")
    if sys.platform == "darwin" and threading.current_thread() is not threading.main_thread():
        raise BackendUnavailableError("macOS opens windows only on the main thread. Run it there.")
    hints = _HINTS if sys.platform != "linux" else _HINTS | {"SDL_VIDEODRIVER": _linux_drivers()}
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Using SDL2 binaries")
            import sdl2
            import sdl2dll  # noqa: F401
    except ImportError as error:
        raise BackendUnavailableError(f"SDL did not load ({error}). {INSTALL_ADVICE}") from error
    for name, value in hints.items():
        sdl2.SDL_SetHint(name.encode(), value.encode())
    if sdl2.SDL_Init(sdl2.SDL_INIT_VIDEO):
        raise BackendUnavailableError(
            f"Cannot reach the display ({last_error()}). Run this in a desktop session."
        )
    sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_GAMECONTROLLER)  # A game can do without pads.
    version = ".".join(map(str, sdl2.dll.version_tuple))
    return f"{version} on {text_of(sdl2.SDL_GetCurrentVideoDriver())}"


def last_error() -> str:
    """Returns SDL's description of the latest error."""
    import sdl2

    return text_of(sdl2.SDL_GetError()) or "no reason given"


def text_of(value: bytes | None) -> str:
    return (value or b"").decode(errors="replace")


def _linux_drivers() -> str:
    """Returns the drivers to try. Left to itself, SDL ends with one that shows nothing."""
    variables = {"x11": ["DISPLAY"], "wayland": ["WAYLAND_DISPLAY", "WAYLAND_SOCKET"]}
    drivers = [name for name, names in variables.items() if any(map(os.environ.get, names))]
    if not (drivers or os.environ.get("SDL_VIDEODRIVER")):
        raise BackendUnavailableError(
            "There is no display: neither DISPLAY nor WAYLAND_DISPLAY is set. "
            "Run this in a desktop session, or under xvfb-run."
        )
    return ",".join(drivers)
