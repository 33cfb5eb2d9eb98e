"""AppProgram: the steps of an App or a Game, as the loop and a replay take them."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack, nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from tussock.draw import Band, Canvas, Frame
from tussock.draw.backend import effects_of
from tussock.scenegraph import Input, Stage, find_skins
from tussock.values import BackendLostError, Event, Key, UnknownNameError

from ._assets import AssetUpdater
from ._collector import HeapFreezer
from ._composer import Composer
from ._decorators import HookCaller
from ._events import EventDispatcher
from ._missing_shaders import MissingShaders
from ._protocol import Runnable
from ._replay import steps
from ._replay.checksum import Checksum
from ._replay.setup import begin_recording
from ._rumble import RumbleMixer
from ._run import Run
from ._scaling import pixelated_band
from ._stage import EmptyStage

if TYPE_CHECKING:
    from ._debug.overlay import DebugOverlay


class AppProgram:
    """The Program of an App or a Game. It notes each step in the recording before taking it."""

    def __init__(
        self,
        run: Run,
        hooks: HookCaller,
        input: Input,
        assets: AssetUpdater,
        composer: Composer,
        seed: int | None,
    ) -> None:
        self.run, self.hooks, self.assets, self.composer = run, hooks, assets, composer
        self.seed = seed
        """The seed that the app was given, or None if it picked its own."""
        self.events = EventDispatcher(run, input, hooks, self._key_pressed)
        self.checksum = Checksum()
        self.rumble = RumbleMixer(run)
        self.missing_shaders = MissingShaders()
        self.stage: Stage | EmptyStage
        self.debug: DebugOverlay | None = None
        self.ticking = False
        self.interpolation = 1.0
        self._unrecorded_sleep = 0.0
        self._freezer = HeapFreezer()

    def set_stage(self, stage: Stage | EmptyStage) -> None:
        """Gives the program its stage, as the last step in constructing an app."""
        self.stage, self.checksum.random = stage, stage.random
        self.checksum.random_is_used = isinstance(stage, Stage)
        self.run.preferences.follow(tuple(stage.players))
        self.rumble.follow(tuple(stage.players))
        if self.debug:
            self.debug.stage = stage

    def start(self) -> None:
        run, recorder = self.run, self.run.recorder
        run.cleanup.push(self._close_freezer)
        run.preferences.choose_locale(run.window.platform)
        begin_recording(run, self.checksum)
        # A replay that has no answer to this was recorded with each button's taps queued apart.
        self.stage.input.keeps_order = recorder.ask("order", lambda: recorder.playback is None)
        run.window.show()
        self.assets.renderer = run.window.renderer
        self.events.reported_fit = run.window.fit
        if self.debug:
            self.debug.start()
        self.stage.start()
        self.hooks.call("start")
        self._check_skin()
        run.preferences.track_changes()
        if recorder.enabled:
            self._take_checksum()

    def handle_events(self, events: Sequence[Event]) -> None:
        run, dispatcher = self.run, self.events
        if run.recorder.enabled:
            run.recorder.choice(run.preferences.translator.locale, run.preferences.skin)
        if events or self.rumble.commands:
            self.rumble.update(events)
        if events:
            run.awake.request()
            debug = None if run.resimulating else self.debug
            for event in filter(None, map(debug.filter_event, events)) if debug else events:
                dispatcher.deliver(dispatcher.through_effects(event))
        fit, reported = run.window.fit, dispatcher.reported_fit
        if fit is not reported and fit != reported and not run.closing:
            dispatcher.deliver_refit()

    def begin_frame(self) -> None:
        run = self.run
        # A silent sleep changes nothing, and is recorded only so that a replay has its pauses.
        if self._unrecorded_sleep:
            if not run.speaker.bus("master").voices:
                run.recorder.step(steps.SLEEP, round(self._unrecorded_sleep, 2))
            self._unrecorded_sleep = 0.0
        if run.recorder.enabled:
            run.recorder.step(steps.BEGIN)
        self._update_assets()
        self.hooks.call("frame_begin")

    def tick(self, dt: float, interpolate: bool) -> None:
        run, recorder = self.run, self.run.recorder
        if recorder.enabled and dt == run.dt:
            recorder.step(steps.TICK)
        elif recorder.enabled:
            recorder.step(steps.TIMED_TICK, dt)
        clock = self.stage.clock
        run.awake.advance(dt, clock)
        run.key_is_waiting = False
        self.assets.tick(dt)

        # The simulation. The speaker's voices are part of it, and its backend is not.
        self.ticking = True
        self.stage.tick(dt, interpolate)
        if not clock.is_frozen:
            self.hooks.call("update", clock.dt)
        if run.pacing == "turns" and run.speaker.busy:
            run.awake.request()  # For whatever a sound's `finished` starts.
        run.speaker.advance(dt)
        self.ticking = False

        if not run.resimulating:
            run.preferences.store_changes(dt)
            if self.debug and self.debug.menu:
                self.debug.tick_menu(dt)
        if recorder.enabled or recorder.playback:
            self._take_checksum()

    def needs_draw(self, ticks: int) -> bool:
        if self.debug and self.debug.needs_draw():
            return True
        # A tree that is not interpolated looks the same until it ticks.
        unchanged = not (ticks or self.run.interpolate) and isinstance(self.stage, Stage)
        return not unchanged and self.hooks.app.needs_redraw()

    def draw(self, interpolation: float) -> Frame:
        recorder, preferences = self.run.recorder, self.run.preferences
        if recorder.enabled:
            recorder.choice(preferences.translator.locale, preferences.skin)
            recorder.step(steps.DRAW)
            recorder.interpolation = interpolation
        self.interpolation = interpolation
        try:
            return self.composer.compose(self._draw_screen, self._draw_overlay)
        finally:
            self.interpolation = 1.0

    def render(self, frame: Frame) -> None:
        window = self.run.window
        self.run.recorder.step(steps.SHOW)
        window.renderer.render(frame)
        if not hasattr(window.renderer, "compile_shader"):
            self.missing_shaders.note(frame)
        window.needs_picture = False
        self.hooks.call("frame_end")

    @property
    def awake(self) -> bool:
        run = self.run
        return run.awake.running or self.stage.busy or run.speaker.busy or self.assets.busy

    def end_frame(self) -> None:
        self._freezer.end_frame(self.stage)

    def _close_freezer(self, kind: object, error: BaseException | None, *_: object) -> None:
        # A backend may be lost in the middle of a call, when freeing its objects is not safe.
        self._freezer.close(collect=not isinstance(error, BackendLostError))

    def sleep(self, seconds: float) -> None:
        run = self.run
        run.preferences.store_changes(seconds)
        if seconds and run.speaker.bus("master").voices:
            run.recorder.step(steps.SLEEP, seconds)
            run.speaker.skip(seconds)
        else:
            self._unrecorded_sleep += seconds
        if not self.awake:
            self._update_assets()

    def stop(self) -> None:
        run = self.run
        # Any of the hooks may be the one that saves the game, so all run even if one raises.
        with ExitStack() as calls:
            calls.callback(run.speaker.close)
            calls.callback(self.assets.stop)
            calls.callback(run.preferences.flush)
            calls.callback(self.stage.stop)
            for call in reversed(self.hooks.functions_of("stop")):
                calls.callback(call)
            self.rumble.stop()  # First, as SDL lets a motor run on while a slow hook saves.
            run.preferences.store_changes(0)

    def _check_skin(self) -> None:
        """Checks a skin that was asked for by name. A remembered one may be another release's."""
        skin, app = self.run.preferences.requested_skin, self.hooks.app
        if skin and isinstance(self.stage, Stage) and skin not in find_skins(app):
            raise UnknownNameError("skin", skin, sorted(find_skins(app)))

    def _key_pressed(self, key: Key) -> None:
        if self.debug and not self.run.resimulating:
            self.debug.key_pressed(key)
        self.hooks.call("key_pressed", key)

    def _draw_screen(self, canvas: Canvas) -> None:
        debug = self.debug if self.debug and self.debug.channels else None
        clock = self.stage.clock
        canvas.time = max(clock.seconds - (1 - self.interpolation) * clock.dt, 0.0)
        mode = getattr(self.hooks.app, "pixel_art", False)
        band = None if self.run.window.cells_only else pixelated_band(mode)
        with nullcontext() if band is None else canvas.pixelated(band):
            self.stage.draw(canvas, self.interpolation, debug.draw_gizmos if debug else None)
            self.hooks.call("draw", canvas)
        if effects := effects_of(self.hooks.app):
            with canvas.in_band(Band.OVERLAY):
                canvas.apply_effects(effects)
        if debug:
            debug.draw_app_gizmos(canvas)

    def _draw_overlay(self, canvas: Canvas) -> None:
        if self.debug:
            self.debug.draw(canvas)

    def _take_checksum(self) -> None:
        recorder = self.run.recorder
        recorder.add_checksum(self.checksum.take(self.stage, recorder.thorough))

    def _update_assets(self) -> None:
        run = self.run
        if self.assets.update(run.now, run.recorder.ask):
            run.recorder.end = replace(run.recorder.end, reloaded=True)
            run.window.needs_picture = True
            run.awake.request()
            run.window.translate_caption()
            self.stage.assets_reloaded()


def program_of(app: Runnable) -> AppProgram:
    """Returns the engine's side of an app, whatever its subclass has named its own attributes."""
    return cast(AppProgram, app._app_program)
