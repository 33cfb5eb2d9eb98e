"""A console whose every glyph and colour changes in every frame. Each engine imports only its own.

All copy the same ready-made arrays, in their own layout, and show 8x16 cells at 1:1.
"""

import os
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scene import Case

CELL = 8, 16
PICTURES = 7


def contents(columns: int, rows: int) -> list[tuple[NDArray[Any], NDArray[Any], NDArray[Any]]]:
    """Glyphs, foregrounds and backgrounds. No cell keeps any of the three from one to the next."""
    dice = np.random.default_rng(1)
    glyphs = dice.integers(0, 94, (rows, columns), np.uint32)
    colors = dice.integers(0, 256, (2, rows, columns, 4), np.uint8)
    colors[..., 3] = 255
    steps = [np.array([n, n, n, 0], np.uint8) for n in range(PICTURES)]
    return [(33 + (glyphs + n) % 94, *(colors + step)) for n, step in enumerate(steps)]


def tussock(columns: int, rows: int, renderer: str) -> Case:
    from cases_tussock import played

    from tussock.draw import Canvas, Console
    from tussock.game import App
    from tussock.testing import Harness

    console, pictures = Console(columns, rows, CELL), cycle(contents(columns, rows))

    class Noise(App):
        def on_draw(self, canvas: Canvas) -> None:
            console.glyphs[:], console.fg[:], console.bg[:] = next(pictures)
            canvas.console(console)

    width, height = console.size
    return played(Harness(Noise(width=width, height=height), renderer=renderer))


def tcod(columns: int, rows: int, driver: str) -> Case:
    """Its cells are written whole, as records, which is its quickest way."""
    os.environ.update(SDL_VIDEO_DRIVER="offscreen", SDL_RENDER_DRIVER=driver)
    import tcod.console
    import tcod.context
    import tcod.tileset

    from tussock.text import FontStack

    tileset, font = tcod.tileset.Tileset(*CELL), FontStack().cell_font()
    for code in range(32, 127):
        tileset[code] = font.glyph(chr(code), *CELL)
    context = tcod.context.new(columns=columns, rows=rows, tileset=tileset, vsync=False)
    console = tcod.console.Console(columns, rows)
    cells, records = console.rgba.view(np.uint8), []
    for planes in contents(columns, rows):
        console.rgba["ch"], console.rgba["fg"], console.rgba["bg"] = planes
        records.append(cells.copy())
    pictures = cycle(records)

    def frame() -> None:
        cells[:] = next(pictures)
        context.present(console)

    return Case(frame, context.sdl_renderer.read_pixels, f"SDL, {driver}")
