"""Delve's two sheets of 16 pixel squares: one in colour, and one of white on black."""

import json

import numpy as np
import PIL.Image
import PIL.ImageColor
from numpy.typing import NDArray

from .figures import COLOURS, FIGURES, UNLIT

_Pixels = NDArray[np.uint8]
_Y, _X = np.mgrid[:16, :16]
_INK, _PAPER = "#ffffff", "#000000"
_ACROSS = 8


def files() -> dict[str, PIL.Image.Image | str]:
    return _sheet("colour", False) | _sheet("one_bit", True) | {"palette.toml": _palette()}


def _palette() -> str:
    """Returns the glyphs' palette, whose colours are taken from the sprites."""
    letters = {
        "text": "w", "focus": "y", "hero": "w", "rat": "n", "bat": "v", "goblin": "g",
        "slime": "c", "archer": "t", "ogre": "o", "wraith": "i", "dragon": "e", "potion": "e",
        "elixir": "y", "fire": "o", "frost": "b", "blink": "v", "chart": "g", "dagger": "s",
        "sword": "s", "axe": "s", "leather": "n", "mail": "s", "gold": "y", "ember": "o",
        "grass": "g", "door": "o", "down": "y", "up": "y", "spring": "b", "dry_spring": "S",
        "good": "g", "bad": "e", "health": "r", "experience": "b",
    }  # fmt: skip
    colours = {
        "background": "#0c0b12",
        "text_dim": "#9490a8",
        "panel": "#1a1826",
        "frame": "#6c6488",
        "ground": "#8c8498",
        "lit": "#26222e",
        "wall": "#a08870",
        "remembered": "#505478",
        "danger": "#7c2020",
    } | {name: COLOURS[letter] for name, letter in letters.items()}
    return "version = 1\n\n[colors]\n" + "".join(f'{k} = "{v}"\n' for k, v in colours.items())


def _sheet(name: str, one_bit: bool) -> dict[str, PIL.Image.Image | str]:
    squares = _terrain(one_bit) | {key: _figure(art, one_bit) for key, art in FIGURES.items()}
    sheet = PIL.Image.new("RGBA", (16 * _ACROSS, 16 * -(-len(squares) // _ACROSS)))
    places = {}
    for index, (key, pixels) in enumerate(squares.items()):
        row, column = divmod(index, _ACROSS)
        sheet.paste(PIL.Image.fromarray(pixels), (16 * column, 16 * row))
        places[key] = {"row": row, "col": column}
    rows = ",\n".join(f'    "{key}": {json.dumps(place)}' for key, place in places.items())
    head = f'"version": 1,\n  "image": "{name}.png",\n  "frame_width": 16,\n  "frame_height": 16'
    text = f'{{\n  {head},\n  "animations": {{\n{rows}\n  }}\n}}\n'
    return {f"{name}.png": sheet, f"{name}.json": text}


def _paint(*layers: tuple[NDArray[np.bool_], str]) -> _Pixels:
    pixels = np.zeros((16, 16, 4), np.uint8)
    for where, colour in layers:
        pixels[where] = PIL.ImageColor.getcolor(colour, "RGBA")
    return pixels


def _figure(art: str, one_bit: bool) -> _Pixels:
    rows = [row[:-1] + row[-2::-1] if row.endswith("|") else row for row in art.split()]
    letters = np.full((16, 16), ".")
    letters[15 - len(rows) : 15, 1:15] = [list(row) for row in rows]
    body = letters != "."
    outline = np.any([np.roll(body, by, axis) for by in (-1, 1) for axis in (0, 1)], axis=0)
    if one_bit:
        # A dark pixel on the edge is lit, or the shape would lose its corners to the black ground.
        edge = ~np.all([np.roll(body, by, axis) for by in (-1, 1) for axis in (0, 1)], axis=0)
        return _paint((outline, _PAPER), (body & (edge | ~np.isin(letters, list(UNLIT))), _INK))
    return _paint((outline, COLOURS["k"]), *((letters == c, each) for c, each in COLOURS.items()))


def _dots(*places: tuple[int, int]) -> NDArray[np.bool_]:
    return np.asarray(np.any([(x == _X) & (y == _Y) for x, y in places], axis=0))


def _terrain(one_bit: bool) -> dict[str, _Pixels]:
    everywhere = _X >= 0
    course = (_X + 4 * (_Y // 4 % 2)) % 8
    mortar = (_Y % 4 == 3) | (course == 7)
    cobbles = (_Y % 8 == 7) | ((_X + 4 * (_Y // 8)) % 8 == 7)
    roots = ((3, 6), (11, 5), (7, 13), (13, 12))
    blades = _dots(
        *((x + d, y - abs(d) * up) for x, y in roots for d in (-1, 0, 1) for up in (1, 2))
    )
    arch = (abs(_X - 7.5) < 6) & ((_Y > 6) | ((_X - 7.5) ** 2 + (_Y - 7) ** 2 < 38))
    planks = arch & (_X % 3 != 1)
    bands, knob = arch & np.isin(_Y, (5, 12)), _dots((11, 8), (11, 9), (12, 8), (12, 9))
    frame = (np.minimum(_X, _Y) == 0) | (np.maximum(_X, _Y) == 15)
    step = (_X - 2) // 3
    inside = (_X > 1) & (_X < 14) & (_Y < 14)
    down, up = (inside & (top <= _Y) for top in (3 + 3 * step, 11 - 3 * step))
    riser = _X % 3 != 1
    corners = frame & (abs(_X - 7.5) > 3) & (abs(_Y - 7.5) > 3)
    sleep = _dots(*((x, y) for x in range(11, 16) for y in (0, 4)), (14, 1), (13, 2), (12, 3))
    flake = (abs(_X - 13) == abs(_Y - 2)) & (_X > 10) | (_X == 13) & (_Y < 5)
    cut, off = (abs(_X - 7.5) < 7) & (abs(_Y - 7.5) < 7), abs(_X + _Y - 15)
    plus = np.any([abs(_X - x) + abs(_Y - y) < 2 for x, y in ((2, 4), (13, 2), (12, 11))], axis=0)
    halo = (_X >= 10) & (_Y <= 5)
    if one_bit:
        layers = {
            "wall": [(~cobbles & ((_X + _Y) % 2 == 0), _INK)],
            "wall_face": [(~mortar, _INK)],
            "ground": [(_dots((7, 7), (8, 7), (7, 8), (8, 8)), _INK)],
            "grass": [(blades, _INK)],
            "door": [(planks | bands, _INK), (knob, _PAPER)],
            "down": [(frame | down & riser, _INK)],
            "up": [(up & riser, _INK)],
        }
        return {name: _paint((everywhere, _PAPER), *each) for name, each in layers.items()} | {
            "shade": _paint(((_X % 2 == 1) | (_Y % 2 == 1), _PAPER)),
            "danger": _paint(((_X + _Y) % 5 == 0, _INK)),
            "target": _paint((frame, _INK)),
            "asleep": _paint((halo, _PAPER), (sleep, _INK)),
            "frozen": _paint((halo, _PAPER), (flake, _INK)),
            "slash": _paint((cut & (off < 3), _PAPER), (cut & (off < 1), _INK)),
            "mend": _paint((plus, _INK)),
        }
    ground = [
        (everywhere, "#34303f"),
        ((_X == 15) | (_Y == 15), "#2a2734"),
        (_dots((3, 4), (4, 4), (10, 11), (12, 2), (5, 12)), "#433e50"),
    ]
    bricks = [(everywhere, "#8a6e62"), (_Y % 4 == 0, "#a48672"), (mortar, "#4c3a3e")]
    treads = ("#c8c4d0", "#9894a8", "#6c6880", "#48445c")
    layers = {
        "wall": [(everywhere, "#6a647c"), (_Y % 8 == 0, "#7e788e"), (cobbles, "#4e4860")],
        "wall_face": [*bricks, (_Y < 3, "#7e788e"), (_Y == 3, "#3a3040")],
        "ground": ground,
        "grass": [*ground, (blades, "#58a04c"), (_dots(*roots), "#346c3c")],
        "door": [
            *bricks,
            (arch, "#503018"),
            (planks, "#c08440"),
            (bands, "#5c5c6c"),
            (knob, "#ffd858"),
        ],
        "down": [
            (everywhere, "#08070c"),
            (frame, "#e0b850"),
            *((down & (step == n), each) for n, each in enumerate(treads)),
        ],
        "up": [*ground, *((up & (step == 3 - n), each) for n, each in enumerate(treads))],
        "shade": [(everywhere, "#0c0e20a8")],
        "danger": [(everywhere, "#ff403060")],
        "target": [(corners, "#ff7050")],
        "asleep": [(sleep, "#bcd8ff")],
        "frozen": [(flake, "#e0f4ff")],
        "slash": [(cut & (off < 2), "#ff4a3c"), (cut & (off < 1), "#ffffff")],
        "mend": [(plus, "#9cf06c")],
    }
    return {name: _paint(*each) for name, each in layers.items()}
