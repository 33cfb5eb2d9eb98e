"""Chooses between X11 and Wayland, before GLFW is loaded."""

import os
import socket
import struct
from pathlib import Path
from typing import Literal, TypeAlias

from tussock.values import BackendUnavailableError

Desktop: TypeAlias = Literal["x11", "wayland"]

VARIANT = "PYGLFW_LIBRARY_VARIANT"
"""The glfw package's own setting for the choice."""

_PATIENCE_SECONDS = 10.0


def choose_desktop() -> Desktop:
    """Goes by the displays that are there: XDG_SESSION_TYPE is often unset, or stale."""
    asked = os.environ.get(VARIANT, "").lower()
    may_use_x11 = bool(os.environ.get("DISPLAY")) and asked != "wayland"
    prefers_x11 = may_use_x11 and os.environ.get("XDG_SESSION_TYPE") == "x11"
    if asked == "x11" or prefers_x11:
        return "x11"
    obstacle = _obstacle_to_wayland()
    if obstacle is None:
        return "wayland"
    if may_use_x11:
        return "x11"
    x11 = f"{VARIANT} asks for Wayland" if asked == "wayland" else "DISPLAY is not set"
    raise BackendUnavailableError(
        f"There is no display: {x11}, and {obstacle}. "
        "Run this in a desktop session, or under xvfb-run."
    )


def _obstacle_to_wayland() -> str | None:
    if os.environ.get("WAYLAND_SOCKET"):  # A connection made for this process, good for one use.
        return None
    name = os.environ.get("WAYLAND_DISPLAY")
    if not name:
        return "WAYLAND_DISPLAY is not set"
    try:
        interfaces = _list_interfaces(Path(os.environ.get("XDG_RUNTIME_DIR", "/"), name))
    except (OSError, struct.error):
        return f"nothing answers at WAYLAND_DISPLAY={name}"
    if b"wl_seat\0" not in interfaces:  # GLFW 3.4 crashes as it starts on such a compositor.
        return f"the compositor at WAYLAND_DISPLAY={name} has no seat for input devices"
    return None


def _list_interfaces(path: Path) -> bytes:
    """The compositor's announcements of what it offers, unparsed."""
    display, registry, done = 1, 2, 3  # Object ids. A message is one, a size and opcode, and data.
    get_registry, sync = 12 << 16 | 1, 12 << 16 | 0
    with socket.socket(socket.AddressFamily["AF_UNIX"]) as link, link.makefile("rb") as replies:
        link.settimeout(_PATIENCE_SECONDS)
        link.connect(str(path))
        link.sendall(struct.pack("6I", display, get_registry, registry, display, sync, done))
        announcements = b""
        while True:
            sender, size_and_opcode = struct.unpack("2I", replies.read(8))
            if sender == done:
                return announcements
            announcements += replies.read(max((size_and_opcode >> 16) - 8, 0))
