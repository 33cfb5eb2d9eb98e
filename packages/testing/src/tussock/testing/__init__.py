"""Plays a game with no window: the Harness, virtual devices and golden images."""

from tussock.game.backend import MutedSpeaker

from ._find_overflows import find_overflows
from ._gamepad import VirtualGamepad
from ._golden import assert_matches_golden
from ._harness import Harness
from ._monkey.play import Crash
from ._overflow import Overflow
from ._platform import VirtualPlatform
from ._script import parse_script
from ._speaker import Played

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
