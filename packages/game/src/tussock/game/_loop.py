"""The Loop: plays one app on one platform and renderer, a frame or a tick at a time."""

from __future__ import annotations

import logging
import math
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING, Self

from tussock.draw import Frame, Renderer
from tussock.values import CloseRequested, Platform, WindowExposed

from ._events import EventPump
from ._presenter import Presenter
from ._replay import steps
from ._replay.checksum import Checksum
from ._replay.start import recording
from ._timing import FrameLimiter, FrameMeter, TickClock

if TYPE_CHECKING:
    from ._app import App

_ASSUMED_REFRESH_RATE = 60.0
# Where vsync works it must set the pace, so the limiter is allowed to run a little ahead.
_VSYNC_HEADROOM = 1.05
# A wait is this short so that SIGTERM, a changed file and a due write of the settings are noticed.
_LONGEST_WAIT = 0.25
_RETRY_SECONDS = 0.05
_LONGEST_UNDRAWN = 0.1
_ROUNDING = 1e-9

_log = logging.getLogger("tussock.game")


class Loop:
    """`App.run` and the Harness are both this. It takes an open platform, and closes both backends.

    Entering it starts the app. With `record`, every step that it takes the app through is recorded.
    """

    def __init__(
        self, app: App, platform: Platform, renderer: Renderer, *, record: bool = True
    ) -> None:
        app._app_check_unused()
        app._app_loop = self
        self._app, self._platform, self._renderer = app, platform, renderer
        self._opened = platform.now()
        self._closed = False
        self._recording = ExitStack()
        self._tape, self._sum, self._dozed = app._app_tape, b"", 0.0
        self._tape.on = record or self._tape.script is not None
        self._checksum = Checksum(app._app_tree, app._app_watched)
        self._turns, self._variable = app.pacing == "turns", app.pacing == "variable"
        self._asleep = self._exact = self._skipped = self._holding = False
        self._frame_began, self._drawn_at = self._opened, -math.inf
        self._presenter = Presenter(app, platform, renderer)
        self._events = EventPump(app, platform, self._presenter)
        self._restart_clocks()

    def __enter__(self) -> Self:
        app = self._app
        app._app_platform, app._app_renderer = self._platform, self._renderer
        try:
            app._app_settle_locale(self._platform)
            self._recording.enter_context(recording(app))
            # A replay that has no answer to this was recorded with each button's taps apart.
            app.input.keeps_order = self._tape.ask("order", lambda: self._tape.script is None)
            self._platform.set_cursor_visible(app.cursor_visible)
            self._platform.show()
            app._app_refit()
            self._events.fit = app.screen_fit
            app._app_start()
            app._app_choices.watch()
            if self._tape.on:
                self._take_sum()
        except BaseException as error:
            self.__exit__(type(error), error)
            raise
        # However long the start took, the game owes no ticks for it.
        self._restart_clocks()
        app.stay_awake()
        return self

    def __exit__(self, failure: type[BaseException] | None = None, *details: object) -> None:
        if self._closed:
            return
        app = self._app
        self._closed = app._app_closing = True
        if details and isinstance(details[0], BaseException):
            self._tape.crashed(details[0])
        self._presenter.shown = None
        with ExitStack() as closing:
            closing.push(self._recording)
            closing.callback(self._platform.close)
            closing.callback(self._renderer.close)
            closing.callback(app.speaker.close)
            closing.callback(app._app_upkeep.stop)
            closing.callback(app.settings._flush)
            closing.callback(app._app_choices.advance, 0)  # For those that `on_stop` changes.
            try:
                app._app_choices.advance(0)
                app._app_stop()
            except Exception as error:
                self._tape.crashed(error)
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

    @property
    def delta(self) -> float:
        return self._platform.now() - self._frame_began

    @property
    def idle(self) -> bool:
        """Whether nothing needs another tick, so that a turn-based game would sleep."""
        app = self._app
        return not (
            app._app_awake_for > _ROUNDING
            or self._events.held
            or app._app_restless()
            or app.speaker.busy
            or app._app_upkeep.busy
        )

    def frame(self) -> None:
        """Events, the ticks that are due by the platform's clock, and a draw if one is needed.

        While a turn-based game sleeps, it calls no hook.
        """
        app, now = self._app, self._platform.now
        since_last, self._frame_began = self.delta, now()
        self.pump()
        if self._asleep and not self._wake(since_last):
            self._presenter.retry()
            return
        if self.running:
            self._begin_frame()
        began = now()
        ticks = self._run_ticks(began)
        ticked = drawn = now()
        resting = self._turns and self.idle
        # A sleeping game shows its last tick exactly, and must not step back from there on waking.
        self._exact = resting or (self._exact and not ticks)
        wanted = (
            self.running
            and self._presenter.showing
            and (app._app_wants_draw(ticks) or self._presenter.stale)
        )
        self._skipped = wanted and not resting and self._late
        if wanted and self.running and not self._skipped:
            blend = app.interpolate and not (self._exact or self._variable)
            self._presenter.shown = None
            frame = self.compose(self._ticks.interpolation if blend else 1.0)
            self.render(frame)
            self._drawn_at = drawn = now()
            self._presenter.present()
            self._presenter.shown = frame
        elif self.running:
            self._presenter.retry()
        self._asleep = resting and self.idle
        app._app_meter.count(now(), ticked - began, drawn - ticked)

    def wait(self) -> None:
        """Sleeps until the next frame is due or, with nothing to do, until there may be."""
        if not self.running:
            return
        if self._asleep:
            self._platform.wait(self._longest_wait)
        elif seconds := self._limiter.wait(self._platform.now(), self._fps):
            self._platform.sleep(seconds)

    def hold(self, seconds: float) -> None:
        """Lets time pass with no tick and no hook, and answers the window system meanwhile."""
        platform, speaker = self._platform, self._app.speaker
        began = platform.now()
        speaker.advance(0.0)
        if self._tape.ask("waited", lambda: self._hold_until(began + seconds)):
            speaker.advance(seconds)
        held = platform.now() - began
        self._ticks.skip(held)
        self._frame_began += held

    def skip(self, seconds: float) -> None:
        """A turn-based game has slept for this long, and its sounds have gone on."""
        speaker = self._app.speaker
        if seconds and speaker.bus("master").voices:
            self._tape.step(steps.SLEEP, seconds)
            speaker.skip(seconds)
        else:
            self._dozed += seconds

    def step(self, ticks: int) -> None:
        """Runs this many frames of exactly one tick each, whatever the pacing, drawing none."""
        app, platform, dt = self._app, self._platform, self._app.dt
        if not ticks:
            self.pump()
        for _ in range(ticks):
            self.pump()
            if app._app_closing:
                break
            platform.sleep(dt)
            self._frame_began, self._asleep, self._events.keyed = platform.now(), False, False
            self._begin_frame()
            if app._app_closing:
                break
            self._tick(dt, False)
        self._ticks.reset(platform.now())

    def pump(self) -> None:
        """Hands the platform's waiting events to the app."""
        if self._tape.on:
            self._tape.choice(self._app.locale, self._app.skin)
        self._events.pump()

    def compose(self, interpolation: float = 1.0) -> Frame:
        """Runs the draw hooks, and returns what they drew."""
        self._tape.choice(self._app.locale, self._app.skin)
        self._tape.step(steps.DRAW)
        self._tape.interpolation = interpolation
        return self._presenter.compose(interpolation)

    def render(self, frame: Frame) -> None:
        """Gives a frame to the renderer, without showing it."""
        self._tape.step(steps.SHOW)
        self._presenter.render(frame)

    @property
    def _fps(self) -> float:
        app = self._app
        if not self._presenter.showing:
            return 1 / app.dt
        if app.max_fps is not None:
            return app.max_fps
        rate = self._platform.refresh_rate
        headroom = _VSYNC_HEADROOM if app.window_settings.vsync else 1
        return rate * headroom if rate else _ASSUMED_REFRESH_RATE

    @property
    def _late(self) -> bool:
        """Whether the frame has spent its time already, and the player can do without its draw."""
        if self._skipped or self._presenter.stale or (fps := self._fps) == math.inf:
            return False
        starved = self._platform.now() - self._drawn_at > _LONGEST_UNDRAWN
        return not starved and self.delta > max(1 / fps, self._app.dt) + _ROUNDING

    @property
    def _longest_wait(self) -> float:
        return _RETRY_SECONDS if self._presenter.pending else _LONGEST_WAIT

    def _hold_until(self, end: float) -> bool:
        """False if the wait was cut short."""
        self._holding = True
        try:
            while self.running and CloseRequested() not in self._events.held:
                if (left := end - self._platform.now()) <= _ROUNDING:
                    return True
                self._platform.wait(min(left, self._longest_wait))
                if WindowExposed() in self._events.hold():
                    self._presenter.show_again()
                self._presenter.retry()
            return False
        finally:
            self._holding = False

    def _run_ticks(self, now: float) -> int:
        app = self._app
        if self._variable:
            dt = self._ticks.elapsed(now, app.max_fps)
            ticks = int(dt > 0)
        else:
            dt, ticks = app.dt, self._ticks.advance(now, app.max_fps)
            # Keys of two frames must not share a tick, where their order would be lost.
            if self._turns and self._events.keyed and not ticks:
                self._ticks.reset(now)
                ticks = 1
        self._events.keyed = False
        for left in reversed(range(ticks)):
            if self.running:
                self._tick(dt, app.interpolate and not (left or self._variable))
        return ticks

    def _tick(self, dt: float, interpolate: bool) -> None:
        app, tape = self._app, self._tape
        if tape.on and dt == app.dt:
            tape.step(steps.TICK)
        elif tape.on:
            tape.step(steps.TIMED_TICK, dt)
        app._app_awake_for -= dt
        app._app_ticking = True
        app._app_tick(dt, interpolate)
        if self._turns and app.speaker.busy:
            app.stay_awake()  # For whatever a sound's `finished` starts.
        app.speaker.advance(dt)
        app._app_choices.advance(dt)
        app._app_ticking = False
        if tape.on or tape.script:
            self._take_sum()

    def _take_sum(self) -> None:
        self._sum = self._checksum.take(self._tape.thorough)
        self._tape.sum(self._sum)

    def _wake(self, slept: float) -> bool:
        """Does the chores that need no tick, and wakes the game if there is a reason to."""
        self._app._app_choices.advance(slept)
        self.skip(self._ticks.doze(self._platform.now()))
        if self.idle:
            self._keep_up()
        if self.idle and not (self._presenter.showing and self._presenter.stale):
            return False
        self._asleep, self._limiter = False, FrameLimiter(self._platform.now())
        return True

    def _keep_up(self) -> None:
        app = self._app
        if app._app_upkeep.run(self._platform.now, self._tape.ask):
            self._tape.end = replace(self._tape.end, reloaded=True)
            self._presenter.lost = True
            app.stay_awake()
            app._app_translate_caption()
            app._app_assets_reloaded()

    def _begin_frame(self) -> None:
        # A silent sleep changes nothing, and is kept only so that a replay has its pauses.
        if self._dozed:
            if not self._app.speaker.bus("master").voices:
                self._tape.step(steps.SLEEP, round(self._dozed, 2))
            self._dozed = 0.0
        if self._tape.on:
            self._tape.step(steps.BEGIN)
        self._keep_up()
        self._app._app_call("frame_begin")

    def _restart_clocks(self) -> None:
        now = self._platform.now()
        self._ticks, self._limiter = TickClock(self._app.dt, now), FrameLimiter(now)
        self._app._app_meter = FrameMeter(now)
