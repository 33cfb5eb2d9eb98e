"""Paints one Menu or Hud. What stands still is baked, and what moves is drawn as it is."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tussock.draw import Canvas, Recording
from tussock.values import Rect, Transform, overrides

from .widget import Widget

_IN_PLACE = Transform()
_REST_FRAMES = 40
"""A widget that has not changed for this long is baked again. It outlasts a caret's blink."""


class Stroke(NamedTuple):
    """One call that paints, with where it goes in the root's coordinates."""

    widget: Widget
    paint: Callable[[Widget, Canvas], None]
    transform: Transform
    opacity: float
    clip: Rect | None
    size: tuple[float, float]


class _Run(NamedTuple):
    strokes: tuple[Stroke, ...]
    baked: Recording | None


class Painter:
    """An idle screen costs one replay for each clip in it, however many widgets it has."""

    def __init__(self) -> None:
        self._runs: list[_Run] = []
        self._stale = True
        self._transform: Transform | None = None
        self._frames = self._review_at = self._moving_until = 0

    def restack(self) -> None:
        self._stale = True

    def draw(self, root: Widget, canvas: Canvas) -> None:
        self._frames += 1
        transform = canvas.transform
        if not transform.determinant:
            return
        if transform != self._transform:
            if self._transform is not None:
                self._moving_until = self._frames + _REST_FRAMES
            self._transform, self._stale = transform, True
            self._runs = [run._replace(baked=None) for run in self._runs]
        if self._stale or self._frames == self._review_at:
            self._plan(root, canvas, transform)
        for strokes, baked in self._runs:
            clip = strokes[0].clip
            with nullcontext() if clip is None else canvas.clipped(*clip):
                if baked is None:
                    paint_strokes(strokes, canvas)
                elif transform == _IN_PLACE:
                    canvas.recording(baked)
                else:
                    with canvas.transformed(transform.inverse()):
                        canvas.recording(baked)

    def _plan(self, root: Widget, canvas: Canvas, transform: Transform) -> None:
        self._stale = False
        strokes = list(strokes_of(root, Transform(), 1.0, None))
        before = {stroke for run in self._runs for stroke in run.strokes}
        known = {stroke.widget for stroke in before}
        altered = {stroke.widget for stroke in strokes if stroke not in before}
        resting = self._frames >= self._review_at
        moving = self._frames < self._moving_until
        for widget in {stroke.widget for stroke in strokes}:
            stirred = widget._widget_changed or widget in altered
            lingers = widget._widget_live and not resting
            widget._widget_live = moving or (widget in known and (stirred or lingers))
            widget._widget_changed = stirred and lingers
        # What scrolls into sight moves on with its neighbours, so baking it would be wasted.
        busy = {stroke.clip for stroke in strokes if stroke.widget._widget_live} - {None}
        for stroke in strokes:
            if stroke.clip in busy and stroke.widget not in known:
                stroke.widget._widget_live = True
        for widget in known.difference(stroke.widget for stroke in strokes):
            widget._widget_live = False
        kept = {run.strokes: run.baked for run in self._runs if run.baked}
        self._runs = []
        for (live, _), group in groupby(strokes, attrgetter("widget._widget_live", "clip")):
            run = tuple(group)
            baked = None if live else kept.get(run) or _bake(run, canvas, transform)
            self._runs.append(_Run(run, baked))
            if live and self._frames >= self._review_at:
                self._review_at = self._frames + _REST_FRAMES


def strokes_of(
    widget: Widget, transform: Transform, opacity: float, clip: Rect | None
) -> Iterator[Stroke]:
    kind, size = type(widget), (widget.width, widget.height)
    in_sight = clip is None or transform.bounds(widget.rect.grown(4)).overlaps(clip)
    if in_sight and widget.look.back is not None:
        yield Stroke(widget, _paint_back, transform, opacity, clip, size)
    inside = clip
    if (own := widget.clip_rect) is not None:
        inside = transform.bounds(own) if clip is None else transform.bounds(own).intersection(clip)
    if not in_sight:
        return
    if overrides(kind, "on_paint"):
        yield Stroke(widget, kind.on_paint, transform, opacity, inside, size)
    for child in sorted(widget.widgets, key=attrgetter("z")):
        yield from strokes_of(child, transform @ child.transform, opacity * child.opacity, inside)
    if overrides(kind, "on_paint_over"):
        yield Stroke(widget, kind.on_paint_over, transform, opacity, clip, size)


def _paint_back(widget: Widget, canvas: Canvas) -> None:
    widget.look.draw(canvas, widget.rect)


def paint_strokes(strokes: tuple[Stroke, ...], canvas: Canvas) -> None:
    for widget, paint, transform, opacity, _, _ in strokes:
        with canvas.transformed(transform):
            if opacity == 1:
                paint(widget, canvas)
            else:
                with canvas.faded(opacity):
                    paint(widget, canvas)


def _bake(strokes: tuple[Stroke, ...], canvas: Canvas, transform: Transform) -> Recording:
    """In the target's own pixels, so that glyphs land exactly where they do when not baked."""
    with (
        canvas.transformed(transform.inverse()),
        canvas.record() as recording,
        canvas.transformed(transform),
    ):
        paint_strokes(strokes, canvas)
    return recording
