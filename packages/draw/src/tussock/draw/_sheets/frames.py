"""The `frames` of an export: rectangles of one image, which may be trimmed or rotated."""

import math
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple, Required, TypedDict

import numpy as np

from tussock.data import DataError, JsonFile, Length, Range, from_data
from tussock.data.backend import RepeatedKeys, whole_to_int

from .._image import Image
from .._texture import MAX_TEXTURE_SIZE, Texture, check_size
from .description import MAX_WHOLE, Positive, Whole

MAX_FRAMES = 16_384


class _RectTable(TypedDict):
    x: Whole
    y: Whole
    w: Whole
    h: Whole


class _TrimTable(TypedDict, total=False):
    x: Annotated[int, Range(-MAX_TEXTURE_SIZE, MAX_WHOLE)]
    y: Annotated[int, Range(-MAX_TEXTURE_SIZE, MAX_WHOLE)]
    w: Whole
    h: object


class _SizeTable(TypedDict):
    w: Positive
    h: Positive


class _FrameTable(TypedDict, total=False):
    frame: Required[_RectTable]
    spriteSourceSize: _TrimTable
    sourceSize: _SizeTable
    duration: Positive
    filename: object
    rotated: object
    triangles: object


_FRAMES = Annotated[list[_FrameTable], Length(1, MAX_FRAMES)]


class Region(NamedTuple):
    """A rectangle of the image, and where it lies in the frame that it was trimmed from."""

    rect: tuple[int, int, int, int]
    offset: tuple[int, int]
    size: tuple[int, int]
    """The size of the whole frame."""
    rotated: bool
    """Whether the image holds it a quarter turn clockwise."""

    @property
    def fits(self) -> bool:
        """Whether all of the rectangle lies inside the frame."""
        kept = self.rect[:1:-1] if self.rotated else self.rect[2:]
        return all(0 <= self.offset[axis] <= self.size[axis] - kept[axis] for axis in (0, 1))


class Entry(NamedTuple):
    """One frame as the file lists it. `key` is its key or index in `frames`, for errors."""

    name: str
    key: str | int
    region: Region
    seconds: float


def listed_frames(frames: Any) -> list[tuple[str | int, Any]]:
    """Returns each frame with its key or index. Aseprite may give several frames one key."""
    if isinstance(frames, RepeatedKeys):
        return list(frames.pairs)
    if isinstance(frames, dict | list):
        return list(frames.items() if isinstance(frames, dict) else enumerate(frames))
    raise DataError(f"Expected a list or a table in braces, not {frames!r:.60}.", "", ("frames",))


def read_entries(file: JsonFile, image: Image) -> list[Entry]:
    listed = listed_frames(file.data["frames"])
    try:
        tables = from_data([value for _, value in listed], _FRAMES, ignore_unknown=True)
    except DataError as error:
        if error.keys:
            error.keys = (listed[int(error.keys[0])][0], *error.keys[1:])
        raise file.error(("frames",), error) from error
    entries = []
    for (key, _), table in zip(listed, tables, strict=True):
        try:
            region = _region(table, image)
        except ValueError as error:
            raise file.error(("frames", key), error) from error
        name = key if isinstance(key, str) else str(whole_to_int(table.get("filename", "")))
        entries.append(Entry(name, key, region, table.get("duration", 100) / 1000))
    return entries


def _region(entry: _FrameTable, image: Image) -> Region:
    if "triangles" in entry:
        raise ValueError(
            "It is packed as a polygon, so its rectangle may hold parts of other frames. "
            "In TexturePacker, set the algorithm to MaxRects and the trim mode to Trim."
        )
    frame, kept = entry["frame"], entry.get("spriteSourceSize", {})
    x, y, width, height = frame["x"], frame["y"], frame["w"], frame["h"]
    source = entry.get("sourceSize", frame)
    if not (source["w"] and source["h"]):
        raise ValueError('An empty "frame" needs a "sourceSize".')
    # Inner padding makes the rectangle larger than what was kept, by the same on every side.
    spare = width - kept.get("w", width)
    if spare > 0 and spare % 2 == 0 and kept.get("h", height) == height - spare:
        x, y, width, height = x + spare // 2, y + spare // 2, width - spare, height - spare
    if rotated := bool(entry.get("rotated")):
        width, height = height, width
    if width and height:
        image.subimage(x, y, width, height)
    offset = kept.get("x", 0), kept.get("y", 0)
    return Region((x, y, width, height), offset, (source["w"], source["h"]), rotated)


def whole_frames(regions: Sequence[Region], image: Image) -> list[Image]:
    """Returns each frame upright and with its trimmed margins, so that one anchor fits all.

    Frames that the image holds as they are share its texture. The others go on one new texture.
    """
    changed = [
        each
        for each in dict.fromkeys(regions)
        if each.rotated or each.rect[2:] != each.size or any(each.offset)
    ]
    restored: dict[Region, Image] = {}
    if changed:
        corners, (width, height) = _pack(changed)
        check_size(width, height, "The sheet, with its trimmed margins put back,")
        pixels = np.zeros((height, width, 4), np.uint8)
        texture = Texture(width, height, pixels)
        for region, (left, top) in corners.items():
            (x, y, w, h), (dx, dy), size = region.rect, region.offset, region.size
            kept = np.rot90(image.pixels[y : y + h, x : x + w], region.rotated)
            # Aseprite's Trim by Grid keeps whole cells, which may reach outside the frame.
            kept = kept[max(-dy, 0) : max(size[1] - dy, 0), max(-dx, 0) : max(size[0] - dx, 0)]
            pixels[top + max(dy, 0) :, left + max(dx, 0) :][: len(kept), : kept.shape[1]] = kept
            restored[region] = Image(texture, (left, top, *size), filter=image.filter)
    return [restored.get(each) or image.subimage(*each.rect) for each in regions]


def _pack(regions: list[Region]) -> tuple[dict[Region, tuple[int, int]], tuple[int, int]]:
    """Places whole frames in rows, the tallest first. Returns their corners and the total size."""
    widest = max(each.size[0] for each in regions)
    side = math.sqrt(sum(math.prod(each.size) for each in regions))
    limit = min(math.ceil(side / widest) * widest, MAX_TEXTURE_SIZE)
    corners, x, y, right, bottom = {}, 0, 0, 0, 0
    for each in sorted(regions, key=lambda each: -each.size[1]):
        if x + each.size[0] > limit:
            x, y = 0, bottom
        corners[each] = x, y
        x += each.size[0]
        right, bottom = max(right, x), max(bottom, y + each.size[1])
    return corners, (right, bottom)
