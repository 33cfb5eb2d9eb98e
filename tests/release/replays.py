"""`record RELEASE FOLDER` plays every app and example at random, and keeps the replays there.

`play RELEASE FOLDER` plays those to their ends, and prints as JSON which ones played differently.
"""

import importlib
import json
import runpy
import sys
from functools import partial
from pathlib import Path

from tussock.game import DesyncError, Replay
from tussock.testing import Harness

APPS = {"arena": 600, "delve": 600, "garden": 600, "meadow": 600}
CROWDED = {"bunnymark": 20, "ecs_boids": 20}


def example(path):
    names = runpy.run_path(str(path))
    return names["create"]() if "create" in names else names["app"]


def record(name, create, file):
    games = []

    def create_and_keep():
        games.append(create())
        return games[-1]

    crash = Harness.find_crash(create_and_keep, (APPS | CROWDED).get(name, 200), seed=1)
    assert crash is None, crash
    max((game.recording() for game in games), key=lambda replay: replay.ticks).save(file)


def play(create, file):
    """Returns how it parted from the recording, if it did."""
    try:
        with Harness.replay(create, file) as h:
            assert h.recording().ticks == Replay.load(file).ticks > 0
    except DesyncError as error:
        Harness.replay(create, file, check=False).close()
        return str(error)
    return None


if __name__ == "__main__":
    verb, release, folder = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    games = {name: importlib.import_module(f"tussock_{name}").create for name in APPS}
    games |= {path.stem: partial(example, path) for path in release.glob("apps/examples/*.py")}
    differences = {}
    for name, create in sorted(games.items()):
        if verb == "record":
            record(name, create, folder / f"{name}.replay")
        elif difference := play(create, folder / f"{name}.replay"):
            differences[name] = difference
    print(json.dumps(differences))
