"""The results of the ordinary cases, as rows of Markdown."""

from collections.abc import Iterator, Mapping
from statistics import geometric_mean
from typing import NamedTuple

from tables import Goal, goal_rows

from ordinary.groups import CASES, CORE, MORE

WORST_SHOWN = 5


class Result(NamedTuple):
    """The milliseconds of one case at one size."""

    name: str
    size: int
    ours: float
    peers: Mapping[str, float]

    @property
    def ratio(self) -> float:
        return self.ours / min(self.peers.values())

    @property
    def is_usual(self) -> bool:
        return self.size == CASES[self.name].sizes[0]

    @property
    def is_large(self) -> bool:
        return self.size == CASES[self.name].sizes[-1]


def result_row(result: Result) -> str:
    peer = ms = ratio = goal = met = ""
    if result.peers:
        peer = min(result.peers, key=result.peers.__getitem__)
        ms, ratio = f"{result.peers[peer]:.3f}", f"{result.ratio:.2f}"
        if result.is_large:
            most = CASES[result.name].goal
            goal, met = f"{most:g}", "yes" if result.ratio <= most else "NO"
    cells = result.name, f"{result.size:,}", f"{result.ours:.3f}", peer, ms, ratio, goal, met
    return f"| {' | '.join(cells)} |"


def summary_rows(results: Mapping[str, list[Result]]) -> Iterator[str]:
    """Yields the means and the worst cases. A mean has a goal only if no case is missing."""
    for kind, groups, goals in (("core", CORE, (1.0, 1.6)), ("other", MORE, (None, None))):
        compared = [each for group in groups for each in results.get(group, ()) if each.peers]
        large = [each for each in compared if each.is_large]
        usual = [each for each in compared if each.is_usual]
        if len(large) < 2:
            continue
        total = sum(bool(case.peers) for cases in groups.values() for case in cases)
        means = [
            Goal(
                f"geometric mean of {len(some)} at the {size} size",
                geometric_mean(each.ratio for each in some),
                most=most if len(some) == total else None,
            )
            for size, some, most in (("large", large, goals[0]), ("usual", usual, goals[1]))
            if some
        ]
        yield f"\n### The {kind} cases: Tussock's time over the fastest peer's"
        yield from goal_rows(means)
        worst = sorted(large, key=lambda each: each.ratio, reverse=True)[:WORST_SHOWN]
        yield (
            f"\nAt the large size, Tussock is the faster in {sum(r.ratio < 1 for r in large)} of "
            f"{len(large)}. The worst are {', '.join(f'{r.name} ({r.ratio:.2f})' for r in worst)}."
        )


def report_rows(results: Mapping[str, list[Result]], measures: list[Goal]) -> Iterator[str]:
    yield from summary_rows(results)
    for group, rows in results.items():
        yield f"\n### {'Core' if group in CORE else 'Other'} cases: {group}\n"
        yield "| Case | Size | Tussock ms | Fastest peer | Its ms | Ratio | Goal | Met |"
        yield "|---|--:|--:|---|--:|--:|--:|---|"
        yield from map(result_row, rows)
    if measures:
        yield "\n### Measures with no peer"
        yield from goal_rows(measures)
