"""Sequences and groups of tweens, which like a Tween are pure functions of time."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from .interpolation import is_number
from .tween import Tween, check_repeat

AnyTween: TypeAlias = "Tween[Any] | TweenSequence | TweenGroup"


@dataclass(frozen=True, init=False)
class TweenGroup:
    """Tweens that play at the same time, each on the attribute that its keyword names.

    `parts` are other groups, and sequences of groups, that play alongside. Its value is a dict.
    """

    parts: tuple[TweenSequence | TweenGroup, ...]
    """The groups and sequences that name their own attributes."""
    tweens: tuple[tuple[str, Tween[Any] | TweenSequence], ...]
    """Each keyword and its tween."""
    attributes: frozenset[str] = field(compare=False, repr=False)
    """The names of all the attributes that it sets."""
    done_at: float | None = field(compare=False, repr=False)
    """The time at which the last of them ends, or None if any loops."""

    def __init__(
        self, /, *parts: TweenSequence | TweenGroup, **tweens: Tween[Any] | TweenSequence
    ) -> None:
        names = [*tweens, *(name for part in parts for name in _attributes_of(part))]
        if not (names and all(map(_attributes_of, parts))):
            raise TypeError("A group's tweens need names, as in TweenGroup(x=Tween(0, 9, 1)).")
        for name, tween in tweens.items():
            if _attributes_of(tween):
                raise TypeError(f"The tween of {name} must give one value, and not a group's.")
        if len(set(names)) < len(names):
            twice = next(name for name in names if names.count(name) > 1)
            raise ValueError(f"Two tweens of a group cannot both set {twice}.")
        ends: list[Any] = [each.done_at for each in (*parts, *tweens.values())]
        vars(self).update(
            parts=parts,
            tweens=tuple(tweens.items()),
            attributes=frozenset(names),
            done_at=None if None in ends else max(ends),
        )

    def value_at(self, time: float) -> dict[str, Any]:
        """Returns the value of each attribute whose tween has been reached by this time."""
        values = {name: tween.value_at(time) for name, tween in self.tweens}
        for part in self.parts:
            values.update(part.value_at(time))
        return values

    def map(self, change: Callable[[Tween[Any]], Tween[Any]]) -> TweenGroup:
        """Returns the same group, with each Tween in it replaced by `change(tween)`."""
        tweens = {name: _mapped(tween, change) for name, tween in self.tweens}
        return TweenGroup(*[part.map(change) for part in self.parts], **tweens)


@dataclass(frozen=True, init=False)
class TweenSequence:
    """Tweens that play one after another. A number among them is a pause of that length.

    The steps are all tweens of one value, or else all groups, for which a dict will do. `repeat`
    is how many times it plays, or "loop".
    """

    steps: tuple[AnyTween | float, ...]
    """The tweens and pauses, in order."""
    repeat: int | Literal["loop"]
    """How many times it plays, or "loop" for ever."""
    attributes: frozenset[str] = field(compare=False, repr=False)
    """The names of all the attributes that its groups set."""
    done_at: float | None = field(compare=False, repr=False)
    """The time at which the last play ends, or None if it loops."""
    _tweens: tuple[AnyTween, ...] = field(compare=False, repr=False)
    _starts: tuple[float, ...] = field(compare=False, repr=False)
    _earlier: tuple[dict[str, Any], ...] = field(compare=False, repr=False)
    """For each tween, the values that the groups before it have left. The last is for them all."""
    _length: float = field(compare=False, repr=False)

    def __init__(
        self, *steps: AnyTween | Mapping[str, Any] | float, repeat: int | Literal["loop"] = 1
    ) -> None:
        check_repeat(repeat)
        given: list[Any] = [TweenGroup(**s) if isinstance(s, Mapping) else s for s in steps]
        tweens, starts, earlier, length = [], [], [dict[str, Any]()], 0.0
        for step in given:
            if length == math.inf:
                raise ValueError("Only the last step of a sequence can loop.")
            if is_number(step):
                if step < 0:
                    raise ValueError(f"A pause is a time of 0 or more, not {step!r}.")
                length += step
                continue
            is_named = _attributes_of(step) and step.done_at is not None
            earlier.append(earlier[-1] | step.value_at(step.done_at) if is_named else earlier[-1])
            tweens.append(step)
            starts.append(length)
            length += math.inf if step.done_at is None else step.done_at
        names = [_attributes_of(each) for each in tweens]
        if not tweens or any(names) != all(names):
            raise TypeError("A sequence's steps are all tweens of one value, or else all groups.")
        if repeat == "loop" and not length:
            raise ValueError("A sequence that takes no time cannot loop.")
        vars(self).update(
            steps=tuple(given),
            repeat=repeat,
            attributes=frozenset().union(*names),
            done_at=None if repeat == "loop" or length == math.inf else length * repeat,
            _tweens=tuple(tweens),
            _starts=tuple(starts),
            _earlier=tuple(earlier),
            _length=length,
        )

    def value_at(self, time: float) -> Any:
        """Returns the value at a time. For groups, that is a dict of the attributes set so far."""
        has_repeated = time >= self._length
        if self.done_at is not None and time >= self.done_at:
            last: Any = self._tweens[-1]
            return dict(self._earlier[-1]) if self.attributes else last.value_at(last.done_at)
        if has_repeated:
            time %= self._length
        at = bisect_right(self._starts, time) - 1
        if not self.attributes:
            return self._tweens[max(at, 0)].value_at(time - self._starts[max(at, 0)])
        values = dict(self._earlier[-1]) if has_repeated else {}
        if at >= 0:
            values |= self._earlier[at] | self._tweens[at].value_at(time - self._starts[at])
        return values

    def map(self, change: Callable[[Tween[Any]], Tween[Any]]) -> TweenSequence:
        """Returns the same sequence, with each Tween in it replaced by `change(tween)`."""
        steps = [step if is_number(step) else _mapped(step, change) for step in self.steps]
        return TweenSequence(*steps, repeat=self.repeat)


def _attributes_of(tween: object) -> frozenset[str]:
    if not isinstance(tween, Tween | TweenSequence | TweenGroup):
        raise TypeError(f"Expected a Tween, a TweenSequence or a TweenGroup, not {tween!r:.60}.")
    return frozenset() if isinstance(tween, Tween) else tween.attributes


def _mapped(tween: Any, change: Callable[[Tween[Any]], Tween[Any]]) -> Any:
    return change(tween) if isinstance(tween, Tween) else tween.map(change)
