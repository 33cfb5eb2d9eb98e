"""Writes a bitmap font's metrics as an OpenType font with no outlines, for HarfBuzz to shape."""

import struct
from collections.abc import Mapping, Sequence

UNITS_PER_PIXEL = 16
"""An em must have at least 16 units, however few pixels it has."""
MAX_PAIRS_IN_TABLE = 10_000
"""A kerning subtable's length has to fit in 16 bits."""


def metrics_font(
    em: int,
    numbers: Mapping[int, int],
    advances: Sequence[int],
    kerning: Mapping[tuple[int, int], int],
) -> bytes:
    """Returns the font's bytes. `numbers` maps code points to glyphs, and lengths are pixels."""
    count = len(advances)
    groups = b"".join([struct.pack(">3I", code, code, numbers[code]) for code in sorted(numbers)])
    cmap = struct.pack(">4HI2H3I", 0, 1, 3, 10, 12, 12, 0, 16 + len(groups), 0, len(numbers))
    tables = {
        b"cmap": cmap + groups,
        b"head": struct.pack(">I8xI2xH34x", 0x10000, 0x5F0F3CF5, em * UNITS_PER_PIXEL),
        b"hhea": struct.pack(">I30xH", 0x10000, count),
        b"hmtx": b"".join([struct.pack(">H2x", each * UNITS_PER_PIXEL) for each in advances]),
        **({b"kern": _kern(kerning)} if kerning else {}),
        b"maxp": struct.pack(">IH", 0x5000, count),
    }
    header, body = struct.pack(">IH6x", 0x10000, len(tables)), b""
    for tag, table in tables.items():
        header += struct.pack(">4s4x2I", tag, 12 + 16 * len(tables) + len(body), len(table))
        body += table + bytes(-len(table) % 4)
    return header + body


def _kern(kerning: Mapping[tuple[int, int], int]) -> bytes:
    pairs = [struct.pack(">2Hh", *p, kerning[p] * UNITS_PER_PIXEL) for p in sorted(kerning)]
    parts = [pairs[at : at + MAX_PAIRS_IN_TABLE] for at in range(0, len(pairs), MAX_PAIRS_IN_TABLE)]
    return struct.pack(">2H", 0, len(parts)) + b"".join(
        struct.pack(">4H6x", 0, 14 + 6 * len(part), 1, len(part)) + b"".join(part) for part in parts
    )
