"""Plays the game by its keys, for a picture where there is no window."""

from typing import TYPE_CHECKING

from . import bot
from .adventure import Adventure
from .rules import Step
from .screens.floor import FloorScreen

if TYPE_CHECKING:
    from tussock.testing import Harness

_ARROWS = {(0, -1): "Up", (1, 0): "Right", (0, 1): "Down", (-1, 0): "Left"}


def autoplay(harness: "Harness") -> None:
    """Starts a run, explores for a while by the careful bot, and stops with a foe in sight."""
    harness.keys("Enter")
    harness.settle()
    run = harness.game.root.system(Adventure).run
    while not run.fate and run.turn < 200:
        if run.turn >= 90 and harness.screen(FloorScreen).view().foes:
            break
        if isinstance(command := bot.careful(run), Step):
            harness.keys(_ARROWS[command.way])
        else:
            harness.keys("Enter")
            harness.settle()
    harness.settle()
