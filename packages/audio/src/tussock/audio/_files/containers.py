"""Finds truncation, which libsndfile passes over, without decoding anything."""

import os
import struct
from typing import BinaryIO, NamedTuple

_UNKNOWN_SIZE = 0x7FFF_0000
"""Encoders that write WAV to a pipe cannot know its size, and put this much or more."""
_MAX_CHUNKS = 1000
_OGG_PAGE = struct.Struct("<4sBBqIIIB")
_OGG_TAIL = 1 << 17
"""Room for the largest page, and for a tag that some editor put after it."""
_END_OF_STREAM = 4
_MPEG1_KILOBITS = (32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320)
_MPEG2_KILOBITS = (8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160)


class Container(NamedTuple):
    cut_short: bool = False
    chained: bool = False
    counted: bool = False
    """Whether an MP3 states its length. One that does not has only an estimate."""
    least: int = 0
    """Frames that are certainly there. The decoder stops at its estimate, even if that is fewer."""


def inspect(file: BinaryIO) -> Container:
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    head = file.read(_OGG_PAGE.size)
    if head.startswith(b"RIFF"):
        return _wav(file, size)
    if head.startswith(b"OggS"):
        return _ogg(file, size, head)
    start = 0
    if head.startswith(b"ID3"):
        start = 10 + sum(byte << 7 * place for place, byte in enumerate(head[9:5:-1]))
    return _mp3(file, size, start)


def _wav(file: BinaryIO, size: int) -> Container:
    offset = 12
    for _ in range(_MAX_CHUNKS):
        if offset + 8 > size:
            return Container(cut_short=offset != size)
        file.seek(offset)
        name, length = struct.unpack("<4sI", file.read(8))
        if name == b"data":
            return Container(cut_short=size - offset - 8 < length < _UNKNOWN_SIZE)
        offset += 8 + length + length % 2
        if not name.isascii() or min(name) < 32:  # Its writer left out a pad byte.
            break
    return Container()


def _ogg(file: BinaryIO, size: int, head: bytes) -> Container:
    file.seek(max(0, size - _OGG_TAIL))
    tail = file.read()
    start = len(tail)
    while (start := tail.rfind(b"OggS\0", 0, start)) >= 0:
        table = start + _OGG_PAGE.size
        if table > len(tail):
            continue
        _, _, flags, _, serial, _, _, segments = _OGG_PAGE.unpack_from(tail, start)
        end = table + segments + sum(tail[table : table + segments])
        if flags & _END_OF_STREAM and end <= len(tail) and b"OggS\0" not in tail[end:]:
            return Container(chained=serial != _OGG_PAGE.unpack(head)[4])
    return Container(cut_short=True)


def _mp3(file: BinaryIO, size: int, start: int) -> Container:
    """Reads the Xing header, which gives the stream's length in frames and then in bytes."""
    file.seek(start)
    frame = file.read(64)
    if frame.startswith(b"\xff"):
        for offset in (13, 21, 36):  # It depends on the MPEG version and the channels.
            if frame[offset : offset + 4] in (b"Xing", b"Info") and len(frame) == 64:
                flags, _, length = struct.unpack_from(">III", frame, offset + 4)
                # Encoders differ on whether the length includes the tag before the stream.
                short = flags & 3 == 3 and length > size
                return Container(cut_short=short, counted=bool(flags & 1))
        return Container(least=_count_mp3(file, size, start))
    return Container()


def _count_mp3(file: BinaryIO, size: int, start: int) -> int:
    """Walks a Layer III stream of varying bit rate. A constant one needs no count."""
    file.seek(start)
    head = file.read(3)
    if not (first := _mp3_packet(head)):
        return 0
    for share in (0.3, 0.6, 0.9):
        file.seek(start + max(0, int(int((size - start) * share / first[0]) * first[0]) - 1))
        near = file.read(6)
        if not any(head[:2] + bytes([head[2] & ~2 | pad]) in near for pad in (0, 2)):
            break
    else:
        return 0
    count = -2 * first[1]  # Decoders drop a little from each end.
    file.seek(start)
    while packet := _mp3_packet(head := file.read(3)):
        count += packet[1]
        file.seek(int(packet[0]) + (head[2] >> 1 & 1) - 3, os.SEEK_CUR)
    return count


def _mp3_packet(head: bytes) -> tuple[float, int] | None:
    """The mean size in bytes, and the frames, of a Layer III packet that begins like this."""
    if len(head) < 3 or head[0] != 0xFF or head[1] & 0xE6 != 0xE2:
        return None
    version, speed, rate = head[1] >> 3 & 3, head[2] >> 4, head[2] >> 2 & 3
    if version == 1 or speed in (0, 15) or rate == 3:
        return None
    frames, kilobits = (1152, _MPEG1_KILOBITS) if version == 3 else (576, _MPEG2_KILOBITS)
    hertz = (44_100, 48_000, 32_000)[rate] / (4, 0, 2, 1)[version]
    return frames * kilobits[speed - 1] * 125 / hertz, frames
