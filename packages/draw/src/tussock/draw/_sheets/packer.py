"""TexturePacker's JSON (Hash) and JSON (Array), which other packers write too."""

import re
from typing import Annotated, Any

from tussock.data import JsonFile, Length, UnknownNameError
from tussock.data.backend import whole_to_int

from .._image import Image
from .frames import Entry, whole_frames
from .sheet import Animation, SpriteSheet

_ANIMATIONS = dict[str, Annotated[list[object], Length(1)]]


def read_packed(
    file: JsonFile, entries: list[Entry], meta: dict[str, Any], image: Image
) -> SpriteSheet:
    """Builds a sheet from each list under `animations`, or with none, from all the frames."""
    for each in entries:
        if not each.region.fits:
            with file.at("frames", each.key):
                raise ValueError('It leaves its "sourceSize" of {}x{}.'.format(*each.region.size))
    # A packer lists its frames alphabetically or by size, and neither is the order of play.
    # A file that names no program may be written by hand, in an order that is meant.
    names = [each.name for each in entries]
    if meta.get("app") or names == sorted(names):
        entries = sorted(entries, key=lambda each: _natural_order(each.name))
    positions = {each.name: position for position, each in enumerate(entries)}
    listed = file.read(_ANIMATIONS, "animations")
    played = {} if listed else {"all": list(range(len(entries)))}
    for title, steps in listed.items():
        names = [str(whole_to_int(each)) for each in steps]
        with file.at("animations", title):
            if absent := [each for each in names if each not in positions]:
                if meta.get("related_multi_packs"):
                    raise ValueError(
                        f"{absent[0]!r:.60} is on another page. In TexturePacker, turn Multipack "
                        "off, or keep each animation on one sheet."
                    )
                raise UnknownNameError("frame", absent[0], positions)
            played[title] = [positions[each] for each in names]
    animations = {
        title: Animation(frames, durations=[entries[each].seconds for each in frames])
        for title, frames in played.items()
    }
    with file.at("frames"):
        frames = whole_frames([each.region for each in entries], image)
    return SpriteSheet.from_frames(image, frames, animations)


def _natural_order(name: str) -> list[Any]:
    """Returns a sort key by which boom2.png comes before boom10.png."""
    parts = re.split(r"(\d{1,18})", re.sub(r"\.[A-Za-z]{3,4}\Z", "", name))
    return [int(each) if index % 2 else each for index, each in enumerate(parts)]
