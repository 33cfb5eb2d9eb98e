"""LineEditor: one line of text with a caret, a selection and a history. It draws nothing."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Callable
from itertools import pairwise

from tussock.text import grapheme_starts

DEFAULT_LENGTH = 256
MAX_GRAPHEME_LENGTH = 32
"""The most code points in a grapheme. An emoji has up to ten, and stacked marks are cut."""
MAX_UNDOS = 100

_BREAKS = re.compile("[\t-\r\x85\u2028\u2029]+")
# Controls, direction overrides, surrogates, the byte order mark and what XML cannot hold.
_UNWANTED = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]+"
)


def graphemes_of(text: str, limit: int) -> list[str]:
    """Returns the first graphemes of a text, cleaned, with spaces for line breaks and tabs."""
    room = limit * MAX_GRAPHEME_LENGTH
    lines = _BREAKS.split(_UNWANTED.sub("", text), maxsplit=room + 1)
    text = " ".join(filter(None, lines))[:room]
    return [text[a:b][:MAX_GRAPHEME_LENGTH] for a, b in pairwise(_stops(text)[: limit + 1])]


def _stops(text: str) -> list[int]:
    return [*grapheme_starts(text), len(text)]


def _longest(stops: list[int]) -> int:
    return max((b - a for a, b in pairwise(stops)), default=0)


class LineEditor:
    """The model of one editable line of text, with a caret, a selection and undo.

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
        self._undo_stack: deque[tuple[str, int, int]] = deque(maxlen=MAX_UNDOS)
        self._redo_stack: list[tuple[str, int, int]] = []
        self.reset(text)

    @property
    def text(self) -> str:
        """The text being edited."""
        return self._text

    @property
    def max_length(self) -> int:
        """The most graphemes that the text may have."""
        return self._max_length

    @property
    def stops(self) -> list[int]:
        """Every index of `text` that the caret can be at, in order."""
        return list(self._stops)

    @property
    def caret(self) -> int:
        """The index in `text` of the caret, which lies between graphemes."""
        return self._caret

    @property
    def anchor(self) -> int:
        """The index in `text` where the selection began. It equals `caret` with no selection."""
        return self._anchor

    @property
    def span(self) -> tuple[int, int]:
        """The indices of the selection's two ends, the lower first."""
        return min(self._caret, self._anchor), max(self._caret, self._anchor)

    @property
    def selected(self) -> str:
        """The text between `anchor` and `caret`."""
        return self._text[slice(*self.span)]

    def reset(self, text: str) -> None:
        """Replaces the text and forgets the history. It is cleaned and cut, but not rewritten."""
        if not isinstance(text, str):
            raise TypeError(f"The text to edit is a string, not {text!r}. Write str(value).")
        text = "".join(graphemes_of(text, self._max_length))
        self._undo_stack.clear()
        self._redo_stack.clear()
        self._restore(text, len(text), len(text))

    def move_to(self, index: int, *, extend: bool = False) -> None:
        """Moves the caret to an index. With `extend` the anchor stays, which selects."""
        self.select(self._anchor if extend else index, index)

    def select(self, anchor: int, caret: int) -> None:
        """Sets both ends of the selection. An index inside a grapheme counts as its end."""
        self._anchor, self._caret = (self._stops[self._place(each)] for each in (anchor, caret))
        self._edit_kind = ""
        """The kind of the last edit, while more of that kind would be undone along with it."""

    def select_all(self) -> None:
        """Selects the whole text."""
        self.select(0, len(self._text))

    def select_word(self, index: int) -> None:
        """Selects the word, or the run of spaces or of punctuation, at an index."""
        last = len(self._stops) - 2
        if last >= 0:
            at = min(self._place(index), last)
            if at and self._kind(at) != "word" and self._kind(at - 1) == "word":
                at -= 1
            kind = self._kind(at)
            self.select(self._stops[self._skip(at, -1, kind)], self._stops[self._skip(at, 1, kind)])

    def beside(self, step: int, *, word: bool = False) -> int:
        """Returns the index a grapheme or a word after the caret (1) or before it (-1)."""
        at, last = self._place(self._caret), len(self._stops) - 1
        if not word:
            return self._stops[min(max(at + step, 0), last)]
        at = self._skip(at, step, "space")
        if 0 <= at + step <= last:
            at = self._skip(at, step, self._kind(min(at, at + step)))
        return self._stops[at]

    def insert(self, text: str, *, typed: bool = False) -> None:
        """Replaces the selection with as much text as fits. A `typed` word is undone as one."""
        pieces = graphemes_of(text, self._max_length)
        if self.rewrite and pieces:
            # `rewrite` may drop most of it, so it gets more than would fit.
            offered = "".join(graphemes_of(text, self._max_length * MAX_GRAPHEME_LENGTH))
            pieces = graphemes_of(self.rewrite(offered), self._max_length)
        start, stop = self.span
        before, after = self._text[:start], self._text[stop:]
        longest = max(MAX_GRAPHEME_LENGTH, _longest(self._stops))

        def overflows(count: int) -> bool:
            # Counted in place, as a mark or half a flag joins its neighbours.
            stops = _stops(before + "".join(pieces[:count]) + after)
            return len(stops) - 1 > self._max_length or _longest(stops) > longest

        if count := bisect_left(range(1, len(pieces) + 1), True, key=overflows):
            text = "".join(pieces[:count])
            if text.isspace() or start < stop:
                self._edit_kind = ""
            self._replace(start, stop, text, "type" if typed else "")

    def erase(self, step: int, *, word: bool = False) -> None:
        """Erases the selection, or else a grapheme or word after the caret (1) or before (-1)."""
        start, stop = self.span
        if start < stop:
            self._replace(start, stop, "", "")
        else:
            start, stop = sorted((start, self.beside(step, word=word)))
            self._replace(start, stop, "", "erase")

    def undo(self) -> None:
        """Undoes the last edit, if there is one."""
        if self._undo_stack:
            self._redo_stack.append((self._text, self._anchor, self._caret))
            self._restore(*self._undo_stack.pop())

    def redo(self) -> None:
        """Makes the last undone edit again, if there is one."""
        if self._redo_stack:
            self._undo_stack.append((self._text, self._anchor, self._caret))
            self._restore(*self._redo_stack.pop())

    def _replace(self, start: int, stop: int, text: str, run: str) -> None:
        whole = self._text[:start] + text + self._text[stop:]
        if whole != self._text:
            if not run or run != self._edit_kind:
                self._undo_stack.append((self._text, self._anchor, self._caret))
            self._redo_stack.clear()
        else:
            run = ""
        self._restore(whole, start + len(text), start + len(text))
        self._edit_kind = run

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
