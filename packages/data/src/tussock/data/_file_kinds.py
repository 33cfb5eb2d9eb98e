"""Recognises a file that was given to the wrong reader, so that the refusal can name it."""

import re
from typing import NamedTuple

SAMPLE_BYTES = 4096
"""The number of bytes at each end of a file that are looked at."""


class _Kind(NamedTuple):
    pattern: bytes
    """Matches at the start of the file."""
    name: str
    fix: str = ""
    read_as: str = ""
    """The `expected` of the reader that takes this kind."""


_XML = rb"\s*(?:<[?!][^<]*+)*+"
_JSON = rb"\s*\{.*?"
_PNG = "Export it as a PNG file."
_ATLAS = "Export the atlas as JSON (Hash) or JSON (Array), and load that as a sheet."
_OUTLINES = "Use the font's .ttf or .otf file, or convert it to a BMFont."

_KINDS = (
    _Kind(rb"version https://git-lfs", "a Git LFS pointer", "Run `git lfs pull`."),
    _Kind(rb"....\xe0\xa5.{7}\0", "an Aseprite document", read_as="a sheet"),
    _Kind(rb"8BPS", "a Photoshop document", _PNG),
    _Kind(rb"gimp xcf", "a GIMP document", _PNG),
    _Kind(rb"PK\x03\x04.{26}mimetype(?:application/x-krita|image/openraster)", "a painting", _PNG),
    _Kind(rb"PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!", "an archive", "Unpack it."),
    _Kind(rb"\0\x05\x16\x07", "macOS metadata", "Use the file whose name does not start with ._"),
    _Kind(rb"\x89PNG", "a PNG image", read_as="an image"),
    _Kind(rb"\xff\xd8\xff", "a JPEG image", read_as="an image"),
    _Kind(rb"GIF8[79]a", "a GIF image", read_as="an image"),
    _Kind(rb"RIFF....WEBP", "a WebP image", read_as="an image"),
    _Kind(rb"BM....\0\0\0\0", "a BMP image", read_as="an image"),
    _Kind(rb"OggS|fLaC|ID3[\x02-\x04]|RIFF....WAVE|FORM....AIF", "a sound", read_as="a sound"),
    _Kind(rb"\0\x01\0\0\0|OTTO\0|ttcf\0|wOF[F2]", "a font", read_as="a font"),
    _Kind(rb"info face=|BMF\x03|" + _XML + rb"<font>\s*<info", "a BMFont", read_as="a font"),
    _Kind(rb"STARTFONT|\x01fcp|\x36\x04[\0-\x05]|\x72\xb5\x4a\x86", "a bitmap font", _OUTLINES),
    _Kind(rb"\xde\x12\x04\x95|\x95\x04\x12\xde", "a compiled catalog", read_as="a catalog"),
    _Kind(rb'(?:#[^\n]*+\n|\s)*+msgid "', "a gettext catalog", read_as="a catalog"),
    _Kind(rb"\{\\rtf", "rich text", "Save it as plain text."),
    _Kind(rb"%PDF-", "a PDF document"),
    _Kind(_XML + rb"<(?i:html)", "a web page", "Download the file itself, not the page about it."),
    _Kind(_XML + rb"<svg", "an SVG drawing", _PNG),
    _Kind(_XML + rb"<TextureAtlas", "an XML atlas (Sparrow or Starling)", read_as="a sheet"),
    _Kind(_XML + rb"<plist.*<key>frames<", "a Cocos2d atlas", _ATLAS),
    _Kind(rb"\s*[^\n]+\.png\s+(?:size|format):", "a libGDX or Spine atlas", read_as="a sheet"),
    _Kind(
        _JSON + rb'(?:"app"\s*:\s*"LDtk"|"(?:jsonVersion|layerInstances|defaultGridSize)"\s*:)',
        "an LDtk file",
        "In LDtk's project settings, turn on the export of Tiled files, and load a .tmx as a map.",
    ),
    _Kind(_JSON + rb'"ogmoVersion"\s*:', "an Ogmo Editor file", "Maps are made in Tiled."),
    _Kind(rb"\[gd_(?:scene|resource) ", "a Godot file"),
    _Kind(
        _XML + rb"<(?:map|tileset|template)[\s>]|" + _JSON + rb'"tilewidth"\s*:',
        "a Tiled file",
        read_as="a map",
    ),
    _Kind(_JSON + rb'"(?:spriteSourceSize|frame_width)"\s*:', "a sheet file", read_as="a sheet"),
    _Kind(_JSON + rb'"nine_slices"\s*:', "a UI atlas", read_as="a UI atlas"),
)


def wrong_kind(content: bytes, expected: str) -> tuple[str, str] | None:
    """Returns the problem and the fix if a file is empty, or is known not to be `expected`.

    `expected` is a phrase such as "an image". Ask only about a file that has been refused: the
    answer goes by a few bytes at its ends, and is None for a damaged file of the right kind.
    """
    sample = content[:SAMPLE_BYTES] + content[SAMPLE_BYTES:][-SAMPLE_BYTES:]
    sample = sample.removeprefix(b"\xef\xbb\xbf")
    if len(content) < SAMPLE_BYTES and not sample.strip():
        return "The file is empty.", "Save or copy it again."
    kind = next((each for each in _KINDS if re.match(each.pattern, sample, re.DOTALL)), None)
    if kind is None or kind.read_as == expected:
        return None
    usual = f"Load it as {kind.read_as}, or name another file." if kind.read_as else ""
    return f"This is {kind.name}, not {expected}.", kind.fix or usual or "Name another file."


def not_text(content: bytes, expected: str) -> tuple[str, str]:
    """Returns the problem and the fix for a file that should be UTF-8 text and is not."""
    if re.match(rb"\xff\xfe|\xfe\xff|(?:[\t-~]\0){4}|(?:\0[\t-~]){4}", content):
        return "This is UTF-16 text, which Windows calls Unicode.", "Save the file as UTF-8."
    if b"\0" in content[:SAMPLE_BYTES]:
        return f"This is a binary file, not {expected}.", "Name another file, or restore this one."
    return "This is not UTF-8.", "Save the file as UTF-8."
