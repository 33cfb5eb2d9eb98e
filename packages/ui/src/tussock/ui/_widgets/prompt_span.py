"""Input prompts inside a line of text."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tussock.draw import Canvas, Font, Span
from tussock.draw.backend import Inline, InlineSource
from tussock.scenegraph import Player
from tussock.values import AnyText, Color, Control, Key, Language, PadButton, Rect

from .._core.widget import Widget
from .._strings import NO_CONTROL
from .._theme.default import default_theme
from .._theme.style import Theme
from .control_glyphs import (
    GLYPH_GAP,
    bound_controls,
    draw_arrow,
    draw_cross,
    glyph_direction,
    glyph_role,
)
from .control_labels import control_label

_LABEL_SIZE = 0.75
"""The size of a key's name, as a fraction of the line's height."""


def prompt_span(
    actions: str | Control | Iterable[str | Control],
    player: Player | None = None,
    *,
    sign: int = 0,
    theme: Theme | None = None,
) -> Span:
    """Returns a Span that shows a player's key or button for each of `actions`, as a Prompt does.

    It follows their device, layout and bindings. A widget supplies its own player and theme, but
    on a canvas it needs a `player`.
    """
    if not isinstance(player, Player | None):
        raise TypeError(f"player takes a Player, not {player!r}. Give several actions as a list.")
    wanted = (actions,) if isinstance(actions, str | int) else tuple(actions)
    return Span(image=_PromptSource(wanted, player, sign, theme))


@dataclass(frozen=True, slots=True)
class _PromptSource(InlineSource):
    actions: tuple[str | Control, ...]
    player: Player | None
    sign: int
    theme: Theme | None

    def current(self, widget: Widget | None, language: Language | None) -> tuple[Inline, str]:
        if widget is None and self.player is None:
            raise ValueError(
                "Outside a widget, a prompt needs its player: "
                f"prompt_span({self.actions[0]!r}, game.players.primary)."
            )
        player = self.player or (widget.player if widget else None)
        theme = self.theme or (widget.context.theme if widget else default_theme())
        caps, names = [], []
        for control, stick in bound_controls(player, self.actions, self.sign) if player else ():
            names.append(_translated(control_label(control, player), language))
            caps.append((control, stick or names[-1]))
        if not caps:
            names = [_translated(NO_CONTROL, language)]
            caps = [(Key.SPACE, names[0])]  # Any plain key, for the look of its cap.
        return _Caps(tuple(caps), theme), " ".join(names)


class _Caps(NamedTuple):
    """Keys and buttons with their labels, in a row."""

    caps: tuple[tuple[Control, str], ...]
    theme: Theme

    def measure(self, size: float, font: Font, language: Language | None) -> float:
        return sum(self._widths(size, font, language)) + GLYPH_GAP * len(self.caps)

    def draw(self, canvas: Canvas, rect: Rect, font: Font) -> None:
        widths, x = self._widths(rect.height, font, canvas.language), rect.x + GLYPH_GAP / 2
        for (control, label), width in zip(self.caps, widths, strict=True):
            cap = Rect(x, rect.y, width, _cap_height(rect.height))
            x += width + GLYPH_GAP
            style, direction = self.theme[glyph_role(control)], glyph_direction(control)
            color = style.idle.color or Color.WHITE
            if direction and isinstance(control, PadButton):
                draw_cross(canvas, cap, direction, self.theme["pad_cross"].idle, color)
                continue
            own = style.font or font
            style.idle.draw(canvas, cap.grown(_bulge(control, rect.height, own)))
            if direction:
                draw_arrow(canvas, cap, direction, style, color)
                continue
            size, middle = _label_size(rect.height, own), cap.center
            canvas.text(
                label, *middle, size=size, color=color, align="center", valign="center", font=own
            )

    def _widths(self, size: float, font: Font, language: Language | None) -> list[float]:
        widths = []
        for control, label in self.caps:
            own, width = self.theme[glyph_role(control)].font or font, 0.0
            if not glyph_direction(control):
                layout = own.layout(label, size=_label_size(size, own), language=language)
                width = math.ceil(layout.width + size * (0.5 if label[1:] else 0.2))
            widths.append(max(width, _cap_height(size)))
        return widths


def _cap_height(size: float) -> float:
    """A cap leaves a little of its line for its shadow."""
    return size - size // 16


def _bulge(control: Control, size: float, font: Font) -> float:
    """A round button reaches a pixel beyond its line if its label is as high as the line."""
    return float(glyph_role(control) != "keycap" and _label_size(size, font) == size)


def _label_size(size: float, font: Font) -> float:
    """A pixel font is sharp only at a multiple of its own size."""
    unit: int | None = getattr(font, "pixel_size", None)
    wanted = size * _LABEL_SIZE
    return min(max(wanted // unit, 1) * unit, size) if unit else wanted


def _translated(text: AnyText, language: Language | None) -> str:
    return text if isinstance(text, str) else text.in_language(language)
