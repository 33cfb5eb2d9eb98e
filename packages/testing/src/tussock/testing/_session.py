"""Session: an app that runs on a virtual platform, where time passes only when asked."""

from __future__ import annotations

import math
import warnings
from contextlib import ExitStack, closing
from functools import partial
from typing import Any

from tussock.draw import Frame
from tussock.game import App, Game, Loop, load_backend
from tussock.game.backend import program_of
from tussock.render_soft import SoftRenderer
from tussock.scenegraph import Random, Rumble, Screen
from tussock.values import BackendUnavailableError, Event

from ._platform import VirtualPlatform
from ._renderer import AutoRenderer
from ._speaker import SoundLog


class Session:
    """An app's Loop on a virtual platform, with the ways in which a test advances and draws it."""

    def __init__(
        self, app: App, platform: VirtualPlatform, renderer: str | None, record: bool
    ) -> None:
        self.app, self.platform, self.is_recorded = app, platform, record
        self.cleanup = ExitStack()
        """Unwound after the app has stopped."""
        # Soft is a dependency, so it is there even where entry points are not, as in frozen builds.
        kind: Any = AutoRenderer if renderer is None else SoftRenderer
        if renderer not in (None, "soft"):
            kind = load_backend("renderer", str(renderer))
        platform.open(app.window_settings, kind.presentation)
        with ExitStack() as on_failure:
            on_failure.callback(platform.close)
            opened = on_failure.enter_context(closing(kind(None)))
            self.loop = Loop(app, platform, opened, record=record)
            on_failure.pop_all()
        self._run, missing = program_of(app).run, program_of(app).missing_shaders
        self._run.mouse_follows_effects = False
        missing.is_announced, missing.report = True, partial(_report_missing, opened)
        self.sound_log = SoundLog(app.speaker, app.assets.root, lambda: self._run.resimulating)
        self.rumbles: list[Rumble] = []
        for player in program_of(app).stage.players:
            player.rumbled.connect(self._log_rumble)

    def _log_rumble(self, rumble: Rumble) -> None:
        if not self._run.resimulating:
            self.rumbles.append(rumble)

    def close(self, error: BaseException | None = None) -> None:
        with self.cleanup:
            self.loop.close(error)

    @property
    def game(self) -> Game:
        if not isinstance(self.app, Game):
            raise TypeError(f"{type(self.app).__name__} is an App with no tree. Use .app.")
        return self.app

    def seed(self, seed: int | None) -> None:
        """Seeds the app with this, else with its own seed, else with 0."""
        program = program_of(self.app)
        if program.seed is not None and seed in (None, program.seed):
            return
        random = program.stage.random
        used = random.state != Random(random.initial_seed).state
        if used and program.seed is None:
            warnings.warn(
                "This game used its random numbers before it started, so they differ on every run. "
                "Take them in on_add or on_start, or give the Game a seed.",
                stacklevel=3,
            )
        random.seed(seed or 0)

    def send(self, event: Event) -> None:
        if not isinstance(event, Event):
            raise TypeError(f"send takes an event from tussock.values, not {event!r}.")
        (self.loop if self._run.resimulating else self.platform).send(event)

    def step(self, ticks: int = 1) -> None:
        if ticks < 0:
            raise ValueError(f"Time only goes forward, and {ticks} ticks would go back.")
        self.loop.step(ticks)

    def frame(self, seconds: float) -> None:
        self.platform.sleep(seconds)
        self.loop.frame()

    def sleep(self, max_ticks: float) -> int:
        """Lets a turn-based game sleep, until a sound wakes it at the latest. Returns the ticks."""
        dt = self.app.dt
        ticks = math.ceil(min(max_ticks, self.app.speaker.rest / dt))
        self.platform.sleep(ticks * dt)
        self.loop.skip(ticks * dt)
        self.loop.pump()
        return ticks

    def is_idle(self) -> bool:
        app, loop = self.app, self.loop
        loop.pump()
        if loop.idle and loop.running and isinstance(app, Game) and app.root.find_nodes(Screen):
            # A window draws before it sleeps, and only then does a moving skin ask to stay awake.
            self.draw()
        return loop.idle

    def draw(self, *, render: bool = False) -> Frame:
        """Runs the draw hooks. Unless `render` is set, it makes pixels only where it must."""
        if not self.platform.is_open:
            raise RuntimeError("The Harness is closed. Look at the game inside its `with` block.")
        frame = self.loop.compose()
        # The game may draw into a render target only once, and must not lose that.
        if render or len(frame.passes) > 1:
            self.loop.render(frame)
        return frame


def _report_missing(renderer: object, message: str) -> None:
    """Fails for a screenshot that lacks shaders, or only warns if the test chose its renderer."""
    if isinstance(renderer, AutoRenderer):
        raise BackendUnavailableError(f"{message} {renderer.why_no_gpu}")
    warnings.warn(f"{message} To draw them, name no renderer, or wgpu.", stacklevel=5)
