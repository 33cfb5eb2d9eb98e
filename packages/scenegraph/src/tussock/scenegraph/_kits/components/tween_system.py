"""TweenSystem, which works out the values of many Tweeners as arrays."""

from __future__ import annotations

import math
from array import array
from collections import deque
from itertools import compress
from struct import Struct
from typing import Any

import numpy as np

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


def record_of(tween: Tween[Any]) -> bytes:
    """Returns a tween's numbers for the system. Unless it is of a float, its delay never ends."""
    plain = {type(tween.end), type(tween.delay), type(tween.duration)} <= {int, float}
    if not (plain and type(tween.start) is float and tween.duration and type(tween.ease) is Ease):
        return _NOT_A_FLOAT
    done_at = math.inf if tween.done_at is None else tween.done_at
    timing = tween.delay, tween.duration, done_at, tween.yoyo
    return _pack(tween.start, tween.end - tween.start, *timing, _EASE_NUMBERS[tween.ease])


class TweenSystem(ComponentSystem[Any]):
    """Sets the floats whose tweens are in mid-play, and leaves the rest to `Tweener.on_update`."""

    order = 30

    def __init__(self) -> None:
        super().__init__()
        self.listed: list[Any] | None = None
        """The `due` that the records and nodes were read for. A Tweener that changes clears it."""
        self._records = np.zeros((_FIELDS, 0))
        self._nodes: list[Any] = []

    @classmethod
    def takes_over(cls, component: Any) -> bool:
        return bool(component._has_plain_update())

    def on_component_added(self, component: Any) -> None:
        component._system = self

    def on_component_removed(self, component: Any) -> None:
        component._system = self.listed = None
        self._nodes = []

    def on_update(self, dt: float) -> None:
        rest = self.due
        if len(rest) >= MIN_ARRAY_TWEENS:
            rest = self._update_floats(dt)
        for each in rest:
            if each.is_due:
                each.on_update(dt)

    def _update_floats(self, dt: float) -> list[Any]:
        """Returns the tweeners that it has not updated."""
        if self.listed is not (tweeners := self.due):
            packed = b"".join([each._record for each in tweeners])
            self._records = np.frombuffer(packed).reshape(-1, _FIELDS).T.copy()
            self._nodes = [each.node_ref() for each in tweeners]
            self.listed = tweeners
        start, change, delay, duration, done_at, yoyo, eases = self._records
        times = np.frombuffer(array("d", [each.time for each in tweeners])) + dt
        playing = (times > delay) & (times + ROUNDING < done_at)
        elapsed = np.where(playing, times - delay, 0)
        parts = time_into_play(elapsed, duration, yoyo if yoyo.any() else False) / duration
        playing &= (parts > 0) & (parts < 1)
        for number in np.bincount(eases[playing].astype(np.intp)).nonzero()[0].tolist():
            ease, rows = _EASES[number], (playing & (eases == number)).nonzero()[0]
            curve = array_curve(ease)
            parts[rows] = curve(parts[rows]) if curve else list(map(ease, parts[rows].tolist()))
        nodes, rest = self._nodes, []
        if not playing.all():
            chosen, rest = playing.tolist(), list(compress(tweeners, (~playing).tolist()))
            tweeners, nodes = list(compress(tweeners, chosen)), list(compress(nodes, chosen))
        if tweeners:
            tweeners[0].stay_awake()
            names, values = [each.attribute for each in tweeners], (start + change * parts)[playing]
            for each, time in zip(tweeners, times[playing].tolist(), strict=True):
                each.time = time
            deque(map(setattr, nodes, names, values.tolist()), maxlen=0)
        return rest
