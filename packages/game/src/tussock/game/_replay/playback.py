"""Playback: takes an app through a replay's steps."""

from __future__ import annotations

import shutil
import tempfile
import weakref
from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tussock.draw import Frame
from tussock.values import CloseRequested, Event, PadMoved, Platform, TussockError, WindowSettings

from . import steps
from .checksum import SUM_BYTES
from .player_files import OTHER, ReplaySandbox, restore
from .replay import DesyncError, Replay
from .start import resume_start
from .tape import Script

if TYPE_CHECKING:
    from .._app import App
    from .._loop import Loop

MAX_PAUSE_SECONDS = 1.0
"""A turn-based game's player may have thought for minutes, which nobody wants to watch."""
_ADVICE = (
    "Either the game or its files have changed, or it uses something that is not recorded: "
    "the clock, the random module, the order of a set, or a thread."
)


class Playback:
    """Sets an app up as a replay's was, with copies of its saves in a temporary folder.

    Start a Loop on the app, and then iterate over this. `App.run` and `Harness.replay` do both.
    """

    def __init__(
        self, app: App, replay: Replay | str | PathLike[str], *, check: bool = True
    ) -> None:
        self.replay = replay = replay if isinstance(replay, Replay) else Replay.load(replay)
        self._app, self._check = app, check
        self._kinds = steps.argument_kinds()
        self._in_window = False
        start = replay._start
        app._app_check_unused()
        if start.name != app.name:
            raise TussockError(f"This is a replay of {start.name!r:.80}, not of {app.name!r}.")
        if check and start.dt != app.dt:
            rates = f"{1 / start.dt:g} ticks a second, and the game has {1 / app.dt:g}"
            raise DesyncError(f"The replay has {rates}.", 0)
        home = tempfile.mkdtemp(prefix="tussock-")
        weakref.finalize(app.storage, shutil.rmtree, home, ignore_errors=True)
        app._app_sandbox = ReplaySandbox(replay._files, OTHER, Path(home))
        with app._app_sandbox:
            app.storage.open(home, one_folder=start.one_folder)
        try:
            restore(replay._files, app.storage)
            app._app_choices.apply(None, None)
            resume_start(app, start)
        except (OSError, ValueError) as error:
            raise TussockError(f"The replay's start cannot be set up: {error!r:.200}") from error
        app._app_tape.thorough = start.thorough
        app._app_tape.script = self._script = Script(replay)

    @property
    def window(self) -> tuple[int, int, float]:
        """The recorded window's width and height in pixels, and its content scale, by now."""
        settings = self._app.window_settings
        known = [each for each in self.replay._answers.get("window", ()) if min(each[2]) > 0]
        past = [each for each in known if each[0] <= self._script.step] or known[:1]
        return past[-1][2] if past else (settings.width, settings.height, 1.0)

    def __iter__(self) -> Iterator[float]:
        """Plays on, and stops after each tick or sleep to give the seconds that it stands for.

        Raises what the game raises, and DesyncError. At the end, the app's input is its own again.
        """
        app, replay, loop = self._app, self.replay, self._app._app_loop
        if loop is None:
            raise RuntimeError("Start a Loop on the app before playing.")
        numbers = {code: iter(memoryview(b).cast("d")) for code, b in replay._numbers.items()}
        last, blend, tick = replay.ticks, replay._end.interpolation, 0
        frame: Frame | None = None
        self._compare(loop, 0)
        for self._script.step, code in enumerate(replay._steps, 1):
            arguments = [next(numbers[code]) for _ in self._kinds[code]]
            if code in (steps.TICK, steps.TIMED_TICK):
                if not loop.running:
                    self._closed_early(tick)
                    break
                tick += 1
                dt = arguments[0] if arguments else app.dt
                loop._tick(dt, tick == last and blend < 1)
                self._compare(loop, tick)
                yield dt
            elif code == steps.BEGIN:
                loop._begin_frame()
            elif code == steps.DRAW:
                frame = loop.compose(blend if tick == last else 1.0)
            elif code == steps.SHOW:
                self._show(loop, frame or loop.compose(), tick == last)
            elif code == steps.SLEEP:
                loop.skip(arguments[0])
                yield min(arguments[0], MAX_PAUSE_SECONDS)
            elif code == steps.CHOICE:
                locale, skin = (replay._texts[int(each)] for each in arguments)
                if locale != app.locale:
                    app.locale = locale
                app.skin = skin or None
                app._app_tape.choice(app.locale, app.skin)
            elif code == steps.REFIT:
                loop._events.refit()
            else:
                loop._events.deliver(self._event(code, arguments))
        app._app_tape.script = None

    @property
    def _window_settings(self) -> WindowSettings:
        width, height, scale = self.window
        width, height, settings = (
            ceil(width / scale),
            ceil(height / scale),
            self._app.window_settings,
        )
        # Vsync would slow a recording from a faster display.
        return replace(settings, width=width, height=height, fullscreen=False, vsync=False)

    def _watch(self, loop: Loop, platform: Platform) -> None:
        """Plays in real time. The window's own input is dropped, but for a request to close."""
        self._in_window, due = True, platform.now()
        drawn = steps.SHOW in self.replay._steps
        for seconds in self:
            if CloseRequested() in platform.poll():
                return
            if not drawn:  # A test's recording.
                self._show(loop, loop.compose(), True)
            due = max(due + seconds, platform.now() - MAX_PAUSE_SECONDS / 10)
            platform.sleep(max(due - platform.now(), 0.0))

    def _show(self, loop: Loop, frame: Frame, last: bool) -> None:
        """With no window, pixels are made only where the game could tell."""
        app = self._app
        hooked = app.on.frame_end.functions or any(
            "on_frame_end" in vars(kind) and not kind.__module__.startswith("tussock.")
            for kind in type(app).__mro__
        )
        if self._in_window or hooked or len(frame.passes) > 1 or (last and self.replay.crash):
            loop.render(frame)
        if self._in_window:
            app.renderer.present()

    def _event(self, code: int, numbers: list[float]) -> Event:
        if code in steps.AXES:
            return PadMoved(*steps.AXES[code], numbers[0])
        parts: list[Any] = [
            self.replay._texts[int(n)] if kind is str else n if kind is float else kind(int(n))
            for kind, n in zip(self._kinds[code], numbers, strict=True)
        ]
        return steps.EVENTS[code](*parts)

    def _closed_early(self, tick: int) -> None:
        if self._check:
            raise DesyncError(
                f"The game closed after tick {tick} of {self.replay.ticks}. {_ADVICE}", tick
            )

    def _compare(self, loop: Loop, tick: int) -> None:
        replay = self.replay
        recorded = replay._sums[tick * SUM_BYTES : (tick + 1) * SUM_BYTES]
        if not (self._check and recorded) or recorded == loop._sum:
            return
        where = f"after tick {tick} of {replay.ticks}" if tick else "at the start"
        notes = [f"The game first differs from its recording {where}.", _ADVICE]
        if unseen := loop._checksum.unseen:
            notes.insert(
                1, f"Its tree is large, and was last compared after tick {tick - unseen - 1}."
            )
        if replay._end.reloaded:
            notes.append("Files were reloaded during the recording.")
        if left_out := replay._start.files_left_out:
            notes.append(f"The replay lacks {left_out} of the player's files.")
        raise DesyncError(" ".join(notes), tick)
