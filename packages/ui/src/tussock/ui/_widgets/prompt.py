"""Prompt: which key or button to press."""

from __future__ import annotations

import math
from collections.abc import Iterable
from types import MappingProxyType
from typing import Unpack

from tussock.draw import Canvas
from tussock.scenegraph import Player
from tussock.values import AnyText, Control, Key, PadAxis, PadButton, Rect, Vec2, control_name

from .._cells.grid import ACROSS
from .._core.attributes import Measured
from .._core.layout import Size
from .._core.options import WidgetOptions
from .._core.widget import Widget
from .._theme.style import Insets, Style
from .control_labels import action_controls, control_label
from .text import check_text

_DIRECTIONS = MappingProxyType({"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)})
_FACE_BUTTONS = (PadButton.A, PadButton.B, PadButton.X, PadButton.Y)
_STICKS = (PadAxis.LEFT_X, PadAxis.LEFT_Y, PadAxis.RIGHT_X, PadAxis.RIGHT_Y)
_GLYPH_GAP = 2

_Glyph = tuple[Control, AnyText]
_Bound = tuple[Control, str | None]
"""A control to show, and the letter of its stick if it is an axis of one."""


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
        self._prompt_bound: list[_Bound] = []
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
        between = self.context.space(_GLYPH_GAP, ACROSS)
        wide, high = sum(w + between for w, _ in sizes) - between, max(h for _, h in sizes)
        if not self.text:
            return wide, high
        layout = self.lay_text(self.text)
        return wide + self.style.gap + layout.width, max(high, layout.height)

    def on_paint(self, canvas: Canvas) -> None:
        if not self._prompt_glyphs:
            return
        inner, sizes = self.inner, [self._prompt_size(*each) for each in self._prompt_glyphs]
        between = self.context.space(_GLYPH_GAP, ACROSS)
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
            self._prompt_bound = self._prompt_look_up(player)
        self._prompt_asked = asked
        return tuple(
            [(each, stick or control_label(each, player)) for each, stick in self._prompt_bound]
        )

    def _prompt_look_up(self, player: Player) -> list[_Bound]:
        bound: dict[object, _Bound] = {}
        groups = [
            action_controls(player, action, self.sign) if isinstance(action, str) else (action,)
            for action in self.actions
        ]
        if [len(each) for each in groups] == [2, 2]:
            # Two axes on keys read as players know them: W A S D.
            (left, right), (up, down) = groups
            groups = [(up, left, down, right)]
        for controls in groups:
            for control in controls:
                # Both axes of a stick are one glyph.
                stick = control.name[0] if control in _STICKS else None
                bound.setdefault(stick or control, (control, stick))
        return list(bound.values())

    def _prompt_direction(self, control: Control) -> Vec2 | None:
        """Where an arrow key or an arm of the d-pad points. In cells it has its name instead."""
        is_drawn = isinstance(control, Key | PadButton) and not self.context.cells
        direction = _DIRECTIONS.get(control.name) if is_drawn else None
        return direction and Vec2(*direction)

    def _prompt_style(self, control: Control) -> Style:
        if control in _FACE_BUTTONS:
            return self.context.theme[f"pad_{control.name.lower()}"]
        if control in _STICKS:
            return self.context.theme["pad_stick"]
        on_pad = control_name(control).startswith("Pad.")
        return self.context.theme["pad_button" if on_pad else "keycap"]

    def _prompt_size(self, control: Control, label: AnyText) -> Size:
        style = self._prompt_style(control)
        pad = Insets.of(style.padding)
        high = math.ceil(max(style.text_size + pad.down, style.min_height))
        if self._prompt_direction(control):
            return high, high
        return math.ceil(max(self.lay_text(label, style=style).width + pad.across, high)), high

    def _prompt_paint(self, canvas: Canvas, control: Control, label: AnyText, rect: Rect) -> None:
        style = self._prompt_style(control)
        look, direction = style.look(self.state), self._prompt_direction(control)
        color, middle, unit = look.color or self.color, rect.center, rect.height / 3
        if direction and isinstance(control, PadButton):
            arms = self.context.theme["pad_cross"].look(self.state)
            arms.draw(canvas, Rect.from_center(*middle, rect.width, unit))
            arms.draw(canvas, Rect.from_center(*middle, unit, rect.height))
            lit = Rect.from_center(*(middle + direction * unit), unit, unit)
            canvas.rect(*lit, color=arms.color or color, radius=unit / 4)
            return
        look.draw(canvas, rect)
        if direction is None:
            self.paint_text(canvas, label, rect, "center", style=style, color=color)
            return
        tip, side = middle + direction * unit * 0.8, Vec2(direction.y, direction.x) * unit * 0.6
        for tail in (middle - direction * unit * 0.8, middle + side, middle - side):
            canvas.line(*tail, *tip, color=color, thickness=unit / 4)
