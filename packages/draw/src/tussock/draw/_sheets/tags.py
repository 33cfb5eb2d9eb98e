"""Works out which frames of an Aseprite export each tag plays.

A tag's `from` and `to` are the sprite's own frame numbers. They are positions in the export only
if it has each frame once. Ignore Empty leaves frames out, Split Tags leaves out and repeats them,
and Split Layers lists them for each layer. Only the frames' names record any of that.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from .frame_names import FrameName, counts_from_zero, custom_names, default_names

TagFrames: TypeAlias = list[list[int]]
"""For each tag, the positions of its frames in the export. None of them may have been exported."""

_SEVERAL_SOURCES = (
    "The frames' names differ in more than a tag and a number, so a tag does not say which to "
    "play. Export one sprite, without Split Layers and with the default Item Tag, or turn Tags off."
)
_UNCLEAR = (
    "The frames' names do not tell which of the sprite's frames they are. Export all frames, "
    "without Ignore Empty, Split Tags or Split Layers, and with {frame} in Item Filename."
)


class Tag(NamedTuple):
    """A name, and the sprite's first and last frames under it, counted from 0."""

    name: str
    first: int
    last: int


def frames_by_position(tags: list[Tag], count: int) -> TagFrames:
    """Returns each tag's frames in an export that has all of the sprite's, once each."""
    for name, first, last in tags:
        if not 0 <= first <= last < count:
            raise ValueError(
                f"The tag {name!r} runs from frame {first} to {last}, but the frames are 0 to "
                f"{count - 1}. Export all frames, without Ignore Empty or Split Tags."
            )
    return [list(range(each.first, each.last + 1)) for each in tags]


def frames_by_name(tags: list[Tag], texts: list[str], renumbered: bool) -> TagFrames:
    """Returns each tag's frames, going by the frames' names. Raises ValueError if it cannot tell.

    `renumbered` says that the tags already allow for the frames that Ignore Empty left out.
    """
    count, titles = len(texts), {each.name for each in tags}
    is_partial = any(each.last >= count for each in tags)
    default = default_names(texts, titles)
    if not default and (len(set(texts)) == 1 or (not is_partial and counts_from_zero(texts))):
        return frames_by_position(tags, count)
    names = default or custom_names(texts, titles, is_partial)
    numbers = [each.number or 0 for each in names]
    # `{frame1}` counts from 1. In the default format, so does a sprite whose first frame is empty.
    bases = (0, 1) if not default or numbers == list(range(1, count + 1)) else (0,)
    for base in (0,) if default else bases:
        if not is_partial and _is_whole_sprite(names, tags, base, not default):
            return frames_by_position(tags, count)
    if len({each.source for each in names}) > 1:
        raise ValueError(_SEVERAL_SOURCES)
    ascending = all(a < b for a, b in pairwise(numbers))
    if renumbered and ascending and not is_partial:
        return frames_by_position(tags, count)
    readings = [_by_tag_frame(names, tags, base) for base in bases]
    # Numbers of the user's own format may count from 1, unless a 0 or a tag shows otherwise.
    if ascending and (default or not numbers[0] or any(each.tag for each in names)):
        readings += [_by_sprite_frame(names, tags, base) for base in bases]
    possible = [each for each in readings if each is not None]
    if not possible and numbers == list(range(count)) and is_partial:
        return frames_by_position(tags, count)
    if not (possible and any(possible[0])) or any(each != possible[0] for each in possible):
        raise ValueError(_UNCLEAR)
    for tag, frames in zip(tags, possible[0], strict=True):
        if 0 < len(frames) < _length(tag):
            raise ValueError(
                f"The tag {tag.name!r} has {_length(tag)} frames, of which {len(frames)} were "
                "exported, so its timing is lost. Export all frames, without Ignore Empty."
            )
    return possible[0]


def _covering(tags: list[Tag]) -> defaultdict[int, list[Tag]]:
    """The tags that each of the sprite's frames is under."""
    covering = defaultdict(list)
    for tag in tags:
        for frame in range(tag.first, tag.last + 1):
            covering[frame].append(tag)
    return covering


def _is_whole_sprite(names: list[FrameName], tags: list[Tag], base: int, is_custom: bool) -> bool:
    """Whether each name fits the sprite's frame at its own position."""
    if all(each.tag is None and each.number is None for each in names):
        return len({each.source for each in names}) in (1, len(names))
    covering, seen = _covering(tags), {each.tag for each in names}
    by_sprite = by_tag = True
    for position, (_, title, number) in enumerate(names):
        around = covering[position]
        if title is None and around and all(each.name in seen for each in around):
            return False
        named = [each for each in around if title in (None, each.name)]
        if title is not None and not named:
            return False
        # With `{outertag}`, `{tagframe}` still counts from the start of the innermost tag.
        if is_custom and named and max(map(_length, named)) == max(map(_length, around)):
            named = around
        if number is not None:
            start = position + base - number
            by_sprite &= start == 0
            by_tag &= start in [each.first for each in named] if around else start == 0
    return by_sprite or by_tag


def _length(tag: Tag) -> int:
    return tag.last - tag.first + 1


def _by_sprite_frame(names: list[FrameName], tags: list[Tag], base: int) -> TagFrames | None:
    """Takes each number, less `base`, as the sprite's frame. None if that cannot be so."""
    numbers = [(each.number or 0) - base for each in names]
    # Frames that are missing from the end look the same as a range that was selected.
    if numbers[0] < 0 or not all(0 <= each.first <= each.last <= numbers[-1] for each in tags):
        return None
    covering = _covering(tags)
    for (_, title, _), number in zip(names, numbers, strict=True):
        if title and all(each.name != title for each in covering[number]):
            return None
    return [
        list(range(bisect_left(numbers, each.first), bisect_right(numbers, each.last)))
        for each in tags
    ]


def _by_tag_frame(names: list[FrameName], tags: list[Tag], base: int) -> TagFrames | None:
    """Takes each number, less `base`, as counting from its tag's start. None if that cannot be."""
    waiting = defaultdict(list)
    for index, tag in reversed(list(enumerate(tags))):
        waiting[tag.name].append(index)
    own: dict[int, dict[int, int]] = defaultdict(dict)
    latest: dict[str, int] = {}
    for position, (_, title, number) in enumerate(names):
        if title is None:
            continue
        step = latest.get(title, -1) + 1 if number is None else number - base
        if title in latest and step <= latest[title]:
            waiting[title].pop()  # The count starts again, for the next tag of this name.
        if not waiting[title]:
            return None
        index, latest[title] = waiting[title][-1], step
        if not 0 <= step <= tags[index].last - tags[index].first:
            return None
        own[index][tags[index].first + step] = position
    # A name has only the innermost tag, so an outer one takes some frames from those within it.
    anywhere = {frame: position for each in own.values() for frame, position in each.items()}
    frames, played = sorted(anywhere), []
    for index, (_, first, last) in enumerate(tags):
        within = frames[bisect_left(frames, first) : bisect_right(frames, last)]
        is_exported = index in own or len(within) == last - first + 1
        mine = own.get(index, {})
        played.append([mine.get(each, anywhere[each]) for each in within] if is_exported else [])
    return played if own else None
