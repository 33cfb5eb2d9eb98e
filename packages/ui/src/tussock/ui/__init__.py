"""Menus and HUDs: layout, widgets and themes, with a focus for each player."""

from ._core.attributes import Measured, Shown
from ._core.hud import Hud
from ._core.menu import Menu
from ._core.options import MenuOptions, RootOptions, WidgetOptions
from ._core.root import Root
from ._core.widget import Widget
from ._dialogue.conversation import DialogueChoice, DialogueLine
from ._dialogue.dialogue import DialogueBox
from ._entry.editor import LineEditor
from ._entry.entry import TextEntry
from ._entry.keyboard import OnScreenKeyboard
from ._entry.layouts import KEYBOARD_LAYOUTS, KeyboardLayout, KeyPage
from ._layout.grid import Grid
from ._layout.lines import Column, Panel, Row, RowOptions, Spacer, Stack
from ._layout.ring import Ring
from ._scrolling.scroll import Scroll
from ._scrolling.scroll_list import ScrollList
from ._scrolling.tabs import Tabs
from ._settings.language import LanguagePicker
from ._settings.preferences import FullscreenToggle, VolumeSlider
from ._settings.rebinding import Rebinder
from ._theme.atlas import atlas_theme
from ._theme.default import Scheme, default_theme
from ._theme.file import ThemeError, load_theme
from ._theme.style import Insets, Look, Shape, Sounds, Style, Theme
from ._widgets.button import Button, ButtonOptions
from ._widgets.control_labels import action_label, control_label
from ._widgets.dialog import Dialog
from ._widgets.picker import OptionPicker
from ._widgets.picture import IconButton, Picture
from ._widgets.prompt import Prompt
from ._widgets.prompt_span import prompt_span
from ._widgets.radial import RadialItem, RadialMenu
from ._widgets.setting import SettingOptions
from ._widgets.slider import ProgressBar, Slider
from ._widgets.text import Label, Paragraph
from ._widgets.toggle import Toggle

__all__ = [
    "KEYBOARD_LAYOUTS",
    "Button",
    "ButtonOptions",
    "Column",
    "Dialog",
    "DialogueBox",
    "DialogueChoice",
    "DialogueLine",
    "FullscreenToggle",
    "Grid",
    "Hud",
    "IconButton",
    "Insets",
    "KeyPage",
    "KeyboardLayout",
    "Label",
    "LanguagePicker",
    "LineEditor",
    "Look",
    "Measured",
    "Menu",
    "MenuOptions",
    "OnScreenKeyboard",
    "OptionPicker",
    "Panel",
    "Paragraph",
    "Picture",
    "ProgressBar",
    "Prompt",
    "RadialItem",
    "RadialMenu",
    "Rebinder",
    "Ring",
    "Root",
    "RootOptions",
    "Row",
    "RowOptions",
    "Scheme",
    "Scroll",
    "ScrollList",
    "SettingOptions",
    "Shape",
    "Shown",
    "Slider",
    "Sounds",
    "Spacer",
    "Stack",
    "Style",
    "Tabs",
    "TextEntry",
    "Theme",
    "ThemeError",
    "Toggle",
    "VolumeSlider",
    "Widget",
    "WidgetOptions",
    "action_label",
    "atlas_theme",
    "control_label",
    "default_theme",
    "load_theme",
    "prompt_span",
]
