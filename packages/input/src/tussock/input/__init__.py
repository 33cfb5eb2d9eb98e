"""Turns keyboard, mouse and gamepad events into named actions, one tick at a time."""

from ._actions import Actions
from ._binding import Binding
from ._input_map import InputMap
from ._reader import ActionReader
from ._state import Input, Mouse
from ._stored import BindingsError

__all__ = ["ActionReader", "Actions", "Binding", "BindingsError", "Input", "InputMap", "Mouse"]
