"""Loads the build of GLFW that suits the desktop, and starts it."""

import importlib
import logging
import os
import socket
import sys
import threading
from pathlib import Path
from typing import Literal

from tussock.values import BackendUnavailableError

log = logging.getLogger("tussock.platform_glfw")

_VARIANT = "PYGLFW_LIBRARY_VARIANT"
_Desktop = Literal["x11", "wayland"]


def start_glfw() -> None:
    """Makes `import glfw` give a running library. Harmless when it already does.

    GLFW is never terminated: starting it again afterwards can end the process on X11, and a GPU
    library that outlives it crashes on Wayland.
    """
    if sys.platform == "darwin" and threading.current_thread() is not threading.main_thread():
        raise BackendUnavailableError("macOS opens windows only on the main thread. Run it there.")
    desktop = None if sys.platform in ("win32", "darwin") else _choose_desktop()
    _import_build_for(desktop)
    import glfw

    if (version := glfw.get_version()) < (3, 4, 0):
        raise BackendUnavailableError(
            f"GLFW 3.4 is needed, and {version[0]}.{version[1]} was loaded. Unset PYGLFW_LIBRARY, "
            "or install the glfw package from its wheel, which carries the library."
        )
    glfw.set_error_callback(_log_error)
    if desktop:
        wanted = glfw.PLATFORM_WAYLAND if desktop == "wayland" else glfw.PLATFORM_X11
        if glfw.platform_supported(wanted):
            glfw.init_hint(glfw.PLATFORM, wanted)
    if not glfw.init():
        advice = " Check that DISPLAY or WAYLAND_DISPLAY names a running desktop." * bool(desktop)
        raise BackendUnavailableError(f"Cannot reach the display ({last_error()}).{advice}")


def last_error() -> str:
    """GLFW's own words for why the latest call failed."""
    import glfw

    return c_string(glfw.get_error()[1]) or "no reason given"


def c_string(value: str | bytes | None) -> str:
    """The text of a C string that glfw returns as bytes, though its type stubs say str."""
    return value.decode(errors="replace") if isinstance(value, bytes) else value or ""


def _log_error(code: int, description: str | bytes) -> None:
    """Most errors are routine, such as an empty clipboard. Callers check for the others."""
    log.debug("GLFW error %#x: %s", code, c_string(description))


def _choose_desktop() -> _Desktop:
    """Goes by the displays that are there: XDG_SESSION_TYPE is often unset, or stale."""
    asked = os.environ.get(_VARIANT, "").lower()
    has_x11 = bool(os.environ.get("DISPLAY"))
    if asked == "wayland":
        return "wayland"
    if asked == "x11" or (has_x11 and os.environ.get("XDG_SESSION_TYPE") == "x11"):
        return "x11"
    if _wayland_answers():
        return "wayland"
    if has_x11:
        return "x11"
    name = os.environ.get("WAYLAND_DISPLAY")
    wayland = f"nothing answers at WAYLAND_DISPLAY={name}" if name else "nor is WAYLAND_DISPLAY"
    raise BackendUnavailableError(
        f"There is no display: DISPLAY is not set, {'and ' * bool(name)}{wayland}. "
        "Run this in a desktop session, or under xvfb-run."
    )


def _wayland_answers() -> bool:
    if os.environ.get("WAYLAND_SOCKET"):
        return True
    name = os.environ.get("WAYLAND_DISPLAY")
    if not name:
        return False
    with socket.socket(socket.AddressFamily["AF_UNIX"]) as probe:
        try:
            probe.connect(str(Path(os.environ.get("XDG_RUNTIME_DIR", "/"), name)))
        except OSError:
            return False
    return True


def _import_build_for(desktop: _Desktop | None) -> None:
    """The Linux wheel has an X11 and a Wayland build, and picks one for good as it is imported."""
    choosing = _VARIANT not in os.environ
    if desktop and choosing:
        os.environ[_VARIANT] = desktop
    try:
        importlib.import_module("glfw")
    except (ImportError, OSError) as error:
        raise BackendUnavailableError(
            f"GLFW did not load ({error}). Unset PYGLFW_LIBRARY if it is set, "
            "or run `pip install --force-reinstall glfw`."
        ) from error
    finally:
        if choosing:
            os.environ.pop(_VARIANT, None)
