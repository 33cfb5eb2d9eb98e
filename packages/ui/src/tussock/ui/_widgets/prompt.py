"""Prompt: which key or button to press."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Unpack

from tussock.draw import Canvas
from tussock.values import AnyText, Control, PadButton, Rect, Vec2

from .._cells.grid import ACROSS
from .._core.attributes import Measured
from .._core.layout import Size
from .._core.options import WidgetOptions
from .._core.widget import Widget
from .._theme.style import Insets
from .control_glyphs import (
    GLYPH_GAP,
    Bound,
    bound_controls,
    draw_arrow,
    draw_cross,
    glyph_direction,
    glyph_role,
)
from .control_labels import control_label
from .text import check_text

_Glyph = tuple[Control, AnyText]


class Prompt(Widget):
    """A widget that shows its player's key or button for each of `actions`, and then `text`.

    It follows their device, layout and bindings, and shows nothing while they have no such control.
    `sign` is -1 or 1 for one end of an axis. A control such as `Key.F11` may stand in place of an
    action.
    """

    default_role = "prompt"
    measure_uses_room = False, False

    text = Measured[AnyText](check_text)
    """The caption after the keys or buttons."""

    def __init__(
        self,
        actions: str | Control | Iterable[str | Control],
        text: AnyText = "",
        *,
        sign: int = 0,
        **options: Unpack[WidgetOptions],
    ) -> None:
        self.actions = (actions,) if isinstance(actions, str | int) else tuple(actions)
        """The names of the actions, or the fixed controls, that it shows."""
        self.text, self.sign = text, sign
        self._prompt_glyphs: tuple[_Glyph, ...] = ()
        self._prompt_bound: list[Bound] = []
        self._prompt_asked: tuple[object, ...] = ()
        """What `_prompt_bound` was looked up from."""
        super().__init__(**options)

    @property
    def caption(self) -> AnyText | None:
        return self.text or None

    @property
    def controls(self) -> tuple[Control, ...]:
        """The keys, buttons and sticks that it shows now."""
        return tuple(control for control, _ in self._prompt_read())

    def on_update(self, dt: float) -> None:
        # Nothing signals a new keyboard layout or binding, so it looks in each tick.
        if (glyphs := self._prompt_read()) != self._prompt_glyphs:
            self._prompt_glyphs = glyphs
            self.relayout()

    def on_measure(self, width: float, height: float) -> Size:
        self._prompt_glyphs = self._prompt_read()
        if not self._prompt_glyphs:
            return 0, 0
        sizes = [self._prompt_size(*each) for each in self._prompt_glyphs]
        between = self.context.space(GLYPH_GAP, ACROSS)
        wide, high = sum(w + between for w, _ in sizes) - between, max(h for _, h in sizes)
        if not self.text:
            return wide, high
        layout = self.lay_text(self.text)
        return wide + self.style.gap + layout.width, max(high, layout.height)

    def on_paint(self, canvas: Canvas) -> None:
        if not self._prompt_glyphs:
            return
        inner, sizes = self.inner, [self._prompt_size(*each) for each in self._prompt_glyphs]
        between = self.context.space(GLYPH_GAP, ACROSS)
        keys = inner._replace(width=sum(w + between for w, _ in sizes) - between)
        # Keys keep their order in every language, as they do on the keyboard.
        x = self.mirrored(keys).x
        for glyph, (wide, high) in zip(self._prompt_glyphs, sizes, strict=True):
            rect = Rect(x, inner.y + (inner.height - high) // 2, wide, high)
            self._prompt_paint(canvas, *glyph, rect)
            x += wide + between
        x = keys.right + self.style.gap
        if self.text and x < inner.right:
            room = inner._replace(x=x, width=inner.right - x)
            self.paint_text(canvas, self.text, self.mirrored(room))

    def _prompt_read(self) -> tuple[_Glyph, ...]:
        if (player := self.player) is None:
            return ()
        asked = player.input_map, player.device, tuple(self.actions), self.sign
        if asked != self._prompt_asked:
            self._prompt_bound = bound_controls(player, self.actions, self.sign)
        self._prompt_asked = asked
        return tuple(
            [(each, stick or control_label(each, player)) for each, stick in self._prompt_bound]
        )

    def _prompt_direction(self, control: Control) -> Vec2 | None:
        """Where an arrow key or an arm of the d-pad points. In cells it has its name instead."""
        return None if self.context.cells else glyph_direction(control)

    def _prompt_size(self, control: Control, label: AnyText) -> Size:
        style = self.context.theme[glyph_role(control)]
        pad = Insets.of(style.padding)
        high = math.ceil(max(style.text_size + pad.down, style.min_height))
        if self._prompt_direction(control):
            return high, high
        return math.ceil(max(self.lay_text(label, style=style).width + pad.across, high)), high

    def _prompt_paint(self, canvas: Canvas, control: Control, label: AnyText, rect: Rect) -> None:
        style = self.context.theme[glyph_role(control)]
        look, direction = style.look(self.state), self._prompt_direction(control)
        color = look.color or self.color
        if direction and isinstance(control, PadButton):
            arms = self.context.theme["pad_cross"].look(self.state)
            draw_cross(canvas, rect, direction, arms, color)
            return
        look.draw(canvas, rect)
        if direction is None:
            self.paint_text(canvas, label, rect, "center", style=style, color=color)
        else:
            draw_arrow(canvas, rect, direction, style, color)
