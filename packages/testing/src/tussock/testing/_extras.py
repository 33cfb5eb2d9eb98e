"""Tells whether tussock-ui, which this package does not need, is there."""

import sys
from importlib.util import find_spec

from tussock.game.backend import MissingAddOnError


def ui_is_imported() -> bool:
    """Returns whether the game can have widgets at all."""
    return sys.modules.get("tussock.ui") is not None


def require_ui() -> None:
    if not (ui_is_imported() or find_spec("tussock.ui")):
        raise MissingAddOnError("Finding a widget", "ui")
