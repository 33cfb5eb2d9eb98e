"""Reports the display and the gamepads to `tussock doctor`, without opening a window."""

import os
import sys
from collections.abc import Iterator

from tussock.values import BackendUnavailableError, Diagnosis

from ._library import c_string, start_glfw

_LINUX_LIBRARIES = (
    "On Debian and Ubuntu, install libxcursor1, libxi6, libxinerama1 and libxrandr2 for X11, or "
    "libwayland-client0, libwayland-cursor0, libwayland-egl1 and libxkbcommon0 for Wayland."
)


def diagnose() -> Iterator[Diagnosis]:
    try:
        start_glfw()
    except BackendUnavailableError as error:
        yield Diagnosis("Display", False, str(error), _display_fix())
        yield Diagnosis("Pads", False, "They can be looked for only once there is a display.")
        return
    import glfw

    desktop = {
        glfw.PLATFORM_X11: "X11",
        glfw.PLATFORM_WAYLAND: "Wayland",
        glfw.PLATFORM_WIN32: "Windows",
        glfw.PLATFORM_COCOA: "macOS",
    }.get(glfw.get_platform(), "A desktop")
    modes = filter(None, map(glfw.get_video_mode, glfw.get_monitors()))
    screens = [
        f"{mode.size.width}x{mode.size.height}"
        + f" at {mode.refresh_rate} Hz" * bool(mode.refresh_rate)
        for mode in modes
    ]
    yield Diagnosis("Display", True, f"{desktop}, {', '.join(screens) or 'no monitor'}")
    yield from _pads()


def _pads() -> Iterator[Diagnosis]:
    import glfw

    from ._mappings import install_mappings, map_like_other_revision

    install_mappings()
    present = [each for each in range(glfw.JOYSTICK_LAST + 1) if glfw.joystick_present(each)]
    for joystick in present:
        guid = c_string(glfw.get_joystick_guid(joystick))
        name = c_string(glfw.get_joystick_name(joystick))
        if not glfw.joystick_is_gamepad(joystick):
            map_like_other_revision(guid)
        if glfw.joystick_is_gamepad(joystick):
            yield Diagnosis("Pads", True, name)
        else:
            fix = f"Put an SDL mapping for the GUID {guid} in SDL_GAMECONTROLLERCONFIG."
            yield Diagnosis("Pads", False, f"The buttons of {name!r} are not known.", fix)
    if not present:
        rights = " If one is, let your user read /dev/input/event*." * (sys.platform == "linux")
        yield Diagnosis("Pads", False, "None is seen.", f"See that one is connected.{rights}")


def _display_fix() -> str:
    if sys.platform != "linux":
        return "Run this from a desktop that is signed in to, and not over SSH."
    if os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        return _LINUX_LIBRARIES
    return "For xvfb-run on Debian and Ubuntu, install xvfb and xauth."
