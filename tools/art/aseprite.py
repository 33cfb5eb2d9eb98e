"""Writes .aseprite files, for the apps' art and for the tests of the reader.

Each function returns one chunk. `document` takes a list of chunks for each frame, and `animated`
is the short way to a plain sprite.
"""

import struct
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
VISIBLE, BACKGROUND, REFERENCE = 1, 8, 64
Box = tuple[int, int, int, int]


def animated(
    animations: Mapping[str, Sequence[ArrayLike]], *more: bytes, milliseconds: int = 100
) -> bytes:
    """Returns a sprite of one layer, with a tag for each list of RGBA pictures."""
    pictures, spans = list[ArrayLike](), []
    for name, steps in animations.items():
        spans.append((name, len(pictures), len(pictures) + len(steps) - 1))
        pictures += steps
    frames = [[cel(0, each)] for each in pictures]
    frames[0][:0] = [layer("Layer 1"), tags(*spans), *more]
    height, width = np.shape(pictures[0])[:2]
    return document(width, height, frames, milliseconds=milliseconds)


def document(
    width: int,
    height: int,
    frames: Sequence[Sequence[bytes]],
    *,
    bits: int = 32,
    flags: int = 1,
    milliseconds: int | Sequence[int] = 100,
    transparent: int = 0,
    ratio: tuple[int, int] = (1, 1),
) -> bytes:
    """Returns a whole file. `flags` has 1 if layers have opacity, and 2 if groups are composed."""
    times = [milliseconds] * len(frames) if isinstance(milliseconds, int) else milliseconds
    parts = []
    for chunks, time in zip(frames, times, strict=True):
        counts = min(len(chunks), 0xFFFF), time, len(chunks)
        parts += [_pack("I3H2xI", 16 + sum(map(len, chunks)), 0xF1FA, *counts), *chunks]
    fields = 0xA5E0, len(frames), width, height, bits, flags, 100, transparent, *ratio
    return _pack("I5HIH8xB5x2B92x", 128 + sum(map(len, parts)), *fields) + b"".join(parts)


def chunk(kind: int, *parts: bytes) -> bytes:
    return _pack("IH", 6 + sum(map(len, parts)), kind) + b"".join(parts)


def layer(
    name: str,
    *,
    flags: int = VISIBLE,
    level: int = 0,
    group: bool = False,
    blend: int = 0,
    opacity: int = 255,
    tileset: int | None = None,
) -> bytes:
    kind, tail = (int(group), b"") if tileset is None else (2, _pack("I", tileset))
    return chunk(0x2004, _pack("3H4xHB3x", flags, kind, level, blend, opacity), _text(name), tail)


def cel(
    index: int, pixels: ArrayLike, x: int = 0, y: int = 0, *, opacity: int = 255, z: int = 0
) -> bytes:
    """Returns a cel on the layer at `index`. Its pixels are in the document's colour mode."""
    array = np.asarray(pixels, np.uint8)
    head = _pack("H2hBHh5x2H", index, x, y, opacity, 2, z, array.shape[1], len(array))
    return chunk(0x2005, head, zlib.compress(array.tobytes()))


def link(index: int, frame: int, x: int = 0, y: int = 0, *, z: int = 0) -> bytes:
    return chunk(0x2005, _pack("H2hBHh5xH", index, x, y, 255, 1, z, frame))


def tilemap(index: int, numbers: ArrayLike, x: int = 0, y: int = 0) -> bytes:
    array, masks = np.asarray(numbers, "<u4"), (FLIP_DIAGONAL - 1, FLIP_X, FLIP_Y, FLIP_DIAGONAL)
    head = _pack("H2hBH7x3H4I10x", index, x, y, 255, 3, array.shape[1], len(array), 32, *masks)
    return chunk(0x2005, head, zlib.compress(array.tobytes()))


def tileset(key: int, tiles: ArrayLike) -> bytes:
    """Returns a tileset. Its first tile stands for no tile."""
    array = np.asarray(tiles, np.uint8)
    head = _pack("3I3H14x", key, 6, len(array), array.shape[2], array.shape[1], 1)
    packed = zlib.compress(array.tobytes())
    return chunk(0x2023, head, _text(""), _pack("I", len(packed)), packed)


def palette(colors: Sequence[Sequence[int]], first: int = 0) -> bytes:
    head = _pack("3I8x", first + len(colors), first, first + len(colors) - 1)
    return chunk(0x2019, head, *(_pack("2x4B", *each) for each in colors))


def tags(*spans: tuple[Any, ...]) -> bytes:
    """Each tag is a name, a first and a last frame, and optionally a direction and its repeats."""
    parts = [_pack("H8x", len(spans))]
    for span in spans:
        name, first, last, direction, repeat = span + ("forward", 0)[len(span) - 3 :]
        parts += [_pack("2HBH10x", first, last, DIRECTIONS.index(direction), repeat), _text(name)]
    return chunk(0x2018, *parts)


def slice_keys(
    name: str,
    keys: Mapping[int, Box],
    *,
    center: Box | None = None,
    pivot: tuple[int, int] | None = None,
) -> bytes:
    """Returns a slice, with its bounds from each of these frames on."""
    extra = (_pack("4i", *center) if center else b"") + (_pack("2i", *pivot) if pivot else b"")
    head = _pack("2I4x", len(keys), bool(center) + 2 * bool(pivot)) + _text(name)
    return chunk(0x2022, head, *(_pack("I4i", at, *box) + extra for at, box in keys.items()))


def user_data(text: str = "", color: Box | None = None, **properties: object) -> bytes:
    """Returns the user data of the layer, cel or slice before it, or of the next tag."""
    parts = [_text(text) if text else b"", bytes(color or ())]
    if properties:
        values = _value(properties)[2:]
        parts.append(_pack("3I", 12 + len(values), 1, 0) + values)
    return chunk(0x2020, _pack("I", bool(text) + 2 * bool(color) + 4 * bool(properties)), *parts)


def _value(value: object) -> bytes:
    """Returns a property with its type. A tuple is a point or a rectangle."""
    match value:
        case bool():
            return _pack("H?", 1, value)
        case int():
            return _pack("Hq", 8, value)
        case float():
            return _pack("Hd", 12, value)
        case str():
            return _pack("H", 13) + _text(value)
        case tuple():
            return _pack(f"H{len(value)}i", 14 if len(value) == 2 else 16, *value)
        case list():
            return _pack("HIH", 17, len(value), 0) + b"".join(map(_value, value))
        case dict():
            items = (_text(name) + _value(each) for name, each in value.items())
            return _pack("HI", 18, len(value)) + b"".join(items)
    raise TypeError(f"Aseprite has no property like {value!r}.")


def _text(text: str) -> bytes:
    return _pack("H", len(text.encode())) + text.encode()


def _pack(layout: str, *values: object) -> bytes:
    return struct.pack(f"<{layout}", *values)
