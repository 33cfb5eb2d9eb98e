"""The SDL mappings that say which of a gamepad's buttons is which."""

import functools
import os
import re
import sys
from importlib import resources
from pathlib import Path

import glfw

from tussock.values.backend import c_text

from ._elements import for_glfw
from ._library import log

# A GUID is, in hex digits: 4 of bus, 4 of a checksum, 16 of vendor and product, 8 of revision.
_LINE = re.compile(r"^[ \t]*([0-9a-fA-F]{32})(,.*?)\r?$", re.MULTILINE)
_SYSTEM = {"win32": "Windows", "darwin": "Mac OS X"}.get(sys.platform, "Linux")


@functools.cache
def install_mappings() -> tuple[str, ...]:
    """Gives GLFW this system's mappings, once, and returns them. Later ones take priority."""
    bundled = resources.files("tussock.platform_glfw") / "gamepads" / "gamecontrollerdb.txt"
    texts = (
        bundled.read_text("utf-8"),
        _users_file(),
        os.environ.get("SDL_GAMECONTROLLERCONFIG", ""),
    )
    lines = tuple(
        _without_checksum(guid.lower()) + fields
        for guid, fields in _LINE.findall(c_text("\n".join(texts)))
        if "platform:" not in fields or f"platform:{_SYSTEM}" in fields
    )
    glfw.update_gamepad_mappings("\n".join(map(for_glfw, lines)))
    return lines


def map_like_other_revision(guid: str) -> None:
    """Maps an unknown revision of a pad as a known revision is mapped, if there is one."""
    if line := mapping_of(guid):
        glfw.update_gamepad_mappings(for_glfw(guid + line[32:]))


def mapping_of(guid: str) -> str:
    """Returns the pad's mapping, or that of another revision of it, or an empty string."""
    alike = [line for line in reversed(install_mappings()) if line[:24] == guid[:24]]
    return next((line for line in alike if line[:32] == guid), alike[0] if alike else "")


def _users_file() -> str:
    path = os.environ.get("SDL_GAMECONTROLLERCONFIG_FILE")
    try:
        return Path(path).read_text("utf-8-sig", "replace") if path else ""
    except OSError as error:
        log.warning("Ignoring SDL_GAMECONTROLLERCONFIG_FILE, which cannot be read: %s", error)
        return ""


def _without_checksum(guid: str) -> str:
    """Zeroes the name's checksum that Steam and recent SDL tools put in a GUID, as GLFW does."""
    has_vendor_and_product = guid[12:16] == guid[20:24] == "0000"
    return f"{guid[:4]}0000{guid[8:]}" if has_vendor_and_product else guid
