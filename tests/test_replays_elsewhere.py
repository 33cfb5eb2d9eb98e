"""A run that is paced by a clock plays the same in another process, with other string hashes."""

import os
import random
import subprocess
import sys

import tussock_delve
from tussock.testing import Harness

TUSSOCK = sys.executable, "-c", "from tussock.cli import main; main()"
DRIFT = """
from tussock.game import App

app = App(width=8, height=8, pacing="variable")
state = {"x": 0.0, "held": set()}
app.watch_state(lambda: state)
app.on.key_pressed(lambda key: state["held"].add(key.name))
app.on.update(lambda dt: state.update(x=state["x"] + dt * app.is_down("Right")))
app.on.stop(lambda: print(repr(state["x"])))
"""


def replay_elsewhere(harness, folder, *target):
    path = harness.recording().save(folder / "run.replay")
    command = *TUSSOCK, "replay", path, *target, "--headless"
    other = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    env = os.environ | {"PYTHONHASHSEED": other}
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_delve_which_sleeps_between_turns(tmp_path):
    chance = random.Random(1)
    with Harness(tussock_delve.create(), skin="glyphs", seed=11, record=True) as h:
        for key in ["Enter", *chance.choices(["Left", "Right", "Up", "Down", "X"], k=12)]:
            h.press(key)
            h.frame(chance.uniform(0.001, 0.03))
            h.release(key)
            h.frame(chance.uniform(0.001, 0.03))
            h.wait(chance.uniform(0, 1))
            h.frame(chance.uniform(0, 2))
        assert h.stack[0] == "floor 1"
        assert h.asleep
    ticks = h.game.clock.ticks
    assert replay_elsewhere(h, tmp_path) == [f"Played {ticks} ticks, each as it was recorded."]


def test_an_app_whose_steps_vary(tmp_path):
    (tmp_path / "drift.py").write_text(DRIFT)
    exec(DRIFT, names := {"__name__": "drift"})
    chance = random.Random(2)
    with Harness(names["app"], record=True) as h:
        for _ in range(200):
            chance.choice([h.press, h.release])(chance.choice(["Right", "A", "B", "C"]))
            h.frame(chance.uniform(0.001, 0.03))
    assert names["state"]["x"] > 0
    assert replay_elsewhere(h, tmp_path, "drift.py") == [
        repr(names["state"]["x"]),
        "Played 200 ticks, each as it was recorded.",
    ]
