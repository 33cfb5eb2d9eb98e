"""What an app draws with unless it is told otherwise."""

from __future__ import annotations

from os import PathLike

from tussock.text import FontStack
from tussock.values import (
    Color,
    Palette,
)

from ._assets import Assets
from ._config.options import FontChoice


class Look:
    """The background, the palette and the font."""

    assets: Assets
    _app_palette: Palette

    @property
    def background(self) -> Color:
        """What each frame is cleared to: the palette's `background`, unless it is set."""
        return self._app_background or self.palette["background"]

    @background.setter
    def background(self, color: Color | None) -> None:
        if not (color is None or isinstance(color, Color)):
            raise TypeError(f"background takes a Color, not {color!r}.")
        self._app_background = color

    @property
    def palette(self) -> Palette:
        """The game's colours. It is one object for the game's life, which a reload changes."""
        return self._app_palette

    @property
    def font(self) -> FontStack:
        """What `canvas.text` uses unless told otherwise. It can be set to a Typeface or a path."""
        return self._app_font

    @font.setter
    def font(self, font: FontChoice) -> None:
        if isinstance(font, str | PathLike):
            font = self.assets.lent_to(None).font(font)
        if not isinstance(font, FontStack):
            font = FontStack() if font is None else FontStack(font)
        self._app_font = font.within(self.assets.root, self.assets.depend_on)
