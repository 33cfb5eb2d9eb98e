"""LineEditor: one line of text with a caret, a selection and a history. It draws nothing."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Callable
from itertools import pairwise

from tussock.text import grapheme_starts

DEFAULT_LENGTH = 256
_LONGEST_GRAPHEME = 32
"""In code points. The longest emoji has ten, and a pile of marks must not count as one letter."""
_MOST_UNDOS = 100

_BREAKS = re.compile("[\t-\r\x85\u2028\u2029]+")
# Controls, direction overrides, surrogates, the byte order mark and what XML cannot hold.
_UNWANTED = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]+"
)


def graphemes_of(text: str, most: int) -> list[str]:
    """The first graphemes of `text` made fit for one line. Line breaks and tabs part words."""
    room = most * _LONGEST_GRAPHEME
    lines = _BREAKS.split(_UNWANTED.sub("", text), maxsplit=room + 1)
    text = " ".join(filter(None, lines))[:room]
    return [text[a:b][:_LONGEST_GRAPHEME] for a, b in pairwise(_stops(text)[: most + 1])]


def _stops(text: str) -> list[int]:
    return [*grapheme_starts(text), len(text)]


def _longest(stops: list[int]) -> int:
    return max((b - a for a, b in pairwise(stops)), default=0)


class LineEditor:
    """`caret` and `anchor` are indices between graphemes. What lies between them is selected.

    The text has at most `max_length` graphemes. `rewrite` changes whatever is inserted.
    """

    def __init__(
        self,
        text: str = "",
        *,
        max_length: int = DEFAULT_LENGTH,
        rewrite: Callable[[str], str] | None = None,
    ) -> None:
        if not isinstance(max_length, int) or max_length < 1:
            raise ValueError(f"max_length is a whole number from 1 up, not {max_length!r}.")
        self._max_length, self.rewrite = max_length, rewrite
        self._past: deque[tuple[str, int, int]] = deque(maxlen=_MOST_UNDOS)
        self._future: list[tuple[str, int, int]] = []
        self.reset(text)

    @property
    def text(self) -> str:
        return self._text

    @property
    def max_length(self) -> int:
        return self._max_length

    @property
    def stops(self) -> list[int]:
        """Every index that the caret can be at."""
        return list(self._stops)

    @property
    def caret(self) -> int:
        return self._caret

    @property
    def anchor(self) -> int:
        return self._anchor

    @property
    def span(self) -> tuple[int, int]:
        """The selection's two ends, in order."""
        return min(self._caret, self._anchor), max(self._caret, self._anchor)

    @property
    def selected(self) -> str:
        return self._text[slice(*self.span)]

    def reset(self, text: str) -> None:
        """Starts again with this text, cleaned and cut to length, but not filtered."""
        if not isinstance(text, str):
            raise TypeError(f"The text to edit is a string, not {text!r}. Write str(value).")
        text = "".join(graphemes_of(text, self._max_length))
        self._past.clear()
        self._future.clear()
        self._restore(text, len(text), len(text))

    def move_to(self, index: int, *, extend: bool = False) -> None:
        self.select(self._anchor if extend else index, index)

    def select(self, anchor: int, caret: int) -> None:
        """An index inside a grapheme counts as its end."""
        self._anchor, self._caret = (self._stops[self._place(each)] for each in (anchor, caret))
        self._run = ""
        """The kind of the last edit, while more of that kind would be undone along with it."""

    def select_all(self) -> None:
        self.select(0, len(self._text))

    def select_word(self, index: int) -> None:
        """The word, or the run of spaces or of signs, at an index."""
        last = len(self._stops) - 2
        if last >= 0:
            at = min(self._place(index), last)
            if at and self._kind(at) != "word" and self._kind(at - 1) == "word":
                at -= 1
            kind = self._kind(at)
            self.select(self._stops[self._skip(at, -1, kind)], self._stops[self._skip(at, 1, kind)])

    def beside(self, step: int, *, word: bool = False) -> int:
        """The index a grapheme or a word after the caret (1) or before it (-1), as it is read."""
        at, last = self._place(self._caret), len(self._stops) - 1
        if not word:
            return self._stops[min(max(at + step, 0), last)]
        at = self._skip(at, step, "space")
        if 0 <= at + step <= last:
            at = self._skip(at, step, self._kind(min(at, at + step)))
        return self._stops[at]

    def insert(self, text: str, *, typed: bool = False) -> None:
        """Puts as much as fits in place of the selection. A `typed` word is undone as one."""
        pieces = graphemes_of(text, self._max_length)
        if self.rewrite and pieces:
            # `rewrite` may drop most of it, so it gets more than would fit.
            offered = "".join(graphemes_of(text, self._max_length * _LONGEST_GRAPHEME))
            pieces = graphemes_of(self.rewrite(offered), self._max_length)
        start, stop = self.span
        before, after = self._text[:start], self._text[stop:]
        longest = max(_LONGEST_GRAPHEME, _longest(self._stops))

        def overflows(count: int) -> bool:
            # Counted in place, as a mark or half a flag joins its neighbours.
            stops = _stops(before + "".join(pieces[:count]) + after)
            return len(stops) - 1 > self._max_length or _longest(stops) > longest

        if count := bisect_left(range(1, len(pieces) + 1), True, key=overflows):
            text = "".join(pieces[:count])
            if text.isspace() or start < stop:
                self._run = ""
            self._replace(start, stop, text, "type" if typed else "")

    def erase(self, step: int, *, word: bool = False) -> None:
        """The selection, or else what `beside` would step over."""
        start, stop = self.span
        if start < stop:
            self._replace(start, stop, "", "")
        else:
            start, stop = sorted((start, self.beside(step, word=word)))
            self._replace(start, stop, "", "erase")

    def undo(self) -> None:
        if self._past:
            self._future.append((self._text, self._anchor, self._caret))
            self._restore(*self._past.pop())

    def redo(self) -> None:
        if self._future:
            self._past.append((self._text, self._anchor, self._caret))
            self._restore(*self._future.pop())

    def _replace(self, start: int, stop: int, text: str, run: str) -> None:
        whole = self._text[:start] + text + self._text[stop:]
        if whole != self._text:
            if not run or run != self._run:
                self._past.append((self._text, self._anchor, self._caret))
            self._future.clear()
        else:
            run = ""
        self._restore(whole, start + len(text), start + len(text))
        self._run = run

    def _restore(self, text: str, anchor: int, caret: int) -> None:
        self._text, self._stops = text, _stops(text)
        self.select(anchor, caret)

    def _place(self, index: int) -> int:
        return min(bisect_left(self._stops, index), len(self._stops) - 1)

    def _kind(self, place: int) -> str:
        first = self._text[self._stops[place]]
        return "space" if first.isspace() else "word" if first.isalnum() or first in "_'’" else ""

    def _skip(self, place: int, step: int, kind: str) -> int:
        while 0 <= place + step < len(self._stops) and self._kind(min(place, place + step)) == kind:
            place += step
        return place
