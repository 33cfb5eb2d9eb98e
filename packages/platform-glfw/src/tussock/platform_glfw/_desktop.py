"""Chooses between X11 and Wayland, before GLFW is loaded."""

import os
from typing import Literal, TypeAlias

from tussock.values import BackendUnavailableError

from ._wayland import seat_capabilities

Desktop: TypeAlias = Literal["x11", "wayland"]

VARIANT = "PYGLFW_LIBRARY_VARIANT"
"""The glfw package's own setting for the choice."""


def choose_desktop() -> Desktop:
    """Returns a desktop whose display exists, as XDG_SESSION_TYPE is often unset or stale."""
    asked = os.environ.get(VARIANT, "").lower()
    may_use_x11 = bool(os.environ.get("DISPLAY")) and asked != "wayland"
    prefers_x11 = may_use_x11 and os.environ.get("XDG_SESSION_TYPE") == "x11"
    if asked == "x11" or prefers_x11:
        return "x11"
    problem = _wayland_problem()
    if problem is None:
        return "wayland"
    if may_use_x11:
        return "x11"
    x11 = f"{VARIANT} asks for Wayland" if asked == "wayland" else "DISPLAY is not set"
    raise BackendUnavailableError(
        f"There is no display: {x11}, and {problem}. "
        "Run this in a desktop session, or under xvfb-run."
    )


def _wayland_problem() -> str | None:
    if os.environ.get("WAYLAND_SOCKET"):  # A connection made for this process, good for one use.
        return None
    name = os.environ.get("WAYLAND_DISPLAY")
    if not name:
        return "WAYLAND_DISPLAY is not set"
    try:
        seat = seat_capabilities()
    except OSError:
        return f"nothing answers at WAYLAND_DISPLAY={name}"
    if seat is None:
        return f"the compositor at WAYLAND_DISPLAY={name} has no seat for input devices"
    return None
