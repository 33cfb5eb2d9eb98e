"""Timings and goals, as rows of Markdown."""

from collections.abc import Iterator
from typing import NamedTuple

from measure import Timing


class Goal(NamedTuple):
    what: str
    value: float
    least: float | None = None
    most: float | None = None


def timing_rows(timings: dict[str, Timing]) -> Iterator[str]:
    yield "| Case | CPU ms | Wall ms | Spread | Device |\n|---|--:|--:|--:|---|"
    for name, (cpu, wall, spread, device) in timings.items():
        yield f"| {name} | {cpu:.2f} | {wall:.1f} | {spread:.0%} | {device} |"


def goal_rows(goals: list[Goal]) -> Iterator[str]:
    yield "\n| Measure | Value | Goal | Met |\n|---|--:|---|---|"
    for what, value, least, most in goals:
        goal = met = ""
        if least is not None:
            goal, met = f"at least {least}", "yes" if value >= least else "NO"
        elif most is not None:
            goal, met = f"at most {most}", "yes" if value <= most else "NO"
        yield f"| {what} | {value:,.2f} | {goal} | {met} |"
