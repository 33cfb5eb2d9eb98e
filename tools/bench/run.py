"""Measures Tussock beside its peers, and prints Markdown. `nox -s bench -- swarm` runs one.

The words after `ordinary` choose among its cases: `ordinary core`, `ordinary sprites`,
`ordinary tweens` or `ordinary tweens:5000`.
"""

import argparse
import os
import platform
from collections.abc import Iterator
from importlib.metadata import version

from measure import measure
from ordinary import runner
from tables import Goal, goal_rows, timing_rows
from workloads import PEERS, WORKLOADS

TURNS = 9


def memory_goals() -> list[Goal]:
    from memory import bytes_per_sprite, growth

    resident, objects = growth()
    return [
        Goal("bytes a Sprite node", bytes_per_sprite(), most=1000),
        Goal("resident MB gained over 10,000 frames", resident / 1e6, most=1),
        Goal("Python objects gained over 10,000 frames", objects, most=100),
    ]


def realtime_goals(seconds: float) -> list[Goal]:
    from cases_realtime import LOADS, listen

    goals = []
    for load in LOADS:
        heard = listen(load, seconds)
        goals += [
            Goal(f"{load}: dropouts", heard.dropouts + heard.clicks_lost, most=0),
            Goal(f"{load}: ms of silence", heard.silent_ms),
            Goal(f"{load}: median ms of latency", heard.median_latency_ms),
            Goal(f"{load}: worst ms of latency", heard.worst_latency_ms, most=50),
            Goal(f"{load}: ms of the game's longest step", heard.longest_work_ms),
        ]
    return goals


def start_rows(turns: int) -> Iterator[str]:
    from cases_start import HELP, start_times

    timings = start_times(turns)
    ours, arcade = timings["Tussock"], timings["arcade"]
    yield from timing_rows(timings)
    yield from goal_rows(
        [
            Goal("Tussock / arcade, wall", ours.wall / arcade.wall, most=1),
            Goal("Tussock / arcade, CPU", ours.cpu / arcade.cpu),
            Goal("Tussock / pygame-ce, wall", ours.wall / timings["pygame-ce"].wall),
            Goal(f"wall ms of {HELP}", timings[HELP].wall, most=200),
        ]
    )


def replay_goals() -> list[Goal]:
    from cases_replay import INPUT_SOURCES, microseconds_a_tick, replay_bytes

    recorded, bare = microseconds_a_tick()
    return [
        Goal("µs a tick of meadow, not recorded", bare),
        Goal("µs that recording adds", recorded - bare),
        *(
            Goal(f"kB for an hour of meadow: {name}", replay_bytes(hand) / 1000, most=1000)
            for name, hand in INPUT_SOURCES.items()
        ),
    ]


def main() -> None:
    names = ["ordinary", *WORKLOADS, "start", "replay", "mixer", "memory", "realtime"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("works", nargs="*", help=f"any of {', '.join(names)}; by default, all")
    parser.add_argument(
        "--turns",
        type=int,
        help=f"how many times each case is timed: {TURNS}, or {runner.TURNS} in ordinary",
    )
    arguments = parser.parse_args()
    words, turns = arguments.works, arguments.turns or TURNS
    split = words.index("ordinary") + 1 if "ordinary" in words else len(words)
    if unknown := set(words[:split]) - set(names):
        parser.error(f"unknown work: {', '.join(sorted(unknown))}")
    try:
        choice = runner.choose(words[split:])
    except ValueError as error:
        parser.error(str(error))

    libraries = ", ".join(
        f"{name} {version(name)}" for name in ("numpy", "wgpu", *PEERS, "pymunk", "tcod")
    )
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}, {libraries}")
    for name in words[:split] or names:
        if name == "ordinary":
            rows = runner.ordinary_rows(choice, arguments.turns or runner.TURNS)
            print(*rows, sep="\n", flush=True)
            continue
        if name == "start":
            print("\n### Starting\n", *start_rows(turns), sep="\n", flush=True)
            continue
        if name == "replay":
            print("\n### Replays", *goal_rows(replay_goals()), sep="\n", flush=True)
            continue
        if name == "mixer":
            from cases_audio import measures

            rows = goal_rows([Goal(what, value, most=most) for what, value, most in measures()])
            print("\n### The mixer", *rows, sep="\n", flush=True)
            continue
        if name == "memory":
            print("\n### Memory", *goal_rows(memory_goals()), sep="\n", flush=True)
            continue
        if name == "realtime":
            print("\n### 60 s of sound", *goal_rows(realtime_goals(60)), sep="\n", flush=True)
            continue
        if name == "routes" and "TUSSOCK_CORPUS" not in os.environ:
            print("\nRoutes are left out: set TUSSOCK_CORPUS to the folder that holds routes/.")
            continue
        work = WORKLOADS[name]
        timings = measure(work.recipes, turns)
        goals = work.goals({case: timing.cpu for case, timing in timings.items()})
        print(
            f"\n### {work.title}\n", *timing_rows(timings), *goal_rows(goals), sep="\n", flush=True
        )


if __name__ == "__main__":
    main()
