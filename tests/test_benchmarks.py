"""The benchmark's ordinary cases still run. Nothing here is timed, and no peer is imported."""

import json
import subprocess
import sys
from pathlib import Path

BENCH = Path(__file__).parents[1] / "tools" / "bench"

# The benchmark's modules have bare names, such as `scene`, so they get a process of their own.
RUN_EACH_CASE = """
import json, sys

sys.modules.update(dict.fromkeys(["arcade", "esper", "pygame", "pyglet", "tcod"]))

from ordinary import budgets, effects, ours, report, runner
from ordinary.groups import CASES
from ordinary.inputs import OPENED

ours.gpu_renderer = "soft"
results = {}
for group, chosen in runner.choose([]).cases.items():
    for name in dict(chosen):
        print(name, file=sys.stderr)
        with OPENED:
            CASES[name].ours(min(16, *CASES[name].sizes))()
    # Tussock is said to take twice a peer's time at the usual size, and half at the large one.
    results[group] = [
        report.Result(name, size, 1 if size == CASES[name].sizes[-1] else 4, {"a": 2, "b": 3})
        for name, size in chosen
    ]
with OPENED:
    budgets.meadow(1, soft=False)()
    budgets.arena(1, soft=False, seconds=0.1)()
    effects.with_effects(lambda: [effects.Bloom()], 4)()
    budgets.ticks(2, record=True)()
print(json.dumps(list(report.report_rows(results, []))))
"""


def test_every_case_runs_a_frame_and_is_reported():
    command = [sys.executable, "-c", RUN_EACH_CASE]
    run = subprocess.run(command, cwd=BENCH, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr[-3000:]
    rows = json.loads(run.stdout)
    assert "| geometric mean of 45 at the large size | 0.50 | at most 1.0 | yes |" in rows
    assert "| xy | 1,000 | 4.000 | a | 2.000 | 2.00 |  |  |" in rows
    assert "| xy | 10,000 | 1.000 | a | 2.000 | 0.50 | 0.45 | NO |" in rows
