"""All that the loop knows of the app that it drives."""

from collections.abc import Sequence
from typing import Protocol

from tussock.draw import Frame
from tussock.values import Event

from ._rumble import RumbleMixer
from ._run import Run


class Program(Protocol):
    """The steps of an app. The loop decides when each is taken."""

    rumble: RumbleMixer
    """It runs in real time, so it also needs updates while no step is taken."""

    def start(self) -> None:
        """Shows the window and starts the game."""

    def handle_events(self, events: Sequence[Event]) -> None:
        """Takes the platform's events. It is called before each frame, even with none."""

    def begin_frame(self) -> None:
        """Starts a frame, after its events and before its ticks."""

    def tick(self, dt: float, interpolate: bool) -> None:
        """Simulates `dt` seconds, then applies the effects. `interpolate` is as in `Stage.tick`."""

    def needs_draw(self, ticks: int) -> bool:
        """Returns whether a frame that ran this many ticks should be drawn."""

    def draw(self, interpolation: float) -> Frame:
        """Runs the draw hooks and returns what they drew."""

    def render(self, frame: Frame) -> None:
        """Gives a frame to the renderer, without showing it."""

    def end_frame(self) -> None:
        """Ends a frame, after any draw. `Loop.step` does not call it."""

    @property
    def awake(self) -> bool:
        """Whether anything needs another tick. If not, a turn-based game sleeps."""

    def sleep(self, seconds: float) -> None:
        """Accounts for time that a turn-based game has slept through."""

    def stop(self) -> None:
        """Stops the game, while the window is still open."""


class Runnable(Protocol):
    """An App or a Game."""

    @property
    def _app_run(self) -> Run: ...

    @property
    def _app_program(self) -> Program: ...


def check_unused(app: Runnable) -> None:
    """Raises unless the app is fully constructed and has never had a loop."""
    if not hasattr(app, "_app_program"):
        raise TypeError(f"{type(app).__name__}.__init__ must call super().__init__().")
    if app._app_run.hold:
        raise RuntimeError(f"This {type(app).__name__} has been run already. Make a new one.")
