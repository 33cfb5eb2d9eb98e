"""The game as plain data and functions. Nothing here knows of scenes, keys or drawing."""

from .generate import new_run
from .kinds import BEASTS, BOTTOM, HEIGHT, PACK_SIZE, POWERS, WIDTH, Beast, Item, Tile
from .senses import foes_in_sight, remembered, route_step, travel_step, visible
from .state import WAYS, Cell, Event, Fate, Floor, Happening, Hero, Monster, Run
from .turns import Command, Drop, Interact, Step, Use, Wait, play

__all__ = [
    "BEASTS",
    "BOTTOM",
    "HEIGHT",
    "PACK_SIZE",
    "POWERS",
    "WAYS",
    "WIDTH",
    "Beast",
    "Cell",
    "Command",
    "Drop",
    "Event",
    "Fate",
    "Floor",
    "Happening",
    "Hero",
    "Interact",
    "Item",
    "Monster",
    "Run",
    "Step",
    "Tile",
    "Use",
    "Wait",
    "foes_in_sight",
    "new_run",
    "play",
    "remembered",
    "route_step",
    "travel_step",
    "visible",
]
