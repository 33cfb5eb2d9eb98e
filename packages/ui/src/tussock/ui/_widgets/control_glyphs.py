"""The pictures of keys, buttons and sticks, which prompts show."""

from __future__ import annotations

from collections.abc import Iterable
from types import MappingProxyType

from tussock.draw import Canvas
from tussock.scenegraph import Player
from tussock.values import Color, Control, Key, PadAxis, PadButton, Rect, Vec2, control_name

from .._theme.pixel_shapes import draw_pixel_arrow
from .._theme.style import Look, Shape, Style
from .control_labels import action_controls

_DIRECTIONS = MappingProxyType({"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)})
_FACE_BUTTONS = (PadButton.A, PadButton.B, PadButton.X, PadButton.Y)
_STICKS = (PadAxis.LEFT_X, PadAxis.LEFT_Y, PadAxis.RIGHT_X, PadAxis.RIGHT_Y)
GLYPH_GAP = 2

Bound = tuple[Control, str | None]
"""A control to show, and the letter of its stick if it is an axis of one."""


def bound_controls(player: Player, actions: Iterable[str | Control], sign: int) -> list[Bound]:
    """Returns the controls to show for a player's actions, each once."""
    bound: dict[object, Bound] = {}
    groups = [
        action_controls(player, action, sign) if isinstance(action, str) else (action,)
        for action in actions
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


def glyph_direction(control: Control) -> Vec2 | None:
    """Returns where an arrow key or an arm of the d-pad points, and None for other controls."""
    direction = _DIRECTIONS.get(control.name) if isinstance(control, Key | PadButton) else None
    return direction and Vec2(*direction)


def glyph_role(control: Control) -> str:
    """Returns the theme role that a control is drawn with."""
    if control in _FACE_BUTTONS:
        return f"pad_{control.name.lower()}"
    if control in _STICKS:
        return "pad_stick"
    return "pad_button" if control_name(control).startswith("Pad.") else "keycap"


def draw_cross(canvas: Canvas, rect: Rect, direction: Vec2, arms: Look, color: Color) -> None:
    """Draws a d-pad with one arm lit."""
    middle, unit = rect.center, rect.height / 3
    arms.draw(canvas, Rect.from_center(*middle, rect.width, unit))
    arms.draw(canvas, Rect.from_center(*middle, unit, rect.height))
    lit = Rect.from_center(*(middle + direction * unit), unit, unit)
    is_pixelated = isinstance(arms.back, Shape) and arms.back.pixelated
    Look(Shape(arms.color or color, radius=unit / 4, pixelated=is_pixelated)).draw(canvas, lit)


def draw_arrow(canvas: Canvas, rect: Rect, direction: Vec2, style: Style, color: Color) -> None:
    """Draws the arrow on an arrow key."""
    if style.pixelated:
        draw_pixel_arrow(canvas, rect.center, direction, color)
        return
    middle, unit = rect.center, rect.height / 3
    tip, side = middle + direction * unit * 0.8, Vec2(direction.y, direction.x) * unit * 0.6
    for tail in (middle - direction * unit * 0.8, middle + side, middle - side):
        canvas.line(*tail, *tip, color=color, thickness=unit / 4)
