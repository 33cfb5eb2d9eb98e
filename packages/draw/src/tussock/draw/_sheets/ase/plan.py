"""Decides what each frame of an Aseprite document draws, and in which order."""

from collections import defaultdict
from typing import NamedTuple

from tussock.data import UnknownNameError

from ..loading import Loading
from ..timeline import distinct_names
from .blending import IN_GRAYSCALE, IN_OLD_FILES, multiply
from .cursor import MAX_ITEMS
from .document import GRAY, INDEXED, Document, Frame, Layer, Pixels, Tileset


class Step(NamedTuple):
    """A cel to draw, or a group's steps, which are drawn alone first."""

    content: "Pixels | tuple[Step, ...]"
    blend: int
    opacity: int
    x: int = 0
    y: int = 0
    tileset: int | None = None


class Plan(NamedTuple):
    """All that a frame's picture depends on, so that frames with equal plans share one."""

    steps: tuple[Step, ...]
    palette: bytes
    has_background: bool


def plan_frames(loading: Loading, document: Document, chosen: list[str] | None) -> list[Plan]:
    order = _drawing_order(document, _shown(loading, document, chosen))
    has_background = document.depth == INDEXED and any(each.is_background for each in order)
    if document.composes_groups:
        depths: dict[Layer | None, int] = {None: 0}
        for layer in order:
            depths[layer] = depths[layer.parent] + 1
        if sum(depths.get(each, 0) for frame in document.frames for each in frame.cels) > MAX_ITEMS:
            raise ValueError(f"It has more than {MAX_ITEMS:,} cels, with the groups around them.")
    return [
        Plan(_steps(loading, document, frame, order), frame.palette, has_background)
        for frame in document.frames
    ]


def _shown(loading: Loading, document: Document, chosen: list[str] | None) -> set[Layer]:
    """Returns the layers and groups that are drawn. One that is chosen is, even if it is hidden."""
    picked: set[Layer] = set()
    if chosen is not None:
        known, paths = defaultdict(list), dict[Layer | None, str]()
        numbered = distinct_names(each.table for each in document.layers)
        for layer, unique in zip(document.layers, numbered, strict=True):
            name = layer.table["name"]
            paths[layer] = f"{paths[layer.parent]}/{name}"[-1024:] if layer.parent else name
            for each in dict.fromkeys((name, unique, paths[layer])):
                known[each].append(layer)
        for name in chosen:
            if name not in known:
                raise UnknownNameError("layer", name, known)
            picked.update(known[name])
    shown: set[Layer] = set()
    for layer in document.layers:
        is_reached = layer.parent in shown if layer.parent else chosen is None
        if layer in picked and layer.is_reference:
            loading.warn(f"{layer.table['name']!r:.80} is a reference layer, and is not drawn.")
        elif layer in picked or (is_reached and layer.is_visible):
            shown.add(layer)
    for layer in reversed(document.layers):
        if layer.parent and layer in shown:
            shown.add(layer.parent)
    return shown


def _drawing_order(document: Document, shown: set[Layer]) -> dict[Layer, int]:
    """Numbers the shown layers as a z-index counts them. A hidden group counts as one layer."""
    counts: defaultdict[Layer | None, int] = defaultdict(int)
    order = {}
    for layer in document.layers:
        if layer.parent is None or layer.parent in shown:
            counts[scope := layer.parent if document.composes_groups else None] += 1
            if layer in shown and (layer.is_group or not layer.is_reference):
                order[layer] = counts[scope]
    return order


def _steps(
    loading: Loading, document: Document, frame: Frame, order: dict[Layer, int]
) -> tuple[Step, ...]:
    members: defaultdict[Layer | None, dict[Layer, int]] = defaultdict(dict)
    for layer, cel in frame.cels.items():
        if layer not in order or not (cel.pixels.width and cel.pixels.height):
            continue
        if cel.pixels.tile_masks and not _has_tiles(document.tilesets, layer):
            name = layer.table["name"]
            loading.warn(f"{name!r:.80} is not drawn, as its tileset is not in this file.")
            continue
        group = layer.parent if document.composes_groups else None
        members[group][layer] = cel.z_index
        while group and group not in members[group.parent]:
            members[group.parent][group], group = 0, group.parent

    modes = IN_GRAYSCALE if document.depth == GRAY else IN_OLD_FILES if document.is_old else {}

    def step(layer: Layer) -> Step:
        blend = modes.get(layer.blend, layer.blend)
        if layer.is_group:
            return Step(steps_of(layer), blend, layer.opacity)
        pixels, x, y, opacity, _ = frame.cels[layer]
        tileset = layer.tileset if pixels.tile_masks else None
        return Step(pixels, blend, multiply(opacity, layer.opacity), x, y, tileset)

    def steps_of(group: Layer | None) -> tuple[Step, ...]:
        z = members[group]
        layers = sorted(
            z, key=lambda each: (not each.is_background, order[each] + z[each], z[each])
        )
        return tuple(map(step, layers))

    return steps_of(None)


def _has_tiles(tilesets: dict[int, Tileset], layer: Layer) -> bool:
    return layer.tileset in tilesets and tilesets[layer.tileset].tiles is not None
