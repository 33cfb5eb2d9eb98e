"""The JSON that Aseprite's Export Sprite Sheet writes, as a hash or as an array."""

import re
from collections import Counter
from itertools import pairwise
from typing import Annotated, Any, Literal, TypedDict

from tussock.data import JsonFile, Named, Range, StoredAs

from .._image import Image
from .description import MAX_WHOLE
from .frames import Entry, whole_frames
from .sheet import Animation, SpriteSheet
from .tags import Tag, frames_by_name, frames_by_position

MAX_STEPS = 1 << 18
"""In all of a sheet's animations, with their repeats written out."""
_TOO_LONG = f"A sheet's animations have at most {MAX_STEPS:,} frames in all."
_RENUMBERS_TAGS = r"1\.2\.(1[4-9]|2\d|3[0-4])(?!\d)|1\.3-beta(\d|1[0-4])(?!\d)"
"""The versions that take the frames that Ignore Empty leaves out off each tag's numbers."""


class _TagTable(TypedDict):
    name: str
    first: Annotated[int, Range(-1, MAX_WHOLE), Named("from")]
    last: Annotated[int, Range(-1, MAX_WHOLE), Named("to")]


class _PlaybackTable(TypedDict, total=False):
    """The keys of a tag that matter only if its frames were exported."""

    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"]
    repeat: Annotated[int, StoredAs(int | str, int), Range(0)]


_TAGS = list[_TagTable]


def is_aseprite(app: str) -> bool:
    """Whether `meta.app` names Aseprite or its fork."""
    return bool(re.search("aseprite|libresprite", app, re.IGNORECASE))


def read_aseprite(
    file: JsonFile, entries: list[Entry], meta: dict[str, Any], image: Image
) -> SpriteSheet:
    """Builds a sheet with an animation for each tag, or with none, one that is named "all"."""
    regions = [each.region for each in entries]
    if is_grid := _is_sprite_grid(entries):
        regions = [each._replace(offset=(0, 0)) for each in regions]
    key = "meta", "frameTags"
    listed = file.read(_TAGS, *key, ignore_unknown=True) if meta.get("frameTags") else []
    tags = [Tag(**each) for each in listed]
    with file.at(*key):
        if listed and is_grid:
            raise ValueError(
                "With Sprite Grid as the source, each frame is cut into cells, so a tag cannot "
                "say what to play. Export with Sprite as the source, or turn Tags off."
            )
        if sum(max(each.last - each.first, 0) + 1 for each in tags) > MAX_STEPS:
            raise ValueError(_TOO_LONG)
        played = _tagged_frames(tags, [each.name for each in entries], meta)
    seconds = [each.seconds for each in entries]
    animations = {} if tags else {"all": Animation(range(len(entries)), durations=seconds)}
    room = MAX_STEPS
    for number, (name, frames) in enumerate(zip(_distinct_names(tags), played, strict=True)):
        if frames:
            playback = file.read(_PlaybackTable, *key, number, ignore_unknown=True)
            with file.at(*key, number):
                animations[name] = _animation(playback, frames, seconds, room)
            room -= len(animations[name].frames)
    with file.at("frames"):
        return SpriteSheet.from_frames(image, whole_frames(regions, image), animations)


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


def _distinct_names(tags: list[Tag]) -> list[str]:
    """Returns the tags' names. A second "fall" becomes "fall 2", or the next that is free."""
    taken, uses, names = {each.name for each in tags}, Counter[str](), []
    for name, _, _ in tags:
        uses[name] += 1
        while uses[name] > 1 and f"{name} {uses[name]}" in taken:
            uses[name] += 1
        names.append(f"{name} {uses[name]}" if uses[name] > 1 else name)
        taken.add(names[-1])
    return names


def _animation(tag: _PlaybackTable, way: list[int], seconds: list[float], room: int) -> Animation:
    direction, passes = tag.get("direction", "forward"), tag.get("repeat", 0)
    if len(way) * (passes or 2) > room:
        raise ValueError(_TOO_LONG)
    if direction.endswith("reverse"):
        way = way[::-1]
    if not direction.startswith("pingpong") or len(way) == 1:
        frames = way * (passes or 1)
    elif passes:
        # Each way counts as one pass, and the frame at a turn shows once.
        frames = way[:1] + [each for n in range(passes) for each in way[:: (-1) ** n][1:]]
    else:
        frames = way + way[-2:0:-1]
    return Animation(frames, loop=not passes, durations=[seconds[each] for each in frames])
