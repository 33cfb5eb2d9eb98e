"""What the game and ui packages need from the scene graph. Games do not import it."""

from ._clock import AwakeTimer
from ._drawing.probe import DebugHook
from ._skin_discovery import find_skins
from ._tree.guesses import add_guesses, check_called, godot_callbacks

__all__ = [
    "AwakeTimer",
    "DebugHook",
    "add_guesses",
    "check_called",
    "find_skins",
    "godot_callbacks",
]
