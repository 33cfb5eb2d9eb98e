"""Parses JSON that people may have edited: repeated keys, and more values than fit in memory."""

import json
from collections import Counter
from typing import Any

_CHUNK_BYTES = 1 << 18


class RepeatedKeys(dict[str, Any]):
    """A JSON object that has some key more than once. `pairs` has all that the file gives."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def parse_json(content: bytes, *, keep_repeats: bool = False) -> Any:
    """Parses JSON without silently losing a repeated key. Raises ValueError or RecursionError.

    An object with a repeated key is an error or, with `keep_repeats`, a RepeatedKeys.
    """

    def build(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(table := dict(pairs)) == len(pairs):
            return table
        if keep_repeats:
            return RepeatedKeys(pairs)
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {key[:60]!r} is there twice")

    return json.loads(content, object_pairs_hook=build)


def has_more_values(content: bytes, limit: int) -> bool:
    """Whether JSON holds over `limit` values, found without building them. Keys do not count."""
    if len(content) < limit or sum(map(content.count, (b",", b"[", b"{"))) < limit:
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
