"""How a view looks. This skin draws only glyphs, so a terminal can show it too."""

from itertools import product

from tussock.scenegraph import Easel

from .rules import Cell, Room
from .views import WarehouseView

ACROSS, DOWN = 4, 2
"""The size of one room cell in console cells, chosen so that it looks square."""


def glyphs(view: WarehouseView, easel: Easel) -> None:
    console, palette, room = easel.console, easel.palette, view.room
    width, height = room.size
    left = (console.columns - width * ACROSS) // 2
    top = (console.rows - height * DOWN) // 2
    for x, y in product(range(width), range(height)):
        picture, fg, bg = look(room, (x, y))
        console.print(left + x * ACROSS, top + y * DOWN, picture, palette[fg], palette[bg])

    console.print(2, 1, view.title, palette["focus"])
    console.print(console.columns - 3, 1, view.moves, palette["text"], align="right")
    console.print_centered(console.rows - 3, view.news, palette["mark" if room.solved else "text"])
    console.print_centered(console.rows - 2, view.help, palette["text_dim"])


def look(room: Room, cell: Cell) -> tuple[str, str, str]:
    """Returns a cell's two rows of glyphs, and the names of their colour and background."""
    if cell in room.walls:
        return "─┬─┴\n─┴─┬", "mortar", "wall"
    if cell == room.hero:
        return "(oo)\n/||\\", "focus", "floor"
    if cell in room.crates:
        return "╔══╗\n╚══╝", "floor", "mark" if cell in room.marks else "crate"
    if cell in room.marks:
        return "┌  ┐\n└  ┘", "mark", "floor"
    return "    \n    ", "floor", "floor"
