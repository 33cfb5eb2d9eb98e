"""Reads the names that Aseprite gives the frames of an export, in any Item Filename format."""

import re
from collections import Counter
from typing import NamedTuple

_EXTENSION = re.compile(r"\.(?:ase|aseprite|png|gif)\Z", re.IGNORECASE)
_DEFAULT_NUMBER = re.compile(r"(?s)(.+?)(?: (0|[1-9]\d{0,8}))?")
_LAST_NUMBER = re.compile(r"(?s)(.*\D|)(\d{1,9})(\D*)")
MAX_LENGTH = 256
"""Only this much of the end of a name is read."""


class FrameName(NamedTuple):
    """What a name says. `source` is the rest of it, such as the sprite's title and the layer."""

    source: str
    tag: str | None
    number: int | None


def default_names(texts: list[str], tags: set[str]) -> list[FrameName] | None:
    """Reads `{title} ({layer}) #{tag} {frame}.{extension}`, of which only the title is required.

    Returns None if the names are in another format.
    """
    names = []
    for text in texts:
        stem, has_extension = _EXTENSION.subn("", text[-MAX_LENGTH:])
        if not (has_extension and (found := _DEFAULT_NUMBER.fullmatch(stem))):
            return None
        source, number = found[1], int(found[2] or 0)
        if (tag := _after_hash(source, tags)) is None and (tag := _after_hash(stem, tags)):
            source, number = stem, 0  # A tag of one frame, whose own name ends in a number.
        if tag is None and not found[2] and not stem.endswith(")") and len(texts) > 1:
            return None
        names.append(FrameName(source.removesuffix(tag or ""), tag, number))
    # A format such as `{tag} {frame}.{extension}` only looks like the default.
    return names if len({each.source for each in names}) == 1 or ")" in names[0].source else None


def _after_hash(text: str, tags: set[str]) -> str | None:
    ends = (text[found.end() :] for found in re.finditer(" #", text))
    return next((each for each in ends if each in tags), None)


def custom_names(texts: list[str], tags: set[str], is_partial: bool) -> list[FrameName]:
    """Finds a tag and the last number in each name. `is_partial` says that frames are missing."""
    stems = [_EXTENSION.sub("", each[-MAX_LENGTH:]) for each in texts]
    words = {each for each in tags if each and not each.isdigit()}
    lengths = sorted({len(each) for each in words if len(each) <= MAX_LENGTH}, reverse=True)
    counts = [_count_words(stem, words, lengths) for stem in stems]
    # What is in every name is part of the title, unless only that tag was exported.
    in_all = {word: min(each[word] for each in counts) for word in counts[0]}
    found = [
        next((word for word, count in each.items() if count > in_all.get(word, 0)), None)
        for each in counts
    ]
    shared = next((word for word, count in in_all.items() if count), None)
    # It is a tag too if it is part of another that the names have, as "run" is of "run_fast".
    if any(found) and not any(shared in tag for tag in found if shared and tag):
        shared = None
    names = []
    for stem, own in zip(stems, found, strict=True):
        tag = own or (shared if is_partial or any(found) else None)
        before, _, after = stem.rpartition(tag) if tag else ("", "", stem)
        if number := _LAST_NUMBER.fullmatch(f"{before}\0{after}"):
            source = (number[1] + number[3]).replace("\0", "")
            names.append(FrameName(source, tag, int(number[2])))
        else:
            names.append(FrameName(before + after, tag, None))
    return names


def _count_words(stem: str, words: set[str], lengths: list[int]) -> Counter[str]:
    """How often each of the words is in `stem`, the longest first."""
    pieces = (stem[at : at + length] for length in lengths for at in range(len(stem) - length + 1))
    return Counter(filter(words.__contains__, pieces))


def counts_from_zero(texts: list[str]) -> bool:
    """Whether one of the numbers in the names is each frame's position, as in hero2_0_100ms."""
    ends = min(texts), max(texts)
    shared = next((at for at, (a, b) in enumerate(zip(*ends, strict=False)) if a != b), 0)
    runs = [re.findall(r"\d{1,9}", each[shared:][-MAX_LENGTH:]) for each in texts]
    columns = (*zip(*runs, strict=False), *zip(*map(reversed, runs), strict=False))
    return any(list(map(int, each)) == list(range(len(texts))) for each in columns)
