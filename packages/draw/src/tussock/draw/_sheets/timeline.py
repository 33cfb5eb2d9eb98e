"""Makes a sheet from Aseprite's tags, slices and layers, from its own file or from an export.

The tables are those of the JSON export. The reader of .aseprite files fills in the same ones.
"""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Annotated, Any, Literal, NamedTuple, Required, TypedDict

from tussock.data import Named, Range, StoredAs
from tussock.values import Color, Rect, Vec2

from .._image import Image
from .description import MAX_WHOLE, Whole
from .loading import MAX_STEPS, TOO_LONG, Loading
from .metadata import EMPTY, FrameInfo, Slice, UserData
from .sheet import Animation, SpriteSheet

MAX_SLICES = 1 << 21
"""Counted again for each frame in which any slice changes."""
MAX_DEPTH = 64

Direction = Literal["forward", "reverse", "pingpong", "pingpong_reverse"]
_SHAPES = {
    "x y": Vec2,
    "w h": Vec2,
    "width height": Vec2,
    "x y w h": Rect,
    "x y width height": Rect,
}


class DataTable(TypedDict, total=False):
    data: object
    color: object
    properties: object


class TagTable(DataTable, total=False):
    name: Required[str]
    first: Required[Annotated[int, Range(-1, MAX_WHOLE), Named("from")]]
    last: Required[Annotated[int, Range(-1, MAX_WHOLE), Named("to")]]
    direction: Direction
    repeat: Annotated[int, StoredAs(int | str, int), Range(0)]


class PointTable(TypedDict):
    x: int
    y: int


class BoxTable(PointTable):
    w: int
    h: int


class KeyTable(TypedDict, total=False):
    frame: Required[Whole]
    bounds: Required[BoxTable]
    center: BoxTable
    pivot: PointTable


class SliceTable(DataTable):
    name: str
    keys: list[KeyTable]


class CelTable(DataTable):
    frame: Whole


class LayerTable(DataTable, total=False):
    name: Required[str]
    cels: list[CelTable]


class Timeline(NamedTuple):
    """All that a sprite has besides its pixels."""

    seconds: list[float]
    tags: list[TagTable]
    slices: list[SliceTable]
    layers: list[LayerTable]
    sprite: DataTable


def timeline_sheet(
    loading: Loading,
    image: Image,
    frames: Sequence[Image],
    timeline: Timeline,
    played: Sequence[Sequence[int]],
    names: Sequence[str],
    numbers: Sequence[int | None],
) -> SpriteSheet:
    """Builds a sheet with an animation for each tag, or with none, one that is named "all".

    `played` has each tag's positions in `frames`, and `numbers` each frame's place in the sprite.
    """
    seconds, tags, slices, layers, sprite = timeline
    animations = {} if tags else {"all": Animation(range(len(frames)), durations=seconds)}
    tag_data, room = {}, MAX_STEPS
    for name, tag, way in zip(distinct_names(tags), tags, played, strict=True):
        if way:
            animations[name], tag_data[name] = _animation(tag, way, seconds, room), _user_data(tag)
            room -= len(animations[name].frames)
    layer_data: dict[str, UserData] = {}
    cel_data: defaultdict[int | None, dict[str, UserData]] = defaultdict(dict)
    for name, layer in zip(distinct_names(layers), layers, strict=True):
        layer_data[name] = _user_data(layer)
        for cel in layer.get("cels", ()):
            if any(data := _user_data(cel)):
                cel_data[cel["frame"]][name] = data
    starts, states = _slice_states(slices)
    info = [
        FrameInfo(
            name,
            duration,
            EMPTY if number is None else states[bisect_right(starts, number)],
            MappingProxyType(cel_data[number]),
        )
        for name, duration, number in zip(names, seconds, numbers, strict=True)
    ]
    data = _user_data(sprite)
    return loading.sheet(
        image, frames, animations, info, user_data=data, layers=layer_data, tags=tag_data
    )


def distinct_names(tables: Iterable[TagTable | SliceTable | LayerTable]) -> list[str]:
    """Returns the tables' names. A second "fall" becomes "fall 2", or the next that is free."""
    given = [each["name"] for each in tables]
    taken, uses, names = set(given), Counter[str](), []
    for name in given:
        uses[name] += 1
        while uses[name] > 1 and f"{name} {uses[name]}" in taken:
            uses[name] += 1
        names.append(f"{name} {uses[name]}" if uses[name] > 1 else name)
        taken.add(names[-1])
    return names


def _animation(tag: TagTable, way: Sequence[int], seconds: list[float], room: int) -> Animation:
    direction, passes = tag.get("direction", "forward"), tag.get("repeat", 0)
    if len(way) * (passes or 2) > room:
        raise ValueError(TOO_LONG)
    way = list(way[::-1] if direction.endswith("reverse") else way)
    if not direction.startswith("pingpong") or len(way) == 1:
        frames = way * (passes or 1)
    elif passes:
        # Each way counts as one pass, and the frame at a turn shows once.
        frames = way[:1] + [each for n in range(passes) for each in way[:: (-1) ** n][1:]]
    else:
        frames = way + way[-2:0:-1]
    return Animation(frames, loop=not passes, durations=[seconds[each] for each in frames])


def _slice_states(tables: list[SliceTable]) -> tuple[list[int], list[Mapping[str, Slice]]]:
    """Returns the frames at which slices change, and the slices before and after each of them."""
    changes: defaultdict[int, dict[str, Slice]] = defaultdict(dict)
    for name, table in zip(distinct_names(tables), tables, strict=True):
        data = _user_data(table)
        for key in table["keys"]:
            pivot = Vec2(key["pivot"]["x"], key["pivot"]["y"]) if "pivot" in key else None
            center = _rect(key["center"]) if "center" in key else None
            changes[key["frame"]][name] = Slice(_rect(key["bounds"]), pivot, center, data)
    if len(changes) * len(tables) > MAX_SLICES:
        raise ValueError(f"Its frames have more than {MAX_SLICES:,} slices in all.")
    starts, states = sorted(changes), [EMPTY]
    current: dict[str, Slice] = {}
    for frame in starts:
        current = current | changes[frame]
        for name, (rect, *_) in changes[frame].items():
            if not (rect.width and rect.height):
                del current[name]  # A key with no size hides the slice.
        states.append(MappingProxyType(current))
    return starts, states


def _rect(box: BoxTable) -> Rect:
    return Rect(box["x"], box["y"], box["w"], box["h"])


def _user_data(table: DataTable) -> UserData:
    text, color, properties = table.get("data", ""), table.get("color"), table.get("properties")
    if not (
        isinstance(color, str) and re.fullmatch("#[0-9a-fA-F]{6}((?!00)[0-9a-fA-F]{2})?", color)
    ):
        color = None
    values = properties.items() if isinstance(properties, dict) else ()
    return UserData(
        text if isinstance(text, str) else "",
        Color.parse(color) if color else None,
        MappingProxyType({name: _value(each, 0) for name, each in values}),
    )


def _value(value: Any, depth: int) -> Any:
    """Returns a property as a value that cannot be changed. JSON has a point as a table."""
    if depth > MAX_DEPTH:
        raise ValueError(f"A property is nested more than {MAX_DEPTH} deep.")
    if isinstance(value, list):
        return tuple(_value(each, depth + 1) for each in value)
    if not isinstance(value, dict):
        return value
    shape = _SHAPES.get(" ".join(value))
    if shape and all(type(each) is int for each in value.values()):
        return shape(*value.values())
    return MappingProxyType({name: _value(each, depth + 1) for name, each in value.items()})
