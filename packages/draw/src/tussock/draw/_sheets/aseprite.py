"""The JSON that Aseprite's Export Sprite Sheet writes, as a hash or as an array."""

import re
from itertools import pairwise
from typing import Any

from tussock.data import FileError, JsonFile

from .frame_names import default_names
from .loading import MAX_STEPS, TOO_LONG, Loading
from .regions import Entry, whole_frames
from .sheet import SpriteSheet
from .tags import Tag, TagFrames, frames_by_name, frames_by_position
from .timeline import DataTable, LayerTable, SliceTable, TagTable, Timeline, timeline_sheet

_RENUMBERS_TAGS = r"1\.2\.(1[4-9]|2\d|3[0-4])(?!\d)|1\.3-beta(\d|1[0-4])(?!\d)"
"""The versions that take the frames that Ignore Empty leaves out off each tag's numbers."""


def is_aseprite(app: str) -> bool:
    """Whether `meta.app` names Aseprite or its fork."""
    return bool(re.search("aseprite|libresprite", app, re.IGNORECASE))


def read_aseprite(
    loading: Loading, file: JsonFile, entries: list[Entry], meta: dict[str, Any]
) -> SpriteSheet:
    """Builds a sheet from an export's frames, and the tags, slices and layers in its `meta`."""
    regions, names = [each.region for each in entries], [each.name for each in entries]
    if is_grid := _is_sprite_grid(entries):
        regions = [each._replace(offset=(0, 0)) for each in regions]

    def leave_out(error: FileError) -> None:
        loading.warn(f"{error.place} is left out: {error.problem}")

    def optional(kind: Any, *key: str) -> Any:
        with file.at("meta", *key, on_error=leave_out):
            if not key or meta.get(key[0]):
                return file.read(kind, "meta", *key, ignore_unknown=True)
        return None

    key = "meta", "frameTags"
    listed = file.read(list[TagTable], *key, ignore_unknown=True) if meta.get(key[1]) else []
    tags = [Tag(each["name"], each["first"], each["last"]) for each in listed]
    with file.at(*key):
        if listed and is_grid:
            raise ValueError(
                "With Sprite Grid as the source, each frame is cut into cells, so a tag cannot "
                "say what to play. Export with Sprite as the source, or turn Tags off."
            )
        if sum(max(each.last - each.first, 0) + 1 for each in tags) > MAX_STEPS:
            raise ValueError(TOO_LONG)
        played = _tagged_frames(tags, names, meta)
    timeline = Timeline(
        [each.seconds for each in entries],
        listed,
        optional(list[SliceTable], "slices") or [],
        optional(list[LayerTable], "layers") or [],
        optional(DataTable) or DataTable(),
    )
    numbers = [None] * len(names) if is_grid else _sprite_frames(tags, played, names)
    if None in numbers and (timeline.slices or any("cels" in each for each in timeline.layers)):
        loading.warn(
            "Some frames have no slices or cel data, as the export does not say which of the "
            "sprite's they are. Load the .aseprite file itself."
        )
    with file.at("frames"):
        frames = whole_frames(regions)
    with file.at(*key):
        return timeline_sheet(loading, regions[0].page, frames, timeline, played, names, numbers)


def _sprite_frames(tags: list[Tag], played: TagFrames, names: list[str]) -> list[int | None]:
    """Returns the sprite's frame number for each of the export's frames, where it is known."""
    tagged = {
        position: number
        for tag, positions in zip(tags, played, strict=True)
        for number, position in enumerate(positions, tag.first)
    }
    named = default_names(names, {each.name for each in tags}) or []
    if named and not any(each.tag for each in named):
        return [tagged.get(position, each.number) for position, each in enumerate(named)]
    is_whole = all(position == number for position, number in tagged.items())
    return [tagged.get(each, each if is_whole else None) for each in range(len(names))]


def _is_sprite_grid(entries: list[Entry]) -> bool:
    """Whether the frames are cells of a sprite, which share a name and differ in offset."""
    return all(each.region.rect[2:] == each.region.size for each in entries) and any(
        a.name == b.name and a.region.offset != b.region.offset for a, b in pairwise(entries)
    )


def _tagged_frames(tags: list[Tag], names: list[str], meta: dict[str, Any]) -> list[list[int]]:
    app = str(meta.get("app", ""))
    if not tags or (app and not is_aseprite(app)):
        return frames_by_position(tags, len(names))
    renumbered = bool(re.match(_RENUMBERS_TAGS, str(meta.get("version", ""))))
    return frames_by_name(tags, names, renumbered)
