"""The steps that a run is made of. Each has a code, and takes a fixed list of numbers.

The codes are part of the file format: add new ones, and never change one.
"""

from __future__ import annotations

from dataclasses import fields
from typing import Any, get_type_hints

from tussock import values
from tussock.values import PAD_SLOTS, Event, PadAxis

BEGIN, TICK, TIMED_TICK, DRAW, SHOW, SLEEP, REFIT, CHOICE = range(8)

EVENTS: dict[int, type[Event]] = {
    16: values.KeyPressed,
    17: values.KeyReleased,
    18: values.MouseMoved,
    19: values.MousePressed,
    20: values.MouseReleased,
    21: values.WheelMoved,
    22: values.PadConnected,
    23: values.PadDisconnected,
    24: values.PadPressed,
    25: values.PadReleased,
    26: values.TextEntered,
    27: values.TextEdited,
    28: values.FileDropped,
    29: values.TextDropped,
    30: values.WindowFocused,
    31: values.MouseFocused,
    32: values.WindowExposed,
    33: values.WindowMoved,
    34: values.WindowResized,
    35: values.WindowVisible,
    36: values.CloseRequested,
    37: values.WindowFullscreen,
}

# Each axis of each pad has a code of its own, so that its values lie together and pack well.
AXES = {
    64 + 8 * slot + n: (slot, axis) for slot in range(PAD_SLOTS) for n, axis in enumerate(PadAxis)
}


def argument_kinds() -> dict[int, tuple[Any, ...]]:
    """Returns, for every code, the type that each of its numbers stands for. Text is an index."""
    kinds: dict[int, tuple[Any, ...]] = dict.fromkeys((BEGIN, TICK, DRAW, SHOW, REFIT), ())
    kinds |= dict.fromkeys((TIMED_TICK, SLEEP, *AXES), (float,))
    kinds[CHOICE] = str, str
    for code, event in EVENTS.items():
        hints = get_type_hints(event)
        kinds[code] = tuple(hints[field.name] for field in fields(event))
    return kinds
