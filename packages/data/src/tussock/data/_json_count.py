"""Counts the values in JSON without building them, so that too many are refused cheaply."""

from __future__ import annotations

import json

_CHUNK_BYTES = 1 << 18


def has_more_values(content: bytes, limit: int) -> bool:
    """Whether JSON text holds over `limit` values. Keys do not count, and nothing is validated."""
    if sum(map(content.count, (b",", b"[", b"{"))) < limit:
        return False
    if not (encoding := json.detect_encoding(content)).startswith("utf-8"):
        content = content.decode(encoding, "replace").encode()
    content = content.replace(b"\\\\", b"").replace(b'\\"', b"")
    count, in_text, last = 1, False, b""
    for start in range(0, len(content), _CHUNK_BYTES):
        pieces = content[start : start + _CHUNK_BYTES].split(b'"')
        ends_in_text = in_text == len(pieces) % 2
        # Each text becomes one letter, so that a list of one text does not look empty.
        bare = b"t".join([*pieces[in_text::2], *[b""] * ends_in_text]).translate(None, b" \t\r\n")
        count += sum(map(bare.count, (b",", b"[", b"{")))
        count -= sum(map((last + bare).count, (b"[]", b"{}")))
        if count > limit + 1:  # The next chunk may close an empty list that this one opened.
            return True
        in_text, last = ends_in_text, bare[-1:] or last
    return count > limit
