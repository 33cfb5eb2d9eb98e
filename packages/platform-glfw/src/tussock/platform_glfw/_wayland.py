"""Asks the Wayland compositor what input devices it has, over a connection of our own.

GLFW 3.4 cannot say, and it crashes both on starting with no seat and on naming a key with no
keyboard.
"""

import os
import socket
import struct
from pathlib import Path
from typing import BinaryIO

TIMEOUT_SECONDS = 10.0
_KEYBOARD = 2
# The objects of the conversation. A client must number them in the order that it makes them.
_DISPLAY, _REGISTRY, _FIRST_REPLY, _SEAT, _SECOND_REPLY = range(1, 6)
_SEAT_INTERFACE = struct.pack("I", 8) + b"wl_seat\0"


def has_keyboard() -> bool:
    """Returns whether the seat has a keyboard, or False if the compositor cannot be asked."""
    try:
        return bool((seat_capabilities() or 0) & _KEYBOARD)
    except OSError:
        return False


def seat_capabilities() -> int | None:
    """Returns the first seat's capability bits, or None. Raises OSError if nothing answers."""
    path = Path(os.environ.get("XDG_RUNTIME_DIR", "/"), os.environ.get("WAYLAND_DISPLAY", ""))
    with socket.socket(socket.AddressFamily["AF_UNIX"]) as link, link.makefile("rb") as replies:
        link.settimeout(TIMEOUT_SECONDS)
        link.connect(str(path))

        def ask(request: bytes, about: int, reply: int) -> list[bytes]:
            link.sendall(request + _message(_DISPLAY, 0, struct.pack("I", reply)))  # 0 is sync.
            return _read_events(replies, about, until=reply)

        get_registry = _message(_DISPLAY, 1, struct.pack("I", _REGISTRY))
        for offer in ask(get_registry, _REGISTRY, _FIRST_REPLY):
            if offer[4:].startswith(_SEAT_INTERFACE):
                # At version 1, its capabilities are all that a seat tells.
                bind = _message(_REGISTRY, 0, offer[:16] + struct.pack("2I", 1, _SEAT))
                told = ask(bind, _SEAT, _SECOND_REPLY)
                return int(struct.unpack_from("I", told[0])[0]) if told else 0
    return None


def _message(target: int, opcode: int, arguments: bytes) -> bytes:
    return struct.pack("2I", target, (8 + len(arguments)) << 16 | opcode) + arguments


def _read_events(replies: BinaryIO, about: int, until: int) -> list[bytes]:
    """Returns the arguments of one object's events, up to the first event of another."""
    events: list[bytes] = []
    while len(head := replies.read(8)) == 8:
        sender, size_and_opcode = struct.unpack("2I", head)
        arguments = replies.read(max((size_and_opcode >> 16) - 8, 0))
        if sender == until:
            return events
        if sender == about:
            events.append(arguments)
    raise ConnectionError("The compositor hung up.")
