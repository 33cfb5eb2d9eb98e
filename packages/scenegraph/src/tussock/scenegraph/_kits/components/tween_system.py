"""TweenSystem, which works out the values of many Tweeners as arrays."""

from __future__ import annotations

import math
from struct import Struct, pack
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tussock.values import Ease, Tween
from tussock.values.backend import array_curve, time_into_play

from ..._tree.system import ComponentSystem

MIN_ARRAY_TWEENS = 64
"""Fewer tweens than this are quicker to update one by one."""
ROUNDING = 1e-9
"""Sixty ticks of 1/60 s add up to a hair under 1, and must still end a one-second tween."""

_EASES = tuple(Ease)
_EASE_NUMBERS = {ease: number for number, ease in enumerate(_EASES)}
_FIELDS = 7
_pack = Struct(f"{_FIELDS}d").pack
_NOT_A_FLOAT = _pack(0, 0, math.inf, 1, 0, False, 0)


def _keep_record(tweener: Any) -> bytes:
    record = tweener._record = _record_of(tweener.tween, tweener._done_at)
    return record


def _record_of(tween: Tween[Any], done_at: float) -> bytes:
    """Returns a tween's numbers for the system. Unless it is of a float, its delay never ends."""
    plain = {type(tween.end), type(tween.delay), type(tween.duration)} <= {int, float}
    plain = plain and type(tween) is Tween
    if not (plain and type(tween.start) is float and tween.duration and type(tween.ease) is Ease):
        return _NOT_A_FLOAT
    timing = tween.delay, tween.duration, done_at, tween.yoyo
    return _pack(tween.start, tween.end - tween.start, *timing, _EASE_NUMBERS[tween.ease])


class TweenSystem(ComponentSystem[Any]):
    """Sets the floats whose tweens are in mid-play, and leaves the rest to `Tweener.on_update`."""

    order = 30
    replaces = ("on_update",)

    def __init__(self) -> None:
        super().__init__()
        self.is_current = False
        """Whether the records still hold. A Tweener that is given another tween clears it."""
        self._listed: list[Any] | None = None
        """The `due` that the records and nodes were read for."""
        self._records = np.zeros((_FIELDS, 0))
        self._nodes: list[Any] = []

    def on_component_added(self, component: Any) -> None:
        component._system = self

    def on_component_removed(self, component: Any) -> None:
        component._system = self._listed = None
        self._nodes = []

    def on_update(self, dt: float) -> None:
        tweeners = self.due
        if len(tweeners) < MIN_ARRAY_TWEENS or not self._update_floats(tweeners, dt):
            for each in tweeners:
                if each.is_due:
                    each.on_update(dt)

    def _update_floats(self, tweeners: list[Any], dt: float) -> bool:
        """Updates them all in order, or returns False if arrays would help too few."""
        if self._listed is not tweeners or not self.is_current:
            packed = b"".join([each._record or _keep_record(each) for each in tweeners])
            self._records = np.frombuffer(packed).reshape(-1, _FIELDS).T.copy()
            self._nodes = [
                each.node_ref() if each._other is None else each._other for each in tweeners
            ]
            self._listed, self.is_current = tweeners, True
        if np.count_nonzero(self._records[2] < math.inf) * 4 < len(tweeners):
            return False
        before: list[Any] = [each.time for each in tweeners]
        times = np.frombuffer(pack(f"{len(before)}d", *before)) + dt
        playing, values = self._values_at(times)
        for at in (~playing).nonzero()[0].tolist():
            before[at] = None
        if playing.any():
            tweeners[0].stay_awake()
        rows = zip(tweeners, self._nodes, before, times.tolist(), values.tolist(), strict=True)
        for each, node, was, time, value in rows:
            # A setter or a listener may have stopped, rewound or changed one that comes later.
            if each.is_due:
                if each.time is was and self.is_current:
                    each.time = time
                    setattr(node, each.attribute, value)
                else:
                    each.on_update(dt)
        return True

    def _values_at(self, times: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        """Returns which are floats in mid-play, and values that hold for those."""
        start, change, delay, duration, done_at, yoyo, eases = self._records
        playing = (times > delay) & (times + ROUNDING < done_at)
        elapsed = np.where(playing, times - delay, 0)
        parts = time_into_play(elapsed, duration, yoyo if yoyo.any() else False) / duration
        playing &= (parts > 0) & (parts < 1)
        for number in np.bincount(eases[playing].astype(np.intp)).nonzero()[0].tolist():
            ease, rows = _EASES[number], (playing & (eases == number)).nonzero()[0]
            curve = array_curve(ease)
            parts[rows] = curve(parts[rows]) if curve else list(map(ease, parts[rows].tolist()))
        return playing, start + change * parts
