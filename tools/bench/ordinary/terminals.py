"""The terminal renderer beside curses, each on a pseudo-terminal of 256 colours that is its own.

A size is a number of columns, and there are 3 rows for each 10 of them.
"""

import os
import subprocess
import sys
from contextlib import closing
from itertools import cycle
from typing import Any
from unittest.mock import patch

import numpy as np

from ordinary.comparison import Comparison, Frame
from ordinary.inputs import OPENED
from tussock.draw import Canvas, Console
from tussock.platform_terminal import TerminalPlatform, TerminalRenderer
from tussock.text import FontStack
from tussock.values import Color, Presentation, WindowSettings

GLYPHS = ".,#T~"
INKS = (95, 135, 0), (135, 175, 0), (175, 175, 175), (0, 175, 0), (0, 135, 255)
INK_CODES = 64, 106, 145, 34, 33
"""The same colours, in the terminal's palette."""
PICTURES = 7


def _rows(columns: int) -> int:
    return columns * 3 // 10


def _maps(columns: int, changing: float) -> list[Any]:
    """Returns arrays of kinds of cell, in which this share of the cells is chosen anew."""
    dice, shape = np.random.default_rng(1), (_rows(columns), columns)
    first, varies = dice.integers(0, len(GLYPHS), shape), dice.random(shape) < changing
    return [np.where(varies, dice.integers(0, len(GLYPHS), shape), first) for _ in range(PICTURES)]


def _open_terminal(columns: int) -> int:
    """Returns the descriptor of a terminal, whose output another process reads and drops."""
    import termios

    master, slave = os.openpty()
    termios.tcsetwinsize(master, (_rows(columns), columns))
    quiet = subprocess.DEVNULL
    OPENED.enter_context(subprocess.Popen(["cat"], stdin=master, stdout=quiet, stderr=quiet))
    os.close(master)
    OPENED.callback(os.close, slave)
    OPENED.enter_context(patch.dict(os.environ, TERM="xterm-256color"))
    for name in ("COLORTERM", "NO_COLOR", "LINES", "COLUMNS"):
        os.environ.pop(name, None)
    return slave


def terminal(name: str, changing: float) -> Comparison:
    def ours(columns: int) -> Frame:
        slave, console = _open_terminal(columns), Console(columns, _rows(columns))
        font = FontStack()
        for stream, mode in (("__stdin__", "r"), ("__stdout__", "w")):
            file = OPENED.enter_context(os.fdopen(os.dup(slave), mode, encoding="utf-8"))
            OPENED.enter_context(patch.object(sys, stream, file))
        platform = OPENED.enter_context(closing(TerminalPlatform()))
        platform.open(WindowSettings(*console.size), Presentation.CELLS)
        platform.show()
        renderer, maps = TerminalRenderer(platform), cycle(_maps(columns, changing))
        glyphs, inks = np.array([*map(ord, GLYPHS)]), np.array([Color(*ink) for ink in INKS])

        def frame() -> None:
            kinds, canvas = next(maps), Canvas(*console.size, font=font)
            console.glyphs[:], console.fg[:] = glyphs[kinds], inks[kinds]
            canvas.console(console)
            renderer.render(canvas.finish(Color.BLACK))
            renderer.present()

        return frame

    def peer(columns: int) -> Frame:
        """It writes only the cells that can change. curses takes the process's standard output."""
        import curses

        OPENED.callback(os.close, before := os.dup(1))
        os.dup2(_open_terminal(columns), 1)
        OPENED.callback(os.dup2, before, 1)
        screen = curses.initscr()
        OPENED.callback(curses.endwin)
        curses.resizeterm(_rows(columns), columns)
        curses.start_color()
        for pair, code in enumerate(INK_CODES, 1):
            curses.init_pair(pair, code, 16)
        cells = [ord(glyph) | curses.color_pair(pair) for pair, glyph in enumerate(GLYPHS, 1)]
        maps = np.array(_maps(columns, changing))
        varies = (maps != maps[0]).any(axis=0)
        varies[-1, -1] = False  # curses refuses to write there.
        places, kinds = np.argwhere(varies).tolist(), cycle(maps[:, varies].tolist())

        def frame() -> None:
            for (y, x), kind in zip(places, next(kinds), strict=True):
                screen.addch(y, x, cells[kind])
            screen.refresh()

        return frame

    return Comparison(name, (80, 200), ours, {"curses": peer})


MORE = [terminal("terminal_all_change", 1), terminal("terminal_few_change", 0.02)]
if sys.platform == "win32":
    MORE = []
