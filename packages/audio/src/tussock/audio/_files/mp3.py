"""Reads an MP3 file's packet headers, to learn how much sound it holds."""

import os
import struct
from collections.abc import Iterator
from functools import lru_cache
from typing import BinaryIO, NamedTuple

_MPEG1_KILOBITS = (32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320)
_MPEG2_KILOBITS = (8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160)


class XingHeader(NamedTuple):
    """The first packet of most MP3 files, which describes the rest."""

    packets: int
    """How many follow it, or 0 if it does not say."""
    size: int
    """The stream's bytes, or 0. Encoders differ on whether that includes the tags."""


def id3_size(head: bytes) -> int:
    """Returns the bytes of the ID3 tag at the start of a file, or 0 if there is none."""
    if not head.startswith(b"ID3"):
        return 0
    return 10 + sum(byte << 7 * place for place, byte in enumerate(head[9:5:-1]))


def xing_header(file: BinaryIO, start: int) -> XingHeader | None:
    file.seek(start)
    packet = file.read(64)
    if packet.startswith(b"\xff") and len(packet) == 64:
        for offset in (13, 21, 36):  # It depends on the MPEG version and the channels.
            if packet[offset : offset + 4] in (b"Xing", b"Info"):
                flags, packets, size = struct.unpack_from(">III", packet, offset + 4)
                return XingHeader(packets if flags & 1 else 0, size if flags & 3 == 3 else 0)
    return None


def ends_on_a_packet(file: BinaryIO, size: int, start: int) -> bool:
    """Whether the last packet is complete, as it is in all but a few truncated files."""
    end = max((end for end, _ in _packets(file, start)), default=start)
    return end == size or end + 3 <= size


def confirmed_length(file: BinaryIO, estimate: int) -> int | None:
    """Returns the frames of an MP3, given the decoder's estimate. None if its packets do not tell.

    The other way to learn them is to seek, after which libmpg123 prints errors for a good file.
    """
    header = xing_header(file, start := id3_size(file.read(10)))
    packets = list(_packets(file, start))
    if header:
        return estimate if 0 < header.packets < len(packets) else None
    if not packets or packets[-1][0] > file.seek(0, os.SEEK_END):
        return None
    file.seek(packets[-1][0])
    is_last = file.read(3) in (b"", b"TAG", b"APE")
    return min(estimate, sum(frames for _, frames in packets)) if is_last else None


def variable_rate_frames(file: BinaryIO, size: int, start: int) -> int:
    """Counts the frames of a stream of varying bit rate. Returns 0 for any other file."""
    file.seek(start)
    head = file.read(3)
    if not (first := _packet(head)):
        return 0
    for share in (0.3, 0.6, 0.9):
        file.seek(start + max(0, int(int((size - start) * share / first[0]) * first[0]) - 1))
        near = file.read(6)
        if not any(head[:2] + bytes([head[2] & ~2 | pad]) in near for pad in (0, 2)):
            # Decoders drop a little from each end.
            return sum(frames for _, frames in _packets(file, start)) - 2 * first[1]
    return 0


def _packets(file: BinaryIO, offset: int) -> Iterator[tuple[int, int]]:
    """Yields where each packet ends, and its frames."""
    file.seek(offset)
    while packet := _packet(head := file.read(3)):
        offset = file.seek(offset + int(packet[0]) + (head[2] >> 1 & 1))
        yield offset, packet[1]


@lru_cache(256)
def _packet(head: bytes) -> tuple[float, int] | None:
    """The mean size in bytes, and the frames, of a Layer III packet that begins like this."""
    if len(head) < 3 or head[0] != 0xFF or head[1] & 0xE6 != 0xE2:
        return None
    version, speed, rate = head[1] >> 3 & 3, head[2] >> 4, head[2] >> 2 & 3
    if version == 1 or speed in (0, 15) or rate == 3:
        return None
    frames, kilobits = (1152, _MPEG1_KILOBITS) if version == 3 else (576, _MPEG2_KILOBITS)
    hertz = (44_100, 48_000, 32_000)[rate] / (4, 0, 2, 1)[version]
    return frames * kilobits[speed - 1] * 125 / hertz, frames
