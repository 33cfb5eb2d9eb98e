"""CellTheme: any theme's colours and spacing, in whole cells and with glyphs for its shapes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from types import MappingProxyType

import numpy as np

from tussock.draw import Canvas, NineSlice
from tussock.text.backend import CellMetrics
from tussock.values import Color, Rect

from .._theme.default import Scheme, default_theme
from .._theme.style import STATES, Insets, Look, Shape, State, Style, Theme
from .canvas import CellCanvas
from .grid import ACROSS, DOWN, CellGrid

_GLYPHS = MappingProxyType(
    {
        "toggle_off": "[ ]",
        "toggle_on": "[x]",
        "chevron": "►",
        "slider_track": "─",
        "slider_fill": "━",
        "slider_knob": "█",
        "scroll_track": "░",
        "scroll_thumb": "█",
        "radial_pointer": "•",
    }
)
_FIELD_MARKS = MappingProxyType({"entry_field": "[]", "entry_invalid": "!!"})
_FRAMED_ROLES = ("dialogue_choices", "keyboard_panel", "radial")
_PART_ROLES = ("picker", "progress_fill")
"""Roles that are drawn in their widget's state, and leave showing the focus to that widget."""
_HIDDEN_ROLES = ("portrait", "toggle_knob")
MAX_CONVERTED = 256


@dataclass(frozen=True, slots=True)
class CellLook(Look):
    """A Look in cells. Its back is a Shape with a fill, and with a border if it is framed."""

    marks: str = ""
    """Two characters, for the first and last cells of its middle row."""
    glyphs: str = ""
    """What is repeated across it, in its `color`."""
    is_cursor: bool = False

    @property
    def is_framed(self) -> bool:
        return isinstance(self.back, Shape) and self.back.border is not None

    def padding_for(self, sides: Insets, grid: CellGrid) -> Insets:
        """Returns a padding in whole cells, with room for the frame if there is one."""
        frame = (*grid, *grid) if self.is_framed else Insets()
        return Insets(*map(max, grid.insets(sides), frame))

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        if not (isinstance(canvas, CellCanvas) and isinstance(self.back, Shape)) or rect.is_empty:
            return
        cells, fill, border = canvas.cells_of(rect), self.back.fill, self.back.border
        foreground = self.color or fill or Color.WHITE
        if fill:
            (canvas.invert if self.is_cursor else canvas.fill)(cells, fill)
        if border:
            canvas.frame(cells, border)
        if self.glyphs:
            glyphs = self.glyphs.replace("►", "◄") if canvas.transform.ux < 0 else self.glyphs
            canvas.repeat(cells, glyphs, foreground, legible=fill is None)
        if self.marks and cells.width >= 3:
            for x, mark in zip((cells.x, cells.right - 1), self.marks, strict=True):
                canvas.repeat(Rect(x, cells.y + (cells.height - 1) // 2, 1, 1), mark, foreground)


class CellTheme(Theme):
    """A theme for a terminal, where a line of text is one row and the focus is a coloured bar."""

    def __init__(self, theme: Theme, grid: CellGrid) -> None:
        self.grid, self.metrics = grid, CellMetrics(grid)
        self._converted: dict[Style, Style] = {}
        styles = {role: _style(role, theme[role], grid) for role in theme.roles}
        super().__init__(styles, theme.sounds)

    def convert(self, style: Style) -> Style:
        """Returns the counterpart in cells of a Style that a widget has in place of a role."""
        if style not in self._converted:
            if len(self._converted) >= MAX_CONVERTED:
                self._converted.clear()
            self._converted[style] = _style("", style, self.grid)
        return self._converted[style]


def _style(role: str, style: Style, grid: CellGrid) -> Style:
    if role in _HIDDEN_ROLES:
        return Style(text_size=grid.height)
    padding = grid.insets(Insets.of(style.padding))
    # An atlas gives every role a focused look, so a stock role's kind is told by the default theme.
    stock = default_theme()[role] if role in default_theme().roles else style
    is_framed = role in _FRAMED_ROLES or (padding.top > 0 and stock.focused is None)
    if stock.focused:
        # The marks take the padding's place, and columns are too scarce for more.
        start, end = min(padding.start, grid.width), min(padding.end, grid.width)
        padding = padding._replace(start=start, end=end)
    elif is_framed and role not in _FRAMED_ROLES and style.idle.back:
        padding = Insets(*map(max, padding, (2 * grid.width, 0) * 2))
    is_button = role == "tab_current" or bool(stock.focused and _back_colors(stock.idle)[1])
    looks = {
        state: _look(role, style, state, is_framed, is_button)
        for state in STATES
        if getattr(style, state)
    }
    width = grid.size(style.min_width, ACROSS)
    if role in _GLYPHS and role != "slider_track":
        width = len(_GLYPHS[role]) * grid.width
    return style.but(
        **looks,
        padding=padding,
        gap=0 if role == "dialogue_text" else grid.space(style.gap, ACROSS),
        text_size=grid.height,
        font=None,
        pixelated=False,
        min_width=width,
        # In a window, a control with one line of text is about two cells high.
        min_height=grid.size(style.min_height / 2, DOWN),
    )


def _look(role: str, style: Style, state: State, is_framed: bool, is_button: bool) -> Look:
    look = style.look(state)
    fill, border = _back_colors(look)
    if role in _GLYPHS:
        return CellLook(Shape(), look.color or fill or border, glyphs=_GLYPHS[role])
    if role in _FIELD_MARKS:
        marks = "><" if state == "focused" and role == "entry_field" else _FIELD_MARKS[role]
        return CellLook(Shape(fill), look.color, marks=marks)
    if state in ("focused", "pressed") and role not in _PART_ROLES:
        highlight = _highlight(style, state) if fill else None
        return CellLook(Shape(highlight), look.color or border, marks="><")
    converted = CellLook(
        look.back and Shape(fill, border if is_framed else None),
        look.color,
        marks="[]" if is_button and state == "idle" else "",
    )
    if role == "progress_fill":
        return replace(converted, color=None, glyphs="█")
    return replace(converted, is_cursor=role == "entry_caret")


def _highlight(style: Style, state: State) -> Color:
    """The colour by which the theme shows the focus: its ring's, else its fill's or text's."""
    look, back = style.look(state), style.look(state).back
    if isinstance(back, Shape) and (color := back.border or back.fill):
        return color.with_alpha(255)
    return look.color if look.color and look.color != style.idle.color else Scheme().accent


def _back_colors(look: Look) -> tuple[Color | None, Color | None]:
    """The fill and the border. A nine-slice has its mean colour, and a border like its text."""
    back = look.back
    if not isinstance(back, NineSlice):
        return (back.fill, back.border) if back else (None, None)
    border = look.color or Color.WHITE
    if back.image.texture.pixels is None or not back.image.pixels[..., 3].any():
        return None, border
    pixels = back.image.pixels.reshape(-1, 4)
    mean = np.average(pixels[:, :3], axis=0, weights=pixels[:, 3])
    return Color(*map(round, mean)).tinted(look.tint.with_alpha(255)), border
