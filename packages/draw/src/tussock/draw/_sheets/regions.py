"""Frames that an atlas holds trimmed or rotated, and the textures on which they are made whole."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tussock.values import Vec2

from .._image import Filter, Image
from .._texture import MAX_TEXTURE_SIZE, Texture, check_size
from .loading import check_pixels
from .metadata import EMPTY, Slice


class Region(NamedTuple):
    """A rectangle of a page, and where it lies in the frame that it was trimmed from."""

    page: Image
    rect: tuple[int, int, int, int]
    offset: tuple[int, int]
    size: tuple[int, int]
    """The size of the whole frame."""
    turns: int
    """The quarter turns clockwise with which the page holds it."""

    @property
    def fits(self) -> bool:
        """Whether all of the rectangle lies inside the frame."""
        kept = self.rect[:1:-1] if self.turns % 2 else self.rect[2:]
        return all(0 <= self.offset[axis] <= self.size[axis] - kept[axis] for axis in (0, 1))


class Entry(NamedTuple):
    """One frame as an atlas or export lists it."""

    name: str
    region: Region
    seconds: float = 0.1
    pivot: Vec2 | None = None
    """In fractions of the whole frame."""
    slices: Mapping[str, Slice] = EMPTY


def whole_frames(regions: Sequence[Region]) -> list[Image]:
    """Returns each frame upright and with its trimmed margins, so that one anchor fits all.

    Frames that a page holds as they are share its texture. The others go on new textures.
    """
    places = {each: _as_stored(each) for each in regions}
    changed = [each for each, image in places.items() if image is None]
    overhanging = (each.rect for each in changed if not _is_on_page(each))
    check_pixels(sum(w * h for _, _, w, h in overhanging), "The frames that leave their image")
    blanks = blank_frames([each.size for each in changed], "With their margins, the frames")
    for region, blank in zip(changed, blanks, strict=True):
        page, (x, y, w, h), (dx, dy), (width, height), turns = region
        places[region] = blank
        if not (w and h):
            continue
        kept = page.pixels[y : y + h, x : x + w]
        if kept.shape[:2] != (h, w):
            # The rectangle overhangs the page. It must have its full size before it is turned.
            kept = np.pad(kept, ((0, h - len(kept)), (0, w - kept.shape[1]), (0, 0)))
        # Aseprite's Trim by Grid keeps whole cells, which may reach outside the frame.
        rows = slice(max(-dy, 0), max(height - dy, 0))
        kept = np.rot90(kept, turns)[rows, max(-dx, 0) : max(width - dx, 0)]
        if kept.size:
            blank.texture.write(blank.x + max(dx, 0), blank.y + max(dy, 0), kept)
    return [(places[each] or each.page).filtered(each.page.filter) for each in regions]


def _as_stored(region: Region) -> Image | None:
    page, (x, y, width, height), offset, size, turns = region
    is_whole = not turns and (width, height) == size and not any(offset)
    return page.subimage(x, y, width, height) if is_whole and _is_on_page(region) else None


def _is_on_page(region: Region) -> bool:
    x, y, width, height = region.rect
    return x + width <= region.page.width and y + height <= region.page.height


def blank_frames(
    sizes: Sequence[tuple[int, int]], what: str, filter: Filter | None = None
) -> list[Image]:
    """Returns transparent images of these sizes, in rows on as few textures as they need."""
    if not sizes:
        return []
    widest, area = max(width for width, _ in sizes), sum(map(math.prod, sizes))
    check_size(widest, max(height for _, height in sizes), "The largest frame")
    check_pixels(area, what)
    limit = min(math.ceil(math.sqrt(area) / widest) * widest, MAX_TEXTURE_SIZE)
    pages, corners, x, y = [[0, 0]], {}, 0, 0
    for index in sorted(range(len(sizes)), key=lambda index: -sizes[index][1]):
        width, height = sizes[index]
        if x + width > limit:
            x, y = 0, pages[-1][1]
        if y + height > MAX_TEXTURE_SIZE:
            pages.append([0, 0])
            x = y = 0
        corners[index] = len(pages) - 1, x, y
        x += width
        pages[-1] = [max(pages[-1][0], x), max(pages[-1][1], y + height)]
    textures = [Texture(w, h, np.zeros((h, w, 4), np.uint8)) for w, h in pages]
    return [
        Image(textures[page], (x, y, *sizes[index]), filter=filter or "nearest")
        for index, (page, x, y) in sorted(corners.items())
    ]
