"""Runs a build from start to end, and reports its progress."""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from rich.console import Console
from rich.text import Text

from tussock.values import TussockError

from .._terminal import harmless
from .freeze import CONTENTS, freeze, require_pyinstaller
from .output import check_replaceable, put_in_place, size_of
from .plan import Plan
from .verify import play, why_no_window

_NAMES_SHOWN = 5


def list_plan(plan: Plan) -> None:
    for path in plan.files:
        _echo(plan.place(path))
    _echo(f"Locale data: {' '.join(plan.locales)}")
    _note_left_out(plan)


def run_build(plan: Plan, out: Path) -> None:
    """Builds the game into `out`, which changes only once the new build has passed its trial."""
    out = out.resolve()
    try:
        check_replaceable(out)
        require_pyinstaller()
        _echo(f"Building {plan.name}, with {len(plan.files)} files of its own.")
        _note_left_out(plan)
        out.parent.mkdir(parents=True, exist_ok=True)
        # Beside the result, so that putting it in place is a rename.
        with tempfile.TemporaryDirectory(
            prefix=".tussock-building-", dir=out.parent, ignore_cleanup_errors=True
        ) as work:
            executable = _freeze_and_verify(plan, Path(work))
            put_in_place(executable.parent, out, Path(work, "replaced"))
    except OSError as error:
        raise TussockError(f"{str(out)!r} cannot be built: {error}") from None
    parts = sorted((size_of(path), path.name) for path in (out / CONTENTS).iterdir())[::-1]
    largest = ", ".join(f"{name} {size / 1e6:.0f}" for size, name in parts[:_NAMES_SHOWN])
    _echo(f"Built {out}: {size_of(out) / 1e6:.0f} MB ({largest}).")
    _echo(f"Give players the whole folder. They run {executable.name}.")


def _freeze_and_verify(plan: Plan, work: Path) -> Path:
    with _step("Freezing") as progress:
        executable = freeze(plan, work, progress)
    with _step("Playing it with no display"):
        lines = play(plan, executable, window=False)
    for line in lines:
        _echo(f"  {line}")
    if reason := why_no_window(plan):
        _echo(f"It was not tried in a window. {reason}")
    else:
        with _step(f"Playing it in a {'terminal' if plan.in_terminal else 'window'}"):
            lines = play(plan, executable, window=True)
        for line in lines:
            _echo(f"  {line}")
    shutil.rmtree(executable.parent / CONTENTS / "trial")
    return executable


@contextmanager
def _step(title: str) -> Iterator[Callable[[str], None]]:
    """Shows a step's progress: a spinner in a terminal, or a line for each stage in a log."""
    console, began = Console(), time.monotonic()
    if console.is_terminal:
        with console.status(Text(title)) as status:
            yield lambda stage: status.update(Text(f"{title}: {stage}"))
    else:
        _echo(f"{title}...")
        yield lambda stage: _echo(f"  {stage}")
    _echo(f"{title} took {time.monotonic() - began:.0f} s.")


def _note_left_out(plan: Plan) -> None:
    if plan.withheld:
        _echo(
            f"Left out as keys or passwords: {', '.join(map(plan.place, plan.withheld))}. "
            "Only a file's own name in `include` ships it."
        )
    if plan.left_out:
        names = ", ".join(map(plan.place, plan.left_out[:_NAMES_SHOWN]))
        more = len(plan.left_out) - _NAMES_SHOWN
        _echo(
            f"Left out: {names}{f' and {more} more' if more > 0 else ''}. "
            "Name any that the game reads in `include`, under [tool.tussock.build]."
        )


def _echo(line: str) -> None:
    click.echo(harmless(line))
