"""Loads the build of GLFW that suits the desktop, and starts it."""

import importlib
import logging
import os
import sys
import threading

from tussock.values import BackendUnavailableError

from ._desktop import VARIANT, Desktop, choose_desktop

log = logging.getLogger("tussock.platform_glfw")


def start_glfw() -> None:
    """Makes `import glfw` give a running library. Harmless when it already does.

    GLFW is never terminated: starting it again afterwards can end the process on X11, and a GPU
    library that outlives it crashes on Wayland.
    """
    if sys.platform == "darwin" and threading.current_thread() is not threading.main_thread():
        raise BackendUnavailableError("macOS opens windows only on the main thread. Run it there.")
    desktop = None if sys.platform in ("win32", "darwin") else choose_desktop()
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
    """Returns GLFW's description of the latest error."""
    import glfw

    return c_string(glfw.get_error()[1]) or "no reason given"


def c_string(value: str | bytes | None) -> str:
    """Returns the text of a C string that glfw returns as bytes, though its type stubs say str."""
    return value.decode(errors="replace") if isinstance(value, bytes) else value or ""


def _log_error(code: int, description: str | bytes) -> None:
    """Logs an error at debug level. Most are routine, and callers check for the others."""
    log.debug("GLFW error %#x: %s", code, c_string(description))


def _import_build_for(desktop: Desktop | None) -> None:
    """Imports glfw. Its Linux wheel then picks its X11 or its Wayland build, for good."""
    choosing = VARIANT not in os.environ
    if desktop and choosing:
        os.environ[VARIANT] = desktop
    try:
        importlib.import_module("glfw")
    except (ImportError, OSError) as error:
        raise BackendUnavailableError(
            f"GLFW did not load ({error}). Unset PYGLFW_LIBRARY if it is set, "
            "or run `pip install --force-reinstall glfw`."
        ) from error
    finally:
        if choosing:
            os.environ.pop(VARIANT, None)
