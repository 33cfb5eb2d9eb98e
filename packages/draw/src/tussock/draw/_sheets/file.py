"""`load_sheet`, which tells a sheet file's format and calls its reader."""

import re
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Literal

from tussock.data import JsonFile, TussockError
from tussock.data.backend import SAMPLE_BYTES

from .._image import Filter, ImageSource, kind_of
from .loading import MAX_BINARY_BYTES, MAX_TEXT_BYTES, Loading, SheetError
from .sheet import SpriteSheet

Format = Literal["aseprite", "gif", "animation", "xml", "libgdx"]

_SIGNATURES: dict[Format, bytes] = {
    "aseprite": rb"....\xe0\xa5",
    "gif": rb"GIF8[79]a",
    "animation": rb"\x89PNG(?:(?!IDAT).)*acTL|RIFF....WEBPVP8X.*ANIM",
}
_TEXTS: dict[Format, bytes] = {
    "xml": rb"\s*(?:<[?!][^<]*)*<TextureAtlas",
    "libgdx": rb"\s*+[^\n{<]+\.(?i:png|jpe?g|webp)[ \t\r]*\n"
    rb"\s*(?:size|format|filter|repeat|pma) *:",
}
_SUFFIXES: dict[str, Format] = {".ase": "aseprite", ".aseprite": "aseprite", ".atlas": "libgdx"}


def load_sheet(
    path: str | PathLike[str],
    source: ImageSource | None = None,
    *,
    layers: str | Iterable[str] | None = None,
    filter: Filter | None = None,
) -> SpriteSheet:
    """Reads a sprite sheet from an Aseprite file, an atlas, an animated image or a grid's JSON.

    The images that it names come through `source` if one is given. `layers` names the layers
    and groups of an Aseprite file to draw, in place of the visible ones.
    """
    kind_of(filter or "nearest")
    loading = Loading(Path(path), source, filter)
    chosen = None if layers is None else [layers] if isinstance(layers, str) else list(layers)
    try:
        return _read(loading, sheet_format(loading.path), chosen)
    except OSError as fault:
        problem = f"It cannot be read: {fault.strerror}."
        raise SheetError(loading.path, problem, "Check the path.") from fault
    except SheetError:
        raise
    except (ValueError, TussockError) as fault:
        raise SheetError(loading.path, *SheetError.explain(fault)) from fault


def sheet_format(path: Path) -> Format | None:
    """Returns the format of a sheet file that is not JSON, by its first bytes or its suffix."""
    with path.open("rb") as file:
        start = file.read(4 * SAMPLE_BYTES)
    text = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff")
    text = re.sub(rb"(?s)<!--.*?(?:-->|\Z)", b"", text)
    for patterns, sample in ((_SIGNATURES, start), (_TEXTS, text)):
        for name, pattern in patterns.items():
            if re.match(pattern, sample, re.DOTALL):
                return name
    # Adobe's swatch files end in .ase too.
    return None if text.lstrip().startswith((b"{", b"ASEF")) else _SUFFIXES.get(path.suffix.lower())


def _read(loading: Loading, kind: Format | None, layers: list[str] | None) -> SpriteSheet:
    # Each reader is imported when it is needed, so that no game pays for them all.
    if kind == "aseprite":
        from .ase.file import read_aseprite_file

        return read_aseprite_file(loading, _content(loading.path, MAX_BINARY_BYTES), layers)
    if layers is not None:
        raise ValueError("Only an .aseprite file has layers to choose from.")
    if kind in ("gif", "animation"):
        from .animated_images import read_animation, read_gif

        read = read_gif if kind == "gif" else read_animation
        return read(loading, _content(loading.path, MAX_BINARY_BYTES))
    if kind == "xml" or (kind is None and loading.path.suffix.lower() == ".xml"):
        from .xml_atlas import read_xml

        return read_xml(loading, _content(loading.path, MAX_TEXT_BYTES))
    if kind == "libgdx":
        from .libgdx import read_libgdx

        return read_libgdx(loading, _content(loading.path, MAX_TEXT_BYTES))
    return _read_json(loading)


def _read_json(loading: Loading) -> SpriteSheet:
    from .grid import GRID_KEYS, read_grid

    keys = "frames", "textures", *GRID_KEYS
    file = JsonFile(
        loading.path, SheetError, expected="a sheet", keys=keys, max_bytes=MAX_TEXT_BYTES
    )
    with file.at():
        if "frame_width" not in file.data:
            from .export import is_export, read_export

            if is_export(file.data):
                return read_export(loading, file)
        return read_grid(loading, file)


def _content(path: Path, max_bytes: int) -> bytes:
    if path.stat().st_size > max_bytes:
        raise ValueError(f"The file may hold at most {max_bytes:,} bytes.")
    return path.read_bytes()
