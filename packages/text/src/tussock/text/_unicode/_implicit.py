"""The bidirectional algorithm (UAX #9): numbers, brackets and neutrals within one embedding.

Classes are the letters of `bidi_classes`.
"""

import re

from ._tables import brackets

_MAX_BRACKET_DEPTH = 63


def implicit_levels(text: str, classes: str, level: int, before: int, after: int) -> list[int]:
    """The levels of an isolating run sequence at `level`, between text at two other levels."""
    embedding = "LR"[level & 1]
    first, last = "LR"[max(level, before) & 1], "LR"[max(level, after) & 1]
    # With the two ends written into the string, no rule needs a case for an edge.
    resolved = _weak(first + classes) + last
    if "n" in classes and (pairs := _bracket_pairs(text, classes)):
        resolved = _brackets(resolved, classes, pairs, embedding)
    resolved = _neutrals(resolved, embedding)
    raised = (1, 0, 1, 1) if level & 1 else (0, 1, 2, 2)  # I1, I2
    levels = bytes.maketrans(b"LR12", bytes([level + step for step in raised]))
    return list(resolved[1:-1].encode().translate(levels))


def _weak(classes: str) -> str:
    """W1 to W7. What is left is L, R, the two kinds of number, and `n` for every neutral."""
    if "m" in classes:
        classes = re.sub("[^m]m+", lambda run: run[0][0] * len(run[0]), classes)
    if "1" in classes:
        classes = re.sub("A[^LRA1]*+1[^LR]*", lambda run: run[0].replace("1", "2"), classes)
        classes = re.sub("(?<=1)[sc](?=1)", "1", classes)
        if "t" in classes:
            classes = re.sub(
                "[t1]+", lambda run: "1" * len(run[0]) if "1" in run[0] else run[0], classes
            )
        classes = re.sub("L[^RA]*", lambda run: run[0].replace("1", "L"), classes)
    if "c" in classes:
        classes = re.sub("(?<=2)c(?=2)", "2", classes)
    return classes.encode().translate(bytes.maketrans(b"AstcBS iIFP", b"Rnnnnnnnnnn")).decode()


def _bracket_pairs(text: str, classes: str) -> list[tuple[int, int]]:
    """BD16: the indices of the brackets that pair, in the order that they open."""
    opening, closing = brackets()
    expected: list[str] = []
    starts: list[int] = []
    pairs = []
    for match in re.finditer("n", classes):
        char = text[index := match.start()]
        if char in opening:
            if len(starts) == _MAX_BRACKET_DEPTH:
                return []
            expected.append(opening[char])
            starts.append(index)
        elif closing.get(char) in expected:
            while expected.pop() != closing[char]:
                starts.pop()
            pairs.append((starts.pop(), index))
    return sorted(pairs)


def _brackets(resolved: str, classes: str, pairs: list[tuple[int, int]], embedding: str) -> str:
    """N0. `resolved` has a letter at each end that `classes` and `pairs` do not count."""
    strong = resolved[1:].replace("1", "R").replace("2", "R")
    opposite = "L" if embedding == "R" else "R"
    result = list(resolved[1:])
    context, seen = resolved[0], 0
    for start, stop in pairs:
        for kind in result[seen:start]:
            if kind != "n":
                context = "L" if kind == "L" else "R"
        seen = start
        if strong.find(embedding, start, stop) >= 0:
            side = embedding
        elif strong.find(opposite, start, stop) >= 0:
            side = context
        else:
            continue
        for index in (start, stop):
            result[index] = side
            while classes.startswith("m", index := index + 1):
                result[index] = side
    return resolved[0] + "".join(result)


def _neutrals(resolved: str, embedding: str) -> str:
    """N1 and N2: neutrals follow the text on both sides if it agrees, and else the embedding."""
    if embedding == "L":
        pattern, opposite = "(?<=[R12])n++(?=[R12])", "R"
    else:
        pattern, opposite = "(?<=L)n++(?=L)", "L"
    return re.sub(pattern, lambda run: opposite * len(run[0]), resolved).replace("n", embedding)
