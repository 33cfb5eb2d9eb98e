"""What the scene graph needs in order to let a menu take input. Games do not import it."""

from ._filter import ALL_CONTROLS, ALL_KEYS, ALL_MOUSE_BUTTONS, InputFilter
from ._memory import PressMemory

__all__ = ["ALL_CONTROLS", "ALL_KEYS", "ALL_MOUSE_BUTTONS", "InputFilter", "PressMemory"]
