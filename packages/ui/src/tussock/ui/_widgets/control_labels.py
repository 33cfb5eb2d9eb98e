"""The names that a player knows each key, button and stick by."""

from __future__ import annotations

from types import MappingProxyType

from tussock.scenegraph import Player
from tussock.values import AnyText, Control, Device, Key, control_name, parse_control

from .. import _strings

_SIGNS = MappingProxyType(
    {
        "Minus": "-",
        "Equals": "=",
        "LeftBracket": "[",
        "RightBracket": "]",
        "Backslash": "\\",
        "IsoBackslash": "<",
        "Semicolon": ";",
        "Apostrophe": "'",
        "Grave": "`",
        "Comma": ",",
        "Period": ".",
        "Slash": "/",
        "Divide": "/",
        "Multiply": "*",
        "Plus": "+",
        "Pad.LeftShoulder": "LB",
        "Pad.RightShoulder": "RB",
        "Pad.LeftTrigger": "LT",
        "Pad.RightTrigger": "RT",
    }
)


def control_label(control: Control | str, player: Player | None = None) -> AnyText:
    """Returns a control's name for the screen, translatable if it is a word such as Space.

    With a player, a key that types something has what their keyboard's layout prints on it.
    """
    control = parse_control(control)
    name = control_name(control)
    if name in _strings.CONTROLS:
        return _strings.CONTROLS[name]
    if (key := name.removeprefix("Numpad")) != name:
        return _strings.NUMPAD.format(key=_strings.CONTROLS.get(key) or _SIGNS.get(key, key))
    if player is not None and isinstance(control, Key):
        name = player.key_label(control)
    return _SIGNS.get(name, name.removeprefix("Pad."))


def action_controls(player: Player, action: str, sign: int = 0) -> tuple[Control, ...]:
    """Returns the controls to show for an action: for a whole axis, its stick or both ends."""
    bindings, device = player.input_map, player.device or Device.KEYBOARD
    if found := bindings.button_for(action, device, sign):
        return (found,)
    if device is not Device.KEYBOARD and (stick := bindings[action].stick):
        return (stick,)
    ends = () if sign else (bindings.button_for(action, device, each) for each in (-1, 1))
    return tuple(filter(None, ends))


def action_label(player: Player, action: str, sign: int = 0) -> AnyText:
    """Returns the name of what a player now presses for an action, to put in a message.

    `sign` is -1 or 1 for one end of an axis.
    """
    labels = [control_label(each, player) for each in action_controls(player, action, sign)]
    if len(labels) == 2:
        return _strings.EITHER_END.format(first=labels[0], second=labels[1])
    return labels[0] if labels else _strings.NO_CONTROL
