"""Menus and HUDs: layout, widgets and themes, with a focus for each player."""

from ._core.hud import Hud
from ._core.menu import Menu, MenuOptions
from ._core.repeat import Repeat
from ._core.root import Root, RootOptions
from ._core.settings import Measured, Shown
from ._core.widget import Widget, WidgetOptions
from ._layout.grid import Grid
from ._layout.lines import Column, LineOptions, Panel, Row, Spacer, Stack
from ._theme.default import Scheme, default_theme
from ._theme.style import Edges, Look, Shape, Style, Theme
from ._widgets.button import Button, ButtonOptions
from ._widgets.text import Label, Paragraph

__all__ = [
    "Button",
    "ButtonOptions",
    "Column",
    "Edges",
    "Grid",
    "Hud",
    "Label",
    "LineOptions",
    "Look",
    "Measured",
    "Menu",
    "MenuOptions",
    "Panel",
    "Paragraph",
    "Repeat",
    "Root",
    "RootOptions",
    "Row",
    "Scheme",
    "Shape",
    "Shown",
    "Spacer",
    "Stack",
    "Style",
    "Theme",
    "Widget",
    "WidgetOptions",
    "default_theme",
]
