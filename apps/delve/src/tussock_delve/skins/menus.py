"""The title and the dialogs."""

from .. import strings
from ..views import MenuView
from .brush import COLUMNS, GLYPHS, ROWS, Brush

_LOGO = (
    "###..####.#....#...#.####",
    "#..#.#....#....#...#.#...",
    "#..#.###..#....#...#.###.",
    "#..#.#....#.....#.#..#...",
    "###..####.####...#...####",
)
_PARADE = ("door", "", "hero", "", "", "rat", "bat", "goblin", "slime", "archer", "ogre", "wraith")
_PARADE_END = ("", "dragon", "ember")
_WIDTH = 30
_CHOICES_ROW = 15


def paint_title(view: MenuView, brush: Brush) -> None:
    brush.backdrop()
    left = COLUMNS // 2 - len(_LOGO[0])
    for y, (row, colour) in enumerate(
        zip(_LOGO, ("focus", "focus", "ember", "ember", "health"), strict=True)
    ):
        for x in (x for x, mark in enumerate(row) if mark == "#"):
            if brush.one_bit:
                brush.icon(left + 2 * x, 2 + y, "wall_face")
            else:
                brush.text(left + 2 * x, 2 + y, "██", colour)
    _paint_parade(brush)
    brush.centred(13, strings.TAGLINE, "text_dim")
    _paint_choices(view, brush, (COLUMNS - _WIDTH) // 2, _CHOICES_ROW)
    if view.notice:
        brush.centred(ROWS - 2, strings.NOTICES[view.notice], "bad")


def _paint_parade(brush: Brush) -> None:
    figures = (*_PARADE, *_PARADE_END)
    left = (COLUMNS - 4 * len(figures)) // 2
    for index, name in enumerate(figures):
        x = left + 4 * index
        if brush.sheet:
            if name:
                brush.console.picture(brush.image(name), brush.console.rect(x, 9, 4, 2))
            brush.icon(x, 11, "wall_face")
            brush.icon(x + 2, 11, "wall_face")
        else:
            brush.text(x + 1, 10, GLYPHS[name or "ground"], name or "ground")
            brush.text(x, 11, "▒" * 4, "wall")


def paint_dialog(view: MenuView, brush: Brush) -> None:
    width, heading = _WIDTH + 6, strings.HEADINGS[view.name]
    if view.name == "pause":
        x, y = brush.dialog(width, len(view.choices) + 4, heading)
    else:
        # It covers the title's choices, so that only one cursor shows.
        x, y = (COLUMNS - _WIDTH) // 2, _CHOICES_ROW + 2
        brush.panel(x - 3, _CHOICES_ROW, width, len(view.choices) + 4, heading)
    _paint_choices(view, brush, x, y)


def _paint_choices(view: MenuView, brush: Brush, left: int, top: int) -> None:
    for y, name in enumerate(view.choices, top):
        brush.choice(left, y, _WIDTH, strings.CHOICES[name], name == view.chosen)
