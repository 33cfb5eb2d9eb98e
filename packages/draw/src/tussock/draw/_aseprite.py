"""The JSON that Aseprite's Export Sprite Sheet writes, as a hash or as an array."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from tussock.values import UnknownNameError

from ._descriptor import as_object, whole
from ._image import Image
from ._sheet import Animation, SpriteSheet
from ._texture import MAX_TEXTURE_SIZE, Texture, check_size

Place: TypeAlias = Callable[[str], AbstractContextManager[None]]
"""Errors raised within it name this part of the file."""

MOST_FRAMES = 16_384
_MOST_STEPS = 1 << 18
"""In all of a sheet's animations, with their repeats written out."""
_DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")


class _Cut(NamedTuple):
    """A rectangle of the image, and where it lies in the frame that it was trimmed from."""

    rect: tuple[int, int, int, int]
    offset: tuple[int, int]
    size: tuple[int, int]


def read_aseprite(data: dict[str, Any], image: Image, at: Place) -> SpriteSheet:
    """Each tag is an animation. With no tags, all the frames are one, named "all"."""
    with at("frames"):
        listed = data["frames"]
        entries = dict(enumerate(listed)) if isinstance(listed, list) else as_object(listed)
        if not 0 < len(entries) <= MOST_FRAMES:
            raise ValueError(f"A sheet has from 1 to {MOST_FRAMES:,} frames, not {len(entries):,}.")
    cuts, seconds = [], []
    for name, entry in entries.items():
        with at(f"frames[{name!r}]"):
            cuts.append(_cut(as_object(entry), image))
            seconds.append(whole(entry, "duration", 100, least=1) / 1000)
    with at("meta.frameTags"):
        tags = data["meta"].get("frameTags") or [{"name": "all", "from": 0, "to": len(cuts) - 1}]
        if not isinstance(tags, list):
            raise ValueError(f"This must be a list, not {tags!r:.60}.")
    animations: dict[str, Animation] = {}
    room = _MOST_STEPS
    for number, tag in enumerate(tags):
        with at(f"meta.frameTags[{number}]"):
            if not isinstance(title := as_object(tag).get("name"), str) or title in animations:
                raise ValueError(f"Each tag needs a name of its own, not {title!r:.60}.")
            animations[title] = _animation(tag, seconds, room)
            room -= len(animations[title].frames)
    with at("frames"):
        return SpriteSheet.from_frames(image, _untrimmed(cuts, image), animations)


def _cut(entry: dict[str, Any], image: Image) -> _Cut:
    if entry.get("rotated"):
        raise ValueError("The frame is rotated. Export the sheet without rotation.")
    frame = as_object(entry.get("frame"))
    x, y, width, height = (whole(frame, key) for key in "xywh")
    if width and height:
        image.subimage(x, y, width, height)
    kept, source = as_object(entry.get("spriteSourceSize", {})), entry.get("sourceSize", frame)
    size = whole(as_object(source), "w", least=1), whole(source, "h", least=1)
    left, top = whole(kept, "x", 0), whole(kept, "y", 0)
    # Inner padding makes the rectangle larger than what was kept, by the same on every side.
    spare = width - whole(kept, "w", width)
    if spare > 0 and spare % 2 == 0 and spare == height - whole(kept, "h", height):
        x, y, width, height = x + spare // 2, y + spare // 2, width - spare, height - spare
    if left + width > size[0] or top + height > size[1]:
        raise ValueError(f'It leaves its "sourceSize" of {size[0]}x{size[1]}.')
    return _Cut((x, y, width, height), (left, top), size)


def _untrimmed(cuts: list[_Cut], image: Image) -> list[Image]:
    """Trimmed frames get their margins back, on one new texture, so that one anchor fits all."""
    trimmed = [cut for cut in dict.fromkeys(cuts) if cut.rect[2:] != cut.size]
    restored: dict[_Cut, Image] = {}
    if trimmed:
        width, height = (max(cut.size[axis] for cut in trimmed) for axis in (0, 1))
        across = max(min(round((len(trimmed) * height / width) ** 0.5), len(trimmed)), 1)
        across = max(min(across, MAX_TEXTURE_SIZE // width), 1)
        size = across * width, -(-len(trimmed) // across) * height
        check_size(*size, "The sheet, with its trimmed margins put back,")
        pixels = np.zeros((size[1], size[0], 4), np.uint8)
        texture = Texture(*size, pixels)
        for number, cut in enumerate(trimmed):
            left, top = number % across * width, number // across * height
            (x, y, w, h), (dx, dy) = cut.rect, cut.offset
            pixels[top + dy :, left + dx :][:h, :w] = image.pixels[y : y + h, x : x + w]
            restored[cut] = Image(texture, (left, top, *cut.size), filter=image.filter)
    return [restored.get(cut) or image.subimage(*cut.rect) for cut in cuts]


def _animation(tag: dict[str, Any], seconds: list[float], room: int) -> Animation:
    first, last = whole(tag, "from"), whole(tag, "to")
    if not first <= last < len(seconds):
        raise ValueError(
            f"It runs from frame {first} to {last}, but the frames are 0 to {len(seconds) - 1}. "
            "Export all of them, without Ignore Empty."
        )
    if (direction := tag.get("direction", "forward")) not in _DIRECTIONS:
        raise UnknownNameError("direction", direction, _DIRECTIONS)
    if not (repeat := str(tag.get("repeat", 0))).isdecimal():
        raise ValueError(f'"repeat" must be a whole number, not {repeat!r:.60}.')
    passes, way = int(repeat), list(range(first, last + 1))
    if len(way) * (passes or 2) > room:
        raise ValueError(f"A sheet's animations have at most {_MOST_STEPS:,} frames in all.")
    if direction.endswith("reverse"):
        way.reverse()
    if not direction.startswith("pingpong") or len(way) == 1:
        frames = way * (passes or 1)
    elif passes:
        # Each way counts as one pass, and the frame at a turn shows once.
        frames = way[:1] + [each for n in range(passes) for each in way[:: (-1) ** n][1:]]
    else:
        frames = way + way[-2:0:-1]
    return Animation(frames, loop=not passes, durations=[seconds[each] for each in frames])
