"""Splits what a terminal sends into events, however it was cut up on the way.

blessed's `inkey` blocks after an Escape and gives an unknown sequence as stray keys. Neither will
do in a game's loop.
"""

import math
import re
from collections import deque

from tussock.values import (
    Event,
    MouseButton,
    MouseMoved,
    MousePressed,
    MouseReleased,
    TextEntered,
    WheelMoved,
    WindowFocused,
)

from ._keys import ALT, character_events, sequence_events

# Escape is a key, and also the start of every sequence. A sequence is sent in one piece, so a
# short silence tells them apart. Once it has clearly begun, a slow link gets longer.
_ESCAPE_SECONDS = 0.03
_SEQUENCE_SECONDS = 1.0

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_SEQUENCE = re.compile(r"\x1b(\[\[[A-E]|\[M[\s\S]{3}|\[(?![\[M])[0-?]*[$@-~]|O[\d;]*[@-~])")
_UNFINISHED = re.compile(r"\x1b(\[\[|\[M[\s\S]{0,2}|\[[0-?]{0,64}|O[\d;]{0,8})?\Z")
_MOUSE = re.compile(r"\[<(\d{1,3});(\d{1,5});(\d{1,5})([Mm])")
_NOT_TEXT = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f]")

_MODIFIER_BITS = 4 | 8 | 16
_BUTTONS = {
    0: MouseButton.LEFT,
    1: MouseButton.MIDDLE,
    2: MouseButton.RIGHT,
    128: MouseButton.BACK,
    129: MouseButton.FORWARD,
}
_WHEEL = {64: (0, -1), 65: (0, 1), 66: (-1, 0), 67: (1, 0)}


class Decoder:
    """Turns a terminal's input into events. Mouse positions are cells, counted from 0."""

    def __init__(self) -> None:
        self.ready: deque[list[Event]] = deque()
        """The events of each keystroke, paste or report, oldest first."""
        self.deadline = math.inf
        """When to `feed` again even if nothing has come."""
        self._rest = ""
        self._pointer: tuple[int, int] | None = None

    def feed(self, text: str, now: float) -> None:
        if not text and now < self.deadline:
            return
        timed_out, text, at = not text, self._rest + text, 0
        while at < len(text):
            end, events = self._next(text, at, timed_out)
            if end == at:
                break
            at = end
            if events:
                self.ready.append(events)
        self._rest = text[at:]
        timeout = _ESCAPE_SECONDS if self._rest == "\x1b" else _SEQUENCE_SECONDS
        self.deadline = now + timeout if self._rest else math.inf

    def _next(self, text: str, at: int, timed_out: bool) -> tuple[int, list[Event]]:
        """Returns the end and the events of the input at `at`. If incomplete, it ends at `at`."""
        if text[at] != "\x1b":
            return at + 1, character_events(text[at])
        if text.startswith(_PASTE_START, at):
            end = text.find(_PASTE_END, at)
            if end < 0 and not timed_out:
                return at, []
            end = len(text) if end < 0 else end
            return end + len(_PASTE_END), _pasted(text[at + len(_PASTE_START) : end])
        if match := _SEQUENCE.match(text, at):
            return match.end(), self._sequence(match[1])
        if _UNFINISHED.match(text, at):
            if not timed_out:
                return at, []
            if len(text) - at > 2:
                return len(text), []
        after = text[at + 1 : at + 2]
        if after in ("", "\x1b"):
            return at + 1, character_events("\x1b")
        return at + 2, character_events(after, ALT)

    def _sequence(self, sequence: str) -> list[Event]:
        if sequence in ("[I", "[O"):
            return [WindowFocused(sequence == "[I")]
        if not (match := _MOUSE.fullmatch(sequence)):
            return sequence_events(sequence)
        code, x, y = int(match[1]) & ~_MODIFIER_BITS, int(match[2]) - 1, int(match[3]) - 1
        events: list[Event] = [] if self._pointer == (x, y) else [MouseMoved(x, y)]
        self._pointer = x, y
        if code in _WHEEL and match[4] == "M":
            events.append(WheelMoved(*_WHEEL[code]))
        elif code in _BUTTONS:
            kind = MousePressed if match[4] == "M" else MouseReleased
            events.append(kind(_BUTTONS[code], x, y))
        return events


def _pasted(text: str) -> list[Event]:
    """Returns the event for pasted text, which presses no key."""
    text = _NOT_TEXT.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    return [TextEntered(text)] if text else []
