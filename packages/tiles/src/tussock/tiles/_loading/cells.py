"""The gids of a layer or a chunk, from each of Tiled's encodings."""

import array
import binascii
import contextlib
import io
import re
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np
import zstandard
from numpy.typing import NDArray

from .element import Element, MapError, short_repr, to_integer

MAX_GID = 0xFFFF_FFFF
_SPACE = b" \t\r\n"
_STEP = 1 << 20
_TRUSTED_BYTES = 1 << 24
"""Anything larger is inflated once only to be measured, so that a lie costs no memory."""


def read_cells(
    holder: Element, data: Element, width: int, height: int, what: str
) -> NDArray[np.uint32]:
    """Decodes the gids in `holder`, a layer's data or a chunk, in the encoding of `data`."""
    encoding = data.choice("encoding", ("csv", "base64"))
    if isinstance(holder.content, list):
        gids = _from_list(holder, holder.content, width, height, what)
    elif encoding == "csv":
        gids = _from_csv(holder, holder.content, width, height, what)
    else:
        packed = decode_base64(holder, what)
        size = width * height * 4
        if data.string("compression"):
            method = data.choice("compression", ("zlib", "gzip", "zstd"))
            if size > _TRUSTED_BYTES:
                measured = sum(map(len, _inflate(holder, packed, method, size, what)))
                _check_count(holder, measured / 4, width, height, what)
            buffer = io.BytesIO()
            buffer.writelines(_inflate(holder, packed, method, size, what))
            packed = buffer.getvalue()
        _check_count(holder, len(packed) / 4, width, height, what)
        gids = np.frombuffer(packed, "<u4").astype(np.uint32, copy=False)
    return gids.reshape(height, width)


def decode_base64(holder: Element, what: str) -> bytes:
    try:
        text = str(holder.content).encode("ascii").translate(None, _SPACE)
        return binascii.a2b_base64(text, strict_mode=True)
    except ValueError as error:
        raise holder.error(f"{what} is not valid base64: {error}.") from None


def _check_count(holder: Element, count: float, width: int, height: int, what: str) -> None:
    if count != width * height:
        raise holder.error(
            f"{what} has data for {count:,.10g} cells, "
            f"but its {width} x {height} need {width * height:,}."
        )


def _not_a_gid(holder: Element, value: object, index: int, width: int, what: str) -> MapError:
    y, x = divmod(index, width)
    return holder.error(
        f"{what} has {short_repr(value)} at cell ({x}, {y}). "
        f"A gid is a whole number from 0 to {MAX_GID}."
    )


def _from_list(
    holder: Element, values: list[Any], width: int, height: int, what: str
) -> NDArray[np.uint32]:
    _check_count(holder, len(values), width, height, what)
    with contextlib.suppress(TypeError, OverflowError):
        return np.array(array.array("I", values), np.uint32)
    gids = array.array("I")
    for index, value in enumerate(values):
        gid = to_integer(value)
        if gid is None or not 0 <= gid <= MAX_GID:
            raise _not_a_gid(holder, value, index, width, what)
        gids.append(gid)
    return np.array(gids, np.uint32)


def _from_csv(holder: Element, text: str, width: int, height: int, what: str) -> NDArray[np.uint32]:
    raw = text.encode("utf-8", "replace").translate(None, _SPACE).removesuffix(b",")
    _check_count(holder, raw.count(b",") + 1 if raw else 0, width, height, what)
    gids = np.empty(width * height, np.uint32)
    start = done = 0
    while done < len(gids):
        end = raw.find(b",", start + _STEP)
        piece = raw[start:] if end < 0 else raw[start:end]
        if b"." in piece:
            piece = re.sub(rb"(?<=\d)\.0*(?=,|\Z)", b"", piece)
        # NumPy's reader stops quietly at what it does not like, so it sees only digits and commas.
        plain = not piece.translate(None, b"0123456789,") and b",," not in b",%b," % piece
        numbers = np.fromstring(piece, np.int64, sep=",") if plain else None
        if numbers is None or numbers.max() > MAX_GID:
            index, field = next(
                (index, field)
                for index, field in enumerate(piece.split(b","), done)
                if not field.isdigit() or float(field) > MAX_GID
            )
            raise _not_a_gid(holder, field.decode(), index, width, what)
        gids[done : done + len(numbers)] = numbers
        start, done = end + 1, done + len(numbers)
    return gids


def _inflate(holder: Element, packed: bytes, method: str, size: int, what: str) -> Iterator[bytes]:
    """Yields decompressed pieces, and raises as soon as they pass `size` bytes."""
    try:
        for piece in _zstd(packed, size) if method == "zstd" else _deflate(packed):
            size -= len(piece)
            if size < 0:
                raise holder.error(f"{what} has {method} data for more cells than its size allows.")
            yield piece
    except (zlib.error, zstandard.ZstdError) as error:
        raise holder.error(f"{what} has damaged {method} data: {error}.") from None


def _deflate(packed: bytes) -> Iterator[bytes]:
    # Like Tiled, this takes either header, whichever of zlib and gzip the file names.
    stream = zlib.decompressobj(zlib.MAX_WBITS | 32)
    source = io.BytesIO(packed)
    while not stream.eof:
        fed = stream.unconsumed_tail or source.read(_STEP)
        piece = stream.decompress(fed, _STEP)
        if not (fed or piece or stream.eof):
            raise zlib.error("it is cut short")
        yield piece


def _zstd(packed: bytes, size: int) -> Iterator[bytes]:
    with zstandard.ZstdDecompressor().stream_reader(packed) as stream:
        while piece := stream.read(min(size + 1, _STEP)):
            yield piece
