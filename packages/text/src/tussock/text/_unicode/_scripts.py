"""Runs of one script (UAX #24), which is the unit that a shaper takes."""

import re
import unicodedata
from functools import cache

from ._tables import brackets, rows, translation

_COMMON, _INHERITED = "\0", "\1"
_MAX_BRACKET_DEPTH = 63

# The scripts that a character or a run could belong to, likeliest first. Empty means any.
_Scripts = tuple[str, ...]


@cache
def _table() -> tuple[str, dict[str, _Scripts]]:
    ranges = rows("scripts")
    names = sorted({name for _, name in ranges} - {"Zyyy", "Zzzz", "Zinh"})
    letters = {name: chr(number) for number, name in enumerate(names, 2)}
    scripts = {letter: tuple(name.split(",")) for name, letter in letters.items()}
    letters |= {"Zyyy": _COMMON, "Zzzz": _COMMON, "Zinh": _INHERITED}
    return translation(ranges, letters), scripts | {_COMMON: (), _INHERITED: ()}


def script_runs(text: str) -> list[tuple[int, int, str]]:
    """Splits text into `(start, stop, tag)` runs, each of one script with its ISO 15924 tag.

    Spaces, digits and punctuation join the run before them, a mark stays with its base, and a
    closing bracket has the script of its opening one. Han and kana make one run, tagged `Kana` if
    it has any kana. Text with no script at all is `Zyyy`.
    """
    if not text:
        return []
    if text.isascii():
        return [(0, len(text), "Zyyy" if text.lower() == text.upper() else "Latn")]
    table, scripts = _table()
    classes = text.translate(table)
    present = set(classes) - {_COMMON, _INHERITED}
    if len(present) <= 1:
        return [(0, len(text), _tag(text, scripts[present.pop()] if present else ()))]
    starts, candidates = _split(text, classes, scripts)
    return [
        (start, stop, _tag(text[start:stop], run))
        for start, stop, run in zip(starts, [*starts[1:], len(text)], candidates, strict=True)
    ]


def _split(
    text: str, classes: str, scripts: dict[str, _Scripts]
) -> tuple[list[int], list[_Scripts]]:
    opening, closing = brackets()
    starts = [0]
    runs: list[_Scripts] = [()]
    expected: list[str] = []
    opened_in: list[int] = []
    for index, char in enumerate(text):
        own = scripts[classes[index]]
        if char in closing and closing[char] in expected:
            while expected.pop() != closing[char]:
                opened_in.pop()
            own = runs[opened_in.pop()]
        if own and own is not runs[-1]:
            if shared := tuple(tag for tag in runs[-1] if tag in own) if runs[-1] else own:
                runs[-1] = own if shared == own else shared
            elif unicodedata.category(char)[0] != "M":
                starts.append(index)
                runs.append(own)
            elif classes[index - 1] == _COMMON and starts[-1] < index - 1:
                # A mark shown on a dotted circle or a space takes that base into its own script.
                starts.append(index - 1)
                runs.append(own)
        if char in opening and len(expected) < _MAX_BRACKET_DEPTH:
            expected.append(opening[char])
            opened_in.append(len(runs) - 1)
    return starts, runs


def _tag(run: str, candidates: _Scripts) -> str:
    if not candidates:
        return "Zyyy"
    if candidates[0] == "Hani" and re.search("[\u3041-\u30fa\u31f0-\u31ff\uff66-\uff9f]", run):
        return "Kana"
    return candidates[0]
