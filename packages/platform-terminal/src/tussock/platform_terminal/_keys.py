"""Turns characters into key events. A terminal sends no positions, so it assumes a US layout."""

import re
import string

from tussock.values import Event, Key, KeyPressed, KeyReleased, TextEntered

SHIFT, ALT, CTRL = 1, 2, 4
"""The modifiers' bits, as xterm numbers them."""

_MODIFIERS = {CTRL: Key.LEFT_CTRL, SHIFT: Key.LEFT_SHIFT, ALT: Key.LEFT_ALT}

_PRINTING = [Key(code) for code in (*range(Key.A, Key.ENTER), *range(45, 50), *range(51, 57))]
_PLAIN = dict(zip(string.ascii_lowercase + "1234567890-=[]\\;'`,./", _PRINTING, strict=True))
_SHIFTED = dict(zip(string.ascii_uppercase + '!@#$%^&*()_+{}|:"~<>?', _PRINTING, strict=True))
_CONTROLS = {
    "\r": Key.ENTER,
    "\n": Key.ENTER,
    "\t": Key.TAB,
    "\b": Key.BACKSPACE,
    "\x7f": Key.BACKSPACE,
    "\x1b": Key.ESCAPE,
}
_WITH_CTRL = dict(enumerate(" " + string.ascii_lowercase + "[\\]6/"))

_BY_LETTER = {
    "A": Key.UP,
    "B": Key.DOWN,
    "C": Key.RIGHT,
    "D": Key.LEFT,
    "E": Key.NUMPAD_5,
    "G": Key.NUMPAD_5,
    "F": Key.END,
    "H": Key.HOME,
    "P": Key.F1,
    "Q": Key.F2,
    "R": Key.F3,
    "S": Key.F4,
}
_BY_NUMBER = {
    **dict(enumerate((Key.HOME, Key.INSERT, Key.DELETE, Key.END), 1)),
    **dict(enumerate((Key.PAGE_UP, Key.PAGE_DOWN, Key.HOME, Key.END), 5)),
    **{n: Key(Key.F1 + i) for i, n in enumerate((*range(11, 16), *range(17, 22), 23, 24))},
    29: Key.MENU,
}
_KEYPAD = {
    **{chr(ord("p") + digit): (Key[f"NUMPAD_{digit}"], str(digit)) for digit in range(10)},
    "j": (Key.NUMPAD_MULTIPLY, "*"),
    "k": (Key.NUMPAD_PLUS, "+"),
    "m": (Key.NUMPAD_MINUS, "-"),
    "n": (Key.NUMPAD_PERIOD, "."),
    "o": (Key.NUMPAD_DIVIDE, "/"),
    "X": (Key.NUMPAD_EQUALS, "="),
    "M": (Key.NUMPAD_ENTER, ""),
}
# rxvt gives the modifiers in the last character.
_ENDINGS = {"~": 0, "$": SHIFT, "^": CTRL, "@": CTRL | SHIFT}
_SEQUENCE = re.compile(r"(\[\[|\[|O)(\d{0,3})(?:;(\d{1,3}))?(\D)", re.ASCII)


def tap(key: Key, modifiers: int = 0, text: str = "") -> list[Event]:
    """Returns the events of a key's press and release, with its modifiers held around them."""
    keys = [*(held for bit, held in _MODIFIERS.items() if modifiers & bit), key]
    typed = [TextEntered(text)] if text and not modifiers & (CTRL | ALT) else []
    return [*map(KeyPressed, keys), *typed, *map(KeyReleased, reversed(keys))]


def character_events(character: str, modifiers: int = 0) -> list[Event]:
    if character in _CONTROLS:
        return tap(_CONTROLS[character], modifiers)
    if character < " ":
        character, modifiers = _WITH_CTRL[ord(character)], modifiers | CTRL
    if character == " ":
        return tap(Key.SPACE, modifiers, character)
    if character in _PLAIN:
        return tap(_PLAIN[character], modifiers, character)
    if character in _SHIFTED:
        return tap(_SHIFTED[character], modifiers | SHIFT, character)
    return [] if modifiers or character < "\xa0" else [TextEntered(character)]


def sequence_events(sequence: str) -> list[Event]:
    """Returns the key events, if any, of an escape sequence of xterm, rxvt or the Linux console."""
    if not (match := _SEQUENCE.fullmatch(sequence)):
        return []
    start, number, held, last = match.groups()
    modifiers = max(int(held or (start == "O" and number) or 1) - 1, 0)
    if start == "[[":
        return tap(Key(Key.F1 + "ABCDE".index(last))) if last in "ABCDE" else []
    if start == "O" and last in _KEYPAD:
        key, text = _KEYPAD[last]
        return tap(key, modifiers, text)
    if last in _ENDINGS and int(number or 0) in _BY_NUMBER:
        return tap(_BY_NUMBER[int(number)], modifiers | _ENDINGS[last])
    if last in "abcd":
        return tap(_BY_LETTER[last.upper()], CTRL if start == "O" else SHIFT)
    if last == "Z":
        return tap(Key.TAB, modifiers | SHIFT)
    return tap(_BY_LETTER[last], modifiers) if last in _BY_LETTER else []
