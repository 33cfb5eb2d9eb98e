"""Tweens: a value as a pure function of time."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from os import PathLike
from typing import Any, Generic, Literal, TypeVar

from tussock.data import TomlFile, UnknownNameError
from tussock.data.backend import whole_to_int

from .._color import Color
from .ease import ONE, Ease, Steps, nearest, parse_ease

T = TypeVar("T")

_VERSION = 1
_KEYS = ("from", "to", "duration", "ease", "delay", "repeat", "yoyo")


@dataclass(frozen=True)
class Tween(Generic[T]):
    """From `start` to `end`: numbers, tuples of them such as a Vec2, or Colors.

    Whole numbers give whole numbers, the same on every machine. Time is in any one unit.
    `repeat` is how many times it plays, and with `yoyo` every second play runs backwards.
    """

    start: T
    end: T
    duration: float
    _: KW_ONLY
    ease: Ease | Steps = Ease.LINEAR
    delay: float = 0
    repeat: int | Literal["loop"] = 1
    yoyo: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "repeat", whole_to_int(self.repeat))
        if _shape(self.start) != _shape(self.end):
            raise ValueError(f"A tween cannot go from {self.start!r} to {self.end!r}.")
        for name in ("duration", "delay"):
            if not (_is_number(time := getattr(self, name)) and time >= 0):
                raise ValueError(f"A tween's {name} is a time of 0 or more, not {time!r}.")
        if not (self.repeat == "loop" or (type(self.repeat) is int and self.repeat >= 1)):
            raise ValueError(f'repeat is a number of plays, or "loop", not {self.repeat!r}.')
        if not isinstance(self.ease, Ease | Steps):
            raise ValueError(f"ease is an Ease, such as Ease.OUT_BACK, not {self.ease!r}.")
        if not isinstance(self.yoyo, bool):
            raise ValueError(f"yoyo is true or false, not {self.yoyo!r}.")

    @property
    def done_at(self) -> float | None:
        """When the last play ends, or None for a loop."""
        return None if self.repeat == "loop" else self.delay + self.duration * self.repeat

    def value_at(self, time: float) -> T:
        """`start` until the delay is over, and once it is done, whichever end it finished on."""
        if time <= self.delay and (self.duration or time < self.delay):
            return self.start
        done_at = self.done_at
        if not self.duration or (done_at is not None and time >= done_at):
            back = self.yoyo and self.repeat != "loop" and self.repeat % 2 == 0
            return self.start if back else self.end
        play, into = divmod(time - self.delay, self.duration)
        if self.yoyo and play % 2:
            into = self.duration - into
        value: T = self._between(self.start, self.end, into)
        return value

    def finished_between(self, before: float, now: float) -> bool:
        """True for exactly one of a run of frames, given each one's time and the last one's."""
        done_at = self.done_at
        if done_at is None:
            return False
        return before < done_at <= now if done_at else before <= 0 < now

    @staticmethod
    def from_data(data: Mapping[str, Any]) -> Tween[Any]:
        """From `from`, `to`, `duration` and the keywords. Ends may be lists, or colours as text."""
        if not isinstance(data, Mapping):
            raise ValueError(f"A tween is a table with from, to and duration, not {data!r}.")
        if unknown := [key for key in data if key not in _KEYS]:
            raise UnknownNameError("tween key", unknown[0], _KEYS)
        if missing := [key for key in _KEYS[:3] if key not in data]:
            raise ValueError(f"A tween needs {missing[0]!r}.")
        keywords = {key: data[key] for key in _KEYS[3:] if key in data}
        if isinstance(keywords.get("ease"), str):
            keywords["ease"] = parse_ease(keywords["ease"])
        return Tween(_end(data["from"]), _end(data["to"]), data["duration"], **keywords)

    def _between(self, start: Any, end: Any, into: float) -> Any:
        if isinstance(start, tuple):
            whole = all(isinstance(part, int) for part in (*start, *end))
            pairs = zip(start if whole else map(float, start), end, strict=True)
            parts = [self._between(a, b, into) for a, b in pairs]
            if isinstance(start, Color):
                return Color(*(min(max(part, 0), 255) for part in parts))
            kind: Any = type(end) if type(start) is tuple else type(start)
            return tuple(parts) if kind is tuple else kind(*parts)
        if isinstance(start, int) and isinstance(end, int):
            eased = self.ease.whole(Fraction(into) * ONE // Fraction(self.duration))
            return start + nearest(Fraction((end - start) * eased, ONE))
        return start + (end - start) * self.ease(into / self.duration)


def load_tweens(path: str | PathLike[str]) -> dict[str, Tween[Any]]:
    """A TOML file with a table for each tween, as `Tween.from_data` takes it."""
    file, tweens = TomlFile(path), {}
    tables = dict(file.data)
    if (version := tables.pop("version", _VERSION)) != _VERSION:
        raise file.error(("version",), f"This release reads version {_VERSION}, not {version!r}.")
    for name, data in tables.items():
        # Each key is tried alone on a sound tween, so that a fault is given its own line.
        for key in data if isinstance(data, dict) else ():
            trial = (
                {key: data[key]} if key not in _KEYS[:2] else dict.fromkeys(_KEYS[:2], data[key])
            )
            with file.at(name, key):
                Tween.from_data({"from": 0, "to": 0, "duration": 0} | trial)
        with file.at(name):
            tweens[name] = Tween.from_data(data)
    return tweens


def _end(value: object) -> object:
    if isinstance(value, str):
        return Color.parse(value)
    return tuple(value) if isinstance(value, list) else value


def _is_number(value: object) -> bool:
    whole = isinstance(value, int) and not isinstance(value, bool)
    return whole or (isinstance(value, float) and math.isfinite(value))


def _shape(value: object) -> object:
    if isinstance(value, Color):
        return Color
    if _is_number(value):
        return float
    if isinstance(value, tuple) and all(map(_is_number, value)):
        return len(value)
    raise ValueError(f"A tween's end is a number, a tuple of numbers or a Color, not {value!r}.")
