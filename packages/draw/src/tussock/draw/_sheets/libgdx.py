"""The text atlases of libGDX and Spine, in the old syntax and the new."""

import re
from collections import deque
from collections.abc import Iterator
from types import MappingProxyType
from typing import NamedTuple

import PIL.Image

from tussock.data import TussockError
from tussock.data.backend import not_text, wrong_kind
from tussock.values import Rect

from .._image import Image
from .loading import MAX_FRAMES, MAX_PAGES, Loading, SheetError, check_pixels
from .metadata import EMPTY, Slice, UserData
from .packer import check_region, read_packed
from .regions import Entry, Region
from .sheet import SpriteSheet

_GEOMETRY = {"xy", "size", "bounds", "offset", "orig", "offsets", "rotate", "index", "split"}
_TURNS = {"false": 0, "0": 0, "true": 3, "90": 3, "180": 2, "270": 1}
"""By the value of `rotate`, which is in degrees anticlockwise."""


class _Block(NamedTuple):
    """A page or a region: a line with its name, and the `key: value` lines after it."""

    line: int
    name: str
    is_page: bool
    fields: dict[str, str]

    def numbers(self, key: str, count: int, default: list[int] | None = None) -> list[int]:
        if key not in self.fields and default is not None:
            return default
        if key not in self.fields:
            raise ValueError(f"{self.name!r:.80} has no {key}. The file may have been cut short.")
        values = _numbers(self.fields[key])
        if values is None or len(values) != count:
            raise ValueError(
                f"The {key} of {self.name!r:.80} must be {count} whole numbers, "
                f"not {self.fields[key]!r:.60}."
            )
        return values


def read_libgdx(loading: Loading, content: bytes) -> SpriteSheet:
    if other := wrong_kind(content, "a sheet"):
        raise SheetError(loading.path, *other)
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise SheetError(loading.path, *not_text(content, "a sheet")) from None
    entries: list[Entry] = []
    pages: list[Image] = []
    converted, last = 0, deque[_Block](maxlen=2)
    for block in _blocks(text):
        try:
            if len(pages) + block.is_page > MAX_PAGES or len(entries) > MAX_FRAMES:
                raise ValueError(
                    f"A sheet has at most {MAX_PAGES} pages and {MAX_FRAMES:,} frames."
                )
            if not block.is_page:
                last.append(block)
                entries.append(_entry(block, pages[-1]))
                check_region(loading, entries[-1].name, entries[-1].region)
                continue
            page = loading.page(block.name, block.numbers("size", 2, [0, 0]))
            loading.check_scale(block.fields.get("scale"))
            if block.fields.get("pma") == "true":
                converted += page.width * page.height
                check_pixels(converted, "With straight alpha, the pages")
                page = _with_straight_alpha(page)
            is_smooth = block.fields.get("filter", "").endswith("Linear")
            pages.append(page.filtered("linear") if is_smooth else page)
        except (ValueError, TussockError) as fault:
            raise SheetError(loading.path, *SheetError.explain(fault), line=block.line) from fault
    if pages and block.is_page:
        problem = "The last page has no regions, so the file has been cut short."
        raise SheetError(loading.path, problem, line=block.line)
    # In the old syntax, a packer ends every region with its index.
    if (
        last
        and "xy" in last[-1].fields
        and last[0].fields.keys() - last[-1].fields.keys() >= {"index"}
    ):
        raise SheetError(loading.path, "The file has been cut short.", line=last[-1].line)
    return read_packed(loading, entries)


def _blocks(text: str) -> Iterator[_Block]:
    """Yields the pages and regions. A page's name comes first, or after a blank line."""
    block, is_page = None, True
    for number, line in enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), 1):
        key, colon, value = line.partition(":")
        if not line:
            is_page = True
        elif not colon or (is_page and (block or value.startswith(("\\", "/")))):
            if block:
                yield block
            block, is_page = _Block(number, line, is_page, {}), False
        elif block:
            block.fields[key.strip()] = value.strip()
    if block:
        yield block


def _entry(block: _Block, page: Image) -> Entry:
    fields, numbers = block.fields, block.numbers
    if "bounds" in fields or "xy" not in fields:
        x, y, width, height = numbers("bounds", 4)
    else:
        x, y, width, height = numbers("xy", 2) + numbers("size", 2)
    old = numbers("offset", 2, [0, 0]) + numbers("orig", 2, [0, 0])
    left, bottom, across, down = numbers("offsets", 4, old)
    across, down = across or max(width, 1), down or max(height, 1)
    if (turns := _TURNS.get(fields.get("rotate", "false").lower())) is None:
        raise ValueError(f"rotate is true, false, 90, 180 or 270, not {fields['rotate']!r:.40}.")
    rect = (x, y, height, width) if turns % 2 else (x, y, width, height)
    region = Region(page, rect, (left, down - bottom - height), (across, down), turns)
    (index,) = numbers("index", 1, [-1])
    name = block.name if index < 0 else f"{block.name}_{index:0{6 if index > 9999 else 1}}"
    center = None
    if split := numbers("split", 4, []):
        start, end, top, foot = split
        # libGDX stretches a right or bottom border that is the whole region.
        end, foot = 0 if end == across else end, 0 if foot == down else foot
        center = Rect(start, top, across - start - end, down - top - foot)
    extra = {
        key: tuple(values) if (values := _numbers(text)) else text
        for key, text in fields.items()
        if key not in _GEOMETRY
    }
    data = UserData(properties=MappingProxyType(extra))
    whole = Slice(Rect(0, 0, across, down), None, center, data)
    return Entry(name, region, slices={name: whole} if center or extra else EMPTY)


def _numbers(text: str) -> list[int] | None:
    parts = text.split(",")
    is_whole = all(re.fullmatch(r"\s*[-+]?[0-9]{1,9}\s*", each) for each in parts)
    return list(map(int, parts)) if is_whole else None


def _with_straight_alpha(page: Image) -> Image:
    picture = PIL.Image.frombytes("RGBa", page.size, page.pixels.tobytes())
    return Image.from_pil(picture, filter=page.filter)
