"""Reads the loop points that a sound file stores in its tags or its WAV sampler chunk."""

import logging
import re
import struct
from typing import BinaryIO

from tinytag import TinyTag, TinyTagException

from tussock.audio._files.containers import wav_chunks
from tussock.audio._files.decoder import Decoder

_TAG = re.compile(
    r"\bloop[ _-]?(start|begin|point|length|end)[ \t]*=[ \t]*(\S*[^\s,;])", re.IGNORECASE
)
_FRAMES = re.compile(r"[0-9]{1,18}")
_TIME = re.compile(r"([0-9]{1,9}:){0,2}[0-9]{1,9}(\.[0-9]*)?")
_SAMPLER_CHUNK = struct.Struct("<28xI12xII8x")
"""The number of loops, and the first and last frame of the first one."""
_OPUS_RATE = 48_000
"""Opus counts frames at this rate, whatever rate it is decoded at."""
_UNREPORTED_OVERRUN_SECONDS = 0.1

_log = logging.getLogger("tussock.audio")


def read_loop_points(decoder: Decoder) -> tuple[float, float] | None:
    """Returns the file's loop as start and end in seconds, or None if it has no usable one."""
    rate, length = decoder.rate, decoder.length
    try:
        with decoder.path.open("rb") as file:
            points = _sampler_loop(file) or _tagged_loop(
                file, rate, _OPUS_RATE if decoder.is_opus else rate
            )
        if points is None:
            return None
        start, end = points[0], points[1] or length
        if not start < min(end, length):
            raise ValueError(f"it is from frame {start:,} to {end:,} of {length:,}")
    except ValueError as error:
        _log.warning("%s: its loop is ignored, since %s. Correct its tags.", decoder.path, error)
        return None
    if end > length + _UNREPORTED_OVERRUN_SECONDS * rate:
        _log.warning(
            "%s: its loop ends at frame %d of %d, so it will end with the sound. If the file was "
            "trimmed or resampled, correct its tags.",
            *(decoder.path, end, length),
        )
    return start / rate, min(end, length) / rate


def _sampler_loop(file: BinaryIO) -> tuple[int, int] | None:
    """Returns the frames of a WAV's first loop. The chunk's end is inclusive, and ours is not."""
    if file.read(4) != b"RIFF":
        return None
    for name, size in wav_chunks(file):
        if name == b"smpl" and size >= _SAMPLER_CHUNK.size:
            data = file.read(_SAMPLER_CHUNK.size).ljust(_SAMPLER_CHUNK.size, b"\0")
            count, first, last = _SAMPLER_CHUNK.unpack(data)
            if count and last > first:  # Some samplers write an empty loop to mean none.
                return first, last + 1
    return None


def _tagged_loop(file: BinaryIO, rate: int, tag_rate: int) -> tuple[int, int] | None:
    """Returns the frames that Vorbis comments or ID3 tags give. An end of 0 is the sound's own."""
    try:
        file.seek(0)
        tags = TinyTag.get(file_obj=file, duration=False)
    except TinyTagException:
        return None
    # Some editors can only write `LOOPSTART=1` as the text of a comment.
    lines = [f"{key}={value}" for key, values in tags.other.items() for value in values]
    found = {
        name.lower(): _as_frames(name, value, rate, tag_rate)
        for name, value in _TAG.findall("\n".join([tags.comment or "", *lines]))
    }
    if not found:
        return None
    start = found.get("start") or found.get("begin") or found.get("point", 0)
    return start, start + found["length"] if found.get("length") else found.get("end", 0)


def _as_frames(name: str, value: str, rate: int, tag_rate: int) -> int:
    if value == "-1" and name.lower() in ("end", "length"):
        return 0
    if _FRAMES.fullmatch(value):
        return round(int(value) * rate / tag_rate)
    if not _TIME.fullmatch(value):
        raise ValueError(
            f"LOOP{name.upper()} is {value[:40]!r}, not a number of frames or a time like 1:02.5"
        )
    seconds = 0.0
    for part in value.split(":"):
        seconds = 60 * seconds + float(part)
    return round(seconds * rate)
