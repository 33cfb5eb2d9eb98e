"""The measures that have no peer: one sprite, the demos, the worst frame, recording and imports."""

import gc
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial

from measure import frame_time, measure_together
from scene import DT, HEIGHT, WIDTH
from tables import Goal

import tussock_arena
import tussock_ember
import tussock_meadow
from ordinary import ours
from ordinary.comparison import Frame, warmed
from ordinary.effects import stock_effects
from ordinary.inputs import OPENED
from ordinary.shading import shader_costs
from ordinary.survivors import survivors
from tussock.game import Game
from tussock.scenegraph import Node2D
from tussock.testing import Harness
from tussock_arena.autopilot import Autopilot as ArenaPilot
from tussock_ember.autopilot import Autopilot as EmberPilot
from tussock_meadow.autopilot import Autopilot as MeadowPilot

DEMO_GOALS = {("meadow", 4, False): 4, ("arena", 4, False): 4, ("meadow", 1, True): 16}
"""Milliseconds, by the demo, its players and whether it is drawn by render-soft."""
IMPORTS = "tussock.game", "tussock.game, tussock.ui, tussock.tiles", "numpy", "pygame", "arcade"
RECORDED_TICKS = 51


def _demo(create: Callable[..., Game], soft: bool) -> Harness:
    game = create(width=WIDTH, height=HEIGHT) if soft else create(width=640, height=360)
    renderer = "soft" if soft else ours.gpu_renderer
    return OPENED.enter_context(Harness(game, renderer=renderer, record=True))


def meadow(players: int, soft: bool) -> Frame:
    """Everyone walks, from three seconds into the game."""
    harness = _demo(tussock_meadow.create, soft)
    pilots = MeadowPilot(harness, players)
    pilots.finish(seconds=3)
    harness.press("Right")
    for pad in pilots.pads:
        pad.stick(0.5, 0.7)
    harness.frame(DT / 2)
    return harness.frame


def arena(players: int, soft: bool, seconds: float = 45) -> Frame:
    """Everyone flies, from some seconds into a round."""
    harness = _demo(tussock_arena.create, soft)
    pilots = ArenaPilot(harness, players)
    pilots.fly(seconds=seconds)
    harness.frame(DT / 2)

    def frame() -> None:
        if harness.game.clock.ticks % 10 == 0:
            pilots.steer()
        harness.frame()

    return frame


def one_sprite(turns: int) -> Iterator[Goal]:
    with OPENED:
        ms = measure_together({"frame": ours.crowd(ours.Drifter)(1)}, turns)["frame"]
    yield Goal("ms of a frame with one sprite", ms, most=0.35)


def demos(turns: int) -> Iterator[Goal]:
    for name, build in (("meadow", meadow), ("arena", arena)):
        for players in (1, 4):
            for soft, frames in ((False, 120), (True, 20)):
                with OPENED:
                    frame = build(players, soft)
                    taken = [frame_time(frame) for _ in range(3 + frames)][3:]
                where = "soft at 1280x720" if soft else "wgpu at 640x360"
                what = f"{name} for {players} on {where}"
                most = DEMO_GOALS.get((name, players, soft))
                yield Goal(f"{what}: median ms", statistics.median(taken), most=most)
                yield Goal(f"{what}: worst ms", max(taken))


def ember_rooms(turns: int) -> Iterator[Goal]:
    """Plays ember to its end, and times the last few frames of each second in every room."""
    taken: dict[str, list[float]] = {}
    with OPENED:
        harness = _demo(tussock_ember.create, soft=False)
        pilot = EmberPilot(harness)
        harness.frame(DT / 2)
        while not pilot.has_won():
            pilot.steer()
            if (tick := harness.game.clock.ticks % 60) < 54:
                harness.step()
            else:
                ms = frame_time(harness.frame)
                # The first frames after a gap rebuild what a running game would have kept.
                taken.setdefault(pilot.room, []).extend([ms] * (tick > 55))
    for room, times in taken.items():
        yield Goal(
            f"ember's {room} on wgpu at 640x360: median ms", statistics.median(times), most=4
        )


def worst_frame(turns: int) -> Iterator[Goal]:
    """Measures 3,000 frames of survivors, with the garbage collector running."""
    collections: list[float] = []

    def time_collection(phase: str, info: dict[str, int]) -> None:
        now = time.thread_time() * 1000
        collections.append(now if phase == "start" else now - collections.pop())

    with OPENED:
        frame = warmed(survivors, 60)(1000)
        gc.callbacks.append(time_collection)
        taken = [frame_time(frame) for _ in range(3000)]
        gc.callbacks.remove(time_collection)
        full = frame_time(gc.collect)
    median, what = statistics.median(taken), "survivors with 1,000 enemies"
    yield Goal(f"{what}: median ms", median)
    yield Goal(f"{what}: ms of the worst frame in 3,000 above that", max(taken) - median, most=4)
    yield Goal(f"{what}: ms of the longest collection in them", max(collections, default=0))
    yield Goal(f"{what}: ms of a full collection", full)


def ticks(count: int, record: bool) -> Frame:
    root = ours.filled(Node2D(), ours.Drifter, count)
    return partial(ours.start(root, soft=count < 100, record=record).step, RECORDED_TICKS)


def recording(turns: int) -> Iterator[Goal]:
    for count, most in ((20, None), (1400, 1.25), (10_000, None)):
        with OPENED:
            ms = measure_together(
                {"bare": ticks(count, False), "recorded": ticks(count, True)}, turns
            )
        what = f"a tick of {count:,} sprites, recorded / not recorded"
        yield Goal(what, ms["recorded"] / ms["bare"], most=most)


def imports(turns: int) -> Iterator[Goal]:
    for names in IMPORTS:
        code = f"from time import thread_time as now; t = now(); import {names}; print(now() - t)"
        runs = (subprocess.check_output([sys.executable, "-c", code]) for _ in range(turns))
        yield Goal(f"ms of `import {names}`", min(float(out.split()[-1]) for out in runs) * 1000)


MEASURES = {
    each.__name__: each
    for each in (
        one_sprite,
        demos,
        ember_rooms,
        worst_frame,
        recording,
        imports,
        shader_costs,
        stock_effects,
    )
}
"""Each is given the number of turns, which those that play a fixed run of frames do not use."""
