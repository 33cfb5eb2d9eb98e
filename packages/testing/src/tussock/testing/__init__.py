"""Plays a game with no window: the Harness, virtual devices and golden images."""

from ._gamepad import VirtualGamepad
from ._golden import assert_matches_golden
from ._harness import Harness
from ._monkey.play import Crash
from ._platform import VirtualPlatform
from ._script import parse_script
from ._speaker import MutedSpeaker, Played
from ._ui.overflows import Overflow, find_overflows

__all__ = [
    "Crash",
    "Harness",
    "MutedSpeaker",
    "Overflow",
    "Played",
    "VirtualGamepad",
    "VirtualPlatform",
    "assert_matches_golden",
    "find_overflows",
    "parse_script",
]
