"""The keyword arguments of widgets, roots and menus, as types."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from typing import TypedDict

from tussock.draw import Band, Shader
from tussock.scenegraph import Node2D, Player
from tussock.values import Direction

from .._theme.style import Sides, Style, Theme
from .layout import Size


class WidgetOptions(TypedDict, total=False):
    """The keywords that every widget takes. `width` and `height` set both of their limits."""

    name: str
    visible: bool
    shader: Shader | None
    enabled: bool
    hotkey: str | None
    role: str | Style
    theme: Theme | str | PathLike[str] | None
    direction: Direction | None
    grow: float
    anchor: str | None
    align: str
    margin: Sides
    padding: Sides | None
    width: float
    height: float
    min_width: float
    max_width: float
    min_height: float
    max_height: float


class RootOptions(WidgetOptions, total=False):
    """The keywords of a Hud, for typing a subclass that passes them on."""

    size: Size | None
    design_size: Size | None
    min_scale: float
    band: Band | None
    input_owner: Player | None


class MenuOptions(RootOptions, total=False):
    """The keywords of a Menu, for typing a subclass that passes them on."""

    toggle: str | None
    closable: bool
    modal: bool
    passes: Iterable[str]
    pauses: Node2D | None
    wrap: bool
