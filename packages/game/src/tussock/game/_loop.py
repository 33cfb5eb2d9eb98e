"""Loop: decides when an app ticks, draws and sleeps. Its host owns the `while`."""

from __future__ import annotations

import logging
import math
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Self

from tussock.draw import Frame, Renderer
from tussock.values import CloseRequested, Event, Platform, WindowExposed

from ._effects import StorageSnapshot, effects_off
from ._presenter import Presenter
from ._protocol import Runnable, check_unused
from ._timing import FrameLimiter, FrameMeter, TickClock, frame_rate

MAX_WAIT_SECONDS = 0.25
"""A sleeping loop wakes this often, to notice SIGTERM, changed files and unwritten settings."""
MAX_UNDRAWN_SECONDS = 0.1
_RETRY_SECONDS = 0.05
_ROUNDING = 1e-9

_log = logging.getLogger("tussock.game")


class Loop:
    """A running app, which its host advances by calling `frame`.

    `App.start_loop` returns a started one. To use backends of your own, pass an open platform and
    its renderer here: entering the loop starts the app, and leaving it closes both backends.
    With `record`, the run is recorded for `App.recording`.
    """

    def __init__(
        self, app: Runnable, platform: Platform, renderer: Renderer, *, record: bool = True
    ) -> None:
        check_unused(app)
        self._program, self._run = app._app_program, app._app_run
        self._platform, self._renderer = platform, renderer
        run = self._run
        run.now, run.hold = platform.now, self.hold
        run.opened_at = run.frame_began_at = platform.now()
        run.recorder.enabled = record or run.recorder.playback is not None
        self._presenter = Presenter(run.window)
        self._queued: list[Event] = []
        self._resimulation = ExitStack()
        self._started = self._closed = self._holding = self._asleep = False
        self._shows_last_tick = self._skipped_draw = False
        self._drawn_at = -math.inf
        self._restart_clocks()

    def __enter__(self) -> Self:
        if not self._started:
            self._started = True
            self._run.window.open(self._platform, self._renderer)
            try:
                self._program.start()
            except BaseException as error:
                self.close(error)
                raise
            # However long the start took, the game owes no ticks for it.
            self._restart_clocks()
            self._run.awake.request()
        return self

    def __exit__(self, kind: object = None, error: BaseException | None = None, *_: object) -> None:
        self.close(error)

    def close(self, error: BaseException | None = None) -> None:
        """Stops the app and closes its backends, as leaving a `with` block does.

        `error` is the exception that ended the run, if one did. A second call does nothing.
        """
        if self._closed:
            return
        run, cleanup = self._run, self._run.cleanup
        self._closed = run.closing = True
        self._presenter.last_frame = None
        cleanup.callback(self._platform.close)
        cleanup.callback(self._renderer.close)
        cleanup.callback(run.window.close)
        cleanup.callback(self._stop_program, error)
        cleanup.push(self._resimulation)  # What `on_stop` saves must reach the disk.
        if error is None:
            cleanup.close()
        else:
            cleanup.__exit__(type(error), error, error.__traceback__)

    @property
    def running(self) -> bool:
        """False once the app has closed. The host then leaves its `while` and closes the loop."""
        return not self._run.closing

    @property
    def uptime(self) -> float:
        """The real seconds since the window opened."""
        return self._run.uptime

    @property
    def delta(self) -> float:
        """The real seconds since the latest frame began."""
        return self._run.delta

    @property
    def idle(self) -> bool:
        """Whether nothing needs another tick, so that a turn-based game would sleep."""
        return not (self._queued or self._program.awake)

    def frame(self) -> None:
        """Runs one frame: the events, the ticks that are due, and a draw if one is needed.

        It never sleeps. While a turn-based game is asleep, it calls no hook.
        """
        if self._closed:
            return
        self.__enter__()
        run, now = self._run, self._platform.now
        run.frame_began_at = now()
        self.pump()
        if self._asleep and not self._wake():
            self._presenter.retry()
            return
        if self.running:
            self._program.begin_frame()
        began = now()
        ticks = self._run_due_ticks(began)
        ticked = now()
        resting = run.pacing == "turns" and self.idle
        drawn = self._drawn_at if self._draw_if_needed(ticks, resting) else ticked
        self._asleep = resting and self.idle
        self._program.end_frame()
        run.meter.count(now(), ticked - began, drawn - ticked)

    def wait(self) -> None:
        """Sleeps until the next frame is due. A host that paces its own frames need not call it."""
        if not self.running:
            return
        if self._asleep:
            self._platform.wait(self._max_wait)
        elif seconds := self._limiter.wait(self._platform.now(), self._fps):
            self._platform.sleep(seconds)

    def step(self, ticks: int) -> None:
        """Runs this many frames of exactly one tick each, whatever the pacing, and draws none."""
        run, program, platform = self._run, self._program, self._platform
        if not ticks:
            self.pump()
        for _ in range(ticks):
            self.pump()
            if run.closing:
                break
            if not run.resimulating:
                platform.sleep(run.dt)
            run.frame_began_at, self._asleep = platform.now(), False
            program.begin_frame()
            if run.closing:
                break
            program.tick(run.dt, False)
        if not run.resimulating:
            self._ticks.reset(platform.now())

    def send(self, event: Event) -> None:
        """Queues an event for the next frame or step, as if the platform had given it."""
        self._queued.append(event)

    def pump(self) -> None:
        """Hands the waiting events to the app."""
        events = () if self._run.resimulating else self._platform.poll()
        if self._queued:
            events, self._queued = [*self._queued, *events], []
        self._program.handle_events(events)

    def compose(self, interpolation: float = 1.0) -> Frame:
        """Runs the draw hooks, and returns what they drew."""
        return self._program.draw(interpolation)

    def render(self, frame: Frame) -> None:
        """Gives a frame to the renderer, without showing it."""
        self._program.render(frame)

    def hold(self, seconds: float) -> None:
        """Lets time pass with no tick and no hook, while the window stays responsive."""
        run, began = self._run, self._platform.now()
        run.speaker.advance(0.0)
        if run.resimulating or run.recorder.ask("waited", lambda: self._hold_to(began + seconds)):
            run.speaker.advance(seconds)
        held = self._platform.now() - began
        self._ticks.skip(held)
        run.frame_began_at += held

    def skip(self, seconds: float) -> None:
        """Tells a turn-based game that it has slept this long, so that its sounds move on."""
        self._program.sleep(seconds)

    def snapshot_storage(self) -> StorageSnapshot:
        """Returns the saves and settings as they are now, for a later `resimulating`."""
        return StorageSnapshot(self._run)

    @contextmanager
    def resimulating(self, storage: StorageSnapshot | None = None) -> Iterator[None]:
        """Turns effects off for a `with` block, in which ticks can be run a second time.

        They make no sound, write no save or setting, and are not recorded. The game reads its saves
        and settings as they were in `storage`, or as they are now, plus what it writes in the
        block. Its only input is what `send` is given.
        """
        if self._run.resimulating:
            raise RuntimeError("This loop is resimulating already.")
        queued, self._queued = self._queued, []
        with self._resimulation as stack:
            stack.callback(setattr, self, "_queued", queued)
            stack.enter_context(effects_off(self._run, storage or self.snapshot_storage()))
            yield

    @property
    def _fps(self) -> float:
        run = self._run
        if not run.window.is_showing:
            return 1 / run.dt
        return run.max_fps or frame_rate(self._platform.refresh_rate, run.window.settings.vsync)

    @property
    def _max_wait(self) -> float:
        busy = self._presenter.pending or self._program.rumble.commands
        return _RETRY_SECONDS if busy else MAX_WAIT_SECONDS

    def _run_due_ticks(self, now: float) -> int:
        run, variable = self._run, self._run.pacing == "variable"
        if variable:
            dt = self._ticks.elapsed(now, run.max_fps)
            ticks = int(dt > 0)
        else:
            dt, ticks = run.dt, self._ticks.advance(now, run.max_fps)
            # Keys of two frames must not share a tick, where their order would be lost.
            if run.pacing == "turns" and run.key_is_waiting and not ticks:
                self._ticks.reset(now)
                ticks = 1
        for left in reversed(range(ticks)):
            if not run.closing:
                self._program.tick(dt, run.interpolate and not (left or variable))
        return ticks

    def _draw_if_needed(self, ticks: int, resting: bool) -> bool:
        run, window, presenter = self._run, self._run.window, self._presenter
        # A sleeping game shows its last tick exactly, and must not step back from there on waking.
        self._shows_last_tick = resting or (self._shows_last_tick and not ticks)
        wanted = (
            self.running
            and window.is_showing
            and (self._program.needs_draw(ticks) or window.needs_picture)
        )
        self._skipped_draw = wanted and not resting and self._is_late()
        if not self.running:
            return False
        if not wanted or self._skipped_draw:
            presenter.retry()
            return False
        blend = run.interpolate and not (self._shows_last_tick or run.pacing == "variable")
        presenter.last_frame = None
        frame = self._program.draw(self._ticks.interpolation if blend else 1.0)
        self._program.render(frame)
        self._drawn_at = self._platform.now()
        presenter.present(frame)
        return True

    def _is_late(self) -> bool:
        """Returns whether the frame has used up its time, and its draw can be left out."""
        if self._skipped_draw or self._run.window.needs_picture or (fps := self._fps) == math.inf:
            return False
        overdue = self._platform.now() - self._drawn_at > MAX_UNDRAWN_SECONDS
        return not overdue and self.delta > max(1 / fps, self._run.dt) + _ROUNDING

    def _wake(self) -> bool:
        """Accounts for the time slept, and wakes the game if there is a reason to."""
        window, now = self._run.window, self._platform.now
        self._program.sleep(self._ticks.sleep_until(now()))
        if self.idle and not (window.needs_picture and window.is_showing):
            return False
        self._asleep, self._limiter = False, FrameLimiter(now())
        return True

    def _hold_to(self, end: float) -> bool:
        """Waits until the platform's clock reads `end`. Returns False if it was cut short."""
        self._holding = True
        try:
            while self.running and CloseRequested() not in self._queued:
                if (left := end - self._platform.now()) <= _ROUNDING:
                    return True
                self._platform.wait(min(left, self._max_wait))
                self._queued += (events := self._platform.poll())
                self._program.rumble.update(events)
                if WindowExposed() in events:
                    self._presenter.repaint()
                self._presenter.retry()
            return False
        finally:
            self._holding = False

    def _stop_program(self, first_error: BaseException | None) -> None:
        if first_error:
            self._run.recorder.crashed(first_error)
        try:
            self._program.stop()
        except Exception as error:
            self._run.recorder.crashed(error)
            if first_error is None:
                raise
            _log.exception("A second error came while closing after the first.")

    def _restart_clocks(self) -> None:
        now = self._platform.now()
        self._ticks, self._limiter = TickClock(self._run.dt, now), FrameLimiter(now)
        self._run.meter = FrameMeter(now)
