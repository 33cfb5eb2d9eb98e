"""Plays a game with no window: the Harness, virtual devices and golden images."""

from ._gamepad import VirtualGamepad
from ._golden import assert_matches_golden
from ._harness import Harness
from ._platform import VirtualPlatform
from ._script import parse_script

__all__ = ["Harness", "VirtualGamepad", "VirtualPlatform", "assert_matches_golden", "parse_script"]
