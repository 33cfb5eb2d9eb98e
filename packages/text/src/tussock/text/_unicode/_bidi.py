"""The bidirectional algorithm (UAX #9): a paragraph's direction and its explicit embeddings."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from tussock.values import Direction

from ._implicit import implicit_levels
from ._tables import rows, translation

_MAX_DEPTH = 125


@cache
def _table() -> str:
    letters = {
        "L": "L", "R": "R", "AL": "A",
        "EN": "1", "AN": "2", "ES": "s", "ET": "t", "CS": "c", "NSM": "m", "BN": "b",
        "B": "B", "S": "S", "WS": " ", "ON": "n",
        "LRE": "e", "RLE": "E", "LRO": "o", "RLO": "O", "PDF": "p",
        "LRI": "i", "RLI": "I", "FSI": "F", "PDI": "P",
    }  # fmt: skip
    return translation(rows("bidi"), letters)


def bidi_classes(text: str) -> str:
    """Returns one letter for each character's Bidi_Class, as `_table` assigns them."""
    return text.translate(_table())


def bidi_levels(text: str, direction: Direction | None = None) -> tuple[int, list[int]]:
    """Returns a paragraph's bidirectional level, and each character's. Odd ones run right to left.

    With no direction, the first letter outside any isolate decides. Joiners and embedding
    controls, to which the standard gives no level, take that of the character before them.
    """
    if direction not in (None, "ltr", "rtl"):
        raise ValueError(f"direction must be 'ltr', 'rtl' or None, not {direction!r}")
    if direction != "rtl" and text.isascii():
        return 0, [0] * len(text)
    classes = bidi_classes(text)
    if direction != "rtl" and not re.search("[RA2eEoOiIF]", classes):
        return 0, [0] * len(text)
    right_to_left = _right_to_left(classes)
    base = int(direction == "rtl" if direction else right_to_left.get(-1, False))
    levels: list[int] = []
    # X8: a paragraph separator ends every embedding and isolate.
    for part in re.finditer("[^B]+B?|B", classes):
        start, stop = part.span()
        if re.search("[beEoOpiIFP]", part[0]):
            levels += _embedded_levels(text[start:stop], part[0], base, right_to_left, start)
        else:
            levels += implicit_levels(text[start:stop], part[0], base, base, base)
    return base, levels


def _right_to_left(classes: str) -> dict[int, bool]:
    """P2 and P3 for each isolate that has a letter, by its index, and for the paragraph at -1."""
    found: dict[int, bool] = {}
    isolates = [-1]
    for match in re.finditer("[LRA][^iIFPB]*|[iIFPB]", classes):
        kind = match[0][0]
        if kind in "LRA":
            found.setdefault(isolates[-1], kind != "L")
        elif kind in "iIF":
            isolates.append(match.start())
        elif kind == "B":
            del isolates[1:]
        elif len(isolates) > 1:
            isolates.pop()
    return found


def _embedded_levels(
    text: str, classes: str, base: int, right_to_left: dict[int, bool], offset: int
) -> list[int]:
    explicit, overridden = _explicit(classes, base, right_to_left, offset)
    levels = [-1] * len(text)
    for indices, before, after in _run_sequences(classes, explicit, base):
        resolved = implicit_levels(
            "".join([text[index] for index in indices]),
            "".join([overridden[index] for index in indices]),
            explicit[indices[0]],
            before,
            after,
        )
        for index, level in zip(indices, resolved, strict=True):
            levels[index] = level
    for index, level in enumerate(levels):
        if level < 0:
            levels[index] = levels[index - 1] if index else base
    return levels


def _explicit(
    classes: str, base: int, right_to_left: dict[int, bool], offset: int
) -> tuple[list[int], list[str]]:
    """X1 to X8: each character's level, and its class under any override."""
    stack = [(base, "", False)]  # A level, its override, and whether an isolate began it.
    isolates = excess_isolates = excess_embeddings = 0
    levels, overridden = [], []
    for index, kind in enumerate(classes, offset):
        if kind == "P" and excess_isolates:
            excess_isolates -= 1
        elif kind == "P" and isolates:
            excess_embeddings = 0
            isolates -= 1
            while not stack.pop()[2]:
                pass
        elif kind == "p" and not excess_isolates:
            if excess_embeddings:
                excess_embeddings -= 1
            elif len(stack) > 1 and not stack[-1][2]:
                stack.pop()
        level, override, _ = stack[0 if kind == "B" else -1]
        levels.append(level)
        overridden.append(override or kind)
        if kind in "eEoOiIF":
            isolate = kind in "iIF"
            odd = right_to_left.get(index, False) if kind == "F" else kind in "EOI"
            deeper = (level + 1) | 1 if odd else (level + 2) & ~1
            if deeper <= _MAX_DEPTH and not excess_isolates and not excess_embeddings:
                isolates += isolate
                stack.append((deeper, {"o": "L", "O": "R"}.get(kind, ""), isolate))
            elif isolate:
                excess_isolates += 1
            elif not excess_isolates:
                excess_embeddings += 1
    return levels, overridden


def _run_sequences(
    classes: str, levels: list[int], base: int
) -> Iterator[tuple[list[int], int, int]]:
    """X9 and X10: each isolating run sequence's indices, and the levels on either side of it."""
    kept = [index for index, kind in enumerate(classes) if kind not in "beEoOp"]
    runs = [list(run) for _, run in groupby(kept, levels.__getitem__)]
    openers: dict[int, int] = {}
    unclosed: list[int] = []
    for match in re.finditer("[iIFP]", classes):
        if match[0] != "P":
            unclosed.append(match.start())
        elif unclosed:
            openers[match.start()] = unclosed.pop()
    waiting: dict[int, tuple[list[int], int]] = {}  # By the isolate initiator that each ends in.
    for number, run in enumerate(runs):
        before = levels[runs[number - 1][0]] if number else base
        indices, before = waiting.pop(openers.get(run[0], -1), ([], before))
        indices += run
        if classes[run[-1]] in "iIF":
            waiting[run[-1]] = indices, before
        else:
            yield indices, before, levels[runs[number + 1][0]] if number + 1 < len(runs) else base
    for indices, before in waiting.values():
        yield indices, before, base
