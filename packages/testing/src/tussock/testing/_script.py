"""Key scripts, such as `Enter Right*30 wait*10 Up+Space`."""

import re
from typing import NamedTuple

from tussock.values import AnyButton, parse_button

_WORD = re.compile(r"([^*]+)(?:\*([0-9]{1,9}))?")


class Stroke(NamedTuple):
    """Buttons that are held together for `ticks`. With none, it is a wait."""

    buttons: tuple[AnyButton, ...]
    ticks: int


def parse_chord(chord: str | AnyButton) -> tuple[AnyButton, ...]:
    """Returns the buttons of `Up+Space`, which may also be written `Up Space`."""
    if not isinstance(chord, str):
        return (parse_button(chord),)
    return tuple(parse_button(name) for name in chord.replace("+", " ").split() or [chord])


def parse_script(script: str) -> list[Stroke]:
    """Parses a key script into strokes, and raises for a mistake anywhere in it."""
    strokes = []
    for word in script.split():
        match = _WORD.fullmatch(word)
        if not match:
            raise ValueError(f"{word!r} is not a stroke. Write Right, or Right*30 to hold it.")
        buttons = () if match[1].lower() == "wait" else parse_chord(match[1])
        strokes.append(Stroke(buttons, int(match[2] or 1)))
    return strokes
