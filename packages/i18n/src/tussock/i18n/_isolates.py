"""Unicode's isolate marks, which stop a placeholder's value from reordering its sentence."""

import re
import unicodedata

ISOLATE, END_ISOLATE = "\u2068", "\u2069"
_ISOLATE_EDGE = re.compile("[\u2066-\u2069]|[\n\v\f\r\x85\u2028\u2029]+")
"""What opens or closes an isolate. The end of a paragraph closes them all."""
_DIGITS = re.compile(r"\d+(?:[:/.,\xa0\u202f]\d+)*")
_JOINED = re.compile(r"\d[:/.,]\d")


def without_isolates(text: str) -> str:
    """Returns text without the invisible marks around placeholders' values, for comparing it."""
    return text.replace(ISOLATE, "").replace(END_ISOLATE, "")


def balanced(text: str) -> str:
    """Returns text that cannot close a surrounding isolate early, or leave one of its own open."""
    if text.isprintable():
        return text
    depth = 0

    def repair(match: re.Match[str]) -> str:
        nonlocal depth
        edge, before = match[0], depth
        if edge == END_ISOLATE:
            depth = max(depth - 1, 0)
            return edge if before else ""
        if "\u2066" <= edge <= ISOLATE:
            depth += 1
            return edge
        depth = 0
        return f"{END_ISOLATE * (before + 1)}{edge}{ISOLATE}"

    return _ISOLATE_EDGE.sub(repair, text) + END_ISOLATE * depth


def in_longer_number(texts: list[str], at: int) -> bool:
    """Whether this piece is part of a time or a fraction, which isolates would turn round."""
    if not _DIGITS.fullmatch(texts[at]):
        return False
    before, after = "".join(texts[:at])[-2:], "".join(texts[at + 1 :])[:2]
    return bool(_JOINED.fullmatch(f"{before}0") or _JOINED.fullmatch(f"0{after}"))


def is_right_to_left(character: str) -> bool:
    """Whether a character runs from the right, or starts text that does."""
    return unicodedata.bidirectional(character) in ("R", "AL", "AN", "RLE", "RLO")
