"""XML atlases: Sparrow and Starling's, which Kenney's packs use, and TexturePacker's own."""

import json
import math
import re
from xml.parsers import expat

from tussock.data import TussockError
from tussock.data.backend import not_text, wrong_kind
from tussock.values import Vec2

from .._image import Image
from .description import MAX_WHOLE
from .loading import MAX_FRAMES, MAX_PAGES, Loading, SheetError
from .packer import check_region, read_packed, split_name
from .regions import Entry, Region
from .sheet import SpriteSheet

MAX_ELEMENTS = 8 * MAX_FRAMES

_Attributes = dict[str, str]


def read_xml(loading: Loading, content: bytes) -> SpriteSheet:
    if other := wrong_kind(content, "a sheet"):
        raise SheetError(loading.path, *other)
    entries: list[Entry] = []
    pages: list[Image] = []
    pivots: dict[str, Vec2] = {}
    for line, tag, attributes in _elements(loading, content):
        try:
            if tag == "TextureAtlas":
                if len(pages) == MAX_PAGES:
                    raise ValueError(f"A sheet has at most {MAX_PAGES} pages.")
                pages.append(_page(loading, attributes.get("imagePath", "")))
                loading.check_scale(attributes.get("scale"))
            elif not pages:
                raise ValueError(f"An atlas starts with <TextureAtlas>, not <{tag:.40}>.")
            elif tag in ("SubTexture", "sprite"):
                if len(entries) == MAX_FRAMES:
                    raise ValueError(f"A sheet has at most {MAX_FRAMES:,} frames.")
                if tag == "sprite":
                    entries.append(_sprite(attributes, pages[-1]))
                else:
                    entries.append(_subtexture(attributes, pages[-1], pivots))
                check_region(loading, entries[-1].name, entries[-1].region)
                if "true" in (attributes.get("flipX"), attributes.get("flipY")):
                    loading.warn(f"Line {line}: flipX and flipY are not applied.", "flip")
            elif tag == "triangles":
                raise ValueError("It is packed as polygons. Export it with MaxRects and Trim.")
            else:
                loading.warn(f"Line {line}: <{tag:.40}> is not read.", tag)
        except (ValueError, TussockError) as fault:
            raise SheetError(loading.path, *SheetError.explain(fault), line=line) from fault
    return read_packed(loading, entries)


def _page(loading: Loading, stated: str) -> Image:
    """Loads the picture. Kenney's files name "sheet.png", which may be another pack's."""
    is_generic = stated in ("sheet.png", "sprites.png")
    is_own_beside = is_generic and loading.path.with_suffix(".png").is_file()
    return loading.page(None if is_own_beside else stated, None)


def _subtexture(attributes: _Attributes, page: Image, pivots: dict[str, Vec2]) -> Entry:
    """Reads a frame whose width and height are those on the page, even if it is rotated."""
    x, y, width, height = _whole(attributes, "x y width height", None)
    left, top, across, down = _whole(attributes, "frameX frameY frameWidth frameHeight", 0)
    turns = int(attributes.get("rotated", "").lower() in ("true", "1"))
    if across <= 0 or down <= 0:
        left, top, (across, down) = 0, 0, (height, width) if turns else (width, height)
    size = max(across, 1), max(down, 1)
    name = attributes.get("name", "")
    # Adobe Animate states a symbol's pivot on its first frame alone.
    sequence, number = split_name(name)
    pivot = pivots.get(sequence)
    if "pivotX" in attributes or "pivotY" in attributes:
        pivot = Vec2(_number(attributes, "pivotX", 0), _number(attributes, "pivotY", 0))
        if number == 0:
            pivots[sequence] = pivot
    fractions = None if pivot is None else Vec2(pivot.x / size[0], pivot.y / size[1])
    region = Region(page, (x, y, width, height), (-left, -top), size, turns)
    return Entry(name, region, pivot=fractions)


def _sprite(attributes: _Attributes, page: Image) -> Entry:
    x, y, width, height = _whole(attributes, "x y w h", None)
    left, top, across, down = _whole(attributes, "oX oY oW oH", 0)
    turns = int(attributes.get("r") == "y")
    size = (across, down) if across and down else (height, width) if turns else (width, height)
    pivot = Vec2(_number(attributes, "pX", 0.5), _number(attributes, "pY", 0.5))
    region = Region(page, (x, y, width, height), (left, top), size, turns)
    return Entry(attributes.get("n", ""), region, pivot=pivot if "pX" in attributes else None)


def _whole(attributes: _Attributes, names: str, default: int | None) -> list[int]:
    return [round(_number(attributes, name, default)) for name in names.split()]


def _number(attributes: _Attributes, name: str, default: float | None) -> float:
    if not (text := attributes.get(name, "").strip()):
        if default is None:
            raise ValueError(f"The frame has no {name}.")
        return default
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not abs(value) <= MAX_WHOLE:
        raise ValueError(f"{name} must be a number of pixels, not {text!r:.40}.")
    return value


def _elements(loading: Loading, content: bytes) -> list[tuple[int, str, _Attributes]]:
    """Returns each element with its line. No entity is expanded, and no other file is opened."""
    try:
        # The declared encoding is often wrong, as editors save Adobe's UTF-16 files as UTF-8.
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise SheetError(loading.path, *not_text(content, "a sheet")) from None
    # The runtimes of these atlases take a bare ampersand, and space before the declaration.
    text = re.sub(r"&(?!#?\w{1,32};)", "&amp;", text)
    skipped = text.count("\n", 0, len(text) - len(text.lstrip()))
    parser, elements = expat.ParserCreate(), list[tuple[int, str, _Attributes]]()

    def refuse(problem: str, fix: str = "") -> None:
        raise SheetError(loading.path, problem, fix, line=parser.CurrentLineNumber + skipped)

    def start(tag: str, attributes: _Attributes) -> None:
        if len(elements) == MAX_ELEMENTS:
            refuse(f"It has more than {MAX_ELEMENTS:,} elements.")
        elements.append((parser.CurrentLineNumber + skipped, tag, attributes))

    def doctype(name: str, system: str | None, public: str | None, declares: int) -> None:
        if declares:
            refuse("The DOCTYPE declares entities or defaults, which no atlas needs.", "Remove it.")

    parser.StartElementHandler, parser.StartDoctypeDeclHandler = start, doctype
    problem = "Not valid XML"
    try:
        parser.Parse(text.lstrip(), False)
        problem = "The file has been cut short"
        parser.Parse("", True)
    except expat.ExpatError as error:
        problem = f"{problem}: {expat.ErrorString(error.code)} at column {error.offset + 1}."
        raise SheetError(loading.path, problem, line=error.lineno + skipped) from None
    finally:
        parser.StartElementHandler = parser.StartDoctypeDeclHandler = None
    return elements
