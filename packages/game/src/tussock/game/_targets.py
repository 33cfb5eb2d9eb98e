"""Targets: the displays that a game is made for, and where a frame does not suit one."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from tussock.draw import MAX_TEXTURE_SIZE, Frame
from tussock.values import Rect

from ._scaling import fit_screen

if TYPE_CHECKING:
    from ._app import App

_LEAST_COVER = 0.5


@dataclass(frozen=True)
class Target:
    """A display of `size` pixels, on which text under `min_text` pixels a line cannot be read.

    `depth` is 24 for full colour, or 1 for black and white. One with `cells` is a terminal of
    that many columns and rows.
    """

    size: tuple[int, int]
    min_text: float = 12
    depth: int = 24
    cells: tuple[int, int] | None = None

    def __post_init__(self) -> None:
        for name, pair in (("size", self.size), ("cells", self.cells or (1, 1))):
            if len(pair) != 2 or not all(
                type(n) is int and 0 < n <= MAX_TEXTURE_SIZE for n in pair
            ):
                raise ValueError(
                    f"{name} is two whole numbers from 1 to {MAX_TEXTURE_SIZE}, not {pair}."
                )
        if self.depth not in (1, 24):
            raise ValueError(f"depth is 24 for colour or 1 for black and white, not {self.depth}.")
        if not 0 <= self.min_text < math.inf:
            raise ValueError(f"min_text is a number of pixels from 0 up, not {self.min_text}.")


def built_in_targets() -> dict[str, Target]:
    return {
        "desktop": Target((1280, 720), min_text=12),
        "handheld": Target((1280, 800), min_text=16),
        "one-bit": Target((400, 240), min_text=14, depth=1),
        "terminal": Target((640, 384), min_text=0, cells=(80, 24)),
    }


class TargetFault(NamedTuple):
    """`bounds` is in the target's pixels. `text` is empty for a console or the whole frame."""

    kind: Literal["frame too large", "frame too small", "text too large", "text too small"]
    problem: str
    fix: str
    bounds: Rect
    text: str = ""

    def __str__(self) -> str:
        return f"{self.problem} {self.fix}"


def target_faults(app: App, frame: Frame, target: Target | str | None = None) -> list[TargetFault]:
    """Where a frame that `app` has just drawn does not suit a target: by default, its own."""
    found = app.target if target is None else app._app_find_target(target)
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
    elif (cover := shown.width * shown.height / (across * down)) < _LEAST_COVER:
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
