"""Tweens, which give a value as a pure function of time, and their tables in files."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    Generic,
    Literal,
    Required,
    TypedDict,
    TypeVar,
)

from tussock.data import Named, Range, StoredAs, from_data
from tussock.data.backend import whole_to_int

from .._color import Color
from .ease import Ease, Steps, parse_ease
from .interpolation import (
    BUILT_IN,
    as_colors,
    check_end,
    check_ends,
    interpolation_for,
    is_number,
    plain_number,
)

T = TypeVar("T")

_END = "a number, a list of numbers or a colour"


@dataclass(frozen=True)
class Tween(Generic[T]):
    """A value that goes from `start` to `end` as a function of time.

    The ends are numbers, tuples of numbers such as a Vec2, Colors, or any values for which
    `start + (end - start) * 0.5` works. Whole numbers give whole numbers, the same on every
    machine. Time is in any one unit.
    """

    start: T
    """The value at the beginning."""
    end: T
    """The value at the end of a play."""
    duration: float
    """The time that one play takes."""
    _: KW_ONLY
    ease: Ease | Steps = Ease.LINEAR
    """The curve that the value follows."""
    delay: float = 0
    """The time before the first play begins."""
    repeat: int | Literal["loop"] = 1
    """How many times it plays, or "loop" for ever."""
    yoyo: bool = False
    """Whether every second play runs backwards."""

    if TYPE_CHECKING:  # They are no fields, and so are left out of saves and comparisons.
        _still_from: ClassVar[float]
        _between: ClassVar[staticmethod[..., Any]]

    def __post_init__(self) -> None:
        if isinstance(self.start, Color) != isinstance(self.end, Color):
            for name, color in zip(("start", "end"), as_colors(self.start, self.end), strict=True):
                object.__setattr__(self, name, color)
        check_ends(self.start, self.end)
        for name in ("duration", "delay"):
            if not (is_number(time := getattr(self, name)) and time >= 0):
                raise ValueError(f"A tween's {name} is a time of 0 or more, not {time!r}.")
            if type(time) not in BUILT_IN:
                object.__setattr__(self, name, plain_number(time))
        if type(self.repeat) is not int and is_number(self.repeat):
            object.__setattr__(self, "repeat", whole_to_int(plain_number(self.repeat)))
        check_repeat(self.repeat)
        if not isinstance(self.ease, Ease | Steps):
            raise ValueError(f"ease is an Ease, such as Ease.OUT_BACK, not {self.ease!r}.")
        if not isinstance(self.yoyo, bool):
            raise ValueError(f"yoyo is true or false, not {self.yoyo!r}.")
        done_at = self.done_at
        still_from = (math.inf if done_at is None else done_at) if self.duration else self.delay
        object.__setattr__(self, "_still_from", still_from)
        object.__setattr__(self, "_between", interpolation_for(self.start, self.end))

    @property
    def done_at(self) -> float | None:
        """The time at which the last play ends, or None for a loop."""
        return None if self.repeat == "loop" else self.delay + self.duration * self.repeat

    def value_at(self, time: float) -> T:
        """Returns the value at a time. Before and after the plays, it rests at an end."""
        if type(time) is not float:
            time = plain_number(time)
        delay, duration = self.delay, self.duration
        if delay < time < self._still_from:
            into, between = time_into_play(time - delay, duration, self.yoyo), self._between
            value: T = between(self.start, self.end, self.ease, into, duration)
            return value
        if time <= delay and (duration or time < delay):
            return self.start
        back = self.yoyo and self.repeat != "loop" and self.repeat % 2 == 0
        return self.start if back else self.end

    def finished_between(self, before: float, now: float) -> bool:
        """Whether the tween ended between two frames' times. It is true for exactly one frame."""
        done_at = self.done_at
        if done_at is None:
            return False
        return before < done_at <= now if done_at else before <= 0 < now

    @staticmethod
    def from_data(data: Mapping[str, Any]) -> Tween[Any]:
        """Makes a tween from a table of `from`, `to`, `duration` and the keywords.

        An end may be a list, or a colour as text. Raises ValueError.
        """
        return Tween(**from_data(data, TweenTable))


def check_repeat(repeat: object) -> None:
    """Raises ValueError unless this is a number of plays, or "loop"."""
    if not (repeat == "loop" or (type(repeat) is int and repeat >= 1)):
        raise ValueError(f'repeat is a number of plays, or "loop", not {repeat!r}.')


def time_into_play(elapsed: Any, duration: Any, yoyo: Any) -> Any:
    """Returns how far a tween is from the start of its curve. It takes numbers or arrays."""
    if yoyo is False:
        return elapsed % duration
    return abs(elapsed // duration % 2 * yoyo * duration - elapsed % duration)


def _read_end(value: object) -> object:
    if isinstance(value, str):
        return Color.parse(value)
    try:
        return check_end(tuple(value) if isinstance(value, list) else value)
    except ValueError:
        raise ValueError(f"Expected {_END}, not {value!r:.60}.") from None


def _read_ease(value: object) -> Ease | Steps:
    return value if isinstance(value, Ease | Steps) else parse_ease(from_data(value, str))


def _read_repeat(value: object) -> object:
    return from_data(whole_to_int(value), Annotated[int, Range(1)] | Literal["loop"])


Repeat = Annotated[int | Literal["loop"], StoredAs(object, _read_repeat)]


class TweenTable(TypedDict, total=False):
    """A tween as a file holds it."""

    start: Required[Annotated[Any, StoredAs(object, _read_end, expected=_END), Named("from")]]
    end: Required[Annotated[Any, StoredAs(object, _read_end, expected=_END), Named("to")]]
    duration: Required[Annotated[int | float, Range(0)]]
    ease: Annotated[Ease | Steps, StoredAs(object, _read_ease)]
    delay: Annotated[int | float, Range(0)]
    repeat: Repeat
    yoyo: bool
