"""Composer: turns an app's drawing into a Frame for its window."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from tussock.draw import Canvas, Frame, FrameMemo
from tussock.draw.backend import OneBit
from tussock.text import FontStack
from tussock.values import Color, Language, Palette, Rect

from ._assets import AssetUpdater
from ._scaling import ScreenFit, fit_screen
from ._window import Window

Painter = Callable[[Canvas], None]


class Composer:
    """Makes each frame's canvas with the app's font and colours, and scales it to the window."""

    def __init__(
        self, window: Window, assets: AssetUpdater, language: Language, palette: Palette
    ) -> None:
        self.palette = palette
        self.font: FontStack
        self.own_background: Color | None = None
        self._window, self._assets, self._language = window, assets, language
        self._memo, self._font_reloads = FrameMemo(), assets.font_reloads
        self._one_bit: OneBit | None = None

    @property
    def background(self) -> Color:
        return self.own_background or self.palette["background"]

    def compose(self, draw_screen: Painter, draw_overlay: Painter) -> Frame:
        """Draws the game's screen in its own units, then the overlay in the window's pixels."""
        window = self._window
        window.refit()
        if self._font_reloads != self._assets.font_reloads:
            # The memo and the UI know a font by its identity, and must place their text again.
            self._memo, self._font_reloads = FrameMemo(), self._assets.font_reloads
            self.font = FontStack(self.font)
        size, painters = window.platform.size, (draw_screen, draw_overlay)
        if window.one_bit_fits is None:
            return self._draw(size, self._in_real_window(window.fit), *painters)
        inner, outer = window.one_bit_fits
        self._one_bit = self._one_bit or OneBit(outer.width, outer.height)
        frame = self._draw((outer.width, outer.height), inner, *painters)
        placed = self._in_real_window(outer).transform
        return self._one_bit.convert(frame, self.palette, size, placed)

    def _in_real_window(self, fit: ScreenFit) -> ScreenFit:
        """Letterboxes a replay's recorded window into the real one, which may have any size."""
        recorded, real = self._window.size, self._window.platform.size
        if recorded == real or min(real) <= 0:
            return fit
        outer = fit_screen("letterbox", recorded, real).transform
        return fit._replace(transform=outer @ fit.transform, area=outer.bounds(fit.area))

    def _draw(
        self, size: tuple[int, int], fit: ScreenFit, draw_screen: Painter, draw_overlay: Painter
    ) -> Frame:
        images = self._assets.begin_draw()
        canvas = Canvas(*size, font=self.font, images=images, language=self._language)
        if fit.area != (0, 0, *size):
            for bar in _bars(fit.area, *size):
                canvas.rect(*bar, color=Color.BLACK)
            with canvas.clipped(*fit.area), canvas.transformed(fit.transform):
                draw_screen(canvas)
        elif fit.transform != (0, 0, 1, 0, 0, 1):
            with canvas.transformed(fit.transform):
                draw_screen(canvas)
        else:
            draw_screen(canvas)
        draw_overlay(canvas)
        return canvas.finish(self.background, memo=self._memo)


@lru_cache(maxsize=4)
def _bars(area: Rect, width: int, height: int) -> tuple[Rect, ...]:
    """Returns the parts of the window that the game does not cover."""
    bars = (
        Rect(0, 0, width, area.y),
        Rect(0, area.bottom, width, height - area.bottom),
        Rect(0, area.y, area.x, area.height),
        Rect(area.right, area.y, width - area.right, area.height),
    )
    return tuple(bar for bar in bars if not bar.is_empty)
