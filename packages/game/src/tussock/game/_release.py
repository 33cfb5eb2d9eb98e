"""Tells a game that was built for players from one that is being worked on."""

import sys


def is_frozen() -> bool:
    """Returns whether this is an executable made by PyInstaller, Nuitka or the like."""
    return bool(getattr(sys, "frozen", False)) or "__compiled__" in globals()
