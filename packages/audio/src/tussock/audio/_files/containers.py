"""Checks a file's structure for truncation, which libsndfile passes over, without decoding it."""

import os
import re
import struct
import zlib
from collections.abc import Iterator
from itertools import pairwise
from typing import BinaryIO, NamedTuple

from tussock.audio._files import mp3

_UNKNOWN_SIZE = 0x7FFF_0000
"""Encoders that write WAV to a pipe cannot know its size, and put this much or more."""
_MAX_CHUNKS = 1000
_MAX_MISSING_WAV_SECONDS = 0.01

_OGG_PAGE = struct.Struct("<4sBBqIIIB")
_OGG_TAIL = 1 << 17
"""Room for two of the largest pages, and for a tag that some editor put after them."""
_START_OF_STREAM, _END_OF_STREAM = 2, 4
_REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class Container(NamedTuple):
    """What a file's structure says about its sound."""

    truncated: bool = False
    chained: bool = False
    states_length: bool = False
    """Whether an MP3 states its length. One that does not has only an estimate."""
    min_frames: int = 0
    """Frames that are certainly there. The decoder stops at its estimate, even if that is fewer."""
    last_page_frames: int = 0
    """The frames that an Ogg file's last page claims to hold."""
    wav_codec: int = 0


class _Page(NamedTuple):
    flags: int
    granule: int
    serial: int
    sequence: int
    start: int
    end: int


def inspect(file: BinaryIO) -> Container:
    """Returns what a WAV, Ogg or MP3 file's structure says about its sound."""
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    head = file.read(_OGG_PAGE.size)
    if head.startswith(b"RIFF"):
        return _wav(file, size, stated=8 + int.from_bytes(head[4:8], "little"))
    if head.startswith(b"OggS"):
        return _ogg(file, size, serial=int.from_bytes(head[14:18], "little"))
    start = mp3.id3_size(head)
    if header := mp3.xing_header(file, start):
        short = header.size > size - start and not mp3.ends_on_a_packet(file, size, start)
        return Container(truncated=short, states_length=bool(header.packets))
    return Container(min_frames=mp3.variable_rate_frames(file, size, start))


def wav_chunks(file: BinaryIO) -> Iterator[tuple[bytes, int]]:
    """Yields each chunk's name and stated size, with the file at the start of its content."""
    offset = 12
    for _ in range(_MAX_CHUNKS):
        file.seek(offset)
        if len(head := file.read(8)) < 8:
            return
        name, length = struct.unpack("<4sI", head)
        if not name.isascii() or min(name) < 32:  # Its writer left out a pad byte.
            return
        yield name, length
        offset += 8 + length + length % 2


def _wav(file: BinaryIO, size: int, stated: int) -> Container:
    """A file as long as its RIFF header states is whole, whatever its data chunk claims."""
    codec = bytes_per_second = 0
    for name, length in wav_chunks(file):
        if name == b"fmt ":
            codec, bytes_per_second = struct.unpack("<H6xI", file.read(12).ljust(12, b"\0"))
        elif name == b"data":
            missing = length - (size - file.tell())
            allowed = min(_MAX_MISSING_WAV_SECONDS * bytes_per_second, length / 4)
            short = (
                missing > allowed and length < _UNKNOWN_SIZE and size not in (stated, stated - 8)
            )
            return Container(truncated=short, wav_codec=codec)
    return Container(truncated=size < stated)


def _ogg(file: BinaryIO, size: int, serial: int) -> Container:
    """A whole file ends with consecutive pages, of which the last is marked as the last."""
    file.seek(max(0, size - _OGG_TAIL))
    pages = list(_ogg_pages(file.read()))
    if any(page.serial != serial for page in pages) or any(
        page.flags & _START_OF_STREAM for page in pages[1:]
    ):
        return Container(chained=True)
    # A recording of a broadcast skips page numbers after its headers, where the granule is 0.
    gap = any(
        after.sequence != before.sequence + 1 and (before.granule or after.start != before.end)
        for before, after in pairwise(pages)
    )
    if gap or not pages or not pages[-1].flags & _END_OF_STREAM:
        return Container(truncated=True)
    last = pages[-1].granule
    before = max((page.granule for page in pages if page.granule < last), default=0)
    return Container(last_page_frames=last - before)


def _ogg_pages(data: bytes) -> Iterator[_Page]:
    """Yields the pages that are complete and match their checksums."""
    end = 0
    for match in re.finditer(b"OggS\0", data):
        start, table = match.start(), match.start() + _OGG_PAGE.size
        if start < end or table > len(data):
            continue
        _, _, flags, granule, serial, sequence, crc, count = _OGG_PAGE.unpack_from(data, start)
        page = data[start : table + count + sum(data[table : table + count])]
        if _ogg_crc(page[:22] + bytes(4) + page[26:]) == crc:
            end = start + len(page)
            yield _Page(flags, granule, serial, sequence, start, end)


def _ogg_crc(data: bytes) -> int:
    """Ogg's checksum is zlib's with the bits in reverse order, and without its two inversions."""
    crc = zlib.crc32(data.translate(_REVERSED_BITS), 0xFFFF_FFFF) ^ 0xFFFF_FFFF
    return int.from_bytes(crc.to_bytes(4, "little").translate(_REVERSED_BITS), "big")
