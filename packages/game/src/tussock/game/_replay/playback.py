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
from typing import Any

from tussock.draw import Frame
from tussock.values import Event, PadMoved, TussockError, WindowSettings

from .._program import program_of
from .._protocol import Runnable, check_unused
from . import steps
from .checksum import CHECKSUM_BYTES
from .player_files import OTHER, ReplaySandbox, restore
from .recorder import RecordedAnswers
from .replay import DesyncError, Replay
from .setup import restore_start

MAX_PAUSE_SECONDS = 1.0
"""A turn-based game's player may have thought for minutes, which nobody wants to watch."""
_ADVICE = (
    "Either the game or its files have changed, or it uses something that is not recorded: "
    "the clock, the random module, the order of a set, or a thread."
)


class Playback:
    """A replay that is set up to play on an app, with copies of its saves in a temporary folder.

    Pass it as `replay` to `App.run` or `App.start_loop`. To play it at a pace of your own, start a
    Loop on the app and iterate over this, as `Harness.replay` does.
    """

    def __init__(
        self, app: Runnable, replay: Replay | str | PathLike[str], *, check: bool = True
    ) -> None:
        self.replay = replay if isinstance(replay, Replay) else Replay.load(replay)
        """The replay that is played."""
        check_unused(app)
        self._data, self._program, self._check = self.replay._data, program_of(app), check
        self._kinds = steps.argument_kinds()
        self._in_window = False
        run, start, files = self._program.run, self._data.start, self._data.files
        if start.name != (name := run.storage.name):
            raise TussockError(f"This is a replay of {start.name!r:.80}, not of {name!r}.")
        if check and start.dt != run.dt:
            rates = f"{1 / start.dt:g} ticks a second, and the game has {1 / run.dt:g}"
            raise DesyncError(f"The replay has {rates}.", 0)
        home = tempfile.mkdtemp(prefix="tussock-")
        weakref.finalize(run.storage, shutil.rmtree, home, ignore_errors=True)
        run.recorder.sandbox = ReplaySandbox(files, OTHER, Path(home))
        with run.recorder.sandbox:
            run.storage.open(home, one_folder=start.one_folder)
        try:
            restore(files, run.storage)
            run.preferences.apply()
            restore_start(run, self._program.stage.random, start)
        except (OSError, ValueError) as error:
            raise TussockError(f"The replay's start cannot be set up: {error!r:.200}") from error
        self._program.checksum.use_version(start.checksum_version)
        if start.seed is None:  # Such a replay's checksums leave the random numbers out.
            self._program.checksum.random = None
        run.recorder.playback = self._answers = RecordedAnswers(self._data.answers)

    @property
    def window(self) -> tuple[int, int, float]:
        """The recorded window's width and height in pixels and its content scale, at this step."""
        settings = self._program.run.window.settings
        known = [each for each in self._data.answers.get("window", ()) if min(each[2]) > 0]
        past = [each for each in known if each[0] <= self._answers.step] or known[:1]
        return past[-1][2] if past else (settings.width, settings.height, 1.0)

    def __iter__(self) -> Iterator[float]:
        """Plays on, and pauses after each tick or sleep to yield the seconds that it stands for.

        Raises what the game raises, and DesyncError. At the end, the app's input is its own again.
        """
        program, run, data = self._program, self._program.run, self._data
        if not run.window.is_open:
            raise RuntimeError("Start a Loop on the app before playing.")
        numbers = {code: iter(memoryview(b).cast("d")) for code, b in data.numbers.items()}
        last, blend, tick = data.ticks, data.end.interpolation, 0
        frame: Frame | None = None
        self._compare(0)
        for self._answers.step, code in enumerate(data.steps, 1):
            arguments = [next(numbers[code]) for _ in self._kinds[code]]
            if code in (steps.TICK, steps.TIMED_TICK):
                if run.closing:
                    self._closed_early(tick)
                    break
                tick += 1
                dt = arguments[0] if arguments else run.dt
                program.tick(dt, tick == last and blend < 1)
                self._compare(tick)
                yield dt
            elif code == steps.BEGIN:
                program.begin_frame()
            elif code == steps.DRAW:
                frame = program.draw(blend if tick == last else 1.0)
            elif code == steps.SHOW:
                self._show(frame or program.draw(1.0), tick == last)
            elif code == steps.SLEEP:
                program.sleep(arguments[0])
                yield min(arguments[0], MAX_PAUSE_SECONDS)
            elif code == steps.CHOICE:
                locale, skin = (data.texts[int(each)] for each in arguments)
                run.preferences.set_locale(locale)
                run.preferences.skin = skin or None
                run.recorder.choice(run.preferences.translator.locale, run.preferences.skin)
            elif code == steps.REFIT:
                program.events.deliver_refit()
            else:
                program.events.deliver(self._event(code, arguments))
        run.recorder.playback = None

    def _show(self, frame: Frame, is_last: bool) -> None:
        """Renders a frame. With no window, it does so only where the game could tell."""
        program = self._program
        needed = program.hooks.is_used("frame_end") or len(frame.passes) > 1
        if self._in_window or needed or (is_last and self.replay.crash):
            program.render(frame)
        if self._in_window:
            program.run.window.renderer.present()

    def _event(self, code: int, numbers: list[float]) -> Event:
        if code in steps.AXES:
            return PadMoved(*steps.AXES[code], numbers[0])
        parts: list[Any] = [
            self._data.texts[int(n)] if kind is str else n if kind is float else kind(int(n))
            for kind, n in zip(self._kinds[code], numbers, strict=True)
        ]
        return steps.EVENTS[code](*parts)

    def _closed_early(self, tick: int) -> None:
        if self._check:
            raise DesyncError(
                f"The game closed after tick {tick} of {self._data.ticks}. {_ADVICE}", tick
            )

    def _compare(self, tick: int) -> None:
        data, checksum = self._data, self._program.checksum
        recorded = data.checksums[tick * CHECKSUM_BYTES : (tick + 1) * CHECKSUM_BYTES]
        if not (self._check and recorded) or recorded == checksum.latest:
            return
        where = f"after tick {tick} of {data.ticks}" if tick else "at the start"
        notes = [f"The game first differs from its recording {where}.", _ADVICE]
        if skipped := checksum.skipped_ticks:
            compared = tick - skipped - 1
            notes.insert(1, f"Its tree is large, and was last compared after tick {compared}.")
        if checksum.watched and checksum.version > 1:
            notes.append("All attributes of the objects given to watch_state must match too.")
        if data.end.reloaded:
            notes.append("Files were reloaded during the recording.")
        if left_out := data.start.files_left_out:
            notes.append(f"The replay lacks {left_out} of the player's files.")
        raise DesyncError(" ".join(notes), tick)


def window_settings_for(playback: Playback) -> WindowSettings:
    """Returns the settings of a window that suits the recording."""
    width, height, scale = playback.window
    return replace(
        playback._program.run.window.settings,
        width=ceil(width / scale),
        height=ceil(height / scale),
        fullscreen=False,
        vsync=False,  # It would slow a recording from a faster display.
    )


def play_in_window(playback: Playback) -> Iterator[float]:
    """Iterates over a playback, and shows its frames."""
    playback._in_window = True
    has_frames = steps.SHOW in playback._data.steps  # A test's recording has none.
    for seconds in playback:
        if not has_frames:
            playback._show(playback._program.draw(1.0), True)
        yield seconds
