"""Binding, which lists the keys, buttons, triggers and stick of one action."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from tussock.values import (
    PAD_TRIGGERS,
    Control,
    PadAxis,
    PadButton,
    control_name,
    is_stick,
    parse_button,
    parse_control,
)

from ._snapshot import Snapshot

ANALOG_DOWN = 0.5
"""How far a stick or trigger must go, past the dead zone, for its action to count as down."""
End: TypeAlias = Control | None


@dataclass(frozen=True, slots=True, init=False)
class Binding:
    """The controls of one action, given by id or by name. Buttons outweigh triggers and the stick.

    A trigger can stand for any button, and gives how far it is pulled.
    """

    buttons: tuple[Control, ...]
    """The keys, buttons and triggers, any of which gives 1."""
    pairs: tuple[tuple[End, End], ...]
    """Pairs of controls that give -1 and 1. One end of a pair may be None."""
    stick: PadAxis | None
    """The axis of a stick, or None."""

    def __init__(
        self,
        *buttons: Control | str,
        pairs: Sequence[tuple[End | str, End | str]] = (),
        stick: PadAxis | str | None = None,
    ) -> None:
        if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
            raise ValueError(f"pairs is a list such as [('Left', 'Right')], not {pairs!r}.")
        axis = None if stick is None else parse_control(stick)
        if axis is not None and not isinstance(axis, PadAxis):
            raise ValueError(f"stick takes an axis such as Pad.LeftX, not {control_name(axis)}.")
        if axis is not None and axis in PAD_TRIGGERS:
            buttons, axis = (*buttons, axis), None
        ends = [[None if end is None else _pressable(end) for end in pair] for pair in pairs]
        object.__setattr__(self, "buttons", tuple(map(_pressable, buttons)))
        object.__setattr__(self, "pairs", tuple(tuple(pair) for pair in ends if any(pair)))
        object.__setattr__(self, "stick", axis)
        if not self.controls:
            raise ValueError("A binding needs at least one button, pair or stick.")

    @property
    def controls(self) -> tuple[Control, ...]:
        """Every control in the binding: its buttons, the ends of its pairs and its stick."""
        ends = (end for pair in self.pairs for end in pair)
        return tuple(each for each in (*self.buttons, *ends, self.stick) if each is not None)

    def _side(self, sign: int) -> list[End]:
        return [pair[sign > 0] for pair in self.pairs] if sign else [*self.buttons]

    def _replaced(self, sign: int, old: End, new: End) -> Binding:
        """Returns a copy with `new` in place of `old`. Either may be None, to add or remove."""
        if is_stick(old) or is_stick(new):
            stick = new if isinstance(new, PadAxis) else None
            return Binding(*self.buttons, pairs=self.pairs, stick=stick)
        side = self._side(sign)
        if old is not None:
            # If `new` is here already, the two trade places.
            side = [new if each is old else old if each and each is new else each for each in side]
        else:
            # A pair holds one device's controls, so a gap is filled only beside its own kind.
            others = self._side(-sign) if sign else []
            gaps = (at for at, other in enumerate(others) if side[at] is None and other)
            at = next((at for at in gaps if on_pad(others[at]) == on_pad(new)), len(side))
            side[at : at + 1] = [new]
        if not sign:
            return Binding(*filter(None, side), pairs=self.pairs, stick=self.stick)
        facing = zip(side, [*self._side(-sign), None], strict=False)
        pairs = [(other, end) if sign > 0 else (end, other) for end, other in facing]
        return Binding(*self.buttons, pairs=pairs, stick=self.stick)

    def _read(self, now: Snapshot, dead_zone: float) -> tuple[float, bool]:
        """Returns the action's value from -1 to 1, and whether it is down."""
        if held := now.held:
            for low, high in self.pairs:
                if step := (high in held) - (low in held):
                    return float(step), True
            if not held.isdisjoint(self.buttons):
                return 1.0, True
        if not now.axes:
            return 0.0, False

        def travel(control: End) -> float:
            raw = 0.0 if control is None else now.axes.get(control, 0.0)
            size = (abs(raw) - dead_zone) / (1 - dead_zone)
            return math.copysign(size, raw) if size > 0 else 0.0

        pulls = (max(travel(high), 0.0) - max(travel(low), 0.0) for low, high in self.pairs)
        value = max((travel(self.stick), *map(travel, self.buttons), *pulls), key=abs)
        return value, abs(value) >= ANALOG_DOWN


def on_pad(control: End) -> bool:
    return isinstance(control, PadButton | PadAxis)


def _pressable(name: Control | str) -> Control:
    control = parse_control(name)
    return control if control in PAD_TRIGGERS else parse_button(control_name(control))
