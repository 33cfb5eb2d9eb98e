"""The Loop: plays one app on one platform and renderer, a frame or a tick at a time."""

from __future__ import annotations

import logging
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING, Self

from tussock.draw import Canvas, Frame, FrameMemo, Renderer
from tussock.values import (
    CloseRequested,
    Color,
    Event,
    KeyPressed,
    KeyReleased,
    MouseMoved,
    MousePressed,
    MouseReleased,
    PadConnected,
    PadDisconnected,
    Platform,
    Rect,
    WindowExposed,
    WindowResized,
    WindowVisible,
)

from ._timing import FrameLimiter, FrameMeter, TickClock

if TYPE_CHECKING:
    from ._app import App

_ASSUMED_REFRESH_RATE = 60.0
# Where vsync works it must set the pace, so the limiter is allowed to run a little ahead.
_VSYNC_HEADROOM = 1.05

_log = logging.getLogger("tussock.game")


class Loop:
    """`App.run` and the Harness are both this. It takes an open platform, and closes both backends.

    Entering it starts the app.
    """

    def __init__(self, app: App, platform: Platform, renderer: Renderer) -> None:
        app._app_check_unused()
        app._app_loop = self
        self._app, self._platform, self._renderer = app, platform, renderer
        self._opened = platform.now()
        self._closed = False
        self._visible = self._picture_lost = True
        self._memo = FrameMemo()
        self._fit = app.screen_fit
        self._drawn_locale = app.locale
        self._restart_clocks()

    def __enter__(self) -> Self:
        app = self._app
        app._app_platform, app._app_renderer = self._platform, self._renderer
        try:
            app._app_settle_locale(self._platform)
            self._platform.set_cursor_visible(app.cursor_visible)
            self._platform.show()
            app._app_refit()
            self._fit = app.screen_fit
            app._app_start()
            app._app_choices.watch()
        except BaseException as error:
            self.__exit__(type(error))
            raise
        # However long the start took, the game owes no ticks for it.
        self._restart_clocks()
        return self

    def __exit__(self, failure: type[BaseException] | None = None, *details: object) -> None:
        if self._closed:
            return
        app = self._app
        self._closed = app._app_closing = True
        with ExitStack() as closing:
            closing.callback(self._platform.close)
            closing.callback(self._renderer.close)
            closing.callback(app.speaker.close)
            closing.callback(app._app_upkeep.stop)
            closing.callback(app.settings._flush)
            try:
                app._app_choices.advance(0)
                app._app_stop()
            except Exception:
                if failure is None:
                    raise
                _log.exception("A second error came while closing after the first.")
            finally:
                app._app_platform = app._app_renderer = None

    @property
    def running(self) -> bool:
        return not self._app._app_closing

    @property
    def uptime(self) -> float:
        return self._platform.now() - self._opened

    def frame(self) -> None:
        """Events, the ticks that are due by the platform's clock, and a draw if one is needed."""
        app, now = self._app, self._platform.now
        self.pump()
        if self.running:
            self._begin_frame()
        began = now()
        ticks = self._ticks.advance(began, app.max_fps)
        app._app_ticking = True
        for left in reversed(range(ticks)):
            if self.running:
                app._app_tick(app.dt, app.interpolate and not left)
                app.speaker.advance(app.dt)
                app._app_choices.advance(app.dt)
        app._app_ticking = False
        ticked = drawn = now()
        wanted = (
            self.running and self._showing and (app._app_wants_draw(ticks) or self._picture_stale)
        )
        if wanted and self.running:
            self.render(self.compose(self._ticks.interpolation if app.interpolate else 1.0))
            drawn = now()
            self._renderer.present()
        app._app_meter.count(now(), ticked - began, drawn - ticked)

    def wait(self) -> None:
        """Sleeps until the next frame is due."""
        app = self._app
        fps = app.max_fps
        if not self._showing:
            fps = 1 / app.dt
        elif fps is None:
            rate = self._platform.refresh_rate
            headroom = _VSYNC_HEADROOM if app.window_settings.vsync else 1
            fps = rate * headroom if rate else _ASSUMED_REFRESH_RATE
        if self.running and (seconds := self._limiter.wait(self._platform.now(), fps)):
            self._platform.sleep(seconds)

    def step(self, ticks: int) -> None:
        """Runs this many frames of exactly one tick each, drawing none."""
        app = self._app
        if not ticks:
            self.pump()
        dt, sleep, begin, tick = app.dt, self._platform.sleep, self._begin_frame, app._app_tick
        for _ in range(ticks):
            self.pump()
            if app._app_closing:
                break
            sleep(dt)
            begin()
            if app._app_closing:
                break
            app._app_ticking = True
            tick(dt, False)
            app.speaker.advance(dt)
            app._app_choices.advance(dt)
            app._app_ticking = False
        self._ticks.reset(self._platform.now())

    def pump(self) -> None:
        """Hands the platform's waiting events to the app."""
        app = self._app
        for raw in self._platform.poll():
            event = raw
            if isinstance(raw, MouseMoved | MousePressed | MouseReleased):
                x, y = app.screen_fit.transform.inverse().apply(raw.x, raw.y)
                event = replace(raw, x=x, y=y)
            for each in app.input.feed(event):
                if self.running:
                    self._dispatch(each)
        # A switch of scale mode changes the fit with no event.
        if app._app_fit is not self._fit and app._app_fit != self._fit and self.running:
            self._refitted()

    def compose(self, interpolation: float = 1.0) -> Frame:
        """Runs the draw hooks, and returns what they drew."""
        app = self._app
        width, height = self._platform.size
        app._app_refit()
        fit = app.screen_fit
        canvas = Canvas(width, height, font=app.font, images=app.assets, language=app.translator)
        for bar in _bars(fit.area, width, height):
            canvas.rect(*bar, color=Color.BLACK)
        app._app_interpolation = interpolation
        try:
            with canvas.clipped(*fit.area), canvas.transformed(fit.transform):
                app._app_draw(canvas)
        finally:
            app._app_interpolation = 1.0
        app._app_overlay(canvas)
        return canvas.finish(app.background, memo=self._memo)

    def render(self, frame: Frame) -> None:
        """Gives a frame to the renderer, without showing it."""
        self._renderer.render(frame)
        self._picture_lost, self._drawn_locale = False, self._app.locale
        self._app.on_frame_end()

    @property
    def _showing(self) -> bool:
        return self._visible and min(self._platform.size) > 0

    @property
    def _picture_stale(self) -> bool:
        return self._picture_lost or self._drawn_locale != self._app.locale

    def _begin_frame(self) -> None:
        app = self._app
        if app._app_upkeep.run(self._platform.now):
            self._picture_lost = True
            app._app_translate_caption()
            app._app_assets_reloaded()
        app.on_frame_begin()

    def _restart_clocks(self) -> None:
        now = self._platform.now()
        self._ticks, self._limiter = TickClock(self._app.dt, now), FrameLimiter(now)
        self._app._app_meter = FrameMeter(now)

    def _refitted(self) -> None:
        app = self._app
        self._fit, self._picture_lost = app.screen_fit, True
        app.on_resize(app.width, app.height)

    def _dispatch(self, event: Event) -> None:
        app = self._app
        if isinstance(event, WindowResized):
            app._app_refit()
        app.on_event(event)
        if not self.running:
            return
        match event:
            case KeyPressed(key, repeat=False):
                app._app_key_down(key)
            case KeyReleased(key):
                app.on_key_up(key)
            case PadConnected(slot):
                app.on_gamepad_connected(slot)
            case PadDisconnected(slot):
                app.on_gamepad_disconnected(slot)
            case WindowResized(width, height) if width and height:
                self._refitted()
            case WindowExposed():
                self._picture_lost = True
            case WindowVisible(visible):
                self._visible, self._picture_lost = visible, True
            case CloseRequested():
                app.on_close_requested()


def _bars(area: Rect, width: int, height: int) -> list[Rect]:
    """The parts of the window that the game does not cover."""
    bars = (
        Rect(0, 0, width, area.y),
        Rect(0, area.bottom, width, height - area.bottom),
        Rect(0, area.y, area.x, area.height),
        Rect(area.right, area.y, width - area.right, area.height),
    )
    return [bar for bar in bars if not bar.is_empty]
