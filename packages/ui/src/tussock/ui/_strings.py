"""Every word that the toolkit itself shows. Its translations are in `locales`, beside this file.

A message needs a context that starts with `ui`, so that it is never taken for one of a game's.
List it in `_shown_text.py` too, under each exported name that can show it.
"""

from pathlib import Path
from types import MappingProxyType

from tussock.i18n import Library

_LIBRARY = Library(Path(__file__).with_name("locales"))
pgettext, npgettext = _LIBRARY.pgettext, _LIBRARY.npgettext

CANCEL = pgettext("ui", "Cancel")
DONE = pgettext("ui", "Done")
OK = pgettext("ui", "OK")

# Translators: Headings of the two columns on the screen where controls are changed.
KEYBOARD = pgettext("ui", "Keyboard")
GAMEPAD = pgettext("ui", "Gamepad")
PRESS_KEY = pgettext("ui", "Press a key or a mouse button")
PRESS_BUTTON = pgettext("ui", "Press a button")
PRESS_OR_PUSH = pgettext("ui", "Press a button or push a stick")
# Translators: {control} is a key or a button. The seconds count down.
CANCELS_OR_WAIT = pgettext("ui", "{control} to cancel ({seconds})")
WAIT_TO_CANCEL = pgettext("ui", "Wait to cancel ({seconds})")
# Translators: {control} is a key or a button, and {actions} is what it does, such as "Jump".
IN_USE = pgettext("ui", "{control} is already used for “{actions}”.")
NEEDED = pgettext("ui", "{control} is the only control for “{actions}”. Change that first.")
RESERVED = pgettext("ui", "{control} is reserved.")
OTHER_PLAYERS = pgettext("ui", "Another player is using {control}.")
# Translators: A button. Two actions trade their keys.
SWAP = pgettext("ui", "Swap")
# Translators: A button. The key is taken from the action that has it.
REPLACE = pgettext("ui", "Replace")
RESET = pgettext("ui", "Reset to defaults")
RESET_QUESTION = pgettext("ui", "Put these controls back to their defaults?")
RESET_ANSWER = pgettext("ui", "Reset")

LANGUAGE = pgettext("ui", "Language")
NO_CONTROL = pgettext("ui control", "Not set")
# Translators: The keys for the two ends of an axis, as in A/D.
EITHER_END = pgettext("ui control", "{first}/{second}")
# Translators: A key of the numeric keypad, as in Num 7.
NUMPAD = pgettext("ui control", "Num {key}")
CONTROLS = MappingProxyType(
    {
        "Enter": pgettext("ui control", "Enter"),
        "Escape": pgettext("ui control", "Esc"),
        "Backspace": pgettext("ui control", "Backspace"),
        "Tab": pgettext("ui control", "Tab"),
        "Space": pgettext("ui control", "Space"),
        "CapsLock": pgettext("ui control", "Caps Lock"),
        "PrintScreen": pgettext("ui control", "Print Screen"),
        "ScrollLock": pgettext("ui control", "Scroll Lock"),
        "Pause": pgettext("ui control", "Pause"),
        "Insert": pgettext("ui control", "Insert"),
        "Home": pgettext("ui control", "Home"),
        "End": pgettext("ui control", "End"),
        "PageUp": pgettext("ui control", "Page Up"),
        "PageDown": pgettext("ui control", "Page Down"),
        "Delete": pgettext("ui control", "Delete"),
        "Up": pgettext("ui control", "Up"),
        "Down": pgettext("ui control", "Down"),
        "Left": pgettext("ui control", "Left"),
        "Right": pgettext("ui control", "Right"),
        "NumLock": pgettext("ui control", "Num Lock"),
        "Menu": pgettext("ui control", "Menu"),
        "LeftCtrl": pgettext("ui control", "Ctrl"),
        "LeftShift": pgettext("ui control", "Shift"),
        "LeftAlt": pgettext("ui control", "Alt"),
        "LeftSuper": pgettext("ui control", "Super"),
        "RightCtrl": pgettext("ui control", "Right Ctrl"),
        "RightShift": pgettext("ui control", "Right Shift"),
        "RightAlt": pgettext("ui control", "Right Alt"),
        "RightSuper": pgettext("ui control", "Right Super"),
        "Mouse.Left": pgettext("ui control", "Left click"),
        "Mouse.Right": pgettext("ui control", "Right click"),
        "Mouse.Middle": pgettext("ui control", "Middle click"),
        "Mouse.Back": pgettext("ui control", "Mouse 4"),
        "Mouse.Forward": pgettext("ui control", "Mouse 5"),
        "Pad.Back": pgettext("ui control", "Back"),
        "Pad.Guide": pgettext("ui control", "Guide"),
        "Pad.Start": pgettext("ui control", "Start"),
        "Pad.Up": pgettext("ui control", "D-pad up"),
        "Pad.Down": pgettext("ui control", "D-pad down"),
        "Pad.Left": pgettext("ui control", "D-pad left"),
        "Pad.Right": pgettext("ui control", "D-pad right"),
        "Pad.LeftStick": pgettext("ui control", "Left stick click"),
        "Pad.RightStick": pgettext("ui control", "Right stick click"),
        "Pad.LeftX": pgettext("ui control", "Left stick ↔"),
        "Pad.LeftY": pgettext("ui control", "Left stick ↕"),
        "Pad.RightX": pgettext("ui control", "Right stick ↔"),
        "Pad.RightY": pgettext("ui control", "Right stick ↕"),
    }
)
"""The controls whose names are words, by `control_name`."""
# Translators: Two keys or buttons that do the same thing.
EITHER = pgettext("ui", "{first} / {second}")
# Translators: A key or a button, and how many others do the same thing.
AND_MORE = pgettext("ui", "{control} (+{count})")

FULLSCREEN = pgettext("ui", "Fullscreen")
VOLUME = pgettext("ui", "Volume")
MUSIC = pgettext("ui", "Music")
EFFECTS = pgettext("ui", "Sound effects")
PERCENT = pgettext("ui", "{share:.0%}")
