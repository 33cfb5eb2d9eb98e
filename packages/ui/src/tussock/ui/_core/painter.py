"""Draws a list of paint calls, and bakes those that stay the same into recordings."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import nullcontext
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tussock.draw import Canvas, Recording, Shader
from tussock.values import Rect, Transform

_IDENTITY = Transform()
REBAKE_FRAMES = 40
"""A widget that has not changed for this long is baked again. It outlasts a caret's blink."""


class PaintState:
    """What a Painter knows of one widget."""

    __slots__ = ("changed", "live", "styling")

    def __init__(self) -> None:
        self.changed = False
        """Whether it has asked for a repaint since the painter last looked."""
        self.live = False
        """Whether it is painted in every frame, as it changed a short while ago."""
        self.styling: tuple[object, ...] = ()
        """The scale, opacity, z and shader that its paint calls were listed with."""


class PaintCall(NamedTuple):
    """One call that paints part of a widget, and where that goes in the root's coordinates."""

    state: PaintState
    paint: Callable[[Canvas], None]
    transform: Transform
    opacity: float
    clip: Rect | None
    size: tuple[float, float]
    shader: Shader | None = None


class _Run(NamedTuple):
    """Consecutive calls with one clip and shader, and their recording unless they are live."""

    calls: tuple[PaintCall, ...]
    baked: Recording | None


class Painter:
    """Paints one Menu or Hud. While idle, that costs one recording for each clip in it."""

    def __init__(self) -> None:
        self._runs: list[_Run] = []
        self._stale = True
        self._transform: Transform | None = None
        self._inverse = _IDENTITY
        self._frames = self._review_at = self._moving_until = 0

    def invalidate(self) -> None:
        """Has the next draw list the calls again."""
        self._stale = True

    def draw(self, canvas: Canvas, list_calls: Callable[[], Iterable[PaintCall]]) -> None:
        self._frames += 1
        transform = canvas.transform
        if not transform.determinant:
            return
        if transform != self._transform:
            if self._transform is not None:
                self._moving_until = self._frames + REBAKE_FRAMES
            self._transform, self._inverse, self._stale = transform, transform.inverse(), True
            self._runs = [run._replace(baked=None) for run in self._runs]
        if self._stale or self._frames == self._review_at:
            self._stale = False
            self._rebuild_runs(list(list_calls()), canvas, transform)
        for calls, baked in self._runs:
            clip, shader = calls[0].clip, calls[0].shader
            with (
                nullcontext() if clip is None else canvas.clipped(*clip),
                nullcontext() if shader is None else canvas.shaded(shader),
            ):
                if baked is None or baked.shaders_changed:
                    paint_all(calls, canvas)
                elif transform == _IDENTITY:
                    canvas.recording(baked)
                else:
                    with canvas.transformed(self._inverse):
                        canvas.recording(baked)

    def _rebuild_runs(self, calls: list[PaintCall], canvas: Canvas, transform: Transform) -> None:
        self._choose_live(calls)
        kept = {run.calls: run.baked for run in self._runs if run.baked}
        self._runs = []
        for (live, *_), group in groupby(calls, attrgetter("state.live", "clip", "shader")):
            run = tuple(group)
            baked = None if live else kept.get(run) or _bake(run, canvas, transform)
            self._runs.append(_Run(run, baked))
            if live and self._frames >= self._review_at:
                self._review_at = self._frames + REBAKE_FRAMES

    def _choose_live(self, calls: list[PaintCall]) -> None:
        """Decides which widgets are painted in every frame, and which are baked."""
        before = {call for run in self._runs for call in run.calls}
        known, shown = {call.state for call in before}, {call.state for call in calls}
        altered = {call.state for call in calls if call not in before}
        is_review, is_moving = self._frames >= self._review_at, self._frames < self._moving_until
        for state in shown:
            changed, stays_live = state.changed or state in altered, state.live and not is_review
            state.live = is_moving or (state in known and (changed or stays_live))
            state.changed = changed and stays_live
        # What scrolls into sight moves on with its neighbours, so baking it would be wasted.
        live_clips = {call.clip for call in calls if call.state.live} - {None}
        for call in calls:
            if call.clip in live_clips and call.state not in known:
                call.state.live = True
        for state in known - shown:
            state.live = False


def paint_all(calls: Iterable[PaintCall], canvas: Canvas) -> None:
    for (transform, opacity), group in groupby(calls, attrgetter("transform", "opacity")):
        with canvas.transformed(transform):
            if opacity == 1:
                for call in group:
                    call.paint(canvas)
            else:
                with canvas.faded(opacity):
                    for call in group:
                        call.paint(canvas)


def _bake(calls: Iterable[PaintCall], canvas: Canvas, transform: Transform) -> Recording:
    """Records in the target's own pixels, so that glyphs land exactly where live ones do."""
    with (
        canvas.transformed(transform.inverse()),
        canvas.record() as recording,
        canvas.transformed(transform),
    ):
        paint_all(calls, canvas)
    return recording
