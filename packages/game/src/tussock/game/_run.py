"""Run: what one run of an app owns, apart from the game's own state."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field

from tussock.saves import Storage
from tussock.scenegraph.backend import AwakeTimer
from tussock.values import Speaker

from ._config.preferences import Preferences
from ._replay.recorder import Recorder
from ._timing import FrameMeter, Pacing
from ._window import Window


@dataclass(eq=False, slots=True)
class Run:
    """The backends, clocks, recording and window state that an app and its loop share."""

    window: Window
    speaker: Speaker
    storage: Storage
    preferences: Preferences
    recorder: Recorder
    pacing: Pacing
    dt: float
    """The seconds in a fixed tick."""
    interpolate: bool
    max_fps: float | None = None
    meter: FrameMeter = field(default_factory=lambda: FrameMeter(0.0))
    now: Callable[[], float] = lambda: 0.0
    """The platform's clock in seconds, once there is a loop."""
    opened_at: float = 0.0
    frame_began_at: float = 0.0
    awake: AwakeTimer = field(default_factory=AwakeTimer)
    """The app's requests to keep a turn-based game ticking."""
    hold: Callable[[float], None] | None = None
    """The loop's `hold`, once there is a loop."""
    key_is_waiting: bool = False
    """Whether a key has gone down since the last tick."""
    mouse_follows_effects: bool = True
    """False in a Harness, whose mouse is aimed at the game and not at its picture."""
    closing: bool = False
    resimulating: bool = False
    cleanup: ExitStack = field(default_factory=ExitStack)
    """Unwound when the loop closes, with the exception that ended the run."""

    @property
    def uptime(self) -> float:
        return self.now() - self.opened_at

    @property
    def delta(self) -> float:
        return self.now() - self.frame_began_at
