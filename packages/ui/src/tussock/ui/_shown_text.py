"""Says which of the toolkit's own words each exported name can put on the screen.

`tussock i18n` asks this about each use in a game's source, so that it offers those words for
translation and reports the ones that a language lacks. A message with no words in it is left out.
"""

from collections.abc import Mapping
from contextlib import suppress
from enum import Enum

from tussock.i18n import LazyText
from tussock.values import TussockError, control_name, parse_control

from . import _strings as strings

# Bindings are data that a game and its players can change, so an action may have any control.
_ANY_CONTROL = (*strings.CONTROLS.values(), strings.NUMPAD)
_ON_SCREEN_KEYBOARD = (
    *(strings.CANCEL, strings.DONE),
    *(strings.CONTROLS["Pad.Back"], strings.CONTROLS["Pad.Start"]),
)
_REBINDER = (
    *(strings.KEYBOARD, strings.GAMEPAD, strings.OK, strings.CANCEL),
    *(strings.PRESS_KEY, strings.PRESS_BUTTON, strings.PRESS_OR_PUSH),
    *(strings.CANCELS_OR_WAIT, strings.WAIT_TO_CANCEL),
    *(strings.IN_USE, strings.NEEDED, strings.RESERVED, strings.OTHER_PLAYERS),
    *(strings.SWAP, strings.REPLACE, strings.RESET, strings.RESET_QUESTION, strings.RESET_ANSWER),
    *_ANY_CONTROL,
)
_VOLUMES = {"master": strings.VOLUME, "music": strings.MUSIC, "effects": strings.EFFECTS}


def shown_text(name: str, arguments: Mapping[int | str, object] | None) -> tuple[LazyText, ...]:
    """Returns the toolkit's messages that one use of an exported name can show.

    `arguments` are those of the call, by position or keyword, with `...` for a computed one. They
    are None if they are unknown, as for a base class.
    """

    def argument(position: int, keyword: str) -> object:
        return (arguments or {}).get(position, (arguments or {}).get(keyword))

    match name:
        case "LanguagePicker" if argument(0, "text") is None:
            return (strings.LANGUAGE,)
        case "FullscreenToggle" if argument(0, "text") is None:
            return (strings.FULLSCREEN,)
        case "VolumeSlider" if argument(1, "text") is None:
            is_known = arguments is not None and "**" not in arguments
            bus = argument(0, "bus") or ("master" if is_known else ...)
            return tuple(text for each, text in _VOLUMES.items() if bus in (each, ...))
        case "TextEntry" | "OnScreenKeyboard":
            return _ON_SCREEN_KEYBOARD
        case "Rebinder":
            return _REBINDER
        case "action_label":
            return (*_ANY_CONTROL, strings.NO_CONTROL)
        case "prompt_span":
            given = argument(0, "actions")
            is_fixed = isinstance(given, Enum)
            return _control_names(given) if is_fixed else (*_ANY_CONTROL, strings.NO_CONTROL)
        case "control_label":
            return _control_names(argument(0, "control"))
        case "Prompt":
            given = argument(0, "actions")
            shown = given if isinstance(given, list) else [given]
            controls = (each if isinstance(each, Enum) else ... for each in shown)
            return tuple(text for each in controls for text in _control_names(each))
    return ()


def _control_names(control: object) -> tuple[LazyText, ...]:
    if isinstance(control, str | Enum):
        with suppress(TussockError):
            name = control_name(parse_control(control))  # type: ignore[arg-type]
            word = strings.CONTROLS.get(name.removeprefix("Numpad"))
            return tuple(filter(None, (strings.NUMPAD if "Numpad" in name else None, word)))
    return _ANY_CONTROL
