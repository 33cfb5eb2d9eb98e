"""Makes a sheet from the frames of a packed atlas, whatever its format."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from .._texture import check_size
from .loading import MAX_STEPS, TOO_LONG, Loading, check_count
from .metadata import FrameInfo
from .regions import Entry, Region, whole_frames
from .sheet import IMAGE_SUFFIX, Animation, SpriteSheet

MAX_OVERHANG = 16
"""The pixels by which a rectangle may leave its page. More means that the picture is wrong."""


def read_packed(
    loading: Loading,
    entries: list[Entry],
    listed: Mapping[str, Sequence[str]] | None = None,
    *,
    keep_order: bool = False,
) -> SpriteSheet:
    """Builds a sheet with the `listed` animations, or else with those that the names suggest."""
    check_count(len(entries))
    image = entries[0].region.page
    for name, region, *_ in entries:
        if not region.fits:
            size = "{}x{}".format(*region.size)
            loading.warn(f"{name!r:.80} leaves its {size} frame, and is cut to fit.", "cut")
    # A packer lists its frames alphabetically or by size, and neither is the order of play.
    if not keep_order:
        entries = sorted(entries, key=lambda each: _natural_order(each.name))
    if listed:
        positions = {each.name: position for position, each in enumerate(entries)}
        played = {title: [positions[each] for each in names] for title, names in listed.items()}
        if sum(map(len, played.values())) > MAX_STEPS:
            raise ValueError(TOO_LONG)
    else:
        played = {"all": list(range(len(entries)))} | _sequences([each.name for each in entries])
    animations = {
        title: Animation(frames, durations=[entries[each].seconds for each in frames])
        for title, frames in played.items()
    }
    info = [FrameInfo(each.name, each.seconds, each.slices) for each in entries]
    pivots = {index: each.pivot for index, each in enumerate(entries) if each.pivot is not None}
    frames = whole_frames([each.region for each in entries])
    return loading.sheet(image, frames, animations, info, pivots=pivots)


def check_region(loading: Loading, name: str, region: Region) -> None:
    """Refuses a region that is off its page. One that only overhangs it gets a warning."""
    page, (x, y, width, height) = region.page, region.rect
    check_size(*region.size, "The frame")
    beyond = max(x + width - page.width, y + height - page.height) if width and height else 0
    problem = f"{name!r:.80} at {region.rect} leaves the {page.width}x{page.height} image."
    if min(region.rect) < 0 or beyond > MAX_OVERHANG:
        raise ValueError(f"{problem} Export the atlas and its image again.")
    if beyond > 0:
        loading.warn(f"{problem} That part is transparent.", "overhang")


def split_name(name: str) -> tuple[str, int | None]:
    """Returns a frame's sequence and its number in it: "walk_02.png" gives "walk" and 2."""
    stem = IMAGE_SUFFIX.sub("", name)
    bare = stem.removesuffix(")")
    digits = bare[len(bare.rstrip("0123456789")) :]
    if not digits:
        return stem, None
    # Adobe Animate puts four digits straight after a symbol's name, which may end in a digit.
    digits = digits[-4:] if len(digits) > 4 and digits[0] != "0" else digits
    return bare.removesuffix(digits).rstrip(" _-./(#"), int(digits[-18:])


def _sequences(names: list[str]) -> dict[str, list[int]]:
    """Groups the frames by name. A frame with no number stands alone, unless a sequence has it."""
    groups = defaultdict(list)
    for position, (title, number) in enumerate(map(split_name, names)):
        groups[title].append((-1 if number is None else number, position))
    return {title: [at for _, at in sorted(each)] for title, each in groups.items() if title}


def _natural_order(name: str) -> list[Any]:
    """Returns a sort key by which boom2.png comes before boom10.png."""
    parts = re.split(r"(\d{1,18})", IMAGE_SUFFIX.sub("", name))
    return [int(each) if index % 2 else each for index, each in enumerate(parts)]
