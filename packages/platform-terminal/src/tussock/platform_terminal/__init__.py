"""Plays a game's consoles in a terminal. The platform and the renderer work only as a pair."""

from ._platform import TerminalPlatform
from ._renderer import TerminalRenderer

__all__ = ["TerminalPlatform", "TerminalRenderer"]
