"""Reads tags such as `<key>Enter</key>` and `<coin/>`, and ranges of characters.

Styles are kept beside the text as ranges. No character has a meaning of its own, so nothing that a
placeholder's value holds can become a style.
"""

from __future__ import annotations

import logging
import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from os import PathLike
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

from tussock.values import AnyText, Color, Language

from ._image import Image
from ._span import Inline, InlineImage, InlineSource, Span, Spans

T = TypeVar("T")
Ranges: TypeAlias = tuple[tuple[range, T], ...]
"""Ranges of characters with a value for each. A later range is on top."""
Load: TypeAlias = Callable[[str, Any], Any]
"""Returns the asset of a kind, `image` or `font`, at a path."""

OBJECT = "\N{OBJECT REPLACEMENT CHARACTER}"
"""The character that holds a picture's place, which Unicode wraps and reorders as one."""


class Marked(NamedTuple):
    """A translated text without its tags, and the styles of its characters."""

    text: str
    colors: Ranges[Color] = ()
    fonts: Ranges[Any] = ()
    inlines: Ranges[tuple[Inline, str]] = ()
    """Pictures and their words, each over one character."""
    motions: Ranges[tuple[float, float]] = ()
    """Sizes of wave and shake."""
    timings: Ranges[tuple[float, float]] = ()
    """Pauses and speeds."""
    sources: tuple[InlineSource, ...] = ()
    """The pictures in it that may be different when it is next read."""

    @property
    def spans(self) -> Spans:
        """What to give as `spans` beside `text`, so that it is not read again."""
        return cast(Spans, self)

    @property
    def layout_spans(self) -> Spans | None:
        """The `spans` for measuring it, which are None unless they change its size."""
        return self.spans if self.fonts or self.inlines else None

    def plain(self, start: int = 0, stop: int | None = None) -> str:
        """Returns the text between two indices, with words in place of its pictures."""
        if not self.inlines:
            return self.text[start:stop]
        characters = list(self.text)
        for span, (_, words) in self.inlines:
            if characters[span.start] == OBJECT:
                characters[span.start] = words
        return "".join(characters[start:stop])

    def cut(self, start: int, stop: int, prefix: str = "") -> Marked:
        """Returns a part of it, after a prefix that has no style of its own."""
        by = len(prefix) - start
        styles: list[Any] = [
            tuple(
                (range(span.start + by, span.stop + by, span.step), value)
                for span, value in ranges
                if span.step != 1 or (span.start < stop and span.stop > start)
            )
            for ranges in self[1:-1]
        ]
        return Marked(prefix + self.text[start:stop], *styles)._replace(sources=self.sources)

    def faces(self, size: float, font: Any, language: Language | None) -> Ranges[Any]:
        """Returns `Paint.faces` for a line height."""
        if not self.inlines:
            return self.fonts
        size = size if 0 < size < math.inf else 0  # Such text is not drawn.
        widths = [(span, each.measure(size, font, language)) for span, (each, _) in self.inlines]
        return (*self.fonts, *widths)


def indices(span: range, length: int) -> Iterable[int]:
    """Returns the indices of a text that are in a range, which may reach far beyond it."""
    if span.step == 1:
        return range(max(span.start, 0), min(span.stop, length))
    return filter(span.__contains__, range(length))


def read_spans(
    text: AnyText,
    spans: Spans | Marked,
    language: Language | None,
    font: object = None,
    load: Load | None = None,
    widget: object = None,
) -> Marked:
    """Returns a text without its tags, and its styles.

    Unless `font` has `lays_out_spans`, pictures become their words and second fonts are left out.
    """
    if isinstance(spans, Marked):
        return spans
    tags: dict[str, Color | Span] = {}
    ranges: list[tuple[range, Color | Span]] = []
    is_rich = False
    for key, given in spans.items():
        if isinstance(given, Span):
            style, is_rich = cast(Color | Span, given), True
        else:
            style = given if type(given) is Color else Color.of(given)
        if isinstance(key, str):
            tags[key] = style
        elif isinstance(key, range):
            ranges.append((key, style))
        else:
            raise TypeError(f"A key of spans is a tag's name or a range, not {key!r}.")
    # Anyone may have written a str. Only bare colours, which cannot disturb a layout, are sought.
    parts = ((text, not is_rich),) if isinstance(text, str) else text.parts(language)
    is_unread = is_rich and tags and isinstance(text, str)
    if is_unread and (found := _pattern(tuple(tags)).search(parts[0][0])):
        _log_unread(found[2])
    reader = _Reader(language, getattr(font, "lays_out_spans", False), load, widget)
    plain = reader.read(parts, tags)
    for span, style in ranges:
        reader.add(span, style)
        if isinstance(style, Span) and style.image is not None and reader.has_pictures:
            picture = reader.picture(style)
            reader.inlines += [(range(at, at + 1), picture) for at in indices(span, len(plain))]
    return reader.finish(plain)


class _Reader:
    """Collects the styles of one text."""

    def __init__(
        self, language: Language | None, has_pictures: bool, load: Load | None, widget: object
    ) -> None:
        self._language, self._loader, self._widget = language, load, widget
        self.has_pictures = has_pictures
        self.inlines: list[tuple[range, Any]] = []
        self._colors: list[tuple[range, Any]] = []
        self._fonts: list[tuple[range, Any]] = []
        self._motions: list[tuple[range, Any]] = []
        self._timings: list[tuple[range, Any]] = []
        self._sources: list[InlineSource] = []

    def read(self, parts: Sequence[tuple[str, bool]], tags: dict[str, Color | Span]) -> str:
        """Returns the text without its tags.

        Translators write tags, so no mistake in them raises: a tag left open runs to the end, and
        one that closes nothing is dropped.
        """
        pieces, length = [], 0
        found: list[list[Any]] = []
        """Each tag's start, its stop or None, and its style."""
        unclosed: dict[str, list[list[Any]]] = {}
        split = _pattern(tuple(tags)).split
        for part, is_wording in parts:
            first, *rest = split(part) if is_wording and tags and "<" in part else (part,)
            pieces.append(first)
            length += len(first)
            for at in range(0, len(rest), 4):
                closes, name, empty, words = rest[at : at + 4]
                style, shown = tags[name], ""
                if empty and (closes or not isinstance(style, Span)):
                    shown = f"<{closes}{name}{empty}>"
                elif closes:
                    if unclosed.get(name):
                        unclosed[name].pop()[1] = length
                elif isinstance(style, Span) and style.image is not None:
                    shown = self._insert(style, length)
                    found.append([length, length + len(shown), style])
                else:
                    found.append([length, length if empty else None, style])
                    if not empty:
                        unclosed.setdefault(name, []).append(found[-1])
                pieces.append(shown + words)
                length += len(pieces[-1])
        for start, stop, style in found:
            self.add(range(start, length if stop is None else stop), style)
        return "".join(pieces)

    def add(self, span: range, style: Color | Span) -> None:
        if not isinstance(style, Span):
            self._colors.append((span, style))
            return
        if style.color is not None and not (self.has_pictures and style.image is not None):
            self._colors.append((span, style.color))
        if style.font is not None and self.has_pictures:
            self._fonts.append((span, self._load("font", style.font)))
        if (style.wave or style.shake) and self.has_pictures:
            self._motions.append((span, (style.wave, style.shake)))
        if style.pause or style.speed != 1:
            self._timings.append((span, (style.pause, style.speed)))

    def picture(self, style: Span) -> tuple[Inline | None, str]:
        if isinstance(style.image, InlineSource):
            self._sources.append(style.image)
            return style.image.current(self._widget, self._language)
        text, tint = style.text, cast(Color, style.color or Color.WHITE)
        words = text if isinstance(text, str) else text.in_language(self._language)
        if not self.has_pictures:
            return None, words
        return InlineImage(cast(Image, self._load("image", style.image)), tint), words

    def finish(self, text: str) -> Marked:
        styles = self._colors, self._fonts, self.inlines, self._motions, self._timings
        return Marked._make((text, *map(tuple, styles), tuple(self._sources)))

    def _insert(self, style: Span, index: int) -> str:
        picture = self.picture(style)
        if not self.has_pictures:
            return picture[1]
        self.inlines.append((range(index, index + 1), picture))
        return OBJECT

    def _load(self, kind: str, source: object) -> object:
        if self._loader and (with_assets := getattr(source, "with_assets", None)):
            return with_assets(self._loader)
        if not isinstance(source, str | PathLike):
            return source
        if self._loader is None:
            raise RuntimeError(
                f"There are no assets here to find {source!r} in. Give the Span a loaded {kind}."
            )
        return self._loader(kind, source)


@lru_cache(maxsize=256)
def _log_unread(name: str) -> None:
    """Logs once for each tag. It cannot raise, since a player may have typed the tag."""
    logging.getLogger("tussock.draw").warning(
        "The tag <%s> is shown as text, because it is in a plain str. If the wording is your own, "
        'write it as _("..."), with `from tussock.i18n import _`. That needs no translations.',
        name,
    )


@lru_cache(maxsize=64)
def _pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(f"<(/?)({'|'.join(map(re.escape, names))})( ?/|)>")
