"""What the game package needs from the scene graph. Games do not import it."""

from ._clock import AwakeTimer
from ._drawing.probe import DebugHook
from ._tree.guesses import add_guesses, check_called, godot_callbacks

__all__ = [
    "AwakeTimer",
    "DebugHook",
    "add_guesses",
    "check_called",
    "godot_callbacks",
]
