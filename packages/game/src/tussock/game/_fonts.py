"""Turns an app's `font` option into a stack."""

from os import PathLike
from pathlib import Path

from tussock.text import FontStack, Typeface, pixel_font

from ._assets import Assets
from ._config.options import FontChoice

_OUTLINE_SUFFIXES = (".ttf", ".otf", ".ttc")


def resolve_font(font: FontChoice, assets: Assets) -> FontStack:
    """Returns the stack for a choice of font, whose relative paths are asset paths."""

    def find(path: Path) -> Path | Typeface:
        """An outline font may be large, and is not read until some text needs it."""
        if path.suffix.lower() in _OUTLINE_SUFFIXES:
            return assets.depend_on(path)
        return assets.lent_to(None).font(path)

    if isinstance(font, str | PathLike):
        font = pixel_font() if font == "pixel" else assets.lent_to(None).font(font)
    if not isinstance(font, FontStack):
        font = FontStack() if font is None else FontStack(font)
    return font.within(assets.root, find)
