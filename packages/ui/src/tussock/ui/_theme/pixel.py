"""The pixel theme: the default theme's roles and colours, in whole pixels for a small screen."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from .style import STATES, Look, Shape, Style

_MIN_ROUND_RADIUS = 100
"""A radius this large is meant to make a pill or a disc, and is kept."""


def pixel_styles(styles: Mapping[str, Style], line: float) -> dict[str, Style]:
    """Returns the default theme's styles with a pixel font's `line` height and tight spacing."""
    pixelated = {role: _pixelated(style, line) for role, style in styles.items()}
    for roles, changes in _spacing(line).items():
        for role in roles.split():
            pixelated[role] = pixelated[role].but(**changes)
    pixelated["icon"] = styles["icon"].but(focused=Look(), pressed=None)
    return pixelated


def _spacing(line: float) -> dict[str, dict[str, Any]]:
    """Returns the lengths that are not 0, by the roles that share them."""
    return {
        "group tabs": {"gap": 2},
        "prompt": {"gap": 3},
        "hud menu shaded": {"padding": 3},
        "panel": {"padding": (6, 4), "gap": 2},
        "dialog": {"padding": (8, 6), "gap": 5, "min_width": 120},
        "well list": {"padding": 2},
        "button": {"padding": (7, 2), "gap": 3},
        "icon_button": {"padding": 3, "gap": 1},
        "row": {"padding": (4, 1), "gap": 6, "min_height": line + 2},
        "list_row list_current dialogue_choice": {"padding": (4, 1), "gap": 6},
        "tab tab_current": {"padding": (6, 1)},
        "tab_bar": {"padding": 1, "gap": 1},
        "scroll": {"padding": 2, "gap": 3},
        "scroll_track": {"gap": 2, "min_width": 3},
        "scroll_thumb": {"min_height": 8},
        "keycap pad_button": {"padding": (4, 2, 3, 1)},
        "pad_stick pad_a pad_b pad_x pad_y": {"padding": (3, 2, 2, 1)},
        "badge": {"padding": (4, 1, 3, 0)},
        "radial": {"gap": 2},
        "radial_center": {"padding": 2, "min_width": line * 4},
        "radial_pointer": {"min_width": 7},
        "radial_item": {"padding": 3, "min_width": 24, "min_height": 24},
        "dialogue": {"padding": (6, 4), "gap": 5},
        "dialogue_choices": {"padding": 2},
        "portrait": {"padding": 2, "min_width": 36, "min_height": 36},
        "chevron": {"min_width": 4, "min_height": 7},
        "dialogue_more": {"min_width": 7, "min_height": 4},
        "cooldown": {"padding": 1},
        "toggle_off toggle_on": {"padding": 1, "min_width": 18, "min_height": 10},
        "toggle_knob slider_knob": {"min_width": 8, "min_height": 8},
        "picker": {"gap": 3, "min_width": line * 7, "min_height": line},
        "slider_track": {"min_width": line * 7, "min_height": 4},
        "slider_value": {"gap": 2},
        "progress": {"padding": 1, "gap": 3, "min_width": 60, "min_height": 6},
        "entry_field entry_invalid": {"padding": (4, 1)},
        "keyboard": {"padding": 1},
        "keyboard_panel": {"padding": 3, "gap": 2},
        "key_group": {"gap": 1},
        "key_command": {"padding": (0, line - 2, 0, 0)},
    }


def _pixelated(style: Style, line: float) -> Style:
    looks = {}
    for state in STATES:
        if (look := getattr(style, state)) and isinstance(back := look.back, Shape):
            radius = back.radius if back.radius >= _MIN_ROUND_RADIUS else round(back.radius * 0.3)
            shape = replace(back, radius=radius, border_width=1, pixelated=True)
            looks[state] = replace(look, back=shape)
    return style.but(
        **looks, padding=0, gap=0, min_width=0, min_height=0, text_size=line, pixelated=True
    )
