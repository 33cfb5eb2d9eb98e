"""The elements of an SDL mapping that GLFW refuses or misreads."""

import re
from typing import NamedTuple

import glfw

from tussock.values import PadAxis

_HALF_AXIS = re.compile(r",([+-])((?:left|right)[xy]):([+-]?)([abh])(\d{1,3})(?:\.(\d\d?))?(~?)")
_NEGATIVE_HALF = re.compile(r"(,(?:left|right)(?:x|y|trigger):-a\d+)(~?)")
_STICKS = {
    "leftx": PadAxis.LEFT_X,
    "lefty": PadAxis.LEFT_Y,
    "rightx": PadAxis.RIGHT_X,
    "righty": PadAxis.RIGHT_Y,
}


class HalfAxis(NamedTuple):
    """An element such as `-leftx:h0.8`, in which one control pushes a stick one way."""

    sign: int
    axis: PadAxis
    input_half: str
    """For an axis, + or - if only that half of it counts."""
    kind: str
    """The letter for an axis, a button or a hat: a, b or h."""
    number: int
    hat_mask: int
    inverted: bool

    def read(self, joystick: int) -> float:
        """Returns how far the control pushes the stick, from -1 to 1."""
        readers = {
            "a": glfw.get_joystick_axes,
            "b": glfw.get_joystick_buttons,
            "h": glfw.get_joystick_hats,
        }
        values, count = readers[self.kind](joystick)
        if self.number >= count:
            return 0.0
        value = values[self.number]
        if self.kind != "a":
            return self.sign * bool(int(value) & self.hat_mask if self.kind == "h" else value)
        share = {"+": max(value, 0.0), "-": max(-value, 0.0), "": (value + 1) / 2}[self.input_half]
        return self.sign * float(1 - share if self.inverted else share)


def half_axes(mapping: str) -> list[HalfAxis]:
    """Returns the elements that `for_glfw` takes out of a mapping."""
    return [
        HalfAxis(int(f"{sign}1"), _STICKS[name], half, kind, int(n), int(mask or 0), bool(tilde))
        for sign, name, half, kind, n, mask, tilde in _HALF_AXIS.findall(_elements(mapping))
    ]


def for_glfw(mapping: str) -> str:
    """Rewrites a mapping so that GLFW reads it as SDL does.

    GLFW drops a whole mapping for one element with a sign in front. And it runs the negative half
    of an axis from -1 to 0, not from 0 to -1, so that such a trigger is fully pressed at rest.
    """
    written = _elements(mapping)
    elements = re.sub(r",\+(?=\w+trigger:)", ",", written)
    elements = re.sub(r",[+-][^,]*", "", elements)
    elements = _NEGATIVE_HALF.sub(lambda found: found[1] + "~" * (not found[2]), elements)
    return mapping.removesuffix(written) + elements


def _elements(mapping: str) -> str:
    """Returns all that follows the GUID and the name, from its first comma."""
    return "".join(mapping.partition(",")[2].partition(",")[1:])
