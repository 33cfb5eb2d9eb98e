"""Makes a face from an image of equal cells, described in code or in a TOML file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, NotRequired, TypedDict
from unicodedata import normalize

import numpy as np

from tussock.data import DataError, Range, StoredAs, TomlError, TomlFile, check_version, from_data
from tussock.data.backend import portable_path
from tussock.draw import Image
from tussock.draw.backend import check_image, cut_tiles

from .._face import FontError
from .face import MAX_GLYPHS, MAX_LENGTH, BitmapFace, BitmapGlyph

_VERSION = 1
_ASCII = "".join(map(chr, range(32, 127)))
_Side = Annotated[int, Range(1, MAX_LENGTH // 2)]


class GridFontError(TomlError, FontError):
    """A FontError that names the line and key of a grid font's file."""


class _Grid(TypedDict):
    cell: tuple[_Side, _Side]
    characters: NotRequired[str]
    proportional: NotRequired[bool]
    spacing: NotRequired[Annotated[int, Range(-MAX_LENGTH // 2, MAX_LENGTH // 2)]]
    space_width: NotRequired[_Side]
    baseline: NotRequired[_Side]
    line_height: NotRequired[_Side]


class _GridFile(_Grid):
    version: int
    image: Annotated[str, StoredAs(str, portable_path)]


def grid_file_face(path: Path, load_image: Callable[[Path], Image]) -> BitmapFace:
    """Returns the face that a TOML file describes. Raises FontError."""
    file = TomlFile(path, GridFontError)
    with file.at():
        check_version(file.data, _VERSION)
    table = file.read(_GridFile)
    with file.at("image"):
        image = load_image(path.parent / table["image"])
    with file.at():
        return _face(image, table)


def grid_face(image: Image, **options: object) -> BitmapFace:
    """Returns the face for the arguments of `Typeface.from_grid`. Raises DataError."""
    check_image(image, "Typeface.from_grid")
    given = {name: value for name, value in options.items() if value is not None}
    return _face(image, from_data(given, _Grid))


def _face(image: Image, grid: _Grid) -> BitmapFace:
    width, height = grid["cell"]
    columns, rows = image.width // width, image.height // height
    if not (columns and rows):
        problem = f"The image is only {image.width}x{image.height}."
        raise DataError(problem, "Give the size of one character's cell.", ("cell",))
    places = _places(grid.get("characters", _ASCII[: columns * rows]), columns, rows)
    pixels = image.pixels[: rows * height, : columns * width]
    cells = cut_tiles(pixels, columns, rows, places.get(" "))
    # Most capitals and digits end on the baseline.
    bottoms = Counter(
        int(inked[-1]) + 1
        for character, place in places.items()
        if character.isupper() or character.isdigit()
        if len(inked := np.flatnonzero(cells[place, ..., 3].any(axis=1)))
    )
    base = grid.get("baseline", max(bottoms, key=bottoms.__getitem__, default=height))
    proportional = grid.get("proportional", False)
    spacing = grid.get("spacing", int(proportional))
    space = grid.get("space_width", (width + 1) // 2 if proportional else width + spacing)
    glyphs = {ord(" "): BitmapGlyph(cells[0, :0, :0], 0, 0, space)}
    for character, place in places.items():
        cell, inked = cells[place], np.flatnonzero(cells[place, ..., 3].any(axis=0))
        # An empty cell is a character that the artist has not drawn, which is left to other fonts.
        if len(inked) and character != " ":
            cell = cell[:, inked[0] : inked[-1] + 1] if proportional else cell
            glyphs[ord(character)] = BitmapGlyph(cell, 0, -base, cell.shape[1] + spacing)
    if len(glyphs) == 1:
        raise DataError("Every character's cell is empty.", "Check the image.", ("characters",))
    return BitmapFace(glyphs, {}, em=height, base=base, line_height=grid.get("line_height", height))


def _places(characters: str, columns: int, rows: int) -> dict[str, int]:
    """Returns the number of each character's first cell. A newline starts the next row."""
    places: dict[str, int] = {}
    start = end = 0
    for line in normalize("NFC", characters).replace("\r\n", "\n").removesuffix("\n").split("\n"):
        for place, character in enumerate(line, start):
            places.setdefault(character, place)
        end = start + len(line)
        start += max(-(-len(line) // columns), 1) * columns
    if end > columns * rows or len(places) > MAX_GLYPHS:
        problem = f"These need {end} cells, and the image has {columns} by {rows}."
        raise DataError(problem, "Check the size of a cell.", ("characters",))
    return places
