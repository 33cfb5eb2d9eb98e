"""Tussock's own sheet file: a grid, described in JSON."""

from dataclasses import dataclass, field
from typing import Annotated

from tussock.data import JsonFile, Length, Range, check_version

from .._image import Filter
from .description import VERSION, ImageName, Positive, Whole
from .loading import MAX_FRAMES, Loading
from .metadata import FrameInfo
from .sheet import Animation, SpriteSheet

MAX_ANIMATIONS = 1024
MAX_FPS = 1_000_000
GRID_KEYS = ("frame_width", "frame_height", "cell_width", "cell_height", "origin_x", "origin_y")


@dataclass
class _Row:
    row: Whole
    col: Whole = 0
    frames: Positive = 1
    fps: Annotated[int | float, Range(above=0, high=MAX_FPS)] = 10
    loop: bool = True
    flip_x: bool = False


@dataclass
class _Grid:
    image: ImageName
    frame_width: Positive
    frame_height: Positive
    cell_width: Positive = 0
    cell_height: Positive = 0
    """The default of 0 stands for the frame's size."""
    origin_x: Whole = 0
    origin_y: Whole = 0
    filter: Filter | None = None
    animations: Annotated[dict[str, _Row], Length(0, MAX_ANIMATIONS)] = field(default_factory=dict)
    version: object = VERSION


def read_grid(loading: Loading, file: JsonFile) -> SpriteSheet:
    check_version(file.data, VERSION)
    grid = file.read(_Grid)
    with file.at("image"):
        image = loading.image(grid.image)
    image = image.filtered(grid.filter or image.filter)
    x, y, width, height = grid.origin_x, grid.origin_y, grid.frame_width, grid.frame_height
    cell = grid.cell_width or width, grid.cell_height or height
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
    animations = {}
    for name, row in grid.animations.items():
        with file.at("animations", name):
            animations[name] = _animation(row, across, down)
    frames = [each.subimage(x, y, width, height) for each in image.tiles(*cell)]
    return loading.sheet(image, frames, animations, (FrameInfo(),) * len(frames))


def _animation(row: _Row, across: int, down: int) -> Animation:
    if row.row >= down or row.col + row.frames > across:
        raise ValueError(
            f"It needs columns {row.col} to {row.col + row.frames - 1} of row {row.row}, but the "
            f"image has columns 0 to {across - 1} and rows 0 to {down - 1}."
        )
    first = row.row * across + row.col
    return Animation(range(first, first + row.frames), row.fps, row.loop, row.flip_x)
