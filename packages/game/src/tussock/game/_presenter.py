"""The Presenter: makes an app's frames, and knows whether the window still shows the last one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tussock.draw import Canvas, Frame, FrameMemo, Renderer
from tussock.draw.backend import OneBit
from tussock.values import Color, Platform, Rect

from ._scaling import ScreenFit, fit_screen

if TYPE_CHECKING:
    from ._app import App


class Presenter:
    def __init__(self, app: App, platform: Platform, renderer: Renderer) -> None:
        self._app, self._platform, self._renderer = app, platform, renderer
        self.visible = True
        self.lost = True
        """Whether the window needs a picture, whatever the game thinks."""
        self.shown: Frame | None = None
        self.pending = False
        """Whether the window has yet to take the frame last rendered."""
        self._memo = FrameMemo()
        self._one_bit: OneBit | None = None
        self._locale = app.locale

    @property
    def showing(self) -> bool:
        return self.visible and min(self._platform.size) > 0

    @property
    def stale(self) -> bool:
        return self.lost or self._locale != self._app.locale

    def compose(self, interpolation: float) -> Frame:
        app = self._app
        app._app_refit()
        if app._app_one_bit_fit is None:
            return self._draw(*self._platform.size, self._placed(app.screen_fit), interpolation)
        inner, outer = app._app_one_bit_fit
        self._one_bit = self._one_bit or OneBit(outer.width, outer.height)
        frame = self._draw(outer.width, outer.height, inner, interpolation)
        placed = self._placed(outer).transform
        return self._one_bit.convert(frame, app.palette, self._platform.size, placed)

    def _placed(self, fit: ScreenFit) -> ScreenFit:
        """A replay's window is shown whole, in a real one of any size."""
        recorded, real = self._app._app_window, self._platform.size
        if recorded == real or min(real) <= 0:
            return fit
        outer = fit_screen("letterbox", recorded, real).transform
        return fit._replace(transform=outer @ fit.transform, area=outer.bounds(fit.area))

    def _draw(self, width: int, height: int, fit: ScreenFit, interpolation: float) -> Frame:
        app = self._app
        canvas = Canvas(
            width,
            height,
            font=app.font,
            images=app._app_upkeep.begin_draw(),
            language=app.translator,
        )
        app._app_interpolation = interpolation
        try:
            if fit.area == (0, 0, width, height) and fit.transform == (0, 0, 1, 0, 0, 1):
                app._app_draw(canvas)
            else:
                for bar in _bars(fit.area, width, height):
                    canvas.rect(*bar, color=Color.BLACK)
                with canvas.clipped(*fit.area), canvas.transformed(fit.transform):
                    app._app_draw(canvas)
        finally:
            app._app_interpolation = 1.0
        app._app_overlay(canvas)
        return canvas.finish(app.background, memo=self._memo)

    def render(self, frame: Frame) -> None:
        self._renderer.render(frame)
        self.lost, self._locale = False, self._app.locale
        self._app._app_call("frame_end")

    def present(self) -> None:
        self.pending = self._renderer.present() is False

    def retry(self) -> None:
        """Offers the last frame again, with no hook, if the window would not take it."""
        if self.pending and self.showing:
            self.present()

    def show_again(self) -> None:
        """Shows the last frame with no hook, unless that would draw into a render target twice."""
        if self.shown and sum(not each.dither for each in self.shown.passes) == 1:
            self._renderer.render(self.shown)
            self.present()


def _bars(area: Rect, width: int, height: int) -> list[Rect]:
    """The parts of the window that the game does not cover."""
    bars = (
        Rect(0, 0, width, area.y),
        Rect(0, area.bottom, width, height - area.bottom),
        Rect(0, area.y, area.x, area.height),
        Rect(area.right, area.y, width - area.right, area.height),
    )
    return [bar for bar in bars if not bar.is_empty]
