"""Times cases side by side, taking turns so that noise hits all."""

import importlib
import multiprocessing
import statistics
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.connection import Connection
from typing import NamedTuple, TypeVar

from scene import Case

_WARM_UP_FRAMES = 3
_TURN_SECONDS = 0.6
MIN_FRAMES = 3
_SHORT_WARM_UP_FRAMES = 2
_SHORT_TURN_MS = 50
_SHORT_TURN_MAX_FRAMES = 40

T = TypeVar("T")

Recipe = tuple[str, *tuple[object, ...]]
"""`module:function`, and the arguments with which it makes a Case."""


class Timing(NamedTuple):
    """Milliseconds a frame: the mean within a turn, then the median over the turns."""

    cpu: float
    wall: float
    spread: float
    """The gap between the slowest and fastest turn's CPU time, as a share of the median."""
    device: str


def measure(recipes: Mapping[str, Recipe], turns: int) -> dict[str, Timing]:
    """Times each case in a process of its own."""
    context = multiprocessing.get_context("spawn")
    pipes, workers, devices = {}, [], {}
    try:
        for name, recipe in recipes.items():
            pipes[name], theirs = context.Pipe()
            workers.append(context.Process(target=_serve, args=(recipe, theirs), daemon=True))
            workers[-1].start()
            theirs.close()
            devices[name] = pipes[name].recv()
        results: dict[str, list[tuple[float, float]]] = {name: [] for name in recipes}
        for _ in range(turns):
            for name, pipe in pipes.items():
                pipe.send(None)
                results[name].append(pipe.recv())
    finally:
        for worker in workers:
            worker.kill()
            worker.join()
    return {name: summary(taken, devices[name]) for name, taken in results.items()}


def measure_together(frames: Mapping[str, Callable[[], object]], turns: int) -> dict[str, float]:
    """Times cases in this process, in short turns, which suits a suite of hundreds.

    Returns each one's CPU milliseconds: the median frame of its fastest turn.
    """
    for frame in frames.values():
        for _ in range(_SHORT_WARM_UP_FRAMES):
            frame()
    taken = [{name: _short_turn(frame) for name, frame in frames.items()} for _ in range(turns)]
    return {name: min(turn[name] for turn in taken) for name in frames}


def frame_time(frame: Callable[[], object]) -> float:
    """Returns the milliseconds of this thread's CPU time that one call takes."""
    began = time.thread_time()
    frame()
    return (time.thread_time() - began) * 1000


def in_new_process(function: Callable[..., T], *arguments: object) -> T:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def summary(turns: list[tuple[float, float]], device: str = "") -> Timing:
    """Returns the Timing of a list of turns' CPU and wall milliseconds."""
    cpu, wall = zip(*turns, strict=True)
    middle = statistics.median(cpu)
    return Timing(middle, statistics.median(wall), (max(cpu) - min(cpu)) / middle, device)


def build(recipe: Recipe) -> Case:
    module, function = recipe[0].split(":")
    case: Case = getattr(importlib.import_module(module), function)(*recipe[1:])
    return case


def _short_turn(frame: Callable[[], object]) -> float:
    taken: list[float] = []
    while len(taken) < _SHORT_TURN_MAX_FRAMES:
        taken.append(frame_time(frame))
        if sum(taken) >= _SHORT_TURN_MS * (1 if len(taken) >= MIN_FRAMES else 2):
            break
    return statistics.median(taken)


def _serve(recipe: Recipe, pipe: Connection) -> None:
    case = build(recipe)
    for _ in range(_WARM_UP_FRAMES):
        case.frame()
    case.finish()
    pipe.send(case.device)
    while True:
        pipe.recv()
        frames, wall, cpu = 0, time.perf_counter(), time.thread_time()
        while frames < MIN_FRAMES or time.perf_counter() - wall < _TURN_SECONDS:
            case.frame()
            frames += 1
        cpu = time.thread_time() - cpu
        case.finish()
        pipe.send((cpu / frames * 1000, (time.perf_counter() - wall) / frames * 1000))
