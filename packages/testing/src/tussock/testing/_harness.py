"""The Harness: plays the real game with no window."""

from __future__ import annotations

import math
import shutil
import tempfile
import warnings
import weakref
from collections.abc import Callable
from contextlib import ExitStack, closing
from os import PathLike
from typing import Any, Self

from tussock.draw import Renderer
from tussock.game import App, Game, Loop, Playback, Replay, SaveSandbox, Target, load_backend
from tussock.i18n import MissingPolicy
from tussock.render_soft import SoftRenderer
from tussock.scenegraph import Random, Screen
from tussock.values import PadButton, WindowResized

from ._eyes import Eyes
from ._gamepad import VirtualGamepad
from ._hands import Hands
from ._monkey.play import Crash, find_crash, play_randomly
from ._platform import VirtualPlatform
from ._speaker import Played, Recorder


class Harness(Eyes):
    """Starts an App or Game on a virtual platform. Nothing is drawn until a test asks to see it.

    A game that has no seed of its own gets 0, so a test plays the same way every time. A
    message with no translation, or a wrong one, raises unless `on_missing` says otherwise.
    Saves and settings go under `home`, or else in a new folder that lasts as long as the app.
    Until it is closed, a SaveFile outside `home` is a copy, as in a SaveSandbox.
    `record` is for `recording` and `play_randomly`, and makes each tick slower.
    """

    def __init__(
        self,
        app: App,
        *,
        renderer: str = "soft",
        seed: int | None = None,
        platform: VirtualPlatform | None = None,
        locale: str | None = None,
        skin: str | None = None,
        target: Target | str | None = None,
        on_missing: MissingPolicy = "raise",
        home: str | PathLike[str] | None = None,
        record: bool = False,
    ) -> None:
        if not isinstance(app, App):
            raise TypeError(f"The Harness takes an App or a Game, such as create(), not {app!r}.")
        super().__init__(app, platform or VirtualPlatform())
        self._pads: list[VirtualGamepad] = []
        if target is not None:
            app.target = target
        with ExitStack() as on_failure:
            if home is None and app.name is not None:
                home = tempfile.mkdtemp(prefix="tussock-")
                weakref.finalize(app.storage, shutil.rmtree, home, ignore_errors=True)
                # The copies stay out of this home, as a later Harness may share them after it goes.
                on_failure.enter_context(SaveSandbox(covers_run=False))
            on_failure.enter_context(SaveSandbox(home, covers_run=False))
            app.open_storage(home=home, locale=locale, skin=skin)
            self._start(renderer, seed, on_missing, record)
            self._sandbox = on_failure.pop_all()

    def _start(
        self,
        renderer: str,
        seed: int | None,
        on_missing: MissingPolicy,
        record: bool,
        playback: Playback | None = None,
    ) -> None:
        app = self.app
        # Soft is a dependency, so it is there even where entry points are not, as in frozen builds.
        kind: type[Renderer] = (
            SoftRenderer if renderer == "soft" else load_backend("renderer", renderer)
        )
        self.platform.open(app.window_settings, kind.presentation)
        with ExitStack() as on_failure:
            on_failure.callback(self.platform.close)
            drawer = on_failure.enter_context(closing(kind(None)))
            self._loop = Loop(app, self.platform, drawer, record=record)
            if playback:
                self.platform.size = playback.window[:2]
            elif isinstance(app, Game) and (app.seed is None or seed not in (None, app.seed)):
                _reseed(app, seed or 0)
            self._record = record
            self._recorder = Recorder(app.speaker, app.assets.root)
            app.translator.on_missing = on_missing
            on_failure.pop_all()
        self._loop.__enter__()

    @classmethod
    def replay(
        cls,
        app: App | Callable[[], App],
        replay: Replay | str | PathLike[str],
        *,
        renderer: str = "soft",
        check: bool = True,
        watch: Callable[[Self, float], object] | None = None,
    ) -> Self:
        """Plays a replay, and returns the Harness, still open, at its end.

        Raises what the game raises, and unless `check` is off, DesyncError if its state differs.
        Give `create` itself if it uses the game's random numbers or a SaveFile.
        `watch` is called after each tick or sleep, with the seconds that it stands for.
        """
        __tracebackhide__ = True
        replay = replay if isinstance(replay, Replay) else Replay.load(replay)
        if not isinstance(app, App):
            with replay.seeding():
                app = app()
        playback = Playback(app, replay, check=check)
        self = cls.__new__(cls)
        Hands.__init__(self, app, VirtualPlatform(content_scale=playback.window[2]))
        self._pads, self._sandbox = [], ExitStack()  # The Playback has one of its own.
        self._start(renderer, None, app.translator.on_missing, True, playback)
        with ExitStack() as on_failure:
            on_failure.push(self)
            for seconds in playback:
                if watch:
                    self.platform.size = playback.window[:2]
                    watch(self, seconds)
            self.platform.poll()  # What the game's own calls brought about is in the replay.
            width, height, self.platform.content_scale = playback.window
            self.platform.size = width, height
            on_failure.pop_all()
        return self

    def recording(self) -> Replay:
        """All that has been played so far. It can still be had after a crash, or `close`."""
        return self.app.recording()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: Any) -> None:
        with self._sandbox:
            self._loop.__exit__(*failure)

    def close(self) -> None:
        """Stops the app, as leaving a `with` block does. Twice is harmless."""
        self.__exit__()

    @property
    def running(self) -> bool:
        """False once the app has closed. Time then stands still."""
        return self._loop.running

    @property
    def sounds(self) -> list[Played]:
        """Everything played so far but music, oldest first. Clear it to see only what follows."""
        return self._recorder.sounds

    @property
    def songs(self) -> list[Played]:
        """Everything played so far on the music bus."""
        return self._recorder.songs

    @property
    def music(self) -> str | None:
        """The asset path of the song that `play_music` has on now."""
        voice = self.app.speaker.music
        return self._recorder.name_of(voice.sound) if voice else None

    def step(self, ticks: int = 1) -> None:
        """Runs exactly this many ticks, each of `app.dt` seconds, whatever the pacing."""
        if ticks < 0:
            raise ValueError(f"Time only goes forward, and {ticks} ticks would go back.")
        self._loop.step(ticks)

    def wait(self, seconds: float) -> None:
        """Runs the nearest whole number of ticks, but none that a turn-based game sleeps over."""
        ticks = round(seconds / self.app.dt)
        if self.app.pacing != "turns" or ticks < 0:
            self.step(ticks)
            return
        while ticks:
            if self.asleep:
                ticks -= self._doze(ticks)
            else:
                self.step()
                ticks -= 1

    @property
    def asleep(self) -> bool:
        """Whether the game is turn-based, and in a window would now be waiting for an event."""
        return self.app.pacing == "turns" and self._is_idle()

    def settle(self, *, ticks: int = 3600) -> int:
        """Steps until nothing needs another tick and returns how many that took, as `until`."""
        __tracebackhide__ = True
        return self.until(lambda: self._is_idle() or not self.running, ticks=ticks)

    def until(self, condition: Callable[[], object], *, ticks: int = 3600) -> int:
        """Steps until the condition holds and returns the ticks that took, or fails at `ticks`."""
        __tracebackhide__ = True
        for taken in range(ticks + 1):
            if condition():
                return taken
            if self.asleep and self.app.speaker.rest < math.inf:
                self._doze(math.inf)
            elif self.asleep:
                raise AssertionError(
                    f"The game fell asleep after {taken} ticks, before the condition came true. "
                    "What goes on without input must call stay_awake."
                )
            if taken < ticks:
                self.step()
        raise AssertionError(f"The condition did not come true within {ticks} ticks.")

    def frame(self, seconds: float | None = None) -> None:
        """Lets time pass, one tick's by default, and runs a frame just as a window would.

        That is the ticks that are due, then an interpolated draw, which `app.screenshot()` gives.
        """
        self.platform.sleep(self.app.dt if seconds is None else seconds)
        self._loop.frame()

    def play_randomly(self, ticks: int = 3600, *, seed: int = 0) -> Crash | None:
        """Plays on from here as a restless player would, until the game quits or goes wrong.

        An exception or a logged error comes back as a Crash, and an exception closes the Harness.
        """
        self.recording()  # It says so now if there would be no replay to give.
        return play_randomly(self, ticks, seed)

    @classmethod
    def find_crash(
        cls, create: Callable[[], App], ticks: int = 3600, *, seed: int = 0, **options: Any
    ) -> Crash | None:
        """`play_randomly` for all of `ticks`, with a new game from `create` each time one quits.

        It learns what quits, and mostly avoids that. Each game finds the saves of those before it,
        and unless it has a seed of its own, gets one from `seed`. `options` are the Harness's.
        """
        with tempfile.TemporaryDirectory(prefix="tussock-") as home:
            options = {"home": home, **options, "record": True}
            with SaveSandbox(options["home"]):
                return find_crash(create, lambda app: cls(app, **options), ticks, seed)

    def resize(self, width: int, height: int) -> None:
        """Gives the window this size in pixels, at once."""
        self.send(WindowResized(width, height))
        self._loop.pump()

    def gamepad(self, name: str = "Virtual Gamepad", hardware_id: str = "") -> VirtualGamepad:
        """Plugs in a new pad. Like a real one, it has no seat until it presses confirm."""
        pad = VirtualGamepad(self, name, hardware_id or f"virtual-{len(self._pads)}")
        pad.plug()
        self._pads.append(pad)
        return pad

    def join(self) -> VirtualGamepad:
        """Plugs in a new pad and taps A. Fails if that gives it no seat."""
        __tracebackhide__ = True
        pad = self.gamepad()
        pad.tap(PadButton.A)
        if pad.player is None:
            raise AssertionError("The pad got no seat: all are taken, or joining is closed.")
        return pad

    def _doze(self, most: float) -> int:
        """Sleeps for this many ticks' time, or until a sound wakes the game. Returns how many."""
        ticks = math.ceil(min(most, self.app.speaker.rest / self.app.dt))
        self.platform.sleep(ticks * self.app.dt)
        self._loop.skip(ticks * self.app.dt)
        self.step(0)
        return ticks

    def _is_idle(self) -> bool:
        self._loop.pump()
        if (
            self._loop.idle
            and self.running
            and isinstance(self.app, Game)
            and self.find_all(Screen)
        ):
            # A window draws before it sleeps, and only then does a moving skin ask to stay awake.
            self._peek()
        return self._loop.idle

    def _pad_button(self, button: PadButton, down: bool) -> None:
        pad = self._pads[0] if self._pads else self.gamepad()
        (pad.press if down else pad.release)(button)


def _reseed(game: Game, seed: int) -> None:
    random = game.random
    used = random.getstate() != Random(random.initial_seed).getstate() or "numpy" in vars(random)
    if used and game.seed is None:
        warnings.warn(
            "This game used its random numbers before it started, so they differ on every run. "
            "Take them in on_add or on_start, or give the Game a seed.",
            stacklevel=4,
        )
    random.seed(seed)
