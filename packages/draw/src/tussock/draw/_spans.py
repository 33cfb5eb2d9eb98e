"""Coloured spans: tags such as `<key>Enter</key>`, and ranges of characters."""

import re

from tussock.values import AnyText, Color, Language

from ._font import Spans


def read_spans(
    text: AnyText, spans: Spans, language: Language | None
) -> tuple[str, tuple[tuple[range, Color], ...]]:
    """Returns a text without its tags, and its coloured ranges. A later range is on top.

    Translators write tags, so no mistake in them raises: a tag left open runs to the end, and one
    that closes nothing is dropped.
    """
    tags: dict[str, Color] = {}
    ranges: list[tuple[range, Color]] = []
    for key, color in spans.items():
        if isinstance(key, str):
            tags[key] = Color.of(color)
        elif isinstance(key, range):
            ranges.append((key, Color.of(color)))
        else:
            raise TypeError(f"A key of spans is a tag's name or a range, not {key!r}.")
    parts = [(text, True)] if isinstance(text, str) else text.parts(language)
    pattern = f"<(/?)({'|'.join(map(re.escape, tags))})>"
    plain, starts = "", list[tuple[str, int]]()
    stops: dict[int, int] = {}
    for part, is_wording in parts:
        first, *rest = re.split(pattern, part) if is_wording and tags else [part]
        plain += first
        for closes, name, words in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            if not closes:
                starts.append((name, len(plain)))
            elif same := [n for n, (tag, _) in enumerate(starts) if tag == name and n not in stops]:
                stops[same[-1]] = len(plain)
            plain += words
    tagged = [
        (range(at, stops.get(n, len(plain))), tags[tag]) for n, (tag, at) in enumerate(starts)
    ]
    return plain, (*tagged, *ranges)
