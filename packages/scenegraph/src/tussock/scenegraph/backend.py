"""What the game package needs from the scene graph. Games do not import it."""

from tussock.input.backend import PressMemory

from ._clock import AwakeTimer, ClockDriver
from ._drawing.probe import DebugHook
from ._tree.guesses import add_guesses, check_called, godot_callbacks

__all__ = [
    "AwakeTimer",
    "ClockDriver",
    "DebugHook",
    "PressMemory",
    "add_guesses",
    "check_called",
    "godot_callbacks",
]
