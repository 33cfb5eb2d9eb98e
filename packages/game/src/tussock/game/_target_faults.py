"""Finds where a frame does not suit a target display."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tussock.draw import Frame
from tussock.values import Rect

from ._app import App
from ._scaling import fit_screen
from ._targets import Target, find_target

MIN_COVERAGE = 0.5


class TargetFault(NamedTuple):
    """One way in which a frame does not suit a target.

    `bounds` is in the target's pixels. `text` is empty for a console or the whole frame.
    """

    kind: Literal["frame too large", "frame too small", "text too large", "text too small"]
    problem: str
    fix: str
    bounds: Rect
    text: str = ""

    def __str__(self) -> str:
        return f"{self.problem} {self.fix}"


def target_faults(app: App, frame: Frame, target: Target | str | None = None) -> list[TargetFault]:
    """Returns where a frame that `app` just drew does not suit a target, by default its own."""
    found = app.target if target is None else find_target(target, app.targets)
    if found is None:
        raise ValueError(f"This game has no target. Name one of {', '.join(app.targets)}.")
    faults = _cell_faults(frame, found) if found.cells else _pixel_faults(app, frame, found)
    return list(dict.fromkeys(faults))


def _cell_faults(frame: Frame, target: Target) -> Iterator[TargetFault]:
    assert target.cells is not None
    (columns, rows), whole = target.cells, Rect(0, 0, *target.size)
    if not frame.consoles:
        problem = "The frame has no console, which is all that a terminal shows."
        yield TargetFault("frame too small", problem, "Give this screen a glyph skin.", whole)
    for drawn in frame.consoles:
        across, down = drawn.columns, drawn.rows
        if across > columns or down > rows:
            problem = f"A console is {across}x{down} cells, and the target has {columns}x{rows}."
            yield TargetFault("frame too large", problem, "Use a smaller console.", whole)


def _pixel_faults(app: App, frame: Frame, target: Target) -> Iterator[TargetFault]:
    (across, down), (width, height) = target.size, (app.width, app.height)
    fit, whole = fit_screen(app.scale_mode, (width, height), target.size), Rect(0, 0, across, down)
    sizes = f"The game is {width}x{height} and the target is {across}x{down}"
    shown = fit.area.intersection(whole)
    if app.scale_mode != "disabled" and (width > across or height > down):
        loss = "cropped" if app.scale_mode == "integer" else "shrunk, and loses pixels"
        fix = f"Make it at most {across}x{down}."
        yield TargetFault("frame too large", f"{sizes}, so it is {loss}.", fix, fit.area)
    elif (cover := shown.width * shown.height / (across * down)) < MIN_COVERAGE:
        fix = "Give it the target's shape, or another scale_mode."
        yield TargetFault("frame too small", f"{sizes}, so it fills {cover:.0%}.", fix, fit.area)

    onto_target = fit.transform @ app.screen_fit.transform.inverse()
    lines = [
        (text.text, onto_target @ text.transform, text.size, Rect(0, 0, text.width, text.height))
        for text in frame.texts
        if text.visible
    ]
    for each in frame.consoles:
        box = Rect(0, 0, each.columns * each.cell[0], each.rows * each.cell[1])
        lines.append(("", onto_target @ each.transform, each.cell[1], box))
    for words, transform, size, box in lines:
        bounds, pixels = transform.bounds(box), size * math.hypot(*transform[4:])
        what = f"{words!r:.60}" if words else "A console"
        if 0 < pixels < target.min_text - 0.01:
            problem = (
                f"{what} is {pixels:.1f} pixels a line, and the target needs {target.min_text:g}."
            )
            fix = f"Give it a size of at least {math.ceil(size * target.min_text / pixels - 1e-3)}."
            yield TargetFault("text too small", problem, fix, bounds, words)
        if bounds.width > shown.width + 1 or bounds.height > shown.height + 1:
            problem = (
                f"{what} takes {bounds.width:.0f}x{bounds.height:.0f} pixels, and the game "
                f"has {shown.width:g}x{shown.height:g} on the target."
            )
            yield TargetFault(
                "text too large", problem, "Make it smaller, or wrap it.", bounds, words
            )
