"""The `frames` of an export: rectangles of one image, which may be trimmed or rotated."""

from typing import Annotated, Any, Required, TypedDict

from tussock.data import DataError, JsonFile, Length, Range, from_data
from tussock.data.backend import RepeatedKeys, whole_to_int
from tussock.values import Rect, Vec2

from .._image import Image
from .._texture import MAX_TEXTURE_SIZE
from .description import MAX_WHOLE, Positive, Whole
from .loading import MAX_FRAMES
from .metadata import EMPTY, Slice
from .regions import Entry, Region

_Fraction = Annotated[float, Range(-MAX_TEXTURE_SIZE, MAX_TEXTURE_SIZE)]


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


class _PointTable(TypedDict):
    x: _Fraction
    y: _Fraction


class _BordersTable(TypedDict):
    left: Whole
    top: Whole
    right: Whole
    bottom: Whole


class _FrameTable(TypedDict, total=False):
    frame: Required[_RectTable]
    spriteSourceSize: _TrimTable
    sourceSize: _SizeTable
    duration: Positive
    filename: object
    rotated: object
    triangles: object
    pivot: _PointTable | None
    anchor: _PointTable | None
    borders: _BordersTable
    scale9Borders: _RectTable


_FRAMES = Annotated[list[_FrameTable], Length(1, MAX_FRAMES)]


def listed_frames(frames: Any) -> list[tuple[str | int, Any]]:
    """Returns each frame with its key or index. Aseprite may give several frames one key."""
    if isinstance(frames, RepeatedKeys):
        return list(frames.pairs)
    if isinstance(frames, dict | list):
        return list(frames.items() if isinstance(frames, dict) else enumerate(frames))
    raise DataError(f"Expected a list or a table in braces, not {frames!r:.60}.", "", ("frames",))


def read_entries(
    file: JsonFile, page: tuple[str | int, ...], frames: Any, image: Image, unknown_packer: str
) -> list[Entry]:
    """Reads the frames of the table at `page`. Those of an `unknown_packer` may not be rotated."""
    listed = listed_frames(frames)
    try:
        tables = from_data([value for _, value in listed], _FRAMES, ignore_unknown=True)
    except DataError as error:
        if error.keys:
            error.keys = (listed[int(error.keys[0])][0], *error.keys[1:])
        raise file.error((*page, "frames"), error) from error
    entries = []
    for (key, _), table in zip(listed, tables, strict=True):
        try:
            # Packers disagree on which way a frame is turned, and on whether its size turns too.
            if unknown_packer and table.get("rotated"):
                raise ValueError(
                    f"The frame is rotated, by {unknown_packer!r:.80}, and only TexturePacker's "
                    "rotation is known. Export the sheet without rotation."
                )
            region = _region(table, image)
        except ValueError as error:
            raise file.error((*page, "frames", key), error) from error
        name = key if isinstance(key, str) else str(whole_to_int(table.get("filename", "")))
        point, center = table.get("anchor") or table.get("pivot"), _center(table, region)
        pivot = Vec2(point["x"], point["y"]) if point else None
        slices = {name: Slice(Rect(0, 0, *region.size), center=center)} if center else EMPTY
        entries.append(Entry(name, region, table.get("duration", 100) / 1000, pivot, slices))
    return entries


def _center(entry: _FrameTable, region: Region) -> Rect | None:
    """Returns the centre of a nine-patch, as the exports for Phaser and PixiJS state it."""
    if box := entry.get("scale9Borders"):
        return Rect(box["x"], box["y"], box["w"], box["h"])
    if not (edges := entry.get("borders")):
        return None
    left, top, (width, height) = edges["left"], edges["top"], region.size
    return Rect(left, top, width - left - edges["right"], height - top - edges["bottom"])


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
    return Region(image, (x, y, width, height), offset, (source["w"], source["h"]), int(rotated))
