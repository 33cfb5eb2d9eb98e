"""Sheet files: a grid described in JSON, or what Aseprite or TexturePacker exports."""

from contextlib import AbstractContextManager
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from tussock.values import FileError

from ._descriptor import (
    Place,
    as_object,
    blaming,
    check_keys,
    check_version,
    image_beside,
    read_descriptor,
    whole,
)
from ._exports.frames import MAX_FRAMES
from ._exports.reader import is_export, read_export
from ._image import Image, ImageSource
from ._sheet import Animation, SpriteSheet

MAX_BYTES = 8 << 20
MAX_ANIMATIONS = 1024
_GRID_KEYS = ("frame_width", "frame_height", "cell_width", "cell_height", "origin_x", "origin_y")


class SheetError(FileError):
    """A sheet file cannot be read. The message names the file and the key."""


def load_sheet(path: str | PathLike[str], source: ImageSource | None = None) -> SpriteSheet:
    """Reads a sprite sheet's JSON file. Its image comes through `source` if there is one."""
    path = Path(path)
    at = partial(_at, path)
    data = read_descriptor(path, SheetError, "a sheet", MAX_BYTES, ("frames", *_GRID_KEYS))
    if is_export(data):
        return read_export(path, data, source, at)
    with at(""):
        check_version(data)
        check_keys(data, "version", "image", "filter", "animations", *_GRID_KEYS)
    with at("image"):
        image = image_beside(path, data.get("image"), source)
    with at("filter"):
        image = image.filtered(data.get("filter", image.filter))
    return _read_grid(data, image, at)


def _at(path: Path, place: str) -> AbstractContextManager[None]:
    return blaming(SheetError, "a sheet", path, place)


def _read_grid(data: dict[str, Any], image: Image, at: Place) -> SpriteSheet:
    with at(""):
        width, height = whole(data, "frame_width", least=1), whole(data, "frame_height", least=1)
        x, y = whole(data, "origin_x", 0), whole(data, "origin_y", 0)
        cell = whole(data, "cell_width", width), whole(data, "cell_height", height)
        if x + width > cell[0] or y + height > cell[1]:
            raise ValueError(
                f"A {width}x{height} frame at ({x}, {y}) leaves its {cell[0]}x{cell[1]} cell."
            )
        across, down = image.width // cell[0], image.height // cell[1]
        if not 0 < across * down <= MAX_FRAMES:
            raise ValueError(
                f"{image!r} holds {across * down:,} cells of {cell[0]}x{cell[1]}. "
                f"A sheet has from 1 to {MAX_FRAMES:,}."
            )
    with at("animations"):
        if len(listed := as_object(data.get("animations", {}))) > MAX_ANIMATIONS:
            raise ValueError(f"A sheet has at most {MAX_ANIMATIONS:,} animations.")
    animations = {}
    for name, entry in listed.items():
        with at(f"animations.{name}"):
            animations[name] = _animation(as_object(entry), across, down)
    frames = [each.subimage(x, y, width, height) for each in image.tiles(*cell)]
    return SpriteSheet.from_frames(image, frames, animations)


def _animation(entry: dict[str, Any], across: int, down: int) -> Animation:
    check_keys(entry, "row", "col", "frames", "fps", "loop", "flip_x")
    row, column = whole(entry, "row"), whole(entry, "col", 0)
    count, fps = whole(entry, "frames", 1, least=1), entry.get("fps", 10)
    if row >= down or column + count > across:
        raise ValueError(
            f"It needs columns {column} to {column + count - 1} of row {row}, but the image has "
            f"columns 0 to {across - 1} and rows 0 to {down - 1}."
        )
    if type(fps) not in (int, float) or not 0 < fps <= 1_000_000:
        raise ValueError(f'"fps" must be a positive number, not {fps!r:.60}.')
    loop, flip_x = entry.get("loop", True), entry.get("flip_x", False)
    if not (isinstance(loop, bool) and isinstance(flip_x, bool)):
        raise ValueError('"loop" and "flip_x" are true or false.')
    first = row * across + column
    return Animation(range(first, first + count), fps, loop, flip_x)
