"""A wooden UI atlas, and the theme that uses it."""

import json
from typing import NamedTuple

from .meadow.paint import AMBER, CREAM, GRASS, ROOF, STONE, Picture, blank, drawing

_WIDTH, _HEIGHT = 128, 160
_INK = "#2a1a20"
_OAK = ("#5a3730", "#7c4e38", "#9a6542", "#bd8a55", "#dcb675")
_LIT = ("#6b4030", "#935a38", "#b0743f", "#d9a25a", "#f5d58a")
_ASH = ("#3d2c2d", "#4b3734", "#54403a", "#5f4a42", "#6b564a")
_DEEP = ("#231619", "#2e1d1f", "#3d2826", "#452e2a", "#4e352e")

_THEME = """\
# The atlas skins each role that its elements are named after. The rest follow the scheme.
version = 1
atlas = "wood.json"

[scheme]
text = "#fff6dd"
panel = "#452e2a"
control = "#7c4e38"
accent = "#f9cf62"
danger = "#ff9a7a"
meter = "#4b9148"
radius = 3

[roles.panel]
padding = 20

[roles.dialog]
padding = [28, 22]

[roles.dialogue]
padding = [20, 16]

[roles.keyboard_panel]
padding = 10

[roles.badge]
padding = [6, 2]

[roles.keycap]
padding = [6, 2]

[roles.pad_button]
padding = [6, 2]

[roles.button]
padding = [16, 5, 16, 7]

[roles.toggle_off]
padding = 0

[roles.toggle_on]
padding = 0

[roles.slider_track]
min_height = 12

[roles.scroll_track]
min_width = 10

[roles.progress]
padding = 2
min_height = 18

# The atlas's bar is grey, so that a game can give it any colour.
[roles.progress_fill]
idle = { tint = "#4b9148" }
"""

_CHEVRON = """
    kk...
    kxk..
    kxxk.
    kxxxk
    kxxk.
    kxk..
    kk...
"""


class _Element(NamedTuple):
    picture: Picture
    border: int | list[int] | None = None
    """The nine-slice border, or None for a plain image."""


def _box(width: int, height: int, rim: str, face: str, top: str, bottom: str) -> Picture:
    """An outlined box with clipped corners, shaded just inside its top and its bottom."""
    picture, pen = blank(width, height)
    pen.rectangle((1, 0, width - 2, height - 1), rim)
    pen.rectangle((0, 1, width - 1, height - 2), rim)
    pen.rectangle((1, 1, width - 2, height - 2), face)
    pen.line((1, 1, width - 2, 1), top)
    pen.line((1, height - 2, width - 2, height - 2), bottom)
    return picture


def _lay(picture: Picture, color: str, *boxes: tuple[int, int, int, int]) -> Picture:
    for x, y, width, height in boxes:
        picture.paste(color, (x, y, x + width, y + height))
    return picture


def _panel() -> _Element:
    """Dark planks in an oak frame with iron corners. Its middle is 64 by 48."""
    width, height = 76, 60
    picture = _box(width, height, _INK, _OAK[2], _OAK[4], _OAK[0])
    _lay(picture, _OAK[3], (1, 2, 1, height - 4), (2, 2, width - 4, 1))
    _lay(picture, _OAK[1], (width - 2, 2, 1, height - 4))
    for x, length in ((11, 9), (33, 5), (51, 12)):
        _lay(picture, _OAK[1], (x, 3, length, 1), (x + 4, height - 3, length, 1))
    for y, length in ((10, 8), (31, 11)):
        _lay(picture, _OAK[1], (2, y, 1, length), (width - 4, y + 5, 1, length))
    _lay(picture, _INK, (4, 4, width - 8, height - 8))
    _lay(picture, _DEEP[3], (5, 5, width - 10, height - 10))
    for n, y in enumerate(range(6, height - 6, 16)):
        _lay(picture, _DEEP[2], (5, y + 14, width - 10, 1))
        _lay(picture, _DEEP[4], (5, y + 15, width - 10, 1))
        _lay(picture, "#412b28", (9 + n * 13, y + 4, 17, 1), (48 - n * 19, y + 9, 13, 1))
    _lay(picture, _DEEP[1], (5, 5, width - 10, 1))
    plate = _lay(_box(6, 6, _INK, STONE[2], STONE[3], STONE[1]), STONE[4], (2, 2, 1, 1))
    _lay(plate, STONE[0], (3, 3, 1, 1))
    for x in (0, width - 6):
        for y in (0, height - 6):
            picture.alpha_composite(plate, (x, y))
    return _Element(picture, 6)


def _plank(ramp: tuple[str, ...], rim: str = _INK, *, sunk: bool = False) -> _Element:
    top, face, bottom = (ramp[0], ramp[1], ramp[2]) if sunk else (ramp[3], ramp[2], ramp[0])
    picture = _box(54, 19, rim, face, top, bottom)
    grain = ramp[0 if sunk else 1]
    _lay(picture, grain, (1, 2 if sunk else 16, 52, 1))
    coat = _lay(blank(54, 19)[0], f"{grain}58", (6, 5, 13, 1), (27, 9, 17, 1), (11, 13, 9, 1))
    picture.alpha_composite(coat)
    return _Element(picture, [3, 2, 3, 3])


def _slot(rim: str, frame: tuple[str, ...], floor: str) -> _Element:
    picture = _box(10, 10, rim, frame[2], frame[3], frame[0])
    _lay(_lay(picture, floor, (2, 2, 6, 6)), _DEEP[0], (2, 2, 6, 1))
    return _Element(picture, 3)


def _key(rim: str, face: str, ramp: tuple[str, ...]) -> _Element:
    return _Element(_box(6, 6, rim, face, ramp[3], ramp[0]), 2)


def _groove(width: int, height: int, face: str = _DEEP[1], top: str = _DEEP[0]) -> Picture:
    return _lay(_box(width, height, _INK, face, top, face), _OAK[0], (1, height - 1, width - 2, 1))


def _knob(width: int, height: int, ramp: tuple[str, ...]) -> _Element:
    picture = _box(width, height, _INK, ramp[3], ramp[4], ramp[1])
    middle = width // 2
    return _Element(
        _lay(picture, ramp[2], *((x, 4, 1, height - 8) for x in (middle - 1, middle + 1)))
    )


def _elements() -> dict[str, _Element]:
    bar = _lay(blank(3, 4, "#e4e4e4")[0], "#ffffff", (0, 0, 3, 1))
    return {
        "panel": _panel(),
        "well": _Element(_groove(7, 7), 2),
        "picker": _Element(_groove(7, 7), 2),
        "row_focus": _Element(_box(7, 7, AMBER[3], _OAK[0], _OAK[1], _DEEP[4]), 2),
        "badge": _Element(_box(7, 7, _INK, CREAM, "#ffffff", _OAK[4]), 2),
        "progress": _Element(_groove(7, 7), 2),
        "progress_fill": _Element(_lay(bar, "#b4b4b4", (0, 3, 3, 1)), [0, 1, 0, 1]),
        "button_idle": _plank(_OAK),
        "button_focus": _plank(_LIT, AMBER[4]),
        "button_pressed": _plank(_LIT, AMBER[3], sunk=True),
        "button_disabled": _plank(_ASH),
        "icon_button_idle": _slot(_INK, _OAK, _DEEP[1]),
        "icon_button_focus": _slot(AMBER[4], _LIT, _OAK[0]),
        "icon_button_pressed": _slot(AMBER[3], _LIT, _DEEP[0]),
        "icon_button_disabled": _slot(_INK, _ASH, _DEEP[2]),
        "entry_field": _Element(_groove(7, 7), 2),
        "entry_field_focus": _Element(_box(7, 7, AMBER[3], _DEEP[1], _DEEP[0], _DEEP[1]), 2),
        "entry_invalid": _Element(_box(7, 7, ROOF[3], _DEEP[1], _DEEP[0], _DEEP[1]), 2),
        "keyboard_panel": _slot(_INK, _OAK, _DEEP[3]),
        "key": _key(_INK, _OAK[2], _OAK),
        "key_focus": _key(AMBER[4], _LIT[2], _LIT),
        "key_pressed": _key(AMBER[3], _LIT[0], _LIT[::-1]),
        "key_command": _key(_INK, _OAK[1], _OAK),
        "key_command_focus": _key(AMBER[4], _LIT[2], _LIT),
        "key_command_pressed": _key(AMBER[3], _LIT[0], _LIT[::-1]),
        "list": _Element(_groove(7, 7), 2),
        "list_current": _Element(_box(7, 7, _INK, _OAK[0], _OAK[1], _DEEP[4]), 2),
        "list_current_focus": _key(AMBER[3], _OAK[1], _OAK),
        "list_current_pressed": _key(AMBER[3], _LIT[0], _LIT[::-1]),
        "scroll_track": _Element(_lay(blank(3, 3)[0], _INK, (0, 0, 3, 3)), 1),
        "scroll_thumb": _Element(_box(4, 5, _INK, _OAK[2], _OAK[4], _OAK[1]), [1, 2, 1, 2]),
        "scroll_thumb_focus": _Element(_box(4, 5, _INK, _OAK[3], _OAK[4], _OAK[1]), [1, 2, 1, 2]),
        "tab_bar": _Element(_groove(7, 7), 2),
        "tab_current": _key(_INK, _OAK[1], _OAK),
        "tab_current_focus": _key(AMBER[4], _LIT[1], _LIT),
        "portrait": _slot(_INK, _OAK, _DEEP[1]),
        "dialogue_choices": _slot(_INK, _OAK, _DEEP[3]),
        "keycap": _Element(_box(6, 6, _INK, CREAM, "#ffffff", _OAK[3]), 2),
        "slider_track": _Element(_groove(6, 6), 2),
        "slider_fill": _Element(_box(6, 6, _INK, AMBER[3], AMBER[4], AMBER[2]), 2),
        "slider_knob": _knob(7, 12, _OAK),
        "slider_knob_focus": _knob(7, 12, AMBER),
        "slider_knob_disabled": _knob(7, 12, _ASH),
        "toggle_off": _Element(_groove(22, 12)),
        "toggle_on": _Element(_groove(22, 12, GRASS[2], GRASS[0])),
        "toggle_knob": _knob(11, 12, _OAK),
        "toggle_knob_focus": _knob(11, 12, AMBER),
        "toggle_knob_disabled": _knob(11, 12, _ASH),
        "chevron": _Element(drawing(_CHEVRON, {"k": _INK, "x": _OAK[3]})),
        "chevron_focus": _Element(drawing(_CHEVRON, {"k": _INK, "x": AMBER[4]})),
    }


def files() -> dict[str, Picture | str]:
    sheet, _ = blank(_WIDTH, _HEIGHT)
    entries: dict[str, list[str]] = {"nine_slices": [], "images": []}
    x = y = bottom = 0
    for name, (picture, border) in _elements().items():
        if x + picture.width > _WIDTH:
            x, y = 0, bottom
        sheet.paste(picture, (x, y))
        entry = {"rect": [x, y, *picture.size], **({} if border is None else {"border": border})}
        section = entries["images" if border is None else "nine_slices"]
        section.append(f'    "{name}": {json.dumps(entry)}')
        x, bottom = x + picture.width + 1, max(bottom, y + picture.height + 1)
    assert bottom <= sheet.height + 1, "The elements have outgrown the sheet."
    parts = ['  "version": 1', '  "image": "wood.png"', '  "scale": 2']
    parts += [f'  "{key}": {{\n' + ",\n".join(lines) + "\n  }" for key, lines in entries.items()]
    atlas = "{\n" + ",\n".join(parts) + "\n}\n"
    return {"ui/wood.png": sheet, "ui/wood.json": atlas, "ui/wood.toml": _THEME}
