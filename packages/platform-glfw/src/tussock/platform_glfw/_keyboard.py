"""GLFW's key codes, which are physical positions as ours are, and the layout's labels."""

import glfw

from tussock.values import Key
from tussock.values.backend import keycap

_RENAMED = {
    Key.EQUALS: "EQUAL",
    Key.GRAVE: "GRAVE_ACCENT",
    Key.ISO_BACKSLASH: "WORLD_1",
    Key.LEFT_CTRL: "LEFT_CONTROL",
    Key.RIGHT_CTRL: "RIGHT_CONTROL",
    Key.NUMPAD_EQUALS: "KP_EQUAL",
    Key.NUMPAD_MINUS: "KP_SUBTRACT",
    Key.NUMPAD_PERIOD: "KP_DECIMAL",
    Key.NUMPAD_PLUS: "KP_ADD",
}


def _code(key: Key) -> int:
    name = _RENAMED.get(key) or key.name.removeprefix("DIGIT_").replace("NUMPAD_", "KP_")
    return int(getattr(glfw, f"KEY_{name}"))


# The key beside a short left Shift is WORLD_1 on X11 and macOS, and WORLD_2 elsewhere.
KEY_OF_CODE = {_code(key): key for key in Key} | {glfw.KEY_WORLD_2: Key.ISO_BACKSLASH}


def layout_label(key: Key) -> str | None:
    """Returns the key's character in the current layout, or None if its name is clearer."""
    if key.name.startswith("NUMPAD_"):
        return None
    codes = (glfw.KEY_WORLD_1, glfw.KEY_WORLD_2) if key is Key.ISO_BACKSLASH else (_code(key),)
    for code in codes:
        if label := keycap(glfw.get_key_name(code, 0)):
            return label
    return None
