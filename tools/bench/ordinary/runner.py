"""Chooses ordinary cases by name, and times each group of them in a new process."""

import gc
import os
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unittest.mock import patch

from measure import in_new_process, measure_together
from tables import Goal

from ordinary.budgets import MEASURES
from ordinary.groups import CASES, CORE, GROUPS, MORE
from ordinary.inputs import OPENED
from ordinary.report import Result, report_rows, result_row

TURNS = 3
ENVIRONMENT = {"LP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
"""Idle threads of the emulated GPU and of NumPy would otherwise compete with the one timed."""
if sys.platform == "linux":
    ENVIRONMENT["ARCADE_HEADLESS"] = "True"
SETS = {"core": list(CORE), "other": list(MORE), "measures": list(MEASURES)}


class Choice(NamedTuple):
    cases: dict[str, list[tuple[str, int]]]
    """The name and size of each case to run, by group."""
    measures: list[str]


def choose(words: Sequence[str]) -> Choice:
    """Reads the names of sets, groups, measures and cases. A case may end in `:size`.

    No words choose everything. An unknown one raises ValueError.
    """
    choice = Choice({}, [])
    group_of = {case.name: group for group, cases in GROUPS.items() for case in cases}
    for word in [each for given in words or SETS for each in SETS.get(given, [given])]:
        name, colon, size = word.partition(":")
        if word in MEASURES:
            choice.measures.append(word)
        elif word in GROUPS or (name in CASES and (size.isdecimal() or not colon)):
            for case in GROUPS.get(word) or [CASES[name]]:
                sizes = [int(size)] if size else case.sizes
                chosen = choice.cases.setdefault(group_of[case.name], [])
                chosen += [(case.name, each) for each in sizes if (case.name, each) not in chosen]
        else:
            known = ", ".join([*SETS, *GROUPS, *MEASURES, *CASES])
            raise ValueError(f"{word!r} is not one of these, or a case with :size: {known}")
    return choice


def ordinary_rows(choice: Choice, turns: int) -> Iterator[str]:
    with patch.dict(os.environ, ENVIRONMENT):
        results = {
            group: in_new_process(_time_cases, cases, turns)
            for group, cases in choice.cases.items()
        }
        goals = [goal for name in choice.measures for goal in in_new_process(_take, name, turns)]
    return report_rows(results, goals)


def _time_cases(cases: list[tuple[str, int]], turns: int) -> list[Result]:
    results = []
    for name, size in cases:
        case = CASES[name]
        with OPENED:
            sides = {"Tussock": case.ours, **case.peers}
            ms = measure_together({who: build(size) for who, build in sides.items()}, turns)
        gc.collect()
        results.append(Result(name, size, ms.pop("Tussock"), ms))
        if len(cases) > len(case.sizes):  # The report comes only at the end, so show progress.
            print(result_row(results[-1]), file=sys.stderr, flush=True)
    return results


def _take(measure: str, turns: int) -> list[Goal]:
    return list(MEASURES[measure](turns))
