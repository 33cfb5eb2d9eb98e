"""Recognises files that cannot be decoded, so that the error can name the format and the fix."""

import re
from typing import BinaryIO

from tussock.audio._files.mp3 import id3_size

SUPPORTED = "WAV, Ogg Vorbis, Opus, FLAC or MP3"

_CONVERT = f"convert it to {SUPPORTED}, as with `ffmpeg -i FILE -vn -c:a libvorbis sound.ogg`"
_RENDER = f"export it as {SUPPORTED} from a program that plays it"
_HEAD_BYTES = 1084
"""A MOD file's signature ends here, and every other one sooner."""
_OGG = rb"OggS.{24}"
"""A first page, up to the packet that names its codec."""

# Patterns for a file's start. The last few have none there, and must not match a supported file.
_OTHER = rb"(?!RIF[FX]|OggS|fLaC|\xff)"
_FORMATS = (
    (_OGG + rb"(\x7fFLAC|fLaC)", "Ogg FLAC", "unwrap it with `ffmpeg -i FILE sound.flac`"),
    (_OGG + rb"Speex", "Ogg Speex", _CONVERT),
    (_OGG + rb"\x80theora", "Ogg Theora video", _CONVERT),
    (_OGG + rb"fishead", "Ogg with a Skeleton stream", _CONVERT),
    (rb".{4}ftyp", "MP4 or M4A (AAC or Apple Lossless)", _CONVERT),
    (rb"\xff[\xf0\xf1\xf8\xf9]|ADIF", "AAC", _CONVERT),
    (rb"\x30\x26\xb2\x75\x8e\x66\xcf\x11", "Windows Media (WMA)", _CONVERT),
    (rb"\x1a\x45\xdf\xa3", "WebM or Matroska", _CONVERT),
    (rb"RIFF.{4}AVI ", "AVI video", _CONVERT),
    (rb"RIFF.{4}XWMA", "xWMA", _CONVERT),
    (rb"FORM.{4}AIF[FC]", "AIFF", _CONVERT),
    (rb"caff", "Core Audio Format (CAF)", _CONVERT),
    (rb"\x0b\x77", "Dolby AC-3", _CONVERT),
    (rb"wvpk", "WavPack", _CONVERT),
    (rb"MAC ", "Monkey's Audio (APE)", _CONVERT),
    (rb"MPCK|MP\+", "Musepack", _CONVERT),
    (rb"TTA1", "True Audio (TTA)", _CONVERT),
    (rb"#!AMR", "AMR", _CONVERT),
    (rb"qoaf", "QOA", _CONVERT),
    (rb"MThd|RIFF.{4}RMID", "MIDI", _RENDER),
    (rb"NESM\x1a|NSFE|SNES-SPC700|Vgm |GBS\x01|[PR]SID", "game console music", _RENDER),
    (rb"FSB[345]|RIFF.{4}FEV |BKHD", "an FMOD or Wwise sound bank", _RENDER),
    (rb"Extended Module: ", "an XM tracker module", _RENDER),
    (rb"IMPM", "an IT tracker module", _RENDER),
    (_OTHER + rb".{44}SCRM", "an S3M tracker module", _RENDER),
    (_OTHER + rb".{1080}(M[.!]K[.!]|FLT[48]|\dCHN|\d\dCH)", "a MOD tracker module", _RENDER),
    (
        rb"(\xef\xbb\xbf)?version https://git-lfs",
        "a Git LFS pointer",
        "install Git LFS and run `git lfs pull` to fetch the sound",
    ),
    (
        rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html)",
        "a web page and not a sound",
        "download the sound itself",
    ),
    (rb"PK\x03\x04", "a ZIP archive", "unpack it"),
    (rb"\x00\x05\x16\x07", "macOS's metadata for another file", "delete it"),
)


def unsupported_format(file: BinaryIO) -> str | None:
    """Returns what is wrong and the fix, if the file is in a known format that is not played."""
    file.seek(0)
    file.seek(id3_size(file.read(10)))
    head = file.read(_HEAD_BYTES)
    for pattern, name, fix in _FORMATS:
        if re.match(pattern, head, re.DOTALL):
            return cannot_play(name, fix)
    return None


def cannot_play(name: str, fix: str = _CONVERT) -> str:
    return f"this is {name}, which cannot be played; {fix}"
