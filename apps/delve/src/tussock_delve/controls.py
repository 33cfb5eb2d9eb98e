"""What the keys and pads do."""

from tussock.scenegraph import Actions, InputMap, Node2D, Players

from .views import Prompts

_SHORT = {"Escape": "Esc", "LeftShoulder": "LB", "RightShoulder": "RB"}
_DIRECTIONS = {
    "ui_up": ["Up", "W", "Pad.Up"],
    "ui_left": ["Left", "A", "Pad.Left"],
    "ui_down": ["Down", "S", "Pad.Down"],
    "ui_right": ["Right", "D", "Pad.Right"],
}


def input_map() -> InputMap:
    """Returns the bindings. None needs a modifier or a key that a terminal cannot send."""
    return InputMap.default().merge(
        {
            **_DIRECTIONS,
            "act": ["Enter", "Space", "Pad.A"],
            "explore": ["X", "Pad.X"],
            "drop": ["X", "Pad.X"],
            "pack": ["I", "Pad.Y"],
            "help": ["H", "Pad.LeftShoulder"],
            "skin": ["Tab", "Pad.RightShoulder"],
            "menu": ["Escape", "Pad.Start"],
        }
    )


def prompts(node: Node2D) -> Prompts:
    """Returns each action's key or button, on the device that the player is using."""
    player = node.system(Players).primary
    names = ("act", "explore", "drop", "pack", "help", "skin", "menu", "ui_cancel")
    return Prompts(*(_SHORT.get(label, label) for label in map(player.prompt, names)))


def is_new_press(actions: Actions) -> bool:
    """Whether a step comes from a new push, and not from one that is held."""
    return any(map(actions.pressed, (*_DIRECTIONS, "ui_radial_x", "ui_radial_y")))
