"""How large a replay of meadow is, and what recording costs a tick."""

import math
import os
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import tussock_meadow
from tussock.draw import Frame
from tussock.game import Loop
from tussock.game.backend import program_of
from tussock.render_soft import SoftRenderer
from tussock.testing import Harness, VirtualPlatform
from tussock.values import (
    Event,
    Key,
    KeyPressed,
    KeyReleased,
    MouseMoved,
    PadAxis,
    PadButton,
    PadConnected,
    PadMoved,
    PadPressed,
    PadReleased,
)
from tussock_meadow.autopilot import Autopilot
from tussock_meadow.world.hero import Hero

FPS = 60
InputSource = Callable[[random.Random], Iterator[list[Event]]]
"""Yields each frame's events, for ever."""


class NullRenderer(SoftRenderer):
    """A renderer that draws nothing, as a replay holds no pixels."""

    def render(self, frame: Frame) -> None:
        pass

    def present(self) -> None:
        pass


def tap(down: Event, up: Event) -> list[list[Event]]:
    return [[down], [], [up], *([] for _ in range(60))]


def keyboard(chance: random.Random) -> Iterator[list[Event]]:
    """Two or three changes of direction a second, with the system's key repeat."""
    for key in (Key.ENTER, Key.ENTER, Key.ESCAPE):
        yield from tap(KeyPressed(key), KeyReleased(key))
    while True:
        keys = chance.sample([Key.LEFT, Key.RIGHT, Key.UP, Key.DOWN], chance.choice([1, 1, 2]))
        yield [KeyPressed(key) for key in keys]
        for frame in range(round(chance.expovariate(1 / 22))):
            yield [KeyPressed(keys[-1], True)] if frame > 30 and frame % 2 else []
        yield [KeyReleased(key) for key in keys]


def keyboard_and_mouse(chance: random.Random) -> Iterator[list[Event]]:
    """The same, and a mouse of 125 reports a second that sweeps to a new place half the time."""
    keys, x, y = keyboard(chance), 640.0, 360.0
    yield from islice(keys, 200)  # Over the title's buttons, it would choose another.
    while True:
        frames, from_x, from_y = chance.randint(15, 60), x, y
        to_x, to_y = chance.uniform(0, 1280), chance.uniform(0, 720)
        for frame in range(frames):
            events = next(keys)
            for part in (0.5, 1):
                along = (1 - math.cos(math.pi * (frame + part) / frames)) / 2
                x = round(from_x + (to_x - from_x) * along + chance.gauss(0, 0.7), 0)
                y = round(from_y + (to_y - from_y) * along + chance.gauss(0, 0.7), 0)
                events.append(MouseMoved(x, y))
            yield events
        for _ in range(chance.randint(15, 60)):
            yield next(keys)


def stick(chance: random.Random) -> Iterator[list[Event]]:
    """A stick that is never let go, with noise of 0.3% on both axes in every frame."""
    yield [PadConnected(0, "Pad")]
    for button in (PadButton.A, PadButton.A, PadButton.B):
        yield from tap(PadPressed(0, button), PadReleased(0, button))
    now = 0j
    while True:
        angle = chance.uniform(0, math.tau)
        goal = complex(math.cos(angle), math.sin(angle)) * chance.uniform(0.5, 0.98)
        for _ in range(chance.randint(10, 60)):
            now += (goal - now) * 0.3
            yield [
                PadMoved(0, axis, rounded_as_glfw(value + chance.gauss(0, 0.003)))
                for axis, value in ((PadAxis.LEFT_X, now.real), (PadAxis.LEFT_Y, now.imag))
            ]


def rounded_as_glfw(value: float) -> float:
    """platform-glfw rounds an axis to 1/1024."""
    return round(max(-1, min(value, 1)) * 1024) / 1024


INPUT_SOURCES: dict[str, InputSource] = {
    "keyboard": keyboard,
    "keyboard and mouse": keyboard_and_mouse,
    "noisy stick": stick,
}


def replay_bytes(hand: InputSource, minutes: float = 60) -> int:
    """Returns the size of a replay made in the window's own loop.

    The display's frames come up to 2 ms off time.
    """
    os.environ["TUSSOCK_SPEAKER"], os.environ["TUSSOCK_SEED"] = "silent", "1"
    chance, game, platform = random.Random(1), tussock_meadow.create(), VirtualPlatform()
    events, places = hand(chance), set()
    with tempfile.TemporaryDirectory() as home:
        game.open_storage(home=home)
        platform.open(game.window_settings, NullRenderer.presentation)
        with Loop(game, platform, NullRenderer(None)) as loop:
            # Each draw is still recorded, and an hour takes minutes less to play.
            program_of(game).stage.draw = lambda *_: None  # type: ignore[method-assign]
            for frame in range(1, round(minutes * 60 * FPS) + 1):
                for event in next(events):
                    platform.send(event)
                platform.sleep(frame / FPS + chance.uniform(0, 0.002) - platform.now())
                loop.frame()
                if frame % 600 == 0:
                    places |= {hero.position for hero in game.root.find_nodes(Hero)}
            if not loop.running or len(places) < minutes * 3:
                raise RuntimeError("The hero did not keep walking.")
        return game.recording().save(Path(home, "run.replay")).stat().st_size


def microseconds_a_tick() -> tuple[float, float]:
    """Returns the cost of a tick of meadow with four heroes walking, recorded and not."""

    def timed(recorded: bool) -> float:
        with Harness(tussock_meadow.create(), record=recorded) as harness:
            pilots = Autopilot(harness, players=4)
            for pad in pilots.pads:
                pad.stick(1, 0.3)
            harness.hold("Down", 30)
            began = time.process_time()
            harness.hold("Right", 300)
            return (time.process_time() - began) / 300 * 1e6

    runs = [(timed(True), timed(False)) for _ in range(5)]
    return min(run[0] for run in runs), min(run[1] for run in runs)


if __name__ == "__main__":
    for name in sys.argv[2:] or INPUT_SOURCES:
        print(
            f"{name}: {replay_bytes(INPUT_SOURCES[name], float(sys.argv[1])):,} bytes", flush=True
        )
