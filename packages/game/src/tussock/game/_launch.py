"""Opens an app's backends, and makes the Loop that plays it, or a replay of it, in real time."""

from __future__ import annotations

import logging
import os
import sys
from contextlib import ExitStack, suppress
from os import PathLike
from typing import TypedDict

from tussock.draw import Renderer
from tussock.saves.backend import without_harness_sandboxes
from tussock.values import (
    BackendLostError,
    BackendUnavailableError,
    CloseRequested,
    Platform,
    UnknownNameError,
    WindowSettings,
)

from ._backends import BackendKind, Backends, asked_for, make_platform, open_backends
from ._config.resolved import Options
from ._loop import Loop
from ._program import program_of
from ._protocol import Runnable, check_unused
from ._replay.crashes import writing_replay
from ._replay.playback import Playback, play_in_window, window_settings_for
from ._replay.replay import Replay
from ._speakers import LazySpeaker

MAX_REPLAY_LAG_SECONDS = 0.1
"""A replay that falls further behind than this does not hurry to catch up."""
# A blocked platform calls back at no fixed rate, so a frame may be this early.
_MIN_FRAME_SHARE = 0.9

_log = logging.getLogger("tussock.game")


class RunOptions(TypedDict, total=False):
    """The keyword arguments of `App.run` and `App.start_loop`."""

    platform: str | None
    renderer: str | None
    speaker: str | None
    locale: str | None
    skin: str | None
    record: str | PathLike[str] | None
    replay: Playback | Replay | str | PathLike[str] | None


class Launcher:
    """Chooses an app's backends from arguments, flags, variables and its options."""

    def __init__(self, options: Options) -> None:
        self._options, self._backends = options, Backends()
        name = asked_for("speaker", sys.argv[1:]) or options["speaker"]
        self.speaker_backend = LazySpeaker(name, self._backends)

    def preferred_locales(self) -> tuple[str, ...]:
        """Asks the platform for the player's languages, without opening a window."""
        try:
            return make_platform(self._backends, self._name_of("platform")).preferred_locales()
        except BackendUnavailableError:
            return ()

    def make_loop(self, app: Runnable, given: RunOptions) -> Loop:
        """Opens the storage and a hidden window, and returns a Loop that has not started."""
        for name in given.keys() - RunOptions.__optional_keys__:
            raise TypeError(
                str(UnknownNameError("keyword argument", name, RunOptions.__annotations__))
            )
        check_unused(app)
        program, arguments = program_of(app), sys.argv[1:]
        run, replay = program.run, given.get("replay")
        with ExitStack() as cleanup:
            cleanup.enter_context(without_harness_sandboxes())
            if replay is not None:
                replay = replay if isinstance(replay, Playback) else Playback(app, replay)
                backends = self._open(window_settings_for(replay), given)
                loop: Loop = _ReplayLoop(app, *backends, replay)
            else:
                record = given.get("record") or asked_for("record", arguments)
                run.recorder.thorough |= bool(record)
                if target := asked_for("target", arguments):
                    run.window.set_target(self._options.find_target(target))
                run.preferences.open(
                    None,
                    given.get("locale") or asked_for("locale", arguments),
                    given.get("skin") or asked_for("skin", arguments),
                )
                backends = self._open(run.window.settings, given)
                program.assets.use_real_time_defaults()
                after_crash = self._options["crash_replay"]
                cleanup.enter_context(writing_replay(run, record, after_crash=after_crash))
                loop = Loop(app, *backends)
                _connect_callbacks(loop, *backends)
            run.cleanup.push(cleanup.pop_all())
        return loop

    def _open(self, settings: WindowSettings, given: RunOptions) -> tuple[Platform, Renderer]:
        speaker = given.get("speaker")
        with self._options.blame("speaker", speaker or self.speaker_backend.name):
            self.speaker_backend.choose(speaker)
        platform = given.get("platform") or self._name_of("platform")
        renderer = given.get("renderer") or self._name_of("renderer")
        return open_backends(self._backends, settings, platform, renderer)

    def _name_of(self, kind: BackendKind) -> str | None:
        name: str | None = asked_for(kind, sys.argv[1:]) or self._options[kind]
        if name and name not in (installed := self._backends.names(kind)):
            with self._options.blame(kind, name):
                raise UnknownNameError(kind, name, installed)
        return name


class _ReplayLoop(Loop):
    """Plays a replay's steps as they fall due. Of the window's input it heeds only a close."""

    def __init__(
        self, app: Runnable, platform: Platform, renderer: Renderer, playback: Playback
    ) -> None:
        super().__init__(app, platform, renderer)
        self._steps, self._due = play_in_window(playback), platform.now()

    def frame(self) -> None:
        if self._closed:
            return
        self.__enter__()
        if CloseRequested() in self._platform.poll():
            self._run.closing = True
            return
        now = self._platform.now()
        self._due = max(self._due, now - MAX_REPLAY_LAG_SECONDS)
        # Once the game has closed, the remaining steps tell whether it closed too early.
        while self._due <= now + 1e-9 or not self.running:
            if (seconds := next(self._steps, None)) is None:
                self._run.closing = True
                return
            self._due += seconds

    def wait(self) -> None:
        if self.running:
            self._platform.sleep(max(self._due - self._platform.now(), 0.0))


def _connect_callbacks(loop: Loop, platform: Platform, renderer: Renderer) -> None:
    """Keeps the app going, or stops it in order, where a backend cannot hand control back."""

    def frame_if_due() -> None:
        # A loop that is holding is in the middle of a hook.
        can_run = loop._started and loop.running and not loop._holding
        if can_run and loop.delta * loop._fps >= _MIN_FRAME_SHARE:
            loop.frame()

    def stop_and_exit(error: BackendLostError) -> None:
        try:
            platform.poll()
        except BackendLostError as cause:  # The renderer failed because its window had gone.
            error = cause
        _log.error("%s", error)
        try:
            loop.close(error)
        finally:
            with suppress(Exception):
                sys.stdout.flush()
            os._exit(1)

    if hasattr(platform, "while_blocked"):
        platform.while_blocked(frame_if_due)
    if hasattr(renderer, "before_abort"):
        renderer.before_abort(stop_and_exit)
